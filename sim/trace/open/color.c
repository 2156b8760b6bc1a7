/* Whether a composition gives a colour, or makes a read of the palette. */
#include "trace/open/compose.h"

#include <string.h>

enum {
    PALETTE_ENTRIES = DOTCLOCK_PRAM_BYTES / 2,
    MOST_PAIRS = 4096, /* More pairs of colours than this can give nearly any. */
};

typedef struct {
    uint16_t color, bits;
    unsigned variants;
    const uint16_t *top_palette, *under_palette;
} wanted_color;

/* blend-green: at 6 bits, whatever the sixth is and however the sum is rounded. */
static bool green_fits(const composition *c, uint16_t top, uint16_t under, uint16_t color) {
    const bool alpha = c->effect == DOTCLOCK_EFFECT_ALPHA;
    const bool darken = c->effect == DOTCLOCK_EFFECT_DARKEN;
    const unsigned other = alpha ? under : darken ? 0 : DOTCLOCK_WHITE;
    const unsigned top_weight = alpha ? c->weights.eva : DOTCLOCK_FULL_WEIGHT - c->weights.evy;
    const unsigned other_weight = alpha ? c->weights.evb : darken ? 0 : c->weights.evy;
    const unsigned sum = 2 * (dotclock_field(top, DOTCLOCK_GREEN) * top_weight +
                              dotclock_field(other, DOTCLOCK_GREEN) * other_weight);
    const unsigned brightest = dotclock_field(DOTCLOCK_WHITE, DOTCLOCK_GREEN);
    const unsigned green = dotclock_field(color, DOTCLOCK_GREEN), step = 2 * DOTCLOCK_FULL_WEIGHT;
    return green >= MIN(sum / step, brightest) &&
           green <= (sum + top_weight + other_weight + DOTCLOCK_FULL_WEIGHT - 1) / step;
}

static uint16_t color_of(option pixel, unsigned n, const uint16_t *palette) {
    return (pixel.direct ? pixel.first + n : palette[pixel.first + n]) & DOTCLOCK_WHITE;
}

static bool pair_gives(const composition *c, const wanted_color *w, uint16_t top, uint16_t under,
                       rule_id *rule) {
    const uint16_t color =
        c->effect ? dotclock_blend(c->effect, top, under, c->weights, w->variants) : top;
    const unsigned wrong = (color ^ w->color) & w->bits;
    if (wrong && (wrong & ~DOTCLOCK_GREEN || !c->effect || !green_fits(c, top, under, w->color)))
        return false;
    *rule = first_rule(*rule, wrong ? RULE_BLEND_GREEN : SETTLED);
    return true;
}

static bool gives_color(const composition *c, const void *data, rule_id *rule) {
    const wanted_color *w = data;
    if (c->blank)
        return !((w->color ^ DOTCLOCK_WHITE) & w->bits);
    const unsigned unders = c->effect == DOTCLOCK_EFFECT_ALPHA ? c->under.pixel.count : 1;
    if (c->top.pixel.count * unders > MOST_PAIRS)
        return true;
    for (unsigned u = 0; u < unders; u++)
        for (unsigned t = 0; t < c->top.pixel.count; t++)
            if (pair_gives(c, w, color_of(c->top.pixel, t, w->top_palette),
                           color_of(c->under.pixel, u, w->under_palette), rule))
                return true;
    return false;
}

/* It is kept in `storage` if the line has changed it. */
static const uint16_t *palette_at(const open_line *line, unsigned cycle, uint16_t *storage) {
    if (!line->palette_written)
        return line->palette;
    memcpy(storage, line->palette, sizeof line->palette);
    const change_range all =
        changes_between(line->timeline->history->changes, line->start, line->start + cycle);
    for (const change *c = all.first; c != all.end; c++)
        if (changes_palette(c))
            storage[c->address / 2 % PALETTE_ENTRIES] = c->value;
    return storage;
}

/* Before green swap. */
static bool may_have(const open_line *line, unsigned x, wanted_color w, uint16_t bits,
                     rule_id *rule) {
    uint16_t top[PALETTE_ENTRIES], under[PALETTE_ENTRIES];
    w.bits = bits;
    w.top_palette = palette_at(line, 4 * x + DOTCLOCK_CYCLE_SELECT, top);
    w.under_palette = palette_at(line, 4 * x + DOTCLOCK_CYCLE_EFFECT, under);
    return compositions_find(line, x, gives_color, &w, rule);
}

rule_id color_rule(const open_line *line, unsigned x, uint16_t color, unsigned variants) {
    const wanted_color w = {.color = color, .variants = variants};
    choice swaps = {1, {option_of(0, SETTLED)}};
    if (!(variants & DOTCLOCK_NO_GREEN_SWAP))
        compose_samples(line, x | 1, open_point_for(RULE_COMPOSE_SAMPLE, DOTCLOCK_GREENSWAP),
                        DOTCLOCK_GREENSWAP, &swaps);
    for (const option *o = swaps.options; o < swaps.options + swaps.count; o++) {
        rule_id own = SETTLED, green = SETTLED;
        if (o->first & DOTCLOCK_GREENSWAP_ON
                ? may_have(line, x, w, DOTCLOCK_RED | DOTCLOCK_BLUE, &own) &&
                      may_have(line, x ^ 1, w, DOTCLOCK_GREEN, &green)
                : may_have(line, x, w, DOTCLOCK_WHITE, &own))
            return first_rule(o->rule, first_rule(own, green));
    }
    return SETTLED;
}

typedef struct {
    bool second, taken;
    int entry;
} wanted_read;

static bool makes_read(const composition *c, const void *data, rule_id *rule G_GNUC_UNUSED) {
    const wanted_read *w = data;
    const option pixel = w->second ? c->under.pixel : c->top.pixel;
    const bool taken =
        !c->blank && !pixel.direct && (!w->second || c->effect == DOTCLOCK_EFFECT_ALPHA);
    return taken == w->taken && (w->entry < 0 || (unsigned)(w->entry - pixel.first) < pixel.count);
}

rule_id palette_rule(const open_line *line, unsigned cycle, bool taken, int entry) {
    const unsigned x = (cycle - DOTCLOCK_CYCLE_SELECT) / 4;
    const wanted_read w = {cycle == 4 * x + DOTCLOCK_CYCLE_EFFECT, taken, entry};
    rule_id rule;
    return cycle % 2 == 0 && x < DOTCLOCK_WIDTH && compositions_find(line, x, makes_read, &w, &rule)
               ? rule
               : SETTLED;
}
