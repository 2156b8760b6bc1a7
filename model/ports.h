/* The CPU's side of the registers and the four memory ports, where it waits for the PPU. */
#ifndef DOTCLOCK_PORTS_H
#define DOTCLOCK_PORTS_H

#include "decode.h"
#include "reference.h"

enum {
    AREA_BYTES = DOTCLOCK_VRAM - DOTCLOCK_PRAM, /* Of the address space, for each memory. */
    LOW_LANE = 1,                               /* Of a halfword. */
    HIGH_LANE = 2,
    BOTH_LANES = LOW_LANE | HIGH_LANE,
};

/* Where a CPU access lands. */
typedef struct {
    dotclock_port port;
    unsigned offset; /* In the port's memory; even. */
    bool empty;      /* Writes are lost there, and reads give 0. */
} target;

/* bus-mirror: each memory repeats. The last 32 KiB of VRAM's period are the 32 KiB before them
 * again, always on the OBJ port, which finds nothing below the boundary. */
INLINE target route(const dotclock_ppu *ppu, uint32_t address) {
    const unsigned offset = address % AREA_BYTES & ~1U;
    switch (address - address % AREA_BYTES) {
    case DOTCLOCK_IO:
        return (target){offset < DOTCLOCK_IO_BYTES ? DOTCLOCK_PORT_REGISTERS : DOTCLOCK_PORT_NONE,
                        offset, false};
    case DOTCLOCK_PRAM:
        return (target){DOTCLOCK_PORT_PALETTE, offset % DOTCLOCK_PRAM_BYTES, false};
    case DOTCLOCK_OAM:
        return (target){DOTCLOCK_PORT_OAM, offset % DOTCLOCK_OAM_BYTES, false};
    case DOTCLOCK_VRAM: {
        const bool mirror = offset % DOTCLOCK_VRAM_PERIOD >= DOTCLOCK_VRAM_BYTES;
        const unsigned landing =
            offset % DOTCLOCK_VRAM_PERIOD - (mirror ? DOTCLOCK_VRAM_MIRROR : 0);
        const bool below = landing < ppu->decoded.boundary;
        return (target){below && !mirror ? DOTCLOCK_PORT_BG : DOTCLOCK_PORT_OBJ, landing,
                        below && mirror};
    }
    default:
        return (target){DOTCLOCK_PORT_NONE, 0, false};
    }
}

INLINE unsigned load(const dotclock_ppu *ppu, target at) {
    switch (at.port) {
    case DOTCLOCK_PORT_REGISTERS:
        return register_value(ppu, at.offset);
    case DOTCLOCK_PORT_PALETTE:
        return ppu->pram[at.offset / 2];
    case DOTCLOCK_PORT_OAM:
        return ppu->oam[at.offset / 2];
    case DOTCLOCK_PORT_BG:
    case DOTCLOCK_PORT_OBJ:
        return ppu->vram[at.offset / 2];
    default:
        return 0;
    }
}

INLINE void store(dotclock_ppu *ppu, target at, unsigned value) {
    if (at.port == DOTCLOCK_PORT_REGISTERS) {
        ppu->registers.live[at.offset / 2] = (uint16_t)value;
        decode(ppu, at.offset);
        reference_note_write(ppu, at.offset);
    } else if (at.port != DOTCLOCK_PORT_NONE) {
        uint16_t *memory = at.port == DOTCLOCK_PORT_PALETTE ? ppu->pram
                           : at.port == DOTCLOCK_PORT_OAM   ? ppu->oam
                                                            : ppu->vram;
        memory[at.offset / 2] = (uint16_t)value;
    }
}

/* bus-byte: a byte fills both halves in the palette and BG VRAM, is ignored by OBJ VRAM and OAM,
 * and changes only itself in a register. */
