/* A pixel's story in words. */
#include "base/text.h"
#include "trace/explain/explain.h"
#include "trace/explain/writes.h"
#include "trace/origin.h"

typedef struct {
    const line_origin *line;
    const pixel_origin *pixel;
    const dotclock_select_trace *select;
    unsigned x;
} story;

static story story_of(origins *run, pixel_position at) {
    const line_origin *line = origins_line(run, at.frame, at.y);
    return (story){line, &line->pixels[at.x], &line->pixels[at.x].select, at.x};
}

/* The cycle 4x + `phase` of the pixel's line. */
static int64_t story_time(const story *s, unsigned phase) {
    return s->line->start + 4 * (int64_t)s->x + phase;
}

static char *fetch_text(const origin_fetch *fetch) {
    return g_strdup_printf("from VRAM 0x%05" PRIX32 " in cycle %u%s", fetch->trace.address,
                           fetch->cycle, fetch->took_port ? "" : " (which took no port)");
}

static char *background_text(const bg_origin *layer) {
    const dotclock_fetch_trace *map = &layer->map.trace, *data = &layer->data.trace;
    if (layer->pixel.stale)
        return g_strdup("text, a stale pixel from its last tile data");
    g_autofree char *entry = fetch_text(&layer->map), *pixel = fetch_text(&layer->data);
    if (data->kind == DOTCLOCK_FETCH_BITMAP)
        return g_strdup_printf("bitmap, texel (%d,%d)%s, read %s", data->u, data->v,
                               data->outside ? " outside it" : "", pixel);
    if (data->kind == DOTCLOCK_FETCH_TEXT_DATA)
        return g_strdup_printf("text, tile (%d,%d) row %d, map entry 0x%04X %s, pixel %s",
                               map->u / 8, map->v / 8, map->v % 8, map->data, entry, pixel);
    return g_strdup_printf("affine, texel (%d,%d)%s, map entry %s, pixel %s", map->u, map->v,
                           map->outside ? " outside the map" : "", entry, pixel);
}

static char *plot_text(const sprite_plot *plot) {
    const moment at = time_split(plot->time);
    return g_strdup_printf("%ssprite %u, texel (%d,%d), read from VRAM 0x%05" PRIX32
                           " in line %u, cycle %u",
                           sprite_is_affine(plot->attr) ? "affine " : "", plot->entry, plot->u,
                           plot->v, plot->address, at.line, at.cycle);
}

static char *layer_text(const story *s, unsigned layer) {
    const sprite_plot *plot = origin_sprite(s->line, s->x);
    if (layer == DOTCLOCK_BACKDROP)
        return g_strdup("the backdrop");
    if (layer == DOTCLOCK_OBJ)
        return plot ? plot_text(plot) : g_strdup("a sprite that the console has no time to draw");
    g_autofree char *source = background_text(origin_bg(s->line, layer, s->x));
    return g_strdup_printf("%s %s", layer_names[layer], source);
}

/* NULL if there is none. */
static char *effect_text(const story *s) {
    const dotclock_effect_trace *e = &s->pixel->effect;
    if (e->effect == DOTCLOCK_EFFECT_NONE)
        return NULL;
    if (e->effect == DOTCLOCK_EFFECT_ALPHA)
        return g_strdup_printf(
            "alpha%s, 0x%04X x %u/16 + 0x%04X (%s) x %u/16",
            s->select->top.semi_transparent ? " of a semi-transparent sprite" : "", e->top, e->eva,
            e->under, layer_names[s->select->under.layer], e->evb);
    return g_strdup_printf("%s 0x%04X by %u/16",
                           e->effect == DOTCLOCK_EFFECT_DARKEN ? "darken" : "brighten", e->top,
                           e->evy);
}

static void watch_pick(GArray *watches, const story *s, const dotclock_pick_trace *pick,
                       unsigned phase) {
    if (!pick->direct)
        watch_memory(watches, DOTCLOCK_PRAM + 2U * pick->entry, 2, story_time(s, phase));
    const sprite_plot *plot = pick->layer == DOTCLOCK_OBJ ? origin_sprite(s->line, s->x) : NULL;
    if (plot) {
        watch_sprite(watches, plot->entry, plot->time);
        watch_memory(watches, DOTCLOCK_VRAM + plot->address, 2, plot->time);
    } else if (pick->layer < DOTCLOCK_OBJ && !origin_bg(s->line, pick->layer, s->x)->pixel.stale) {
        const bg_origin *layer = origin_bg(s->line, pick->layer, s->x);
        const origin_fetch *first = origin_first_fetch(layer);
        watch_layer(watches, &first->trace, s->line->start + first->cycle);
        watch_memory(watches, DOTCLOCK_VRAM + first->trace.address, 2,
                     s->line->start + first->cycle);
        watch_memory(watches, DOTCLOCK_VRAM + layer->data.trace.address, 2,
                     s->line->start + layer->data.cycle);
    }
}

