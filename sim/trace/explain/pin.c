/* What the reference was doing behind one pin in one cycle. */
#include "base/clock.h"
#include "scene/address.h"
#include "trace/explain/explain.h"
#include "trace/explain/writes.h"

typedef struct {
    int64_t time;
    dotclock_pins pins;
    dotclock_trace trace;
    bool requested;
    dotclock_request request;
} cycle_view;

static cycle_view view_cycle(const player *start, int64_t time) {
    g_autofree player *p = g_memdup2(start, sizeof *start);
    player_run(p, time, NULL);
    cycle_view view = {.time = time};
    view.requested = player_request(p, &view.request);
    player_step(p, &view.pins, &view.trace);
    return view;
}

static char *cite(const char *doing, rule_id rule) {
    return g_strdup_printf("reference: %s%s%s [%s, grade %c]", doing, *doing ? ". " : "",
                           rule_statement(rule), rule_names[rule], rule_grade(rule));
}

static char *tell_status(const cycle_view *view, pin_id pin, GArray *watches) {
    static const rule_id rules[] = {
        [PIN_VCOUNT] = RULE_TIME_LINE,    [PIN_VBLANK] = RULE_TIME_VBLANK,
        [PIN_HBLANK] = RULE_TIME_HBLANK,  [PIN_VMATCH] = RULE_TIME_MATCH,
        [PIN_IRQ_VBLANK] = RULE_TIME_IRQ, [PIN_IRQ_HBLANK] = RULE_TIME_IRQ,
        [PIN_IRQ_VCOUNT] = RULE_TIME_IRQ, [PIN_DMA_VBLANK] = RULE_TIME_DMA,
        [PIN_DMA_HBLANK] = RULE_TIME_DMA, [PIN_DMA_VIDEO] = RULE_TIME_DMA};
    if (rules[pin] == RULE_TIME_MATCH || rules[pin] == RULE_TIME_IRQ)
        watch_register(watches, DOTCLOCK_DISPSTAT, view->time);
    return cite("", rules[pin]);
}

static char *tell_background(const cycle_view *view, GArray *watches) {
    static const char *const kinds[] = {NULL,
                                        "a text map entry",
                                        "text tile data",
                                        "an affine map entry",
                                        "an affine texel",
                                        "a bitmap pixel"};
    const dotclock_fetch_trace *fetch = &view->trace.fetch;
    watch_register(watches, DOTCLOCK_DISPCNT, view->time);
    if (fetch->kind == DOTCLOCK_FETCH_NONE)
        return g_strdup("reference: no background fetches in this cycle");
    watch_layer(watches, fetch, view->time);
    g_autofree char *doing = g_strdup_printf("BG%u fetches %s from VRAM 0x%05" PRIX32 "%s",
                                             fetch->layer, kinds[fetch->kind], fetch->address,
                                             view->pins.bg_en ? "" : ", which takes no port");
    return cite(doing,
                fetch->kind <= DOTCLOCK_FETCH_TEXT_DATA ? RULE_TEXT_SLOTS : RULE_AFFINE_SLOTS);
}

static char *tell_lookup(const cycle_view *view, GArray *watches) {
    static const char *const steps[] = {NULL, "attributes 0 and 1", "attribute 2", "PA", "PB", "PC",
                                        "PD"};
    const dotclock_lookup_trace *lookup = &view->trace.lookup;
    watch_register(watches, DOTCLOCK_DISPCNT, view->time);
    watch_memory(watches, DOTCLOCK_OAM, DOTCLOCK_OAM_BYTES, view->time);
    g_autofree char *doing = lookup->step ? g_strdup_printf("lookup reads %s of sprite %u",
                                                            steps[lookup->step], lookup->entry)
                                          : g_strdup("lookup rests");
    return cite(doing, RULE_SPRITE_LOOKUP);
}