INLINE void cpu_write(dotclock_ppu *ppu, target at, unsigned lanes, unsigned data) {
    if (lanes != BOTH_LANES) {
        if (at.port == DOTCLOCK_PORT_OBJ || at.port == DOTCLOCK_PORT_OAM)
            return;
        const unsigned mask = lanes == LOW_LANE ? LOW_BYTE : HIGH_BYTE;
        data &= mask;
        data |= at.port == DOTCLOCK_PORT_REGISTERS ? live(ppu, at.offset) & ~mask
                                                   : data << 8 | data >> 8;
    }
    if (!at.empty)
        store(ppu, at, data);
}

/* One halfword of an access. What it reads joins the data for the next cycle's pins. */
INLINE void cpu_half(dotclock_ppu *ppu, const dotclock_request *request, target at, unsigned half) {
    const unsigned lanes = dotclock_lanes(request->address, request->size) >> 2 * half & BOTH_LANES;
    if (request->write) {
        cpu_write(ppu, at, lanes, request->data >> 16 * half & UINT16_MAX);
        return;
    }
    const unsigned readable =
        at.port == DOTCLOCK_PORT_REGISTERS ? dotclock_readable_bits(at.offset) : UINT16_MAX;
    if (at.port == DOTCLOCK_PORT_NONE || !readable)
        return;
    const uint32_t mask = (lanes & LOW_LANE ? LOW_BYTE : 0) | (lanes & HIGH_LANE ? HIGH_BYTE : 0);
    ppu->ports.rdata |= (at.empty ? 0 : load(ppu, at) & readable & mask) << 16 * half;
    ppu->ports.rlanes |= lanes << 2 * half;
}

/* bus-wait: the CPU waits in a cycle in which the PPU uses the same port. */
INLINE bool must_wait(const dotclock_ppu *ppu, dotclock_port wanted, const dotclock_pins *pins) {
    return !has_variant(ppu, DOTCLOCK_NO_WAIT_STATES) &&
           ((wanted == DOTCLOCK_PORT_BG && pins->bg_en) ||
            (wanted == DOTCLOCK_PORT_OBJ && pins->obj_en) ||
            (wanted == DOTCLOCK_PORT_PALETTE && pins->pal_en) ||
            (wanted == DOTCLOCK_PORT_OAM && pins->oam_en));
}

/* The CPU's turn in a cycle whose `pins` show the ports that the PPU took. True on completion.
 * bus-split: a word of VRAM or the palette is two accesses, low half first, and each may wait. */
static inline bool ports_serve(dotclock_ppu *ppu, const dotclock_request *request,
                               const dotclock_pins *pins) {
    dotclock_ports *ports = &ppu->ports;
    const bool word = request->size == DOTCLOCK_WORD;
    const unsigned half = word ? ports->upper_half : request->address >> 1 & 1;
    target at = route(ppu, (request->address & ~3U) | half << 1);
    if (must_wait(ppu, at.port, pins))
        return false;
    cpu_half(ppu, request, at, half);
    if (word && half == 1 && !request->write) {
        ports->rdata |= ports->low_data;
        ports->rlanes |= BOTH_LANES;
    } else if (word && half == 0) {
        if ((at.port == DOTCLOCK_PORT_BG || at.port == DOTCLOCK_PORT_OBJ ||
             at.port == DOTCLOCK_PORT_PALETTE) &&
            !has_variant(ppu, DOTCLOCK_ONE_CYCLE_WORDS)) {
            ports->low_data = (uint16_t)ports->rdata;
            ports->rdata = ports->rlanes = 0;
            ports->upper_half = true;
            return false;
        }
        at.offset += 2;
        cpu_half(ppu, request, at, 1);
    }
    ports->upper_half = false;
    return true;
}

/* The read that completed in the cycle before the span shows in its first. */
INLINE void ports_run(dotclock_ppu *ppu, span s) {
    if (s.pins) {
        s.pins->bus_rdata = ppu->ports.rdata;
        s.pins->bus_rlanes = ppu->ports.rlanes;
    }
    ppu->ports.rdata = ppu->ports.rlanes = 0;
}

#endif
