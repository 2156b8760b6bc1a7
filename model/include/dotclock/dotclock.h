/* libdotclock: a cycle-accurate reference model of the Game Boy Advance PPU.
 *
 * Modelled: line timing, flags, IRQ and DMA requests, the CPU's view of the registers and the
 * three memories with their wait states, modes 0-5, sprites, windows, mosaic and colour effects.
 * Not modelled: the CPU's open bus, the interrupt and DMA controllers, and the LCD's own timing.
 *
 * The caller owns the state. It holds no pointer, so a snapshot is a copy. The library has no
 * globals, does no I/O and never allocates. In each cycle the PPU acts first and the CPU's access
 * follows: a read sees what the PPU changed in that cycle, and a write counts from the next. */
#ifndef DOTCLOCK_DOTCLOCK_H
#define DOTCLOCK_DOTCLOCK_H

#include "dotclock/facts.h"
#include "dotclock/hardware.h"
#include "dotclock/state.h"
#include "dotclock/trace.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A bus request. The address is aligned down to the size. */
typedef struct {
    uint32_t address;
    uint32_t data; /* Of a write, on its byte lanes: see dotclock_to_lanes(). */
    uint8_t size;  /* A dotclock_size. */
    bool write;
} dotclock_request;

/* The outputs during one cycle. A pin that means nothing in that cycle, such as an address whose
 * enable is low, is 0. There is no hidden padding, so memcmp() compares two cycles. */
typedef struct {
    uint32_t bus_rdata;         /* In the cycle after a read completes, on its byte lanes. */
    uint32_t bg_addr, obj_addr; /* The PPU's own fetches, as byte offsets in their memories. */
    uint16_t pal_addr, oam_addr;
    uint16_t pixel_color; /* Red in bits 0-4, green in 5-9, blue in 10-14. */
    uint8_t pixel_valid, pixel_x, pixel_y;
    uint8_t bus_ready;  /* The request completes in this cycle. */
    uint8_t bus_rlanes; /* The byte lanes of bus_rdata that the PPU drives. */
    uint8_t vcount, vblank, hblank, vmatch;
    uint8_t irq_vblank, irq_hblank, irq_vcount;
    uint8_t dma_vblank, dma_hblank, dma_video;
    uint8_t bg_en, obj_en, pal_en, oam_en;
    uint8_t unused[3];
} dotclock_pins;

/* The name of variant 1 << index, such as "gbatek-darken", and what a core that follows it does,
 * such as "it has no green swap". NULL past the last. */
const char *dotclock_variant_name(unsigned index);
const char *dotclock_variant_description(unsigned index);

/* Powers on: zeroes the memories and resets. `variants` is a set of dotclock_variant, and 0 for
 * the console's behaviour. */
void dotclock_init(dotclock_ppu *ppu, unsigned variants);

/* Resets all but the memories and the variants. The next cycle is cycle 0 of line 0. */
void dotclock_reset(dotclock_ppu *ppu);

/* Stores or loads a halfword of a register or memory between two cycles, whatever the mode. It
 * takes no time. A peek also sees write-only registers. Outside the PPU nothing is stored and 0
 * is loaded. */
void dotclock_poke16(dotclock_ppu *ppu, uint32_t address, uint16_t value);
uint16_t dotclock_peek16(const dotclock_ppu *ppu, uint32_t address);

/* The port that an access to this address takes in the live mode. */
dotclock_port dotclock_port_of(const dotclock_ppu *ppu, uint32_t address);

/* Fills the three memories, from DOTCLOCK_PRAM_BYTES / 2 halfwords and so on. */
void dotclock_load_memories(dotclock_ppu *ppu, const uint16_t *pram, const uint16_t *vram,
                            const uint16_t *oam);

/* For experiments on the rule enable-sample: until a reset, each line's sample of the delayed
 * enables takes `dispcnt`, whatever DISPCNT holds. Call it again to change that value. */
void dotclock_override_sample(dotclock_ppu *ppu, uint16_t dispcnt);

/* Runs one cycle and writes its pins. `request` is NULL on an idle bus. Repeat a request until
 * pins->bus_ready; the data of a read is on the pins of the cycle after that. */
void dotclock_step(dotclock_ppu *ppu, const dotclock_request *request, dotclock_pins *pins);

/* As dotclock_step(), and also tells what each unit did in that cycle. */
void dotclock_step_traced(dotclock_ppu *ppu, const dotclock_request *request, dotclock_pins *pins,
                          dotclock_trace *trace);

