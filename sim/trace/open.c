#include "trace/open.h"

#include "trace/open/compose.h"
#include "trace/open/slips.h"

/* Of the ports at which an access can wait. */
static const struct {
    pin_id enable, address;
} port_pins[] = {[DOTCLOCK_PORT_BG] = {PIN_BG_EN, PIN_BG_ADDR},
                 [DOTCLOCK_PORT_OBJ] = {PIN_OBJ_EN, PIN_OBJ_ADDR},
                 [DOTCLOCK_PORT_PALETTE] = {PIN_PAL_EN, PIN_PAL_ADDR},
                 [DOTCLOCK_PORT_OAM] = {PIN_OAM_EN, PIN_OAM_ADDR}};

struct open_rules {
    const scene *scene;
    unsigned variants;
    player *frames;       /* At the start of `frame`. */
    player *waits, *pins; /* At the access, and the cycle, that was asked about last. */
    open_frame *frame;
    int64_t frame_number;
    slips slips;
};

open_rules *open_rules_new(const scene *s, unsigned variants) {
    open_rules *o = g_new0(open_rules, 1);
    o->scene = s;
    o->variants = variants;
    slips_init(&o->slips);
    return o;
}

void open_rules_free(open_rules *o) {
    g_clear_pointer(&o->frame, open_frame_free);
    slips_clear(&o->slips);
    g_free(o->frames);
    g_free(o->waits);
    g_free(o->pins);
    g_free(o);
}

/* Starts a player again if it is past that time or access. */
static player *player_before(const open_rules *o, player **p, int64_t time, size_t access) {
    if (*p && ((*p)->now > time || (*p)->next > access))
        g_clear_pointer(p, g_free);
    return *p = *p ? *p : player_new(o->scene, o->variants);
}

/* V-blank belongs to the frame that follows it. */
static open_frame *frame_at(open_rules *o, int64_t time) {
    const moment at = time_split(time);
    const int64_t number = MAX(at.frame + (at.line >= DOTCLOCK_HEIGHT), 0);
    if (o->frame && o->frame_number == number)
        return o->frame;
    const int64_t start = time_at(number - 1, DOTCLOCK_HEIGHT - 1, 0);
    player_run(player_before(o, &o->frames, start, SIZE_MAX), start, NULL);
    g_clear_pointer(&o->frame, open_frame_free);
    o->frame_number = number;
    return o->frame = open_frame_new(o->frames, number);
}

/* NULL in V-blank and in the warm-up. */
static const open_line *line_at(open_rules *o, int64_t time) {
    const unsigned y = time_split(time).line;
    return time >= 0 && y < DOTCLOCK_HEIGHT ? open_frame_line(frame_at(o, time), y) : NULL;
}

static const timeline *timeline_at(open_rules *o, int64_t time) {
    return open_frame_timeline(frame_at(o, time));
}

rule_id open_pixel(open_rules *o, size_t frame, size_t pixel, uint16_t actual) {
    const unsigned x = pixel % DOTCLOCK_WIDTH;
    const int64_t time =
        time_at((int64_t)frame, (unsigned)(pixel / DOTCLOCK_WIDTH), 4 * x + DOTCLOCK_CYCLE_PIXEL);
    if (actual > DOTCLOCK_WHITE)
        return SETTLED;
    return first_rule(color_rule(line_at(o, time), x, actual, o->variants),
                      slip_at(o->slips.drawn, time));
}

rule_id open_read(open_rules *o, size_t access, int64_t end, uint32_t wrong) {
    const uint32_t offset = (scene_access_at(o->scene, access)->address & ~3U) - DOTCLOCK_IO;
    if (offset == DOTCLOCK_DISPCNT && wrong == DOTCLOCK_DISPCNT_CGB &&
        timeline_value(timeline_at(o, end), DOTCLOCK_DISPCNT, end) & DOTCLOCK_DISPCNT_CGB)
        return RULE_BUS_CGB_BIT;
    if (offset != DOTCLOCK_DISPSTAT)
        return SETTLED;
    if (wrong == DOTCLOCK_DISPSTAT_MATCH && match_may_move(timeline_at(o, end), end, end + 1))
        return RULE_TIME_MATCH_WRITE;
    const uint32_t status = DOTCLOCK_DISPSTAT_FLAGS | dotclock_readable_bits(DOTCLOCK_VCOUNT) << 16;
    return wrong & ~status ? SETTLED : slip_at(o->slips.bus, end);
}

