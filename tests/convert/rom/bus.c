#include "machine.h"

#include "base/clock.h"

#define NEVER INT64_MAX

enum { DMA = 0x040000B0, TIMER = 0x04000100, KEYS = 0x04000130, IF = 0x04000202 };
enum { WAITCNT = 0x04000204, IME = 0x04000208 };
enum { VIDEO_GATE_LINE = 162, AT_VBLANK = 1, AT_HBLANK, AT_VIDEO };

machine *machine_new(const void *rom, size_t bytes, unsigned variants, unsigned phase) {
    machine *m = g_new0(machine, 1);
    m->rom = rom;
    m->rom_bytes = bytes;
    m->r[15] = 0x08000004;
    m->now = phase;
    m->timer_start = NEVER;
    dotclock_init(&m->ppu, variants);
    memset(m->iwram, 0xA5, sizeof m->iwram);
    memset(m->ewram, 0x5A, sizeof m->ewram);
    memset(m->sram, 0xFF, sizeof m->sram);
    for (size_t i = 0; i < G_N_ELEMENTS(m->dma); i++)
        m->dma[i].starts = NEVER;
    return m;
}

/* ---- The PPU ---- */

static bool is_set_for(const channel *c, unsigned timing) {
    return c->control >> 31 && (c->control >> 28 & 3) == timing;
}

static void request(machine *m, channel *c, int64_t time) {
    c->starts = MIN(c->starts, time + DOTCLOCK_DMA_LATENCY - 1);
    m->dma_waits = true;
}

static dotclock_reply take(machine *m, dotclock_reply reply) {
    for (unsigned p = 0; reply.pulses >> p; p++) {
        const int64_t time = m->ppu_now + reply.pulse_at[p];
        const unsigned timing = AT_VBLANK + p - DOTCLOCK_DMA_VBLANK;
        if (!(reply.pulses >> p & 1))
            continue;
        if (p <= DOTCLOCK_IRQ_VCOUNT)
            m->irq_from[p] = MIN(m->irq_from[p], time + DOTCLOCK_IRQ_LATENCY + m->fault.irq);
        for (unsigned i = 0; p >= DOTCLOCK_DMA_VBLANK && i < G_N_ELEMENTS(m->dma); i++)
            if (is_set_for(&m->dma[i], timing) && (timing != AT_VIDEO || (i == 3 && m->video_runs)))
                request(m, &m->dma[i], time + m->fault.dma);
    }
    const int64_t gate = time_at(time_split(m->ppu_now).frame, VIDEO_GATE_LINE, 0);
    if (m->ppu_now < gate && m->ppu_now + reply.cycles >= gate) {
        m->dma[3].control &= m->video_runs ? INT32_MAX : UINT32_MAX;
        m->video_runs = is_set_for(&m->dma[3], AT_VIDEO);
        if (m->on_frame)
            m->on_frame(&m->ppu);
    }
    m->ppu_now += reply.cycles;
    return reply;
}

static void run_ppu_to(machine *m, int64_t time) {
    while (m->ppu_now < time)
        take(m, dotclock_run_to_pulse(&m->ppu, MIN(time - m->ppu_now, DOTCLOCK_LINE_CYCLES)));
}

void machine_catch_up(machine *m) {
    run_ppu_to(m, m->now);
}

static uint32_t access_ppu(machine *m, uint32_t address, dotclock_size size, bool write,
                           uint32_t value) {
    const int early =
        !write && (address & ~1U) == DOTCLOCK_IO + DOTCLOCK_DISPSTAT ? m->fault.status : 0;
    run_ppu_to(m, m->now - early);
    const dotclock_request wanted = {address, dotclock_to_lanes(address, size, value), size, write};
    const dotclock_reply reply = take(m, dotclock_access(&m->ppu, &wanted));
    m->now += reply.cycles;
    audit_access(m->audit, m->now - 1, address, size, write, value);
    return dotclock_from_lanes(address, size, reply.data);
}

/* ---- DMA ---- */

static void run_channel(machine *m, channel *c) {
    const dotclock_size size = c->control >> 26 & 1 ? DOTCLOCK_WORD : DOTCLOCK_HALF;
    const int steps[] = {1 << size, -(1 << size), 0};
    g_assert((uint16_t)c->control);
    m->now++;
    for (unsigned i = 0; i < (uint16_t)c->control; i++) {
        bus_write(m, c->to, size, bus_read(m, c->from, size));
        c->to += steps[c->control >> 21 & 3];
        c->from += steps[c->control >> 23 & 3];
    }
    m->now++;
    c->starts = NEVER;
    if (!(c->control >> 25 & 1))
        c->control &= INT32_MAX;
}

/* It may take the bus before any of the CPU's cycles. */
static void serve_dma(machine *m) {
    if (!m->dma_waits || m->in_dma)
        return;
    machine_catch_up(m);
    m->in_dma = true;
    m->dma_waits = false;
    for (size_t i = 0; i < G_N_ELEMENTS(m->dma); i++) {
        if (m->dma[i].starts <= m->now)
            run_channel(m, &m->dma[i]);
        m->dma_waits |= m->dma[i].control >> 31;
    }
    m->in_dma = false;
}

