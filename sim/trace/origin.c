#include "trace/origin.h"

#include <string.h>

const char *const layer_names[] = {"BG0", "BG1", "BG2", "BG3", "OBJ", "backdrop"};

static void clear_pass(pass_origin *pass) {
    pass->count = 0;
    memset(pass->last, 0, sizeof pass->last);
    memset(pass->winner, 0, sizeof pass->winner);
}

static void start_line(origin_log *log, const traced_cycle *c) {
    /* After lines that were not traced, the pass that ends here is not the one on record. */
    if (c->time != log->line.start + DOTCLOCK_LINE_CYCLES)
        clear_pass(&log->passes[c->line % 2]);
    log->line.start = c->time;
    log->line.sprites = &log->passes[c->line % 2];
    log->in_block = false;
    memset(log->line.bg, 0, sizeof log->line.bg);
    memset(log->latest, 0, sizeof log->latest);
}

static void take_fetch(origin_log *log, const traced_cycle *c) {
    const dotclock_fetch_trace *trace = &c->trace.fetch;
    const origin_fetch fetch = {*trace, (uint16_t)c->cycle, c->pins.bg_en};
    const uint16_t control = (uint16_t)traced_register(c, DOTCLOCK_BG0CNT + 2 * trace->layer);
    bg_origin *latest = &log->latest[trace->layer];
    if (trace->kind == DOTCLOCK_FETCH_BITMAP)
        *latest = (bg_origin){.data = fetch, .control = control};
    else if (trace->kind == DOTCLOCK_FETCH_TEXT_MAP || trace->kind == DOTCLOCK_FETCH_AFFINE_MAP)
        *latest = (bg_origin){.map = fetch, .data = latest->data, .control = control};
    else
        latest->data = fetch;
}

/* A text layer delivers from its old tile in the cycle of a map fetch. */
static void take_backgrounds(origin_log *log, const traced_cycle *c) {
    const dotclock_deliver_trace *deliver = &c->trace.deliver;
    const unsigned kind = c->trace.fetch.kind;
    if (kind && kind != DOTCLOCK_FETCH_TEXT_MAP)
        take_fetch(log, c);
    if (deliver->active) {
        bg_origin *column = &log->line.bg[deliver->layer][deliver->column];
        *column = deliver->stale ? (bg_origin){0} : log->latest[deliver->layer];
        column->pixel = *deliver;
    }
    if (kind == DOTCLOCK_FETCH_TEXT_MAP)
        take_fetch(log, c);
}

static void take_plot(pass_origin *pass, const traced_cycle *c, size_t which) {
    const dotclock_draw_trace *draw = &c->trace.draw;
    const uint8_t x = (uint8_t)draw->plot[which].column;
    sprite_plot *plot = &pass->plots[pass->count++];
    *plot = (sprite_plot){.earlier = pass->last[x],
                          .time = c->time,
                          .address = draw->address,
                          .attr = {draw->attr[0], draw->attr[1], draw->attr[2]},
                          .dispcnt = (uint16_t)traced_register(c, DOTCLOCK_DISPCNT),
                          .u = draw->plot[which].u,
                          .v = draw->plot[which].v,
                          .entry = draw->entry,
                          .column = x,
                          .index = draw->plot[which].index,
                          .outcome = draw->plot[which].outcome};
    const dotclock_sprites *sprites = &c->after->sprites;
    plot->stored = sprites->buffer[sprites->line % 2][DOTCLOCK_OBJ_MARGIN + x];
    pass->last[x] = plot;
    if (plot->outcome == DOTCLOCK_PLOT_OPAQUE)
        pass->winner[x] = plot;
}

static void take_sprites(origin_log *log, const traced_cycle *c) {
    const dotclock_sprites *sprites = &c->after->sprites;
    pass_origin *pass = &log->passes[sprites->line % 2];
    if (sprites->passing && c->cycle == DOTCLOCK_CYCLE_SPRITE_PASS)
        clear_pass(pass);
    if (sprites->passing)
        pass->unreached = sprites->drawing ? sprites->draw.entry : sprites->entry;
    for (size_t i = 0; i < G_N_ELEMENTS(c->trace.draw.plot); i++) {
        const unsigned outcome = c->trace.draw.plot[i].outcome;
        if (outcome != DOTCLOCK_PLOT_NONE && outcome != DOTCLOCK_PLOT_OFF_SCREEN)
            take_plot(pass, c, i);
    }
}

static uint16_t layer_color(const origin_log *log, const traced_cycle *c, unsigned layer) {
    const unsigned x = c->trace.select.column;
    const uint16_t *sprites = c->after->sprites.buffer[c->line % 2] + DOTCLOCK_OBJ_MARGIN;
    if (layer == DOTCLOCK_OBJ)
        return c->after->pram[DOTCLOCK_OBJ_PALETTE + (sprites[x] & UINT8_MAX)];
    const dotclock_deliver_trace *pixel = &origin_bg(&log->line, layer, x)->pixel;
    return pixel->direct ? pixel->value : c->after->pram[pixel->value];
}

static void take_selection(origin_log *log, const traced_cycle *c) {
    const dotclock_select_trace *select = &c->trace.select;
    const dotclock_ppu *ppu = c->after;
    const uint8_t x = select->column;
    pixel_origin *pixel = &log->line.pixels[x];
    *pixel =
        (pixel_origin){.select = *select,
                       .dispcnt = (uint16_t)traced_register(c, DOTCLOCK_DISPCNT),
                       .shown = (uint8_t)shown_layers(c->registers),
                       .inside = ppu->windows.inside[0][x] | ppu->windows.inside[1][x] << 1,
                       .block = log->in_block ? pixel[-1].block : x,
                       .obj_source = select->held >> DOTCLOCK_OBJ & 1 ? pixel[-1].obj_source : x};
    for (unsigned layer = 0; layer <= DOTCLOCK_OBJ; layer++)
        if (select->opaque >> layer & 1)
            pixel->colors[layer] = layer_color(log, c, layer) & DOTCLOCK_WHITE;
    log->in_block = ppu->mosaic.bg_x != 0;
}

void origin_log_take(origin_log *log, const traced_cycle *c) {
    if (c->cycle == 0)
        start_line(log, c);
    take_backgrounds(log, c);
    if (c->cycle % 2 == 0)
        take_sprites(log, c);
    if (c->trace.select.active)
        take_selection(log, c);
    if (c->trace.effect.active)
        log->line.pixels[c->trace.effect.column].effect = c->trace.effect;
    if (c->pins.pixel_valid)
        log->line.pixels[c->pins.pixel_x].color = c->pins.pixel_color;
}

struct origins {
    player start, player;
    origin_log log;
};

origins *origins_new(const player *start) {
    origins *o = g_new0(origins, 1);
    o->start = o->player = *start;
    return o;
}

const line_origin *origins_line(origins *o, int64_t frame, unsigned y) {
    const int64_t start = time_at(frame, y, 0), end = start + DOTCLOCK_LINE_CYCLES;
    player *p = &o->player;
    if (p->now > end)
        *p = o->start;
    player_run(p, start - DOTCLOCK_LINE_CYCLES, NULL); /* Its sprites are drawn a line ahead. */
    latches before;
    for (traced_cycle c; p->now < end;) {
        traced_step(p, &before, &c);
        origin_log_take(&o->log, &c);
    }
    return &o->log.line;
}
