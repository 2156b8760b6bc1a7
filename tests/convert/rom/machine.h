/* A console around the model, with just what an exported ROM needs: an ARM7TDMI in ARM state,
 * timer 0, IF, DMA, keys and SRAM. It takes nothing from the exporter, so that it can catch it out.
 */
#ifndef TESTS_CONVERT_ROM_MACHINE_H
#define TESTS_CONVERT_ROM_MACHINE_H

#include "audit.h"

typedef struct {
    uint32_t source, target, control; /* As written. */
    uint32_t from, to;
    int64_t starts; /* When it takes the bus, or NEVER. */
} channel;

/* Planted faults, in cycles. */
typedef struct {
    int irq, dma; /* They come later. */
    int status;   /* DISPSTAT reads as it was earlier. It must be 0 or 1. */
    int load;     /* LDR takes longer. */
    int rom;      /* Each halfword of the cartridge does. */
} faults;

typedef struct {
    uint32_t r[16];
    bool negative, zero, carry, overflow;
    int64_t now, ppu_now; /* The cycle that runs next, and that for the model, which lags. */
    dotclock_ppu ppu;
    faults fault;
    audit *audit;
    void (*on_frame)(const dotclock_ppu *ppu);
    const char *keys; /* Each is pressed for one poll, after one with none. */
    unsigned polls;

    channel dma[4];
    bool dma_waits, in_dma, video_runs;
    int64_t irq_from[3], timer_start;
    const uint8_t *rom;
    size_t rom_bytes;
    uint32_t rom_next; /* The address that would be sequential. */
    uint8_t iwram[0x8000], ewram[0x40000], sram[0x8000];
} machine;

/* The PPU has run for `phase` cycles when the CPU starts. RAM holds junk. */
machine *machine_new(const void *rom, size_t bytes, unsigned variants, unsigned phase);

/* These take their cycles. */
uint32_t bus_read(machine *m, uint32_t address, dotclock_size size);
void bus_write(machine *m, uint32_t address, dotclock_size size, uint32_t value);
void bus_idle(machine *m);

/* Runs the model up to the present. */
void machine_catch_up(machine *m);

/* Runs one instruction. One that it does not know ends the program. */
void cpu_step(machine *m);

#endif
