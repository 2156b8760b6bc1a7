/* A pixel's story in words. */
#include "base/clock.h"
#include "trace/explain/explain.h"
#include "trace/explain/writes.h"
#include "trace/origin.h"

typedef struct {
    const line_origin *line;
    const pixel_origin *pixel;
    unsigned x;
} story;

static story story_of(origins *run, pixel_position at) {
    const line_origin *line = origins_line(run, at.frame, at.y);
    return (story){line, &line->pixels[at.x], at.x};
}

/* The cycle 4x + `phase` of the pixel's line. */
static int64_t story_time(const story *s, unsigned phase) {
    return s->line->start + 4 * (int64_t)s->x + phase;
}

static void append_fetch(GString *text, const origin_fetch *fetch) {
    g_string_append_printf(text, "from VRAM 0x%05" PRIX32 " in cycle %u%s", fetch->trace.address,
                           fetch->cycle, fetch->took_port ? "" : " (which took no port)");
}

static void append_background(GString *text, const bg_origin *layer) {
    const dotclock_fetch_trace *map = &layer->map.trace;
    const dotclock_fetch_trace *data = &layer->data.trace;
    if (layer->pixel.stale) {
        g_string_append(text, "text, a stale pixel from its last tile data");
        return;
    }
    if (data->kind == DOTCLOCK_FETCH_BITMAP) {
        g_string_append_printf(text, "bitmap, texel (%d,%d)%s, read ", data->u, data->v,
                               data->outside ? " outside it" : "");
    } else {
        if (data->kind == DOTCLOCK_FETCH_TEXT_DATA)
            g_string_append_printf(text, "text, tile (%d,%d) row %d, map entry 0x%04X ", map->u / 8,
                                   map->v / 8, map->v % 8, map->data);
        else
            g_string_append_printf(text, "affine, texel (%d,%d)%s, map entry ", map->u, map->v,
                                   map->outside ? " outside the map" : "");
        append_fetch(text, &layer->map);
        g_string_append(text, ", pixel ");
    }
    append_fetch(text, &layer->data);
}

static void append_plot(GString *text, const sprite_plot *plot) {
    const moment at = time_split(plot->time);
    g_string_append_printf(
        text, "%ssprite %u, texel (%d,%d), read from VRAM 0x%05" PRIX32 " in line %u, cycle %u",
        plot->attr[0] & DOTCLOCK_ATTR0_AFFINE ? "affine " : "", plot->entry, plot->u, plot->v,
        plot->address, at.line, at.cycle);
}

static void append_pick(GString *text, const story *s, const dotclock_pick_trace *pick) {
    if (pick->layer == DOTCLOCK_BACKDROP) {
        g_string_append(text, "the backdrop");
    } else if (pick->layer == DOTCLOCK_OBJ) {
        if (origin_sprite(s->line, s->x))
            append_plot(text, origin_sprite(s->line, s->x));
        else
            g_string_append(text, "a sprite that the console has no time to draw");
    } else {
        g_string_append_printf(text, "%s ", layer_names[pick->layer]);
        append_background(text, origin_bg(s->line, pick->layer, s->x));
    }
    if (s->pixel->select.held >> pick->layer & 1)
        g_string_append(text, ", held by mosaic");
}

static void append_effect(GString *text, const story *s) {
    const dotclock_effect_trace *e = &s->pixel->effect;
    if (e->effect == DOTCLOCK_EFFECT_ALPHA)
        g_string_append_printf(
            text, "alpha%s, 0x%04X x %u/16 + 0x%04X (%s) x %u/16",
            s->pixel->select.top.semi_transparent ? " of a semi-transparent sprite" : "", e->top,
            e->eva, e->under, layer_names[s->pixel->select.under.layer], e->evb);
    else
        g_string_append_printf(text, "%s 0x%04X by %u/16",
                               e->effect == DOTCLOCK_EFFECT_DARKEN ? "darken" : "brighten", e->top,
                               e->evy);
}

