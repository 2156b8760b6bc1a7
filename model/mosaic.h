/* The four mosaic counters, and the pixels that the horizontal ones hold. */
#ifndef DOTCLOCK_MOSAIC_H
#define DOTCLOCK_MOSAIC_H

#include "registers.h"
#include "timing.h"

enum { MOSAIC_COUNTS = 16 };

/* A block's size less 1. `counter` is DOTCLOCK_MOSAIC_BG_X or one of its like. */
INLINE unsigned mosaic_field(const dotclock_ppu *ppu, unsigned counter) {
    return dotclock_field(live(ppu, DOTCLOCK_MOSAIC), counter);
}

/* mosaic-change: a counter restarts only on equalling its live field. */
INLINE uint8_t mosaic_step(unsigned count, unsigned field) {
    return count == field ? 0 : (count + 1) % MOSAIC_COUNTS;
}

/* A vertical counter's value for the next line. */
INLINE uint8_t mosaic_next_y(const dotclock_ppu *ppu, unsigned count, unsigned counter) {
    return next_line(ppu) == 0 ? 0 : mosaic_step(count, mosaic_field(ppu, counter));
}

INLINE uint8_t mosaic_next_bg_y(const dotclock_ppu *ppu) {
    return mosaic_next_y(ppu, ppu->mosaic.bg_y, DOTCLOCK_MOSAIC_BG_Y);
}

INLINE void mosaic_start_pass(dotclock_ppu *ppu) {
    ppu->mosaic.obj_y = mosaic_next_y(ppu, ppu->mosaic.obj_y, DOTCLOCK_MOSAIC_OBJ_Y);
}

INLINE void mosaic_end_line(dotclock_ppu *ppu) {
    ppu->mosaic.bg_y = mosaic_next_bg_y(ppu);
    ppu->mosaic.bg_x = ppu->mosaic.obj_x = 0;
}

/* One line buffer's part of mosaic_hold_bg(). Returns the counter after the columns. */
INLINE uint8_t mosaic_hold_buffer(uint16_t *pixels, uint16_t *held, bool shows_held, range columns,
                                  uint8_t count, unsigned field) {
    uint16_t pixel = *held;
    for (size_t x = columns.first; x < columns.end; x++) {
        pixel = count == 0 ? pixels[x] : pixel;
        if (shows_held)
            pixels[x] = pixel;
        count = mosaic_step(count, field);
    }
    *held = pixel;
    return count;
}

/* mosaic-bg: every layer's pixel is held when the counter is 0, and a layer shows the held one
 * while its mosaic bit is set. */
INLINE void mosaic_hold_bg(dotclock_ppu *ppu, span s, range columns) {
    dotclock_mosaic *mosaic = &ppu->mosaic;
    const unsigned field = mosaic_field(ppu, DOTCLOCK_MOSAIC_BG_X);
    const uint8_t count = mosaic->bg_x;
    if (count == 0 && field == 0) /* Every column is a block. */
        return;
    for (unsigned layer = 0; layer < 4; layer++) {
        const bool on = bg_control(ppu, layer) & DOTCLOCK_BGCNT_MOSAIC;
        mosaic->bg_x = mosaic_hold_buffer(ppu->layers.bg[layer] + DOTCLOCK_BG_MARGIN,
                                          &mosaic->held_bg[layer], on, columns, count, field);
        if (layer == DOTCLOCK_BG2)
            mosaic_hold_buffer(ppu->layers.direct, &mosaic->held_direct, on, columns, count, field);
        if (s.trace && on && count != 0)
            s.trace->select.held |= 1U << layer;
    }
}

/* mosaic-obj-horizontal: the held pixel is shown. It reloads when the counter is 0, when it or the
 * new one is not mosaic, or when the new priority number is lower. The window bit is not held. */
INLINE void mosaic_hold_obj(dotclock_ppu *ppu, span s, range columns) {
    dotclock_mosaic *mosaic = &ppu->mosaic;
    const unsigned field = mosaic_field(ppu, DOTCLOCK_MOSAIC_OBJ_X);
    uint8_t count = mosaic->obj_x;
    if (count == 0 && field == 0)
        return;
    uint16_t *pixels = ppu->sprites.buffer[ppu->timing.line % 2] + DOTCLOCK_OBJ_MARGIN;
    unsigned held = mosaic->held_obj;
    for (size_t x = columns.first; x < columns.end; x++) {
        const unsigned pixel = pixels[x];
        const bool reload =
            (count == 0) | !(held & pixel & DOTCLOCK_OBJ_MOSAIC) |
            (pixel >> DOTCLOCK_OBJ_PRIORITY_SHIFT < held >> DOTCLOCK_OBJ_PRIORITY_SHIFT);
        held = reload ? pixel & ~(unsigned)DOTCLOCK_OBJ_WINDOW : held;
        pixels[x] = (uint16_t)(held | (pixel & DOTCLOCK_OBJ_WINDOW));
        count = mosaic_step(count, field);
        if (s.trace && !reload)
            s.trace->select.held |= 1U << DOTCLOCK_OBJ;
    }
    mosaic->held_obj = (uint16_t)held;
    mosaic->obj_x = count;
}

#endif
