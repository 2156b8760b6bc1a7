#include "trace/open/backgrounds.h"

enum {
    TILE_PIXELS = 8,
    SCROLL_BITS = 0x1FF,
    /* A tile that begins with the last map fetch is through by then. */
    LAST_TEXT_CYCLE = DOTCLOCK_CYCLE_LAST_FETCH + 4 * TILE_PIXELS,
};

static const dotclock_mode *mode_of(const dotclock_registers *registers) {
    return dotclock_mode_of(registers->live[DOTCLOCK_DISPCNT / 2]);
}

static bool is_text(const dotclock_registers *registers, unsigned layer) {
    return mode_of(registers)->text >> layer & 1;
}

/* Equal for the modes in which a layer works alike, and 0 for those that lack it. */
static unsigned kind_of(const dotclock_registers *registers, unsigned layer) {
    const dotclock_mode *mode = mode_of(registers);
    if (mode->bitmap >> layer & 1)
        return registers->live[DOTCLOCK_DISPCNT / 2] & DOTCLOCK_DISPCNT_MODE;
    return is_text(registers, layer) + 2 * (mode->affine >> layer & 1);
}

/* Where its delayed enable is clear, no reading shows the layer. */
static bool is_due(const traced_cycle *c, unsigned layer) {
    return c->registers->delayed & DOTCLOCK_DISPCNT_BG0 << layer;
}

static void add_pixel(const bg_watch *w, const traced_cycle *c, choice *column, unsigned layer,
                      option pixel) {
    choice_add(column, is_due(c, layer) ? pixel : option_pixel(0, false, w->reading));
}

static void add_any_pixel(const bg_watch *w, const traced_cycle *c, choice *column, unsigned layer,
                          rule_id rule) {
    add_pixel(w, c, column, layer, option_pixel(0, false, rule));
    if (!is_due(c, layer))
        return;
    choice_add(column, option_any_opaque(false, rule));
    if (layer == DOTCLOCK_BG2 && mode_of(c->registers)->direct)
        choice_add(column, option_any_opaque(true, rule));
}

static rule_id undelivered(const traced_cycle *c, unsigned layer) {
    return is_text(c->registers, layer) ? RULE_TEXT_STALE : RULE_AFFINE_UNDELIVERED;
}

/* The columns that it delivered as another kind of layer, and that are yet to be composed. */
static void doubt_delivered(const bg_watch *w, const traced_cycle *c, open_line *line,
                            unsigned layer) {
    const int last = ((int)c->cycle - DOTCLOCK_CYCLE_FIRST_FETCH) / 4;
    const int waiting = (DOTCLOCK_CYCLE_EFFECT - DOTCLOCK_CYCLE_FIRST_FETCH) / 4;
    for (int x = MAX(last - waiting, 0); x <= last && x < DOTCLOCK_WIDTH; x++)
        if (line->bg[layer][x].count)
            add_any_pixel(w, c, &line->bg[layer][x], layer, undelivered(c, layer));
}

/* text-midline. Its first map fetch is earlier the further it is scrolled. */
static void see_text_writes(bg_watch *w, const traced_cycle *c, unsigned layer) {
    const uint16_t *old = w->before.live, *now = c->registers->live;
    const unsigned hofs = DOTCLOCK_BG0HOFS / 2 + 2 * layer, vofs = hofs + 1;
    const unsigned control = DOTCLOCK_BG0CNT / 2 + layer;
    const unsigned old_fine = old[hofs] % TILE_PIXELS, fine = now[hofs] % TILE_PIXELS;
    const bool begun = c->cycle > DOTCLOCK_CYCLE_FIRST_FETCH + layer - 4 * MAX(old_fine, fine);
    if (begun && (old_fine != fine ||
                  (old[control] ^ now[control]) & (DOTCLOCK_BGCNT_8BPP | DOTCLOCK_BGCNT_TILES)))
        w->layers[layer].line = RULE_TEXT_MIDLINE;
    if (begun && is_text(c->registers, layer) && (old[vofs] ^ now[vofs]) & SCROLL_BITS)
        w->layers[layer].tile = RULE_TEXT_MIDLINE;
}

