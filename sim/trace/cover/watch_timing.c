/* The rules time-* and enable-*. */
#include "trace/cover/watch.h"

enum { HBLANK = DOTCLOCK_CYCLE_HBLANK, LINE_END = DOTCLOCK_CYCLE_LINE_END };

static void watch_status_reads(watch *w) {
    const unsigned c = w->now.cycle, vcount = w->now.pins.vcount;
    if (accessed_bytes(w, false, DOTCLOCK_VCOUNT) & 1)
        HIT_EACH(w, COVER_VCOUNT_READ, c == LINE_END - 1, c == LINE_END);
    if (!(accessed_bytes(w, false, DOTCLOCK_DISPSTAT) & 1))
        return;
    HIT_ROW(w, COVER_HBLANK_READ, w->now.line >= DOTCLOCK_HEIGHT, c == HBLANK - 1, c == HBLANK,
            c == LINE_END - 1, c == LINE_END);
    HIT_EACH(w, COVER_VBLANK_READ, vcount == DOTCLOCK_HEIGHT - 1, vcount == DOTCLOCK_HEIGHT,
             vcount == LAST_LINE - 1, vcount == LAST_LINE);
    if (vcount == live(w, DOTCLOCK_DISPSTAT) >> 8)
        HIT_EACH(w, COVER_MATCH_READ, c == LINE_END && !w->now.pins.vmatch,
                 c == 0 && w->now.pins.vmatch);
}

static void watch_match(watch *w) {
    if (w->now.pins.vmatch == w->last_pins.vmatch)
        return;
    if (w->now.cycle != 0)
        HIT(w, COVER_MATCH_WRITE, w->now.pins.vmatch);
    else if (w->now.pins.vmatch)
        HIT_EACH(w, COVER_MATCH_LINE, w->now.line == 0,
                 w->now.line > 0 && w->now.line < DOTCLOCK_HEIGHT, w->now.line == DOTCLOCK_HEIGHT,
                 w->now.line == LAST_LINE);
}

static void watch_requests(watch *w) {
    const dotclock_pins *pins = &w->now.pins;
    const unsigned c = w->now.cycle, line = w->now.line;
    HIT_IF(w, c == DOTCLOCK_CYCLE_VBLANK_IRQ && line == DOTCLOCK_HEIGHT, COVER_IRQ, 0,
           pins->irq_vblank);
    HIT_IF(w, c == DOTCLOCK_CYCLE_HBLANK_IRQ, COVER_IRQ, 1 + (line >= DOTCLOCK_HEIGHT),
           pins->irq_hblank);
    HIT_IF(w, c == DOTCLOCK_CYCLE_VCOUNT_IRQ && w->last_pins.vmatch, COVER_IRQ, 3,
           pins->irq_vcount);
    if (pins->dma_vblank || pins->dma_hblank || pins->dma_video)
        HIT_EACH(w, COVER_DMA, pins->dma_vblank, pins->dma_hblank, pins->dma_video);
}

void watch_timing(watch *w) {
    if (w->last_pins.vcount == LAST_LINE && w->now.pins.vcount == 0) {
        HIT(w, COVER_VCOUNT_WRAP);
        HIT_IF(w, live(w, DOTCLOCK_DISPSTAT) >> 8 > LAST_LINE, COVER_MATCH_NEVER);
    }
    if (accesses_registers(w, false))
        watch_status_reads(w);
    watch_match(w);
    watch_requests(w);
}

void watch_enables(watch *w) {
    const unsigned now = live(w, DOTCLOCK_DISPCNT), delayed = w->before.registers.delayed;
    if (w->now.trace.select.active && (now ^ delayed) & DOTCLOCK_DISPCNT_DELAYED) {
        for (unsigned layer = 0; layer <= DOTCLOCK_OBJ; layer++) {
            const unsigned bit = DOTCLOCK_DISPCNT_BG0 << layer;
            HIT_IF(w, (now ^ delayed) & bit && !is_blank(w), COVER_ENABLE, layer, !(now & bit));
        }
    }
    if (w->now.trace.select.blank)
        HIT(w, COVER_BLANK,
            now & delayed & DOTCLOCK_DISPCNT_BLANK ? 2 : !(now & DOTCLOCK_DISPCNT_BLANK));
    if (changed(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_DELAYED &&
        w->now.line < DOTCLOCK_HEIGHT - 3)
        HIT_EACH(w, COVER_ENABLE_SAMPLE, w->now.cycle == DOTCLOCK_CYCLE_ENABLE_SAMPLE - 1,
                 w->now.cycle == DOTCLOCK_CYCLE_ENABLE_SAMPLE);
    /* The sample that counts had the OBJ bit set, and a later one had not. */
    if (w->now.cycle == DOTCLOCK_CYCLE_ENABLE_SAMPLE)
        w->off_samples = w->off_samples << 1 | !(now & DOTCLOCK_DISPCNT_OBJ);
    const bool withheld = w->now.trace.select.active && now & DOTCLOCK_DISPCNT_OBJ &&
                          w->off_samples % 8 < 4 && w->off_samples % 4 &&
                          w->log.line.sprites->winner[w->now.trace.select.column];
    HIT_IF(w, withheld, COVER_OBJ_RESTART, !(w->off_samples & 1));
    const unsigned lost = now & delayed & ~w->now.after->registers.delayed;
    HIT_IF(w, lost & DOTCLOCK_DISPCNT_LAYERS && w->now.pins.vcount < DOTCLOCK_HEIGHT,
           COVER_ENABLE_REPLAY);
}
