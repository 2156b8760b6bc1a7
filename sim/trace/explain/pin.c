/* What the reference was doing behind one pin in one cycle. */
#include "base/text.h"
#include "scene/address.h"
#include "trace/explain/explain.h"
#include "trace/explain/writes.h"
#include "trace/traced.h"

/* What it was doing, and the rule for that. */
G_GNUC_PRINTF(2, 3) static char *cite(rule_id rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *doing = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_strdup_printf("%s%s%s [%s, grade %c]", doing, *doing ? ". " : "", rule_statement(rule),
                           rule_names[rule], rule_grade(rule));
}

static char *tell_status(const traced_cycle *c, pin_id pin, GArray *watches) {
    const edge_kind *kind = edge_kinds;
    while (kind->pin != pin)
        kind++;
    if (kind->rule == RULE_TIME_MATCH || kind->rule == RULE_TIME_IRQ)
        watch_register(watches, DOTCLOCK_DISPSTAT, c->time);
    return cite(kind->rule, "%s", "");
}

static char *tell_background(const traced_cycle *c, GArray *watches) {
    static const char *const kinds[] = {NULL,
                                        "a text map entry",
                                        "text tile data",
                                        "an affine map entry",
                                        "an affine texel",
                                        "a bitmap pixel"};
    const dotclock_fetch_trace *fetch = &c->trace.fetch;
    watch_register(watches, DOTCLOCK_DISPCNT, c->time);
    if (fetch->kind == DOTCLOCK_FETCH_NONE)
        return g_strdup("no background fetches in this cycle");
    watch_layer(watches, fetch, c->time);
    return cite(fetch->kind <= DOTCLOCK_FETCH_TEXT_DATA ? RULE_TEXT_SLOTS : RULE_AFFINE_SLOTS,
                "BG%u fetches %s from VRAM 0x%05" PRIX32 "%s", fetch->layer, kinds[fetch->kind],
                fetch->address, c->pins.bg_en ? "" : ", which takes no port");
}

static char *tell_lookup(const traced_cycle *c, GArray *watches) {
    static const char *const steps[] = {NULL, "attributes 0 and 1", "attribute 2", "PA", "PB", "PC",
                                        "PD"};
    const dotclock_lookup_trace *lookup = &c->trace.lookup;
    watch_register(watches, DOTCLOCK_DISPCNT, c->time);
    watch_memory(watches, DOTCLOCK_OAM, DOTCLOCK_OAM_BYTES, c->time);
    if (!lookup->step)
        return cite(RULE_SPRITE_LOOKUP, "lookup rests");
    return cite(RULE_SPRITE_LOOKUP, "lookup reads %s of sprite %u", steps[lookup->step],
                lookup->entry);
}

static char *tell_draw(const traced_cycle *c, GArray *watches) {
    const dotclock_draw_trace *draw = &c->trace.draw;
    watch_register(watches, DOTCLOCK_DISPCNT, c->time);
    if (!draw->active)
        return cite(RULE_SPRITE_PASS, "no sprite is drawn in this cycle");
    watch_sprite(watches, draw->entry, c->time);
    const rule_id rule = sprite_is_affine(draw->attr) ? RULE_SPRITE_AFFINE : RULE_SPRITE_REGULAR;
    if (!draw->read)
        return cite(rule, "sprite %u has a slot with no read", draw->entry);
    return cite(rule, "sprite %u reads texel (%d,%d) from VRAM 0x%05" PRIX32 " for column %d",
                draw->entry, draw->plot[0].u, draw->plot[0].v, draw->address, draw->plot[0].column);
}

static char *tell_bus(const traced_cycle *c, GArray *watches) {
    const dotclock_request *request = &c->request;
    if (!c->requested)
        return g_strdup("the bus is idle");
    if (address_owner(request->address))
        watch_memory(watches, request->address, MAX(2U, 1U << request->size), c->time);
    return cite(request->address < DOTCLOCK_PRAM ? RULE_BUS_REGISTER : RULE_BUS_WAIT,
                "the %u-bit %s %s %s at %s", 8U << request->size,
                request->write ? "write to" : "read of", address_format(request->address).text,
                c->pins.bus_ready ? "completes" : "goes on", time_format(c->time).text);
}

static char *tell(const traced_cycle *c, pin_id pin, GArray *watches) {
    switch (pin) {
    case PIN_BG_EN:
    case PIN_BG_ADDR:
        return tell_background(c, watches);
    case PIN_OAM_EN:
    case PIN_OAM_ADDR:
        return tell_lookup(c, watches);
    case PIN_OBJ_EN:
    case PIN_OBJ_ADDR:
        return tell_draw(c, watches);
    case PIN_PAL_EN:
    case PIN_PAL_ADDR:
        return cite(RULE_COMPOSE_SLOTS, "no column is composed in this cycle");
    case PIN_BUS_READY:
    case PIN_BUS_RLANES:
    case PIN_BUS_RDATA:
        return tell_bus(c, watches);
    default:
        if (PINS_WITH_EDGES >> pin & 1)
            return tell_status(c, pin, watches);
        return g_strdup_printf("column x is on the pins in cycle 4x+%d of lines 0-159",
                               DOTCLOCK_CYCLE_PIXEL);
    }
}

/* The column whose pixel the pin serves in this cycle, or -1. */
static int column_behind(const traced_cycle *c, pin_id pin) {
    if (pin == PIN_PIXEL_COLOR && c->pins.pixel_valid)
        return c->pins.pixel_x;
    if (pin != PIN_PAL_EN && pin != PIN_PAL_ADDR)
        return -1;
    if (c->trace.select.active)
        return c->trace.select.column;
    return c->trace.effect.active ? c->trace.effect.column : -1;
}

void explain_pin(const player *start, int64_t time, pin_id pin, GPtrArray *lines) {
    const bool follows_access =
        (pin == PIN_BUS_RLANES || pin == PIN_BUS_RDATA) && time > start->now;
    g_autofree player *p = g_memdup2(start, sizeof *start);
    player_run(p, time - follows_access, NULL);
    latches before;
    traced_cycle c;
    traced_step(p, &before, &c);
    const int column = column_behind(&c, pin);
    if (column >= 0) {
        const moment at = time_split(time);
        lines_add(lines, "that is for pixel (%d,%u)", column, at.line);
        explain_pixel_briefly(start, (pixel_position){at.frame, (unsigned)column, at.line}, lines);
        return;
    }
    g_autoptr(GArray) watches = watches_new();
    g_autofree char *doing = tell(&c, pin, watches);
    lines_add(lines, "reference: %s", doing);
    writes_tell_last(start, watches, lines);
}