/* For the flag's edge or its IRQ, in either of two cycles; or with `skipped`, in neither. */
static rule_id match_rule(open_rules *o, pin_id pin, int64_t first, int64_t last, bool skipped) {
    if (pin != PIN_VMATCH && pin != PIN_IRQ_VCOUNT)
        return SETTLED;
    const int lag = pin == PIN_IRQ_VCOUNT ? DOTCLOCK_CYCLE_VCOUNT_IRQ : 0;
    const timeline *t = timeline_at(o, first);
    const bool open =
        skipped ? match_may_skip(t, first - lag) : match_may_move(t, first - lag, last - lag);
    return open ? RULE_TIME_MATCH_WRITE : slip_at(o->slips.bus, last);
}

rule_id open_edge(open_rules *o, const edge_kind *kind, int64_t time, int64_t offset) {
    return match_rule(o, kind->pin, time + MIN(offset, 0), time + MAX(offset, 0), offset == 0);
}

/* `taken` is what the core does at the port. */
static port_doubt doubt_at(open_rules *o, dotclock_port port, int64_t time, bool taken) {
    const bool sprites = port == DOTCLOCK_PORT_OBJ || port == DOTCLOCK_PORT_OAM;
    const int64_t shifted = sprites ? time - pass_start_of(0) : time;
    const unsigned cycle = time_split(shifted).cycle;
    const open_line *line = line_at(o, shifted);
    if (!line || port < DOTCLOCK_PORT_BG)
        return PORT_SETTLED;
    if (port == DOTCLOCK_PORT_PALETTE)
        return (port_doubt){palette_rule(line, cycle, taken, -1), SETTLED};
    return (port == DOTCLOCK_PORT_BG    ? line->bg_port
            : port == DOTCLOCK_PORT_OBJ ? line->obj_port
                                        : line->oam_port)[cycle];
}

/* The rule that lets the PPU take the port in that cycle, or leave it, unlike the model. */
static rule_id port_rule(open_rules *o, dotclock_port port, int64_t time, bool taken) {
    return first_rule(doubt_at(o, port, time, taken).enable, slip_at(o->slips.drawn, time));
}

/* The rule by which the access that `start` is about to begin may find its port free in cycle
 * `end`, and before that only for a word's lower half. */
static rule_id wait_rule(open_rules *o, const player *start, int64_t end) {
    const scene_access *access = scene_access_at(o->scene, start->next);
    g_autofree player *p = g_memdup2(start, sizeof *start);
    const dotclock_port first_port = dotclock_port_of(&p->ppu, access->address);
    const unsigned halves = access->size == DOTCLOCK_WORD && first_port != DOTCLOCK_PORT_OAM;
    unsigned surely_free = 0, maybe_free = 0;
    rule_id rule = SETTLED;
    while (p->now <= end && surely_free <= halves && first_port >= DOTCLOCK_PORT_BG) {
        const dotclock_port port = dotclock_port_of(&p->ppu, access->address);
        const int64_t time = p->now;
        dotclock_pins pins;
        player_step(p, &pins, NULL);
        const bool taken = pin_get(&pins, port_pins[port].enable);
        const rule_id other = port_rule(o, port, time, !taken);
        rule = first_rule(rule, other);
        if (time == end)
            return (!taken || other != SETTLED) && maybe_free >= halves ? rule : SETTLED;
        surely_free += !taken && other == SETTLED;
        maybe_free += !taken || other != SETTLED;
    }
    return SETTLED;
}

