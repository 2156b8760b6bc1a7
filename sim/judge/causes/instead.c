/* Says what a core drew in place of the right pixels. That is a fact about the picture, and no
 * guess at the cause. */
#include "judge/causes/causes.h"

#include "base/clock.h"
#include "judge/wording.h"
#include "trace/explain/explain.h"
#include "trace/origin.h"

enum { BANK = 16, FEWEST_ALIKE = 8, MOST_PERCENT = 75, MANY_PERCENT = 30 };

/* What the core's colour can be, from the most telling to the least. Each layer is one. */
enum {
    DREW_OWN_GREEN = DOTCLOCK_BACKDROP + 1,
    DREW_NO_EFFECT,
    DREW_ALPHA,
    DREW_BRIGHTENED,
    DREW_DARKENED,
    DREW_WHITE,
    DREW_ONE_STEP,
    DREW_OTHER_BANK,
    DREW_OWN_PALETTE,
    DREW_SPRITE_COLOR,
    DREW_KINDS
};

typedef struct {
    const line_origin *line;
    const dotclock_ppu *ppu; /* As the line begins. */
} line_view;

static uint16_t palette(const line_view *v, unsigned entry) {
    return dotclock_peek16(v->ppu, DOTCLOCK_PRAM + 2 * entry) & DOTCLOCK_WHITE;
}

static bool in_palette(const line_view *v, unsigned first, unsigned step, unsigned count,
                       uint16_t color) {
    for (unsigned i = 0; i < count; i++)
        if (palette(v, first + i * step) == color)
            return true;
    return false;
}

static bool is_layer(const line_view *v, unsigned layer, unsigned x, uint16_t color) {
    if (layer == DOTCLOCK_BACKDROP)
        return color == palette(v, 0);
    if (layer == DOTCLOCK_OBJ) {
        const sprite_plot *texel = origin_sprite(v->line, x);
        return texel && color == palette(v, DOTCLOCK_OBJ_PALETTE + texel->index);
    }
    const dotclock_deliver_trace *own = &origin_bg(v->line, layer, x)->pixel;
    return own->active && own->opaque && !own->stale &&
           color == (own->direct ? own->value : palette(v, own->value));
}

static bool is_one_step(uint16_t a, uint16_t b) {
    static const unsigned channels[] = {DOTCLOCK_RED, DOTCLOCK_GREEN, DOTCLOCK_BLUE};
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++)
        if (abs((int)dotclock_field(a, channels[i]) - (int)dotclock_field(b, channels[i])) > 1)
            return false;
    return true;
}

static bool has_effect(const line_view *v, const pixel_origin *at, unsigned effect,
                       uint16_t color) {
    const dotclock_effect_trace *e = &at->effect;
    const dotclock_weights weights = {
        e->eva, e->evb, dotclock_weight(dotclock_peek16(v->ppu, DOTCLOCK_IO + DOTCLOCK_BLDY))};
    return effect != e->effect && (!effect || color != e->top) &&
           color == dotclock_blend(effect, e->top, palette(v, at->select.under.entry), weights, 0);
}

static bool drew(const line_view *v, unsigned kind, unsigned x, uint16_t color) {
    const pixel_origin *at = &v->line->pixels[x];
    const dotclock_pick_trace *top = &at->select.top;
    const unsigned half = top->entry & DOTCLOCK_OBJ_PALETTE;
    const bool plain = !at->select.blank && !top->direct && top->layer != DOTCLOCK_BACKDROP;
    if (kind <= DOTCLOCK_BACKDROP)
        return (kind != top->layer || at->select.blank) && is_layer(v, kind, x, color);
    if (kind == DREW_OWN_GREEN)
        return color == at->effect.color;
    if (kind <= DREW_DARKENED)
        return !at->select.blank && has_effect(v, at, kind - DREW_NO_EFFECT, color);
    switch (kind) {
    case DREW_WHITE:
        return color == DOTCLOCK_WHITE;
    case DREW_ONE_STEP:
        return at->effect.effect && is_one_step(color, at->color);
    case DREW_OTHER_BANK:
        return plain && in_palette(v, half + top->entry % BANK, BANK, BANK, color);
    case DREW_OWN_PALETTE:
        return plain && in_palette(v, top->entry - top->entry % BANK, 1, BANK, color);
    default:
        return top->layer != DOTCLOCK_OBJ && !in_palette(v, 0, 1, DOTCLOCK_OBJ_PALETTE, color) &&
               in_palette(v, DOTCLOCK_OBJ_PALETTE, 1, DOTCLOCK_OBJ_PALETTE, color);
    }
}

static const char *layer_words(unsigned layer) {
    return layer == DOTCLOCK_OBJ        ? "a sprite"
           : layer == DOTCLOCK_BACKDROP ? "the backdrop"
                                        : layer_names[layer];
}

static char *reference_words(const pixel_origin *at) {
    static const char *const effects[] = {"", " blended with ", " brightened", " darkened"};
    if (at->select.blank)
        return g_strdup("the white of forced blank");
    return g_strconcat(
        layer_words(at->select.top.layer), effects[at->effect.effect],
        at->effect.effect == DOTCLOCK_EFFECT_ALPHA ? layer_words(at->select.under.layer) : "",
        NULL);
}