static void watch_pick(GArray *watches, const story *s, const dotclock_pick_trace *pick,
                       unsigned phase) {
    if (!pick->direct)
        watch_memory(watches, DOTCLOCK_PRAM + 2U * pick->entry, 2, story_time(s, phase));
    const sprite_plot *plot = pick->layer == DOTCLOCK_OBJ ? origin_sprite(s->line, s->x) : NULL;
    if (plot) {
        watch_memory(watches, DOTCLOCK_OAM + 8U * plot->entry, 6, plot->time);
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
    if (s->pixel->select.blank)
        return watches;
    watch_pick(watches, s, &s->pixel->select.top, DOTCLOCK_CYCLE_SELECT);
    for (unsigned n = 0; n < 2; n++) {
        if (s->pixel->dispcnt & DOTCLOCK_DISPCNT_WIN0 << n) {
            watch_register(watches, DOTCLOCK_WIN0H + 2 * n, story_time(s, 0));
            watch_register(watches, DOTCLOCK_WIN0V + 2 * n, s->line->start - 1);
        }
    }
    if (s->pixel->select.region != DOTCLOCK_REGION_ALL)
        watch_register(watches,
                       s->pixel->select.region <= DOTCLOCK_REGION_WIN1 ? DOTCLOCK_WININ
                                                                       : DOTCLOCK_WINOUT,
                       selected);
    watch_register(watches, DOTCLOCK_MOSAIC, selected);
    watch_register(watches, DOTCLOCK_BLDCNT, selected);
    if (s->pixel->effect.effect == DOTCLOCK_EFFECT_ALPHA) {
        watch_register(watches, DOTCLOCK_BLDALPHA, completed);
        watch_pick(watches, s, &s->pixel->select.under, DOTCLOCK_CYCLE_EFFECT);
    } else if (s->pixel->effect.effect != DOTCLOCK_EFFECT_NONE) {
        watch_register(watches, DOTCLOCK_BLDY, selected);
    }
    watch_register(watches, DOTCLOCK_GREENSWAP, completed + (s->x % 2 ? 0 : 4));
    return watches;
}

static void add_line(GPtrArray *lines, GString *text) {
    g_ptr_array_add(lines, g_strdup(text->str));
}

void explain_pixel_briefly(const player *start, pixel_position at, GPtrArray *lines) {
    g_autoptr(origins) run = origins_new(start);
    const story told = story_of(run, at), *s = &told;
    g_autoptr(GString) text = g_string_new("reference: ");
    if (s->pixel->select.blank)
        g_string_append(text, "forced blank");
    else
        append_pick(text, s, &s->pixel->select.top);
    if (s->pixel->effect.effect != DOTCLOCK_EFFECT_NONE) {
        g_string_append(text, "; ");
        append_effect(text, s);
    }
    if (s->pixel->color != s->pixel->effect.color)
        g_string_append(text, "; green swapped");
    add_line(lines, text);
    g_autoptr(GArray) watches = watch_story(s);
    writes_tell_last(start, watches, lines);
}

/* Why an enabled layer has no part in the pixel, or NULL if it has. */
static const char *absence(const story *s, unsigned layer) {
    if (!(s->pixel->shown >> layer & 1))
        return "not shown yet, as enables arrive late";
    if (!(s->pixel->select.opaque >> layer & 1))
        return layer == DOTCLOCK_OBJ || origin_bg(s->line, layer, s->x)->pixel.active
                   ? "transparent"
                   : "no pixel: not in this mode, or not fetched";
    return s->pixel->select.allowed >> layer & 1 ? NULL : "hidden by the window";
}

static void append_role(GString *text, const story *s, unsigned layer) {
    const bool top = s->pixel->select.top.layer == layer;
    const dotclock_pick_trace *pick = top ? &s->pixel->select.top : &s->pixel->select.under;
    if (pick->layer != layer) {
        g_string_append(text, "covered");
        return;
    }
    g_string_append(text, top ? "on top" : "second");
    if (layer != DOTCLOCK_BACKDROP)
        g_string_append_printf(text, ", priority %u", pick->priority);
    if (pick->direct)
        g_string_append(text, ", a direct colour");
    else
        g_string_append_printf(text, ", palette entry %u (PRAM+0x%X)", pick->entry,
                               2U * pick->entry);
}

static void tell_sprites(const story *s, GString *text, GPtrArray *lines) {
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
        g_string_assign(text, "  ");
        append_plot(text, plot);
        g_string_append_printf(text, ": %s", outcomes[plot->outcome]);
        add_line(lines, text);
    }
    if (pass->unreached < DOTCLOCK_SPRITES)
        g_ptr_array_add(
            lines, g_strdup_printf("  the pass ran out of time at sprite %u", pass->unreached));
}

