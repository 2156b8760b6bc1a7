#include "trace/explain/story.h"

#include "base/clock.h"

enum { SPRITES = 128 };

/* Mosaic may show any earlier column, so all are kept until the pixel's own is composed. */
typedef struct {
    timed_fetch map[4], data[4]; /* Each layer's latest. */
    layer_story columns[4][DOTCLOCK_WIDTH];
    unsigned bg_block, obj_source; /* The columns whose pixels mosaic holds. */
} line_log;

static void log_plots(story *s, const dotclock_draw_trace *draw, int64_t time) {
    for (unsigned which = 0; which < 2; which++) {
        const plot_story plot = {*draw, which, time};
        if (draw->plot[which].outcome != DOTCLOCK_PLOT_NONE)
            g_array_append_val(s->plots, plot);
    }
}

/* A text layer delivers before it fetches the next tile's map entry. */
static void log_layers(line_log *log, const dotclock_trace *trace, timed_fetch fetch) {
    const unsigned kind = fetch.trace.kind;
    const bool is_map = kind == DOTCLOCK_FETCH_TEXT_MAP || kind == DOTCLOCK_FETCH_AFFINE_MAP;
    if (kind != DOTCLOCK_FETCH_NONE && !is_map)
        log->data[fetch.trace.layer] = fetch;
    if (trace->deliver.active) {
        const unsigned layer = trace->deliver.layer;
        if (kind == DOTCLOCK_FETCH_BITMAP)
            log->map[layer].trace.kind = DOTCLOCK_FETCH_NONE;
        log->columns[layer][trace->deliver.column] =
            (layer_story){log->map[layer], log->data[layer], trace->deliver};
    }
    if (is_map)
        log->map[fetch.trace.layer] = fetch;
}

static void take_column(story *s, const line_log *log, const dotclock_select_trace *select) {
    s->select = *select;
    for (unsigned layer = 0; layer < 4; layer++)
        s->layers[layer] =
            log->columns[layer][select->held >> layer & 1 ? log->bg_block : select->column];
    for (guint i = s->plots->len; i-- > 0;) {
        const plot_story *plot = &g_array_index(s->plots, plot_story, i);
        if (plot->draw.plot[plot->which].column != (int)log->obj_source)
            g_array_remove_index(s->plots, i);
    }
}

static void follow_pass(story *s, const player *p, const dotclock_trace *trace) {
    const dotclock_sprites *sprites = &p->ppu.sprites;
    if (trace->draw.active)
        log_plots(s, &trace->draw, p->now - 1);
    if (sprites->passing)
        s->unreached = sprites->drawing ? sprites->draw.entry : sprites->entry;
}

story *story_gather(const player *start, pixel_position at) {
    story *s = g_new0(story, 1);
    s->line_start = time_at(at.frame, at.y, 0);
    s->plots = g_array_new(false, false, sizeof(plot_story));
    s->unreached = SPRITES;
    g_autofree line_log *log = g_new0(line_log, 1);
    g_autofree player *p = g_memdup2(start, sizeof *start);
    const int64_t pass_end = s->line_start + DOTCLOCK_CYCLE_SPRITE_PASS;
    player_run(p, pass_end - DOTCLOCK_LINE_CYCLES, NULL);
    while (p->now <= s->line_start + 4 * (int64_t)at.x + DOTCLOCK_CYCLE_PIXEL) {
        const int64_t time = p->now;
        const bool starts_block = p->ppu.mosaic.bg_x == 0;
        const unsigned dispcnt = dotclock_peek16(&p->ppu, DOTCLOCK_IO + DOTCLOCK_DISPCNT);
        dotclock_pins pins;
        dotclock_trace trace;
        player_step(p, &pins, &trace);
        if (time < pass_end)
            follow_pass(s, p, &trace);
        if (time < s->line_start)
            continue;
        log_layers(log, &trace, (timed_fetch){trace.fetch, time, pins.bg_en});
        if (trace.select.active && starts_block)
            log->bg_block = trace.select.column;
        if (trace.select.active && !(trace.select.held >> DOTCLOCK_OBJ & 1))
            log->obj_source = trace.select.column;
        if (trace.select.active && trace.select.column == at.x) {
            take_column(s, log, &trace.select);
            s->dispcnt = dispcnt;
            s->shown = (dispcnt & p->ppu.registers.delayed) / DOTCLOCK_DISPCNT_BG0;
        }
        if (trace.effect.active && trace.effect.column == at.x)
            s->effect = trace.effect;
        s->color = pins.pixel_color;
    }
    return s;
}

void story_free(story *s) {
    g_array_unref(s->plots);
    g_free(s);
}

void explain_decisions(const player *start, pixel_position at, dotclock_select_trace *select,
                       dotclock_effect_trace *effect) {
    g_autoptr(story) s = story_gather(start, at);
    *select = s->select;
    *effect = s->effect;
}