static GArray *watch_story(const story *s) {
    GArray *watches = watches_new();
    const int64_t selected = story_time(s, DOTCLOCK_CYCLE_SELECT);
    const int64_t completed = story_time(s, DOTCLOCK_CYCLE_EFFECT);
    watch_register(watches, DOTCLOCK_DISPCNT, selected);
    if (s->select->blank)
        return watches;
    watch_pick(watches, s, &s->select->top, DOTCLOCK_CYCLE_SELECT);
    for (unsigned n = 0; n < 2; n++) {
        if (s->pixel->dispcnt & DOTCLOCK_DISPCNT_WIN0 << n) {
            watch_register(watches, DOTCLOCK_WIN0H + 2 * n, story_time(s, 0));
            watch_register(watches, DOTCLOCK_WIN0V + 2 * n, s->line->start - 1);
        }
    }
    const bool inside = s->select->region <= DOTCLOCK_REGION_WIN1;
    if (s->select->region != DOTCLOCK_REGION_ALL)
        watch_register(watches, inside ? DOTCLOCK_WININ : DOTCLOCK_WINOUT, selected);
    watch_register(watches, DOTCLOCK_MOSAIC, selected);
    watch_register(watches, DOTCLOCK_BLDCNT, selected);
    if (s->pixel->effect.effect == DOTCLOCK_EFFECT_ALPHA) {
        watch_register(watches, DOTCLOCK_BLDALPHA, completed);
        watch_pick(watches, s, &s->select->under, DOTCLOCK_CYCLE_EFFECT);
    } else if (s->pixel->effect.effect != DOTCLOCK_EFFECT_NONE) {
        watch_register(watches, DOTCLOCK_BLDY, selected);
    }
    watch_register(watches, DOTCLOCK_GREENSWAP, completed + (s->x % 2 ? 0 : 4));
    return watches;
}

void explain_pixel_briefly(const player *start, pixel_position at, GPtrArray *lines) {
    g_autofree origins *run = origins_new(start);
    const story told = story_of(run, at), *s = &told;
    const unsigned top = s->select->top.layer;
    g_autofree char *source = s->select->blank ? g_strdup("forced blank") : layer_text(s, top);
    g_autofree char *effect = effect_text(s);
    lines_add(lines, "reference: %s%s%s%s%s", source,
              !s->select->blank && s->select->held >> top & 1 ? ", held by mosaic" : "",
              effect ? "; " : "", effect ? effect : "",
              s->pixel->color != s->pixel->effect.color ? "; green swapped" : "");
    g_autoptr(GArray) watches = watch_story(s);
    writes_tell_last(start, watches, lines);
}

/* Why an enabled layer has no part in the pixel, or NULL if it has. */
static const char *absence(const story *s, unsigned layer) {
    if (layer == DOTCLOCK_BACKDROP)
        return NULL;
    if (!(s->pixel->shown >> layer & 1))
        return "not shown yet, as enables arrive late";
    if (!(s->select->opaque >> layer & 1))
        return layer == DOTCLOCK_OBJ || origin_bg(s->line, layer, s->x)->pixel.active
                   ? "transparent"
                   : "no pixel: not in this mode, or not fetched";
    return s->select->allowed >> layer & 1 ? NULL : "hidden by the window";
}

static char *role_text(const story *s, unsigned layer) {
    const bool top = s->select->top.layer == layer;
    const dotclock_pick_trace *pick = top ? &s->select->top : &s->select->under;
    if (absence(s, layer) || pick->layer != layer)
        return g_strdup(absence(s, layer) ? absence(s, layer) : "covered");
    GString *text = g_string_new(top ? "on top" : "second");
    if (layer != DOTCLOCK_BACKDROP)
        g_string_append_printf(text, ", priority %u", pick->priority);
    if (pick->direct)
        g_string_append(text, ", a direct colour");
    else
        g_string_append_printf(text, ", palette entry %u (PRAM+0x%X)", pick->entry,
                               2U * pick->entry);
    return g_string_free(text, false);
}

