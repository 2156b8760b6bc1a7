#include <dotclock/dotclock.h>
#include <stdio.h>

#define NEVER UINT64_MAX

static dotclock_ppu ppu;
static uint64_t now;                               /* The cycle that runs next. */
static uint64_t irq_at[3] = {NEVER, NEVER, NEVER}; /* From when each bit of IF reads as set. */
static uint64_t dma_at = NEVER;                    /* The H-blank DMA's first read. */

/* Every call that takes time ends here. */
static uint32_t take(dotclock_reply reply) {
    for (unsigned irq = DOTCLOCK_IRQ_VBLANK; irq <= DOTCLOCK_IRQ_VCOUNT; irq++)
        if (reply.pulses >> irq & 1 && irq_at[irq] == NEVER)
            irq_at[irq] = now + reply.pulse_at[irq] + DOTCLOCK_IRQ_LATENCY;
    if (reply.pulses >> DOTCLOCK_DMA_HBLANK & 1)
        dma_at = now + reply.pulse_at[DOTCLOCK_DMA_HBLANK] + DOTCLOCK_DMA_LATENCY;
    now += reply.cycles;
    return reply.data;
}

/* The CPU is halted, or busy with other memories. */
static void idle_until(uint64_t time) {
    while (now < time)
        take(dotclock_run_to_pulse(&ppu, (uint32_t)(time - now)));
}

static uint16_t access16(uint32_t address, uint16_t value, bool write) {
    const uint32_t data = dotclock_to_lanes(address, DOTCLOCK_HALF, value);
    const dotclock_request request = {address, data, DOTCLOCK_HALF, write};
    const uint32_t read = take(dotclock_access(&ppu, &request));
    return (uint16_t)dotclock_from_lanes(address, DOTCLOCK_HALF, read);
}

int main(void) {
    dotclock_init(&ppu, 0);
    access16(DOTCLOCK_VRAM, 0x1234, true);
    access16(DOTCLOCK_IO + DOTCLOCK_DISPCNT, 0x0C02, true); /* Two affine layers. */

    const uint64_t line = 10ULL * DOTCLOCK_LINE_CYCLES;
    idle_until(line + 100);
    access16(DOTCLOCK_IO + DOTCLOCK_DISPSTAT, DOTCLOCK_DISPSTAT_HBLANK_IRQ, true);
    const unsigned value = access16(DOTCLOCK_VRAM, 0, false);
    printf("read 0x%X in cycle %u\n", value, (unsigned)(now - 1 - line));
    printf("the DMA starts in cycle %u\n", (unsigned)(dma_at - line));

    while (irq_at[DOTCLOCK_IRQ_HBLANK] == NEVER)
        take(dotclock_run_to_pulse(&ppu, DOTCLOCK_FRAME_CYCLES));
    printf("IF shows H-blank from cycle %u\n", (unsigned)(irq_at[DOTCLOCK_IRQ_HBLANK] - line));
    return 0;
}