static void tell_layers(const story *s, GString *text, GPtrArray *lines) {
    for (unsigned layer = 0; layer <= DOTCLOCK_BACKDROP; layer++) {
        const bool backdrop = layer == DOTCLOCK_BACKDROP;
        if (!backdrop && !(s->pixel->dispcnt & DOTCLOCK_DISPCNT_BG0 << layer))
            continue;
        g_string_printf(text, "%s: ", layer_names[layer]);
        if (!backdrop && absence(s, layer))
            g_string_append(text, absence(s, layer));
        else
            append_role(text, s, layer);
        if (s->pixel->select.held >> layer & 1)
            g_string_append(text, "; held by mosaic");
        add_line(lines, text);
        if (layer == DOTCLOCK_OBJ) {
            tell_sprites(s, text, lines);
        } else if (!backdrop && origin_bg(s->line, layer, s->x)->pixel.active) {
            g_string_assign(text, "  ");
            append_background(text, origin_bg(s->line, layer, s->x));
            add_line(lines, text);
        }
    }
}

static void tell_window(const story *s, GString *text, GPtrArray *lines) {
    static const char *const regions[] = {"none is enabled", "inside window 0", "inside window 1",
                                          "inside the OBJ window", "outside all windows"};
    g_string_printf(text, "window: %s", regions[s->pixel->select.region]);
    if (s->pixel->select.region != DOTCLOCK_REGION_ALL) {
        g_string_append(text,
                        s->pixel->select.allowed ? ", which allows" : ", which allows nothing");
        for (unsigned layer = 0; layer <= DOTCLOCK_OBJ; layer++)
            if (s->pixel->select.allowed >> layer & 1)
                g_string_append_printf(text, " %s", layer_names[layer]);
        if (s->pixel->select.allowed & DOTCLOCK_WINDOW_EFFECTS)
            g_string_append(text, " effects");
    }
    add_line(lines, text);
}

static void tell_effect(const story *s, GString *text, GPtrArray *lines) {
    g_string_assign(text, "effect: ");
    if (s->pixel->effect.effect == DOTCLOCK_EFFECT_NONE) {
        g_string_append(text, "none");
    } else {
        append_effect(text, s);
        g_string_append_printf(text, " = 0x%04X", s->pixel->effect.color);
    }
    if (s->pixel->color != s->pixel->effect.color)
        g_string_append_printf(text, "; then green is swapped with column %u", s->x ^ 1U);
    add_line(lines, text);
}

void explain_pixel(const player *start, pixel_position at, GPtrArray *lines) {
    g_autoptr(origins) run = origins_new(start);
    const story told = story_of(run, at), *s = &told;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "pixel (%u,%u) of frame %" PRId64 " is 0x%04X: red %u, green %u, blue %u",
                    at.x, at.y, at.frame, s->pixel->color, s->pixel->color & 31U,
                    s->pixel->color >> 5 & 31U, s->pixel->color >> 10U);
    add_line(lines, text);
    g_string_printf(text, "mode %u; chosen in cycle %u, completed in %u, on the pins in %u",
                    s->pixel->dispcnt & DOTCLOCK_DISPCNT_MODE, 4 * at.x + DOTCLOCK_CYCLE_SELECT,
                    4 * at.x + DOTCLOCK_CYCLE_EFFECT, 4 * at.x + DOTCLOCK_CYCLE_PIXEL);
    add_line(lines, text);
    if (s->pixel->select.blank) {
        g_ptr_array_add(lines, g_strdup("forced blank makes it white"));
    } else {
        tell_layers(s, text, lines);
        tell_window(s, text, lines);
        tell_effect(s, text, lines);
    }
    g_ptr_array_add(lines, g_strdup("writes that mattered:"));
    const guint before = lines->len;
    g_autoptr(GArray) watches = watch_story(s);
    writes_tell_all(start, watches, lines);
    if (lines->len == before)
        g_ptr_array_add(lines, g_strdup("  none"));
}