/* mosaic-change. An affine layer's origin keeps what an earlier line's mosaic did to it. */
static void see_mosaic(bg_watch *w, const traced_cycle *c, const open_line *line) {
    const bool open = c->line > 0 &&
                      mosaic_sizes(w->timeline, DOTCLOCK_MOSAIC_BG_Y, line->start, c->time).changed;
    const int64_t frame_start = time_at(time_split(c->time).frame, 0, 0);
    for (unsigned layer = 0; layer < BG_LAYERS; layer++) {
        const int64_t from = is_text(c->registers, layer) ? c->time : frame_start;
        const bool has_mosaic =
            open &&
            ever_set(timeline_span(w->timeline, DOTCLOCK_BG0CNT + 2 * layer, from, c->time)) &
                DOTCLOCK_BGCNT_MOSAIC;
        w->layers[layer].row = has_mosaic ? RULE_MOSAIC_CHANGE : SETTLED;
    }
}

static void see_writes(bg_watch *w, const traced_cycle *c, open_line *line) {
    const unsigned switched = shown_layers(&w->before) ^ shown_layers(c->registers);
    for (unsigned layer = 0; layer < BG_LAYERS; layer++) {
        const bool other_kind = kind_of(&w->before, layer) != kind_of(c->registers, layer);
        if (other_kind)
            doubt_delivered(w, c, line, layer);
        if (other_kind || switched >> layer & 1)
            w->layers[layer].tile =
                is_text(c->registers, layer) ? RULE_TEXT_MIDLINE : RULE_AFFINE_UNDELIVERED;
        see_text_writes(w, c, layer);
    }
}

static void start_line(bg_watch *w, open_line *line) {
    for (unsigned layer = 0; layer < BG_LAYERS; layer++) {
        w->layers[layer] = (layer_doubts){.line = SETTLED, .tile = SETTLED, .row = SETTLED};
        for (unsigned x = 0; x < DOTCLOCK_WIDTH && w->reading == SETTLED; x++)
            line->bg[layer][x].count = 0;
    }
}

/* Which of the model's fetches, or of its rests, another reading changes. */
static port_doubt doubt_of_port(const bg_watch *w, const traced_cycle *c) {
    const dotclock_fetch_trace *fetch = &c->trace.fetch;
    const unsigned slot = (c->cycle + 1) % 4;
    if (is_text(c->registers, slot) && shown_layers(c->registers) >> slot & 1) {
        const layer_doubts *layer = &w->layers[slot];
        const rule_id line = first_rule(layer->line, fetch->kind ? layer->row : SETTLED);
        const rule_id rule =
            fetch->kind == DOTCLOCK_FETCH_TEXT_MAP ? line : first_rule(line, layer->tile);
        return c->cycle <= LAST_TEXT_CYCLE ? (port_doubt){rule, rule} : PORT_SETTLED;
    }
    if (!fetch->kind)
        return PORT_SETTLED;
    const layer_doubts *layer = &w->layers[fetch->layer];
    if (fetch->kind == DOTCLOCK_FETCH_AFFINE_TEXEL)
        return (port_doubt){
            SETTLED, first_rule(layer->tile, layer->outside ? RULE_AFFINE_OUTSIDE : SETTLED)};
    /* With all its bits, the address might lie above the boundary. */
    const rule_id wrapped = first_rule(fetch->wrapped ? RULE_AFFINE_OUTSIDE : SETTLED, layer->row);
    return (port_doubt){wrapped, fetch->outside ? RULE_AFFINE_OUTSIDE : wrapped};
}

static void see_port(bg_watch *w, const traced_cycle *c, open_line *line, port_doubt doubt) {
    const dotclock_pins *own = &line->pins[c->cycle];
    port_doubt *all = &line->bg_port[c->cycle];
    if (w->reading == SETTLED)
        *all = PORT_SETTLED;
    all->enable = first_rule(all->enable, own->bg_en != c->pins.bg_en ? w->reading : doubt.enable);
    all->address =
        first_rule(all->address, own->bg_addr != c->pins.bg_addr ? w->reading : doubt.address);
    if (c->pins.bg_en || doubt.address != SETTLED)
        w->bus = doubt.address;
}

