/* The two rectangular windows, each a pair of flags (window-flags). */
#ifndef DOTCLOCK_WINDOWS_H
#define DOTCLOCK_WINDOWS_H

#include "registers.h"
#include "timing.h"

/* `edges` is WINxH or WINxV. Set comes before clear. */
INLINE bool window_flag(bool flag, unsigned edges, unsigned position) {
    return (flag || position == dotclock_field(edges, DOTCLOCK_WINDOW_OPEN)) &&
           position != dotclock_field(edges, DOTCLOCK_WINDOW_CLOSE);
}

/* The next position after x at which the flag may change, or `end`. */
INLINE unsigned window_next_edge(unsigned edges, unsigned x, unsigned end) {
    const unsigned open = dotclock_field(edges, DOTCLOCK_WINDOW_OPEN);
    const unsigned close = dotclock_field(edges, DOTCLOCK_WINDOW_CLOSE);
    return min_of(min_of(open > x ? open : end, close > x ? close : end), end);
}

/* window-cycle: in cycle 4x the horizontal flag follows x, and column x is inside if both flags
 * are then set. A long span goes from edge to edge. */
INLINE void windows_run(dotclock_ppu *ppu, span s) {
    dotclock_windows *windows = &ppu->windows;
    const range columns = span_columns(s, DOTCLOCK_CYCLE_WINDOW, DOTCLOCK_COLUMNS);
    if (columns.first == columns.end)
        return;
    for (unsigned n = 0; n < 2; n++) {
        const unsigned edges = live(ppu, DOTCLOCK_WIN0H + 2 * n);
        for (unsigned x = columns.first; x < columns.end;) {
            const unsigned end = s.step ? x + 1 : window_next_edge(edges, x, columns.end);
            windows->horizontal[n] = window_flag(windows->horizontal[n], edges, x);
            memset(&windows->inside[n][x], windows->horizontal[n] & windows->vertical[n], end - x);
            x = end;
        }
    }
}

INLINE void windows_end_line(dotclock_ppu *ppu) {
    bool *vertical = ppu->windows.vertical;
    for (unsigned n = 0; n < 2; n++)
        vertical[n] = window_flag(vertical[n], live(ppu, DOTCLOCK_WIN0V + 2 * n), next_line(ppu));
}

enum { WINDOW_EVERYTHING = DOTCLOCK_WINDOW_LAYERS | DOTCLOCK_WINDOW_EFFECTS };

INLINE uint16_t window_control(dotclock_region region, unsigned allowed) {
    return (uint16_t)(region << 8 | (allowed & WINDOW_EVERYTHING));
}

/* window-obj-hidden: any of the three enables turns windowing on, but the OBJ window is empty
 * unless OBJ is shown. */
static inline void windows_decode(dotclock_ppu *ppu) {
    const unsigned dispcnt = live(ppu, DOTCLOCK_DISPCNT);
    const unsigned winin = live(ppu, DOTCLOCK_WININ);
    const unsigned winout = live(ppu, DOTCLOCK_WINOUT);
    const bool obj_on =
        dispcnt & DOTCLOCK_DISPCNT_OBJ_WIN && ppu->decoded.shown >> DOTCLOCK_OBJ & 1;
    const bool any = dispcnt & DOTCLOCK_DISPCNT_WINDOWS;
    ppu->decoded.windows = (dotclock_window_controls){
        .win0_on = !!(dispcnt & DOTCLOCK_DISPCNT_WIN0),
        .win1_on = !!(dispcnt & DOTCLOCK_DISPCNT_WIN1),
        .obj_on = obj_on ? DOTCLOCK_OBJ_WINDOW : 0,
        .win0 = window_control(DOTCLOCK_REGION_WIN0, winin),
        .win1 = window_control(DOTCLOCK_REGION_WIN1, winin >> 8),
        .obj = window_control(DOTCLOCK_REGION_OBJ, winout >> 8),
        .outside = any ? window_control(DOTCLOCK_REGION_OUTSIDE, winout)
                       : window_control(DOTCLOCK_REGION_ALL, WINDOW_EVERYTHING)};
}

/* window-order: window 0, else window 1, else the OBJ window, else the outside. */
INLINE uint16_t window_at(const dotclock_windows *windows, dotclock_window_controls controls,
                          size_t x, uint16_t obj_pixel) {
    uint16_t control = choose(obj_pixel & controls.obj_on, controls.obj, controls.outside);
    control = choose(windows->inside[1][x] & controls.win1_on, controls.win1, control);
    return choose(windows->inside[0][x] & controls.win0_on, controls.win0, control);
}

#endif
