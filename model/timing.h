/* The line and frame counters, the status flags, and the IRQ and DMA requests. */
#ifndef DOTCLOCK_TIMING_H
#define DOTCLOCK_TIMING_H

#include "registers.h"

enum {
    LINE_VIDEO_DMA = 2, /* The first of 160. */
    LINE_LAST = DOTCLOCK_LINES - 1,
};

INLINE unsigned next_line(const dotclock_ppu *ppu) {
    return ppu->timing.line == LINE_LAST ? 0 : ppu->timing.line + 1U;
}

INLINE bool lines_match(const dotclock_ppu *ppu) {
    return ppu->timing.vcount ==
           dotclock_field(live(ppu, DOTCLOCK_DISPSTAT), DOTCLOCK_DISPSTAT_TARGET);
}

INLINE void show_flags(const dotclock_timing *timing, dotclock_pins *pins) {
    pins->vcount = timing->vcount;
    pins->vblank = timing->vblank;
    pins->hblank = timing->hblank;
    pins->vmatch = timing->vmatch;
}

/* Each of these cycles' pins starts with the flags as they stand, and all else 0. */
INLINE void start_pins(const dotclock_timing *timing, span s, unsigned from, unsigned to) {
    dotclock_pins *first = span_pins(s, from);
    memset(first, 0, sizeof *first);
    show_flags(timing, first);
    for (size_t i = 1; !s.step && i < to - from; i++)
        memcpy(first + i, first, sizeof *first);
}

/* time-irq, time-dma: the requests that have a fixed cycle. */
INLINE void show_requests(const dotclock_timing *timing, unsigned dispstat, span s) {
    const unsigned line = timing->line;
    if (span_has(s, DOTCLOCK_CYCLE_VBLANK_IRQ))
        span_pins(s, DOTCLOCK_CYCLE_VBLANK_IRQ)->irq_vblank =
            line == DOTCLOCK_HEIGHT && dispstat & DOTCLOCK_DISPSTAT_VBLANK_IRQ;
    if (span_has(s, DOTCLOCK_CYCLE_VIDEO_DMA))
        span_pins(s, DOTCLOCK_CYCLE_VIDEO_DMA)->dma_video = line - LINE_VIDEO_DMA < DOTCLOCK_HEIGHT;
    if (span_has(s, DOTCLOCK_CYCLE_HBLANK))
        span_pins(s, DOTCLOCK_CYCLE_HBLANK)->dma_hblank = line < DOTCLOCK_HEIGHT;
    if (span_has(s, DOTCLOCK_CYCLE_HBLANK_IRQ))
        span_pins(s, DOTCLOCK_CYCLE_HBLANK_IRQ)->irq_hblank =
            !!(dispstat & DOTCLOCK_DISPSTAT_HBLANK_IRQ);
}

/* Runs first, and starts each cycle's pins. */
INLINE void timing_run(dotclock_ppu *ppu, span s) {
    dotclock_timing *timing = &ppu->timing;
    const unsigned dispstat = live(ppu, DOTCLOCK_DISPSTAT);

    /* time-match, time-match-write: in each cycle the flag takes the compare's result, and the IRQ
     * pulses in the cycle after it rises. Neither side changes before the span's last cycle, so
     * only its first can move the flag. */
    const bool match = lines_match(ppu);
    const bool rose_before = timing->vmatch_rose;
    const bool rises = match && !timing->vmatch;
    const bool single = s.step || s.to - s.from == 1;
    timing->vmatch = match;
    timing->vmatch_rose = rises && single;

    /* time-hblank: the flag is set from cycle 1006 until the line end. */
    const bool ends_in_hblank = s.to > DOTCLOCK_CYCLE_HBLANK;
    const bool hblank_rises = !s.step && ends_in_hblank && !timing->hblank;
    if (s.pins && hblank_rises && s.from < DOTCLOCK_CYCLE_HBLANK)
        start_pins(timing, s, s.from, DOTCLOCK_CYCLE_HBLANK);
    timing->hblank = ends_in_hblank;
    if (s.pins) {
        start_pins(timing, s, hblank_rises ? DOTCLOCK_CYCLE_HBLANK : s.from, s.to);
        show_requests(timing, dispstat, s);
        if (dispstat & DOTCLOCK_DISPSTAT_VCOUNT_IRQ) {
            s.pins[0].irq_vcount = rose_before;
            if (!single)
                s.pins[1].irq_vcount = rises;
        }
    }
    timing->cycle = (uint16_t)s.to;
}

/* How many cycles from now are sure to have no pulse, on an idle bus. */
static inline unsigned timing_quiet_cycles(const dotclock_ppu *ppu) {
    const dotclock_timing *timing = &ppu->timing;
    const bool match_rising = timing->vmatch_rose || (!timing->vmatch && lines_match(ppu));
    if (match_rising || timing->cycle <= DOTCLOCK_CYCLE_VIDEO_DMA ||
        timing->cycle == DOTCLOCK_CYCLE_HBLANK_IRQ)
        return 0;
    return (timing->hblank ? DOTCLOCK_CYCLE_LINE_END : DOTCLOCK_CYCLE_HBLANK) - timing->cycle;
}

/* time-line, time-vblank. Runs last; `pins` are those of cycle 1231, or NULL. */
INLINE void timing_end_line(dotclock_ppu *ppu, dotclock_pins *pins) {
    dotclock_timing *timing = &ppu->timing;
    timing->vcount = timing->line = (uint8_t)next_line(ppu);
    timing->cycle = 0;
    timing->hblank = false;
    timing->vblank = timing->vcount >= DOTCLOCK_HEIGHT && timing->vcount != LINE_LAST;
    if (pins) {
        show_flags(timing, pins);
        pins->dma_vblank = timing->vcount == DOTCLOCK_HEIGHT;
    }
}

#endif