/* A map or bitmap fetch settles what follows from it, unless it is in doubt itself. */
static void see_fetch(bg_watch *w, const traced_cycle *c) {
    const dotclock_fetch_trace *fetch = &c->trace.fetch;
    layer_doubts *layer = &w->layers[fetch->layer];
    if (fetch->kind == DOTCLOCK_FETCH_TEXT_MAP && c->cycle > DOTCLOCK_CYCLE_LAST_TILE) {
        /* A console test settles it for BG0 alone. */
        layer->tile = fetch->layer == DOTCLOCK_BG0 ? layer->tile : RULE_TEXT_LAST_TILE;
        return;
    }
    if (fetch->kind != DOTCLOCK_FETCH_TEXT_DATA && fetch->kind != DOTCLOCK_FETCH_AFFINE_TEXEL) {
        layer->outside = fetch->outside;
        layer->tile = fetch->wrapped && !fetch->outside ? RULE_AFFINE_OUTSIDE : layer->row;
    }
    if (!c->pins.bg_en && !c->after->decoded.blank)
        layer->tile = first_rule(layer->tile, w->bus);
}

static void see_delivery(bg_watch *w, const traced_cycle *c, open_line *line) {
    const dotclock_deliver_trace *pixel = &c->trace.deliver;
    layer_doubts *layer = &w->layers[pixel->layer];
    choice *column = &line->bg[pixel->layer][pixel->column];
    rule_id rule = pixel->stale                          ? RULE_TEXT_STALE
                   : is_text(c->registers, pixel->layer) ? first_rule(layer->line, layer->tile)
                                                         : layer->tile;
    if (w->reading == SETTLED && layer->delivered[pixel->column]) {
        /* After a change of mode: the model keeps the later pixel. */
        column->count = 0;
        rule = undelivered(c, pixel->layer);
    }
    layer->delivered[pixel->column] = true;
    add_pixel(w, c, column, pixel->layer, option_pixel(pixel->value, pixel->direct, w->reading));
    if (rule != SETTLED)
        add_any_pixel(w, c, column, pixel->layer, rule);
}

static void see_selection(const bg_watch *w, const traced_cycle *c, open_line *line) {
    const unsigned x = c->trace.select.column;
    for (unsigned layer = 0; layer < BG_LAYERS; layer++) {
        if (w->layers[layer].delivered[x])
            continue;
        choice_add(&line->bg[layer][x], option_pixel(0, false, w->reading));
        if (!is_due(c, layer))
            continue;
        const bool lost = is_text(c->registers, layer) && w->layers[layer].line != SETTLED;
        add_any_pixel(w, c, &line->bg[layer][x], layer,
                      lost ? RULE_TEXT_COLLISION : undelivered(c, layer));
    }
}

void bg_watch_take(bg_watch *w, const traced_cycle *c, bool written, open_line *line) {
    if (c->cycle == 0)
        start_line(w, line);
    else if (written)
        see_writes(w, c, line);
    if (c->cycle == 0 || written) {
        see_mosaic(w, c, line);
        w->before = *c->registers;
    }
    const port_doubt doubt = c->line < DOTCLOCK_HEIGHT ? doubt_of_port(w, c) : PORT_SETTLED;
    /* A text layer delivers from its old tile in the cycle of a map fetch. */
    const unsigned kind = c->trace.fetch.kind;
    if (kind && kind != DOTCLOCK_FETCH_TEXT_MAP)
        see_fetch(w, c);
    if (c->trace.deliver.active)
        see_delivery(w, c, line);
    if (kind == DOTCLOCK_FETCH_TEXT_MAP)
        see_fetch(w, c);
    see_port(w, c, line, doubt);
    if (c->trace.select.active)
        see_selection(w, c, line);
}
