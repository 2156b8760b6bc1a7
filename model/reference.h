/* The reference points of the affine layers: where each line starts. `index` is 0 for BG2 and 1
 * for BG3, and `axis` 0 for x and 1 for y. */
#ifndef DOTCLOCK_REFERENCE_H
#define DOTCLOCK_REFERENCE_H

#include "mosaic.h"
#include "registers.h"

enum {
    POINT_BYTES = 8, /* BGxX and BGxY. */
    COORDINATE_BITS = 28,
    COORDINATE_SIGN = 1 << (COORDINATE_BITS - 1)
};

/* The low 28 bits, as a signed number. */
INLINE int32_t wrap_coordinate(uint32_t value) {
    return (int32_t)((value ^ COORDINATE_SIGN) & (2 * COORDINATE_SIGN - 1)) - COORDINATE_SIGN;
}

/* `offset` is that of BG2's coefficient for the x axis. */
INLINE int coefficient(const dotclock_ppu *ppu, unsigned offset, unsigned index, unsigned axis) {
    return (int16_t)live(ppu, offset + AFFINE_REGISTERS * index + 4 * axis);
}

INLINE int32_t reference_register(const dotclock_ppu *ppu, unsigned index, unsigned axis) {
    const unsigned offset = DOTCLOCK_BG2X + AFFINE_REGISTERS * index + 4 * axis;
    return wrap_coordinate(live(ppu, offset) | live(ppu, offset + 2) << 16);
}

/* reference-write: a write to BGxX or BGxY is only noted, for the line's end. This is called after
 * a write to any register. */
INLINE void reference_note_write(dotclock_ppu *ppu, unsigned offset) {
    if (offset - DOTCLOCK_BG2X >= POINT_BYTES && offset - DOTCLOCK_BG3X >= POINT_BYTES)
        return;
    const unsigned index = offset / AFFINE_REGISTERS % 2;
    const unsigned axis = offset / 4 % 2;
    dotclock_affine *layer = &ppu->affine[index];
    if (!has_variant(ppu, DOTCLOCK_GBATEK_REFERENCE_WRITE)) {
        layer->written[axis] = true;
        return;
    }
    layer->origin[axis] = reference_register(ppu, index, axis);
    if (ppu->timing.cycle <= DOTCLOCK_CYCLE_FIRST_FETCH)
        layer->running[axis] = layer->origin[axis];
}

/* reference-step: the origin of a layer that is shown gains the live PB and PD.
 * mosaic-bg: with mosaic it gains a whole block's worth as a block begins, and otherwise none. */
static inline void reference_step(dotclock_ppu *ppu) {
    for (unsigned index = 0; index < 2; index++) {
        if (!(ppu->decoded.affine >> (DOTCLOCK_BG2 + index) & 1))
            continue;
        int lines = 1;
        if (bg_control(ppu, DOTCLOCK_BG2 + index) & DOTCLOCK_BGCNT_MOSAIC)
            lines =
                mosaic_next_bg_y(ppu) == 0 ? (int)mosaic_field(ppu, DOTCLOCK_MOSAIC_BG_Y) + 1 : 0;
        int32_t *origin = ppu->affine[index].origin;
        for (unsigned axis = 0; axis < 2; axis++)
            origin[axis] = wrap_coordinate(
                (uint32_t)(origin[axis] + lines * coefficient(ppu, DOTCLOCK_BG2PB, index, axis)));
    }
}

INLINE void reference_run(dotclock_ppu *ppu, span s) {
    if (span_has(s, DOTCLOCK_CYCLE_HBLANK) && has_variant(ppu, DOTCLOCK_GBATEK_REFERENCE_WRITE))
        reference_step(ppu);
}

/* reference-reload, reference-deadline: after its step, the origin is loaded from a register that
 * was written on this line, and from both for line 0. The next line starts there. */
static inline void reference_end_line(dotclock_ppu *ppu) {
    if (!has_variant(ppu, DOTCLOCK_GBATEK_REFERENCE_WRITE))
        reference_step(ppu);
    for (unsigned index = 0; index < 2; index++) {
        dotclock_affine *layer = &ppu->affine[index];
        for (unsigned axis = 0; axis < 2; axis++) {
            if (layer->written[axis] || next_line(ppu) == 0)
                layer->origin[axis] = reference_register(ppu, index, axis);
            layer->written[axis] = false;
            layer->running[axis] = layer->origin[axis];
        }
    }
}

#endif