static void tell_sprites(const story *s, GPtrArray *lines) {
    static const char *const outcomes[] = {
        [DOTCLOCK_PLOT_OUTSIDE] = "outside its texture",
        [DOTCLOCK_PLOT_DROPPED] = "dropped, as the pass was out of time",
        [DOTCLOCK_PLOT_WINDOW] = "sets the OBJ window",
        [DOTCLOCK_PLOT_LOST] = "loses to an earlier sprite",
        [DOTCLOCK_PLOT_TRANSPARENT] = "transparent, but stores its priority",
        [DOTCLOCK_PLOT_OPAQUE] = "stores its colour"};
    const pass_origin *pass = s->line->sprites;
    for (const sprite_plot *plot = pass->plots; plot < pass->plots + pass->count; plot++) {
        if (plot->column != s->pixel->obj_source)
            continue;
        g_autofree char *source = plot_text(plot);
        lines_add(lines, "  %s: %s", source, outcomes[plot->outcome]);
    }
    if (pass->unreached < DOTCLOCK_SPRITES)
        lines_add(lines, "  the pass ran out of time at sprite %u", pass->unreached);
}

static void tell_layer(const story *s, unsigned layer, GPtrArray *lines) {
    g_autofree char *role = role_text(s, layer);
    lines_add(lines, "%s: %s%s", layer_names[layer], role,
              s->select->held >> layer & 1 ? "; held by mosaic" : "");
    if (layer == DOTCLOCK_OBJ) {
        tell_sprites(s, lines);
    } else if (layer < BG_LAYERS && origin_bg(s->line, layer, s->x)->pixel.active) {
        g_autofree char *source = background_text(origin_bg(s->line, layer, s->x));
        lines_add(lines, "  %s", source);
    }
}

static void tell_window(const story *s, GPtrArray *lines) {
    static const char *const regions[] = {"none is enabled", "inside window 0", "inside window 1",
                                          "inside the OBJ window", "outside all windows"};
    const unsigned allowed = s->select->allowed;
    g_autoptr(GString) text = g_string_new(allowed ? ", which allows" : ", which allows nothing");
    for (unsigned layer = 0; layer <= DOTCLOCK_OBJ; layer++)
        if (allowed >> layer & 1)
            g_string_append_printf(text, " %s", layer_names[layer]);
    if (allowed & DOTCLOCK_WINDOW_EFFECTS)
        g_string_append(text, " effects");
    lines_add(lines, "window: %s%s", regions[s->select->region],
              s->select->region == DOTCLOCK_REGION_ALL ? "" : text->str);
}

static void tell_effect(const story *s, GPtrArray *lines) {
    g_autofree char *effect = effect_text(s);
    g_autoptr(GString) text = g_string_new("none");
    if (effect)
        g_string_printf(text, "%s = 0x%04X", effect, s->pixel->effect.color);
    if (s->pixel->color != s->pixel->effect.color)
        g_string_append_printf(text, "; then green is swapped with column %u", s->x ^ 1U);
    lines_add(lines, "effect: %s", text->str);
}

void explain_pixel(const player *start, pixel_position at, GPtrArray *lines) {
    g_autofree origins *run = origins_new(start);
    const story told = story_of(run, at), *s = &told;
    const unsigned color = s->pixel->color;
    lines_add(lines, "pixel (%u,%u) of frame %" PRId64 " is 0x%04X: red %u, green %u, blue %u",
              at.x, at.y, at.frame, color, dotclock_field(color, DOTCLOCK_RED),
              dotclock_field(color, DOTCLOCK_GREEN), dotclock_field(color, DOTCLOCK_BLUE));
    lines_add(lines, "mode %u; chosen in cycle %u, completed in %u, on the pins in %u",
              s->pixel->dispcnt & DOTCLOCK_DISPCNT_MODE, 4 * at.x + DOTCLOCK_CYCLE_SELECT,
              4 * at.x + DOTCLOCK_CYCLE_EFFECT, 4 * at.x + DOTCLOCK_CYCLE_PIXEL);
    if (s->select->blank) {
        lines_add(lines, "forced blank makes it white");
    } else {
        for (unsigned layer = 0; layer <= DOTCLOCK_OBJ; layer++)
            if (s->pixel->dispcnt & DOTCLOCK_DISPCNT_BG0 << layer)
                tell_layer(s, layer, lines);
        tell_layer(s, DOTCLOCK_BACKDROP, lines);
        tell_window(s, lines);
        tell_effect(s, lines);
    }
    g_autoptr(GArray) watches = watch_story(s);
    writes_tell_all(start, watches, lines);
}
