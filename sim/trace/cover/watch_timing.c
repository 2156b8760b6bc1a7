/* The rules time-* and enable-*. */
#include "trace/cover/watch.h"

enum {
    HBLANK = DOTCLOCK_CYCLE_HBLANK,
    LINE_END = DOTCLOCK_CYCLE_LINE_END,
    ENABLE_BITS = 0x1F00 | DOTCLOCK_DISPCNT_BLANK,
};

static void watch_status_reads(watch *w) {
    const unsigned c = w->cycle, vcount = w->pins.vcount;
    if (accessed_bytes(w, false, DOTCLOCK_VCOUNT) & 1)
        HIT_EACH(w, COVER_VCOUNT_READ, c == LINE_END - 1, c == LINE_END);
    if (!(accessed_bytes(w, false, DOTCLOCK_DISPSTAT) & 1))
        return;
    HIT_ROW(w, COVER_HBLANK_READ, w->line >= DOTCLOCK_HEIGHT, c == HBLANK - 1, c == HBLANK,
            c == LINE_END - 1, c == LINE_END);
    HIT_EACH(w, COVER_VBLANK_READ, vcount == DOTCLOCK_HEIGHT - 1, vcount == DOTCLOCK_HEIGHT,
             vcount == LAST_LINE - 1, vcount == LAST_LINE);
    if (vcount == live(w, DOTCLOCK_DISPSTAT) >> 8)
        HIT_EACH(w, COVER_MATCH_READ, c == LINE_END && !w->pins.vmatch, c == 0 && w->pins.vmatch);
}

static void watch_match(watch *w) {
    if (w->pins.vmatch == w->last_pins.vmatch)
        return;
    if (w->cycle != 0)
        HIT(w, COVER_MATCH_WRITE, w->pins.vmatch);
    else if (w->pins.vmatch)
        HIT_EACH(w, COVER_MATCH_LINE, w->line == 0, w->line > 0 && w->line < DOTCLOCK_HEIGHT,
                 w->line == DOTCLOCK_HEIGHT, w->line == LAST_LINE);
}

static void watch_requests(watch *w) {
    const dotclock_pins *pins = &w->pins;
    HIT_IF(w, w->cycle == 0 && w->line == DOTCLOCK_HEIGHT, COVER_IRQ, 0, pins->irq_vblank);
    HIT_IF(w, w->cycle == HBLANK + 1, COVER_IRQ, 1 + (w->line >= DOTCLOCK_HEIGHT),
           pins->irq_hblank);
    HIT_IF(w, w->cycle == 1 && w->last_pins.vmatch, COVER_IRQ, 3, pins->irq_vcount);
    if (pins->dma_vblank || pins->dma_hblank || pins->dma_video)
        HIT_EACH(w, COVER_DMA, pins->dma_vblank, pins->dma_hblank, pins->dma_video);
}

void watch_timing(watch *w) {
    if (w->last_pins.vcount == LAST_LINE && w->pins.vcount == 0) {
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
    if (w->trace.select.active && (now ^ delayed) & ENABLE_BITS) {
        for (unsigned layer = 0; layer <= DOTCLOCK_OBJ; layer++) {
            const unsigned bit = DOTCLOCK_DISPCNT_BG0 << layer;
            HIT_IF(w, (now ^ delayed) & bit && !is_blank(w), COVER_ENABLE, layer, !(now & bit));
        }
    }
    if (w->trace.select.blank)
        HIT(w, COVER_BLANK,
            now & delayed & DOTCLOCK_DISPCNT_BLANK ? 2 : !(now & DOTCLOCK_DISPCNT_BLANK));
    if (changed(w, DOTCLOCK_DISPCNT) & ENABLE_BITS && w->line < DOTCLOCK_HEIGHT - 3)
        HIT_EACH(w, COVER_ENABLE_SAMPLE, w->cycle == DOTCLOCK_CYCLE_ENABLE_SAMPLE - 1,
                 w->cycle == DOTCLOCK_CYCLE_ENABLE_SAMPLE);
    const unsigned lost = now & delayed & ~w->after->registers.delayed;
    HIT_IF(w, lost & ENABLE_BITS & ~DOTCLOCK_DISPCNT_BLANK && w->pins.vcount < DOTCLOCK_HEIGHT,
           COVER_ENABLE_REPLAY);
}
