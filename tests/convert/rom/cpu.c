#include "machine.h"

enum { LR = 14, PC = 15 };

static uint32_t bits(uint32_t word, unsigned low, unsigned count) {
    return word >> low & ((1U << count) - 1);
}

static uint32_t rotate(uint32_t value, unsigned count) {
    return count ? value >> count | value << (32 - count) : value;
}

static bool passes(const machine *m, unsigned condition) {
    const bool holds[] = {m->zero,
                          m->carry,
                          m->negative,
                          m->overflow,
                          m->carry && !m->zero,
                          m->negative == m->overflow,
                          !m->zero && m->negative == m->overflow,
                          true};
    return holds[condition / 2] != (condition & 1);
}

/* An instruction's first cycle fetches the one that is two ahead, so a jump fetches two more. */
static void jump(machine *m, uint32_t target) {
    bus_read(m, target, DOTCLOCK_WORD);
    bus_read(m, target + 4, DOTCLOCK_WORD);
    m->r[PC] = target + 4;
}

static void set(machine *m, unsigned r, uint32_t value) {
    if (r == PC)
        jump(m, value);
    else
        m->r[r] = value;
}

static uint32_t operand(const machine *m, uint32_t op) {
    if (bits(op, 25, 1))
        return rotate(bits(op, 0, 8), 2 * bits(op, 8, 4));
    const uint32_t value = m->r[bits(op, 0, 4)], count = bits(op, 7, 5), kind = bits(op, 4, 3);
    g_assert(kind == 0 || (kind == 2 && count));
    return kind ? value >> count : value << count;
}

static uint32_t subtract(machine *m, uint32_t a, uint32_t b, bool flags) {
    if (flags) {
        m->carry = a >= b;
        m->overflow = ((a ^ b) & (a ^ (a - b))) >> 31;
    }
    return a - b;
}

static uint32_t calculate(machine *m, unsigned operation, uint32_t a, uint32_t b, bool flags) {
    switch (operation) {
    case 0x0:
    case 0x8:
        return a & b;
    case 0x1:
        return a ^ b;
    case 0x2:
    case 0xA:
        return subtract(m, a, b, flags);
    case 0x3:
        return subtract(m, b, a, flags);
    case 0x4:
        g_assert(!flags);
        return a + b;
    case 0xC:
        return a | b;
    case 0xD:
        return b;
    case 0xE:
        return a & ~b;
    default:
        g_assert_not_reached();
    }
}

static void alu(machine *m, uint32_t op) {
    const unsigned operation = bits(op, 21, 4);
    const bool flags = bits(op, 20, 1);
    const uint32_t result = calculate(m, operation, m->r[bits(op, 16, 4)], operand(m, op), flags);
    if (flags) {
        m->negative = result >> 31;
        m->zero = result == 0;
    }
    if (operation / 4 != 2)
        set(m, bits(op, 12, 4), result);
}

static void transfer(machine *m, uint32_t op, dotclock_size size, uint32_t offset) {
    const unsigned base = bits(op, 16, 4), data = bits(op, 12, 4);
    const uint32_t moved = bits(op, 23, 1) ? m->r[base] + offset : m->r[base] - offset;
    const uint32_t address = bits(op, 24, 1) ? moved : m->r[base];
    g_assert(!bits(op, 21, 1));
    if (!bits(op, 24, 1))
        m->r[base] = moved;
    if (!bits(op, 20, 1)) {
        bus_write(m, address, size, m->r[data]);
        return;
    }
    const uint32_t value = rotate(bus_read(m, address, size), 8 * (address % (1U << size)));
    for (int i = 0; i <= m->fault.load; i++)
        bus_idle(m);
    set(m, data, value);
}

static void transfer_several(machine *m, uint32_t op) {
    const bool load = bits(op, 20, 1);
    uint32_t address = m->r[bits(op, 16, 4)];
    g_assert(bits(op, 22, 3) == 2);
    for (unsigned r = 0; r <= PC; r++) {
        if (bits(op, r, 1) && load)
            m->r[r] = bus_read(m, address, DOTCLOCK_WORD);
        else if (bits(op, r, 1))
            bus_write(m, address, DOTCLOCK_WORD, m->r[r]);
        address += 4 * bits(op, r, 1);
    }
    if (bits(op, 21, 1))
        m->r[bits(op, 16, 4)] = address;
    if (load)
        bus_idle(m);
    if (load && bits(op, PC, 1))
        jump(m, m->r[PC]);
}

static uint32_t instruction_at(const machine *m, uint32_t address) {
    const bool internal = address >> 24 == 3;
    const uint32_t offset = bits(address, 0, 24);
    g_assert(internal ? offset < sizeof m->iwram : address >> 24 == 8 && offset < m->rom_bytes);
    uint32_t op;
    memcpy(&op, (internal ? m->iwram : m->rom) + offset, sizeof op);
    return op;
}

/* Between instructions the PC is 4 past the next one. */
void cpu_step(machine *m) {
    const uint32_t op = instruction_at(m, m->r[PC] - 4);
    m->r[PC] += 4;
    bus_read(m, m->r[PC], DOTCLOCK_WORD);
    if (op >> 28 != 0xE && !passes(m, op >> 28))
        return;
    if ((op & 0x0E4000F0) == 0x004000B0) {
        transfer(m, op, DOTCLOCK_HALF, bits(op, 8, 4) << 4 | bits(op, 0, 4));
    } else if (bits(op, 26, 2) == 0) {
        alu(m, op);
    } else if (bits(op, 25, 3) == 2) {
        transfer(m, op, bits(op, 22, 1) ? DOTCLOCK_BYTE : DOTCLOCK_WORD, bits(op, 0, 12));
    } else if (bits(op, 25, 3) == 4) {
        transfer_several(m, op);
    } else {
        g_assert(bits(op, 25, 3) == 5);
        if (bits(op, 24, 1))
            m->r[LR] = m->r[PC] - 4;
        jump(m, m->r[PC] + (uint32_t)((int32_t)(op << 8) >> 6));
    }
}