static char *instead_words(unsigned kind, const pixel_origin *at, first_wrong first) {
    static const char *const effects[] = {"with no effect", "blended", "brightened", "darkened"};
    g_autofree char *right = reference_words(at);
    const char *top = layer_words(at->select.top.layer);
    if (kind <= DOTCLOCK_BACKDROP || kind == DREW_WHITE || kind == DREW_SPRITE_COLOR)
        return g_strdup_printf("%s, not %s",
                               kind == DREW_WHITE          ? "white"
                               : kind == DREW_SPRITE_COLOR ? "a colour of the sprites' palette"
                                                           : layer_words(kind),
                               right);
    if (kind == DREW_OWN_GREEN)
        return g_strdup_printf("%s with its own green, not its neighbour's", right);
    if (kind <= DREW_DARKENED)
        return g_strdup_printf("%s %s, not %s%s", top, effects[kind - DREW_NO_EFFECT], right,
                               at->effect.effect ? "" : " as it is");
    if (at->select.blank)
        return g_strdup_printf("0x%04X, not %s", first.actual, right);
    return g_strdup_printf("0x%04X for %s, not 0x%04X%s", first.actual, right, first.expected,
                           kind == DREW_ONE_STEP      ? ": one step off"
                           : kind == DREW_OTHER_BANK  ? ": that index in another palette bank"
                           : kind == DREW_OWN_PALETTE ? ": another index of that palette bank"
                                                      : "");
}

static const wrong_output *output_at(const finding *f, size_t index) {
    return &g_array_index(f->wrong, wrong_output, index);
}

/* Those of a finding's wrong outputs that lie on one line, from the first that is a colour. */
typedef struct {
    size_t first, count;
} row_span;

static row_span row_from(const finding *f, size_t first) {
    while (first < f->wrong->len && output_at(f, first)->value > DOTCLOCK_WHITE)
        first++;
    row_span row = {first, 0};
    while (first + row.count < f->wrong->len &&
           output_at(f, first + row.count)->place / DOTCLOCK_WIDTH ==
               output_at(f, first)->place / DOTCLOCK_WIDTH)
        row.count++;
    return row;
}

/* An early one with many wrong pixels, in the first wrong frame. */
static row_span telling_row(const finding *f) {
    row_span best = row_from(f, 0);
    for (row_span row = best; row.count && output_at(f, row.first)->place / DOTCLOCK_PIXELS ==
                                               output_at(f, best.first)->place / DOTCLOCK_PIXELS;
         row = row_from(f, row.first + row.count))
        best = best.count < FEWEST_ALIKE && row.count > best.count ? row : best;
    return best;
}

/* The first kind that most of those pixels are, or failing that the layer that many are; else
 * DREW_KINDS. It moves the finding's first pixel to one of them. */
static unsigned commonest_kind(const comparison *c, const line_view *v, row_span row, finding *f) {
    for (unsigned round = 0; round <= DREW_KINDS + DOTCLOCK_BACKDROP; round++) {
        const unsigned kind = round % DREW_KINDS;
        const wrong_output *example = NULL;
        size_t like = 0;
        for (size_t i = row.first; i < row.first + row.count; i++)
            if (drew(v, kind, output_at(f, i)->place % DOTCLOCK_WIDTH,
                     (uint16_t)output_at(f, i)->value) &&
                !like++)
                example = output_at(f, i);
        if (example && 100 * like >= (round == kind ? MOST_PERCENT : MANY_PERCENT) * row.count) {
            f->first = first_wrong_pixel(c, example->place);
            return kind;
        }
    }
    return DREW_KINDS;
}

static char *extent_words(const scene *s, const finding *f) {
    uint64_t top = DOTCLOCK_HEIGHT, bottom = 0, last_frame = 0;
    for (guint i = 0; i < f->wrong->len; i++) {
        const uint64_t place = output_at(f, i)->place,
                       line = place % DOTCLOCK_PIXELS / DOTCLOCK_WIDTH;
        top = MIN(top, line);
        bottom = MAX(bottom, line);
        last_frame = MAX(last_frame, place / DOTCLOCK_PIXELS);
    }
    GString *text = g_string_new(phrase_count(f->extent, "pixel").text);
    g_string_append_printf(text, " on line%s %" PRIu64, top == bottom ? "" : "s", top);
    if (top != bottom)
        g_string_append_printf(text, "-%" PRIu64, bottom);
    if ((int64_t)last_frame + s->first_frame)
        g_string_append_printf(text, ", from frame %" PRId64,
                               time_split(f->first.time).frame + s->first_frame);
    return g_string_free(text, false);
}

void describe_pixels(const comparison *c, finding *f, const void *context G_GNUC_UNUSED) {
    g_autofree char *extent = extent_words(c->scene, f);
    const row_span row = telling_row(f);
    if (!row.count) {
        f->summary =
            g_strdup_printf("It %s %s; the first is (%u,%u).",
                            f->first.actual == PIXEL_MISSING ? "never sends" : "sends X or Z for",
                            extent, f->first.x, f->first.y);
        return;
    }
    f->first = first_wrong_pixel(c, output_at(f, row.first)->place);
    const int64_t frame = time_split(f->first.time).frame;
    const unsigned y = f->first.y;
    g_autofree player *start = comparison_snapshot(c, time_at(frame, y, 0));
    g_autofree player *at_line = g_memdup2(start, sizeof *start);
    player_run(at_line, time_at(frame, y, 0), NULL);
    g_autofree origins *traced = origins_new(start);
    const line_view v = {origins_line(traced, frame, y), &at_line->ppu};
    const unsigned kind = commonest_kind(c, &v, row, f);
    g_autofree char *words = instead_words(kind, &v.line->pixels[f->first.x], f->first);
    f->summary =
        g_strdup_printf("At (%u,%u) it shows %s (%s).", f->first.x, f->first.y, words, extent);
    explain_pixel_briefly(start, (pixel_position){frame, f->first.x, f->first.y}, f->notes);
}
