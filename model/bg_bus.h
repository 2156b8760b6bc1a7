/* The bus through which every background fetch goes. */
#ifndef DOTCLOCK_BG_BUS_H
#define DOTCLOCK_BG_BUS_H

#include "registers.h"

/* One layer's view of it during a span. */
typedef struct {
    const uint16_t *vram;
    unsigned layer;
    uint64_t limit; /* Fetches below this address take the port: none in forced blank. */
    bool blank;
    bool ran_open;       /* One of its fetches returned `last`. */
    unsigned last;       /* The halfword fetched last, */
    unsigned last_cycle; /* and when, or 0 if that was before the span. */
} bg_bus;

INLINE bg_bus bg_bus_open(const dotclock_ppu *ppu, unsigned layer) {
    const bool blank = ppu->decoded.blank;
    return (bg_bus){.vram = ppu->vram,
                    .layer = layer,
                    .limit = blank ? 0 : ppu->decoded.boundary,
                    .blank = blank,
                    .last = ppu->ports.bg_last};
}

/* A fetch below the boundary takes the port for its cycle.
 * bg-open-bus: any other takes nothing, and returns the halfword that was fetched last.
 * bg-blank: in forced blank none takes the port, all return 0, and that halfword is kept. */
INLINE unsigned bg_fetch(bg_bus *bus, span s, unsigned cycle, dotclock_fetch_kind kind,
                         unsigned address) {
    unsigned data = 0;
    if (!RARELY(address >= bus->limit)) {
        data = bus->last = bus->vram[address / 2];
        bus->last_cycle = cycle;
        if (s.pins) {
            span_pins(s, cycle)->bg_en = 1;
            span_pins(s, cycle)->bg_addr = address & ~1U;
        }
    } else if (!bus->blank) {
        data = bus->last;
        bus->ran_open = true;
    }
    if (s.trace) {
        s.trace->fetch.kind = (uint8_t)kind;
        s.trace->fetch.layer = (uint8_t)bus->layer;
        s.trace->fetch.address = address;
        s.trace->fetch.data = (uint16_t)data;
    }
    return data;
}

INLINE unsigned byte_of(unsigned halfword, unsigned address) {
    return halfword >> 8 * (address & 1) & LOW_BYTE;
}

/* For the trace: where in its layer a map or bitmap fetch was. */
INLINE void trace_position(span s, int u, int v, bool outside, bool wrapped) {
    if (s.trace) {
        s.trace->fetch.u = u;
        s.trace->fetch.v = v;
        s.trace->fetch.outside = outside;
        s.trace->fetch.wrapped = wrapped;
    }
}

INLINE void trace_delivery(const dotclock_ppu *ppu, span s, unsigned layer, int column) {
    if (s.trace && column >= 0 && column < DOTCLOCK_WIDTH) {
        const uint16_t pixel = ppu->layers.bg[layer][DOTCLOCK_BG_MARGIN + column];
        const bool direct = pixel == DOTCLOCK_BG_DIRECT;
        s.trace->deliver =
            (dotclock_deliver_trace){.active = true,
                                     .layer = (uint8_t)layer,
                                     .column = (uint8_t)column,
                                     .opaque = pixel != 0,
                                     .direct = direct,
                                     .value = direct ? ppu->layers.direct[column] : pixel};
    }
}

#endif