/* Runs `cycles` cycles on an idle bus, typically up to the next access. It gives the same result
 * as single steps, much faster. `pins` is NULL, or receives one entry per cycle. */
void dotclock_run(dotclock_ppu *ppu, uint32_t cycles, dotclock_pins *pins);

/* Passes `cycles` idle cycles without fetching or drawing. The counters, delayed enables, window
 * flags and reference points go on. So after one more whole line the pictures are right again, but
 * for stale pixels and the BG bus's last halfword, which may be older. */
void dotclock_skip(dotclock_ppu *ppu, uint32_t cycles);

/* The one-cycle requests to the interrupt and DMA controllers. The IRQs are numbered as in IF. */
typedef enum {
    DOTCLOCK_IRQ_VBLANK,
    DOTCLOCK_IRQ_HBLANK,
    DOTCLOCK_IRQ_VCOUNT,
    DOTCLOCK_DMA_VBLANK,
    DOTCLOCK_DMA_HBLANK,
    DOTCLOCK_DMA_VIDEO,
    DOTCLOCK_PULSES,
} dotclock_pulse;

/* What happened during a call. No kind of pulse can come twice in one. */
typedef struct {
    uint32_t cycles;                    /* How many it ran: for an access, wait states included. */
    uint32_t data;                      /* Of a read, on its byte lanes. */
    uint8_t lanes;                      /* Those that the PPU drove. */
    uint8_t pulses;                     /* A bit for each dotclock_pulse that came, */
    uint32_t pulse_at[DOTCLOCK_PULSES]; /* and in which cycle; the call's first is 0. */
} dotclock_reply;

/* Starts an access in the next cycle and runs until it has completed. */
dotclock_reply dotclock_access(dotclock_ppu *ppu, const dotclock_request *request);

/* Runs on an idle bus through the next cycle that has a pulse, but for `limit` cycles at most.
 * It runs in spans, as dotclock_run() does. */
dotclock_reply dotclock_run_to_pulse(dotclock_ppu *ppu, uint32_t limit);

/* After the step in which a read completes: its data and the lanes that the PPU drove, which the
 * next cycle's pins will show. 0 after any other cycle. */
static inline uint32_t dotclock_read_data(const dotclock_ppu *ppu) {
    return ppu->ports.rdata;
}
static inline uint8_t dotclock_read_lanes(const dotclock_ppu *ppu) {
    return ppu->ports.rlanes;
}

/* Whether the word access in progress has completed its lower half, and not yet its upper. */
static inline bool dotclock_half_done(const dotclock_ppu *ppu) {
    return ppu->ports.upper_half;
}

/* The delayed DISPCNT, of which the bits DOTCLOCK_DISPCNT_DELAYED count. */
static inline uint16_t dotclock_delayed_dispcnt(const dotclock_ppu *ppu) {
    return ppu->registers.delayed;
}

/* A bit for each dotclock_layer whose live and delayed enables are both set. */
static inline unsigned dotclock_shown(const dotclock_ppu *ppu) {
    return ppu->decoded.shown;
}

/* The line (0-227) and cycle (0-1231) that run next. */
static inline unsigned dotclock_line(const dotclock_ppu *ppu) {
    return ppu->timing.line;
}
static inline unsigned dotclock_cycle(const dotclock_ppu *ppu) {
    return ppu->timing.cycle;
}

/* The picture, 240x160 in rows. It is drawn in place, so it is whole from the end of line 159
 * until line 0 begins. */
static inline const uint16_t *dotclock_frame(const dotclock_ppu *ppu) {
    return ppu->frame;
}

/* The byte lanes that an access covers, as a 4-bit mask. */
static inline unsigned dotclock_lanes(uint32_t address, unsigned size) {
    const unsigned bytes = 1U << size;
    return ((1U << bytes) - 1) << (address & (4 - bytes));
}

/* Moves a value to its byte lanes, and back. */
static inline uint32_t dotclock_to_lanes(uint32_t address, unsigned size, uint32_t value) {
    return value << 8 * (address & (4 - (1U << size)));
}
static inline uint32_t dotclock_from_lanes(uint32_t address, unsigned size, uint32_t data) {
    return (data >> 8 * (address & (4 - (1U << size)))) & (UINT32_MAX >> (32 - (8U << size)));
}

#ifdef __cplusplus
}
#endif
#endif