static char *tell_draw(const cycle_view *view, GArray *watches) {
    const dotclock_draw_trace *draw = &view->trace.draw;
    watch_register(watches, DOTCLOCK_DISPCNT, view->time);
    if (!draw->active)
        return cite("no sprite is drawn in this cycle", RULE_SPRITE_PASS);
    watch_memory(watches, DOTCLOCK_OAM + 8U * draw->entry, 6, view->time);
    g_autofree char *doing =
        draw->read ? g_strdup_printf("sprite %u reads texel (%d,%d) from VRAM 0x%05" PRIX32
                                     " for column %d",
                                     draw->entry, draw->plot[0].u, draw->plot[0].v, draw->address,
                                     draw->plot[0].column)
                   : g_strdup_printf("sprite %u has a slot with no read", draw->entry);
    return cite(doing,
                draw->attr[0] & DOTCLOCK_ATTR0_AFFINE ? RULE_SPRITE_AFFINE : RULE_SPRITE_REGULAR);
}

static char *tell_bus(const cycle_view *view, GArray *watches) {
    const dotclock_request *request = &view->request;
    if (!view->requested)
        return g_strdup("reference: the bus is idle");
    if (address_owner(request->address))
        watch_memory(watches, request->address, MAX(2U, 1U << request->size), view->time);
    g_autofree char *doing = g_strdup_printf(
        "the %u-bit %s %s %s at %s", 8U << request->size, request->write ? "write to" : "read of",
        address_format(request->address).text, view->pins.bus_ready ? "completes" : "goes on",
        time_format(view->time).text);
    return cite(doing, request->address < DOTCLOCK_PRAM ? RULE_BUS_REGISTER : RULE_BUS_WAIT);
}

static char *tell(const cycle_view *view, pin_id pin, GArray *watches) {
    switch (pin) {
    case PIN_BG_EN:
    case PIN_BG_ADDR:
        return tell_background(view, watches);
    case PIN_OAM_EN:
    case PIN_OAM_ADDR:
        return tell_lookup(view, watches);
    case PIN_OBJ_EN:
    case PIN_OBJ_ADDR:
        return tell_draw(view, watches);
    case PIN_PAL_EN:
    case PIN_PAL_ADDR:
        return cite("no column is composed in this cycle", RULE_COMPOSE_SLOTS);
    case PIN_BUS_READY:
    case PIN_BUS_RLANES:
    case PIN_BUS_RDATA:
        return tell_bus(view, watches);
    default:
        return PINS_WITH_EDGES >> pin & 1
                   ? tell_status(view, pin, watches)
                   : g_strdup_printf(
                         "reference: column x is on the pins in cycle 4x+%d of lines 0-159",
                         DOTCLOCK_CYCLE_PIXEL);
    }
}

/* The column whose pixel the pin serves in this cycle, or -1. */
static int column_behind(const cycle_view *view, pin_id pin) {
    if (pin == PIN_PIXEL_COLOR && view->pins.pixel_valid)
        return view->pins.pixel_x;
    if (pin != PIN_PAL_EN && pin != PIN_PAL_ADDR)
        return -1;
    if (view->trace.select.active)
        return view->trace.select.column;
    return view->trace.effect.active ? view->trace.effect.column : -1;
}

void explain_pin(const player *start, int64_t time, pin_id pin, GPtrArray *lines) {
    const bool follows_access =
        (pin == PIN_BUS_RLANES || pin == PIN_BUS_RDATA) && time > start->now;
    const cycle_view view = view_cycle(start, time - follows_access);
    const int column = column_behind(&view, pin);
    if (column >= 0) {
        const moment at = time_split(time);
        g_ptr_array_add(lines, g_strdup_printf("that is for pixel (%d,%u)", column, at.line));
        explain_pixel_briefly(start, (pixel_position){at.frame, (unsigned)column, at.line}, lines);
        return;
    }
    g_autoptr(GArray) watches = watches_new();
    g_ptr_array_add(lines, tell(&view, pin, watches));
    writes_tell_last(start, watches, lines);
}