static void write_channel(machine *m, unsigned word, uint32_t value) {
    channel *c = &m->dma[word / 3];
    const bool was_on = c->control >> 31;
    machine_catch_up(m);
    *(word % 3 == 0 ? &c->source : word % 3 == 1 ? &c->target : &c->control) = value;
    if (was_on || !(c->control >> 31))
        return;
    c->from = c->source;
    c->to = c->target;
    m->dma_waits = true;
    if (is_set_for(c, 0))
        request(m, c, m->now - 1);
}

/* ---- The other registers. Their cycle is the one before `now`. ---- */

static uint32_t read_keys(machine *m) {
    static const char names[] = "AB..RLUD";
    const char *key = m->polls++ % 2 && *m->keys ? strchr(names, *m->keys++) : NULL;
    return key ? ~(1U << (key - names)) : UINT32_MAX;
}

static uint32_t read_io(machine *m, uint32_t address, dotclock_size size) {
    if (address == TIMER && size == DOTCLOCK_WORD)
        return m->timer_start == NEVER ? 0 : 1U << 23 | (uint16_t)(m->now - m->timer_start);
    g_assert(size == DOTCLOCK_BYTE && (address == KEYS || address == IF));
    if (address == KEYS)
        return (uint8_t)read_keys(m);
    machine_catch_up(m);
    uint32_t flags = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(m->irq_from); i++)
        flags |= (uint32_t)(m->irq_from[i] < m->now) << i;
    return flags;
}

static void write_io(machine *m, uint32_t address, dotclock_size size, uint32_t value) {
    g_assert(size == (address == IF ? DOTCLOCK_BYTE : DOTCLOCK_WORD));
    if (address == IF) {
        machine_catch_up(m);
        for (size_t i = 0; i < G_N_ELEMENTS(m->irq_from); i++)
            if (value >> i & 1 && m->irq_from[i] < m->now)
                m->irq_from[i] = NEVER;
    } else if (address == TIMER) {
        m->timer_start = value ? m->now : NEVER;
    } else if (address >= DMA && address < DMA + 4 * 3 * G_N_ELEMENTS(m->dma)) {
        write_channel(m, (address - DMA) / 4, value);
    } else {
        g_assert((address == WAITCNT || address == IME) && value == 0);
    }
}

/* ---- Memories ---- */

/* Takes the access's cycles. */
static uint8_t *memory_at(machine *m, uint32_t address, dotclock_size size) {
    const unsigned halves = size == DOTCLOCK_WORD ? 2 : 1;
    const uint32_t offset = address & 0x1FFFFFF & -(1U << size);
    switch (address >> 24) {
    case 0x2:
        m->now += 3 * halves;
        g_assert(offset < sizeof m->ewram);
        return m->ewram + offset;
    case 0x3:
        m->now++;
        g_assert(offset - 0x1000000 < sizeof m->iwram);
        return m->iwram + (offset - 0x1000000);
    case 0x8:
    case 0x9:
        m->now += (3 + m->fault.rom) * halves + (offset == m->rom_next ? 0 : 2);
        m->rom_next = offset + 2 * halves;
        g_assert(offset < m->rom_bytes);
        return (uint8_t *)m->rom + offset;
    default:
        m->now += 5;
        g_assert(address >> 24 == 0xE && size == DOTCLOCK_BYTE && offset < sizeof m->sram);
        return m->sram + offset;
    }
}

static bool is_ppu(uint32_t address) {
    return address >> 26 == 1 &&
           (address >= DOTCLOCK_PRAM || address < DOTCLOCK_IO + DOTCLOCK_IO_BYTES);
}

static uint32_t cut(uint32_t value, dotclock_size size) {
    return value & UINT32_MAX >> (32 - (8 << size));
}

uint32_t bus_read(machine *m, uint32_t address, dotclock_size size) {
    serve_dma(m);
    if (is_ppu(address))
        return access_ppu(m, address, size, false, 0);
    if (address >> 24 == 4) {
        m->now++;
        return read_io(m, address, size);
    }
    const uint8_t *at = memory_at(m, address, size);
    return size == DOTCLOCK_BYTE   ? *at
           : size == DOTCLOCK_HALF ? at[0] | (uint32_t)at[1] << 8
                                   : at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
}

void bus_write(machine *m, uint32_t address, dotclock_size size, uint32_t value) {
    serve_dma(m);
    value = cut(value, size);
    if (is_ppu(address)) {
        access_ppu(m, address, size, true, value);
    } else if (address >> 24 == 4) {
        m->now++;
        write_io(m, address, size, value);
    } else {
        g_assert(address >> 25 != 4);
        memcpy(memory_at(m, address, size), &value, 1U << size);
        if (address >> 24 == 3 && address < 0x03000100)
            machine_catch_up(m); /* So that the audit has each picture before the next news. */
        audit_variable(m->audit, m->now - 1, address, value);
    }
}

void bus_idle(machine *m) {
    serve_dma(m);
    m->now++;
}