rule_id open_wait(open_rules *o, size_t access, int64_t end) {
    player *p = player_before(o, &o->waits, INT64_MAX, access);
    while (p->next < access && p->now < player_end(p))
        player_advance(p, player_end(p), NULL);
    player_run(p, scene_access_at(o->scene, access)->time, NULL);
    if (o->variants & DOTCLOCK_NO_WAIT_STATES || p->next != access)
        return SETTLED;
    const rule_id rule = wait_rule(o, p, end);
    if (rule != SETTLED)
        slips_add(&o->slips, p, end, rule);
    return rule;
}

static rule_id ready_rule(open_rules *o, int64_t time, bool ready) {
    player *p = player_before(o, &o->pins, time, SIZE_MAX);
    player_run(p, time, NULL);
    dotclock_request request;
    if (o->variants & DOTCLOCK_NO_WAIT_STATES || !player_request(p, &request))
        return SETTLED;
    /* A word's lower half shows only in when its upper half completes. */
    const dotclock_port port = dotclock_port_of(&p->ppu, request.address);
    const int64_t start =
        MAX(scene_access_at(o->scene, p->next)->time, time - DOTCLOCK_LINE_CYCLES);
    rule_id rule = port_rule(o, port, time, !ready);
    for (int64_t t = start; t < time && rule == SETTLED && request.size == DOTCLOCK_WORD; t++)
        rule = first_rule(port_rule(o, port, t, true), port_rule(o, port, t, false));
    if (rule != SETTLED)
        slips_add(&o->slips, p, ready ? time : time + DOTCLOCK_LINE_CYCLES, rule);
    return rule;
}

static rule_id data_rule(open_rules *o, int64_t time, uint32_t actual) {
    player *p = player_before(o, &o->pins, time - 1, SIZE_MAX);
    player_run(p, time - 1, NULL);
    dotclock_pins pins;
    if (!player_step(p, &pins, NULL))
        return SETTLED;
    pins.bus_rlanes = dotclock_read_lanes(&p->ppu);
    return open_read(o, p->next - 1, time - 1,
                     (actual ^ dotclock_read_data(&p->ppu)) & pin_care(&pins, PIN_BUS_RDATA));
}

/* A core that makes no read may show any address. */
static rule_id palette_address_rule(open_rules *o, int64_t time, uint32_t address) {
    const open_line *line = line_at(o, time);
    const unsigned cycle = time_split(time).cycle;
    return line ? first_rule(palette_rule(line, cycle, true, (int)address / 2),
                             palette_rule(line, cycle, false, -1))
                : SETTLED;
}

static rule_id pin_rule(open_rules *o, pin_id pin, int64_t time, uint32_t actual) {
    if (pin == PIN_PAL_ADDR)
        return palette_address_rule(o, time, actual);
    for (dotclock_port port = DOTCLOCK_PORT_BG; port < G_N_ELEMENTS(port_pins); port++) {
        if (pin == port_pins[port].enable)
            return doubt_at(o, port, time, actual).enable;
        if (pin == port_pins[port].address)
            return doubt_at(o, port, time, true).address;
    }
    if (pin == PIN_PIXEL_COLOR) {
        const open_line *line = line_at(o, time);
        const unsigned x = (time_split(time).cycle - DOTCLOCK_CYCLE_PIXEL) / 4;
        return line && x < DOTCLOCK_WIDTH ? color_rule(line, x, (uint16_t)actual, o->variants)
                                          : SETTLED;
    }
    return pin == PIN_BUS_READY   ? ready_rule(o, time, actual)
           : pin == PIN_BUS_RDATA ? data_rule(o, time, actual)
                                  : match_rule(o, pin, time, time + (pin == PIN_VMATCH), false);
}

rule_id open_pin(open_rules *o, pin_id pin, int64_t time, uint32_t actual) {
    const bool bus = pin == PIN_BUS_READY || pin == PIN_BUS_RLANES || pin == PIN_BUS_RDATA;
    const bool drawn = pin == PIN_PIXEL_COLOR || PINS_FETCHES >> pin & 1;
    const rule_id slipped =
        bus || drawn ? slip_at(bus ? o->slips.bus : o->slips.drawn, time) : SETTLED;
    return slipped != SETTLED ? slipped : pin_rule(o, pin, time, actual);
}
