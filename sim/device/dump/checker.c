#include "device/dump/checker.h"

#include "device/dump/checker_text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *const memory_names[MEMORY_COUNT + 1] = {"PRAM", "VRAM", "OAM", NULL};
static const uint32_t memory_addresses[] = {DOTCLOCK_PRAM, DOTCLOCK_VRAM, DOTCLOCK_OAM};

uint32_t memory_bytes(memory_id memory) {
    static const uint32_t bytes[] = {DOTCLOCK_PRAM_BYTES, DOTCLOCK_VRAM_BYTES, DOTCLOCK_OAM_BYTES};
    return bytes[memory];
}

static const struct {
    const char *name;
    unsigned bits;
} inputs[CHECKER_SIGNALS] = {
    [INPUT_RESET] = {"reset", 1},          [INPUT_ENABLE] = {"enable", 1},
    [INPUT_BUS_REQ] = {"bus_req", 1},      [INPUT_BUS_WE] = {"bus_we", 1},
    [INPUT_BUS_SIZE] = {"bus_size", 2},    [INPUT_BUS_ADDR] = {"bus_addr", 28},
    [INPUT_BUS_WDATA] = {"bus_wdata", 32},
};

const char *signal_name(unsigned signal) {
    return signal < PIN_COUNT ? pin_names[signal] : inputs[signal].name;
}

unsigned signal_bits(unsigned signal) {
    return signal < PIN_COUNT ? pin_bits(signal) : inputs[signal].bits;
}

bool checker_break(checker *c, const char *format, ...) {
    if (c->broken)
        return false;
    c->broken = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(c->message, sizeof c->message, format, arguments);
    va_end(arguments);
    return false;
}

void checker_add_fault(checker *c, pin_id pin, logic_value actual) {
    pin_fault *fault = &c->faults[pin];
    if (fault->count++ == 0) {
        fault->first = (mismatch){c->time - 1, pin, pin_get(&c->expected, pin), actual.bits};
        fault->unknown = actual.unknown;
    }
    if (c->first_fault == PIN_COUNT)
        c->first_fault = pin;
}

void checker_init(checker *c) {
    memset(c, 0, sizeof *c);
    c->compared = PINS_ALL;
    c->first_fault = PIN_COUNT;
    checker_vary(c, 0);
}

void checker_vary(checker *c, unsigned variants) {
    dotclock_init(&c->ppu, variants);
    dotclock_init(&c->twin, variants);
    c->twin_needed = true;
    memset(c->twin.pram, 0xFF, sizeof c->twin.pram);
    memset(c->twin.vram, 0xFF, sizeof c->twin.vram);
    memset(c->twin.oam, 0xFF, sizeof c->twin.oam);
}

void checker_poke16(checker *c, uint32_t address, uint16_t value) {
    dotclock_poke16(&c->ppu, address, value);
    dotclock_poke16(&c->twin, address, value);
}

void checker_zero(checker *c, unsigned memories) {
    for (memory_id memory = 0; memory < MEMORY_COUNT; memory++)
        for (uint32_t at = 0; memories >> memory & 1 && at < memory_bytes(memory); at += 2)
            checker_poke16(c, memory_addresses[memory] + at, 0);
}

bool checker_load(checker *c, memory_id memory, uint32_t offset, const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return checker_break(c, "cannot open %s: %s", path, strerror(errno));
    uint8_t pair[2];
    size_t size = 0;
    uint32_t at = offset;
    for (; (size = fread(pair, 1, 2, file)) == 2 && at < memory_bytes(memory); at += 2)
        checker_poke16(c, memory_addresses[memory] + at, (uint16_t)(pair[0] | pair[1] << 8));
    if (ferror(file))
        checker_break(c, "cannot read %s: %s", path, strerror(errno));
    else if (size == 2)
        checker_break(c, "%s runs past the end of %s", path, memory_names[memory]);
    else if (size == 1 || at == offset)
        checker_break(c, "%s is empty or ends in half a halfword", path);
    fclose(file);
    return !c->broken;
}

static void enter_reset(checker *c) {
    c->twin_needed = checker_unknown_memories(c).text[0] != '\0';
    dotclock_reset(&c->ppu);
    dotclock_reset(&c->twin);
    dotclock_run(&c->ppu, c->start, NULL);
    dotclock_run(&c->twin, c->start, NULL);
    c->time = c->start;
    c->was_reset = c->in_reset = true;
    c->requested = c->waiting = c->judged = false;
}

static bool known(checker *c, const logic_value *in, unsigned input, uint32_t used) {
    return !(in[input].unknown & used) ||
           checker_break(c, "the input %s is X or Z at %s", signal_name(input),
                         checker_place(c->time).text);
}

static bool is_register(uint32_t address) {
    return address - DOTCLOCK_IO < DOTCLOCK_IO_BYTES;
}

static bool is_memory(uint32_t address) {
    enum { OAM_MIRRORS_END = 0x08000000 };
    return address >= DOTCLOCK_PRAM && address < OAM_MIRRORS_END;
}

/* An access to another part of the system, as on a CPU's own bus, counts as no request. */
static bool read_bus(checker *c, const logic_value *in, bool *requested,
                     dotclock_request *request) {
    if (!known(c, in, INPUT_BUS_REQ, 1))
        return false;
    if (!in[INPUT_BUS_REQ].bits)
        return true;
    const uint32_t address = in[INPUT_BUS_ADDR].bits;
    const uint32_t size = in[INPUT_BUS_SIZE].bits;
    if (!known(c, in, INPUT_BUS_ADDR, ~3U))
        return false;
    if (!is_register(address) && !is_memory(address))
        return true;
    if (!known(c, in, INPUT_BUS_WE, 1) || !known(c, in, INPUT_BUS_SIZE, 3))
        return false;
    if (size > DOTCLOCK_WORD)
        return checker_break(c,
                             "bus_size is %" PRIu32 " at %s; 0 is a byte, 1 a halfword, 2 a word",
                             size, checker_place(c->time).text);
    const bool write = in[INPUT_BUS_WE].bits;
    const uint32_t aligned = UINT32_MAX << size;
    const uint32_t written =
        write ? dotclock_to_lanes(address, size, dotclock_from_lanes(address, size, UINT32_MAX))
              : 0;
    *request = (dotclock_request){address & aligned, in[INPUT_BUS_WDATA].bits & written,
                                  (uint8_t)size, write};
    *requested = true;
    return known(c, in, INPUT_BUS_ADDR, aligned) && known(c, in, INPUT_BUS_WDATA, written);
}

static bool same_request(const dotclock_request *a, const dotclock_request *b) {
    return a->address == b->address && a->data == b->data && a->size == b->size &&
           a->write == b->write;
}

/* The bus moved on while the model was waiting. If the PPU's own bus_ready was low too, the master
 * is at fault. If that pin cannot be seen, this is how an early one shows. */
static void abandon_request(checker *c) {
    if (!(c->compared >> PIN_BUS_READY & 1)) {
        checker_add_fault(c, PIN_BUS_READY, (logic_value){1, 0});
        c->faults[PIN_BUS_READY].inferred = true;
    } else if (!c->actual.bus_ready) {
        checker_break(c,
                      "the request for 0x%08" PRIX32 " was dropped or changed at %s, before "
                      "bus_ready: the bus master is at fault, not the PPU",
                      c->request.address, checker_place(c->time).text);
    }
}

/* A core without wait states may also take a word in one cycle, where the model needs two. */
static bool is_instant(const checker *c) {
    return c->ppu.variants & DOTCLOCK_NO_WAIT_STATES && !(c->compared >> PIN_BUS_READY & 1);
}

static void step_model(const checker *c, dotclock_ppu *ppu, dotclock_pins *pins) {
    dotclock_request request = c->request;
    const bool halved =
        request.size == DOTCLOCK_WORD && is_memory(request.address) && is_instant(c);
    if (halved)
        request.size = DOTCLOCK_HALF;
    dotclock_step(ppu, c->requested ? &request : NULL, pins);
    if (halved && request.write)
        dotclock_poke16(ppu, request.address + 2, (uint16_t)(request.data >> 16));
}

static void step_twin(checker *c, pin_set relied_on) {
    dotclock_pins other;
    step_model(c, &c->twin, &other);
    const pin_id pin = pins_compare(&c->expected, &other, c->judged ? relied_on : 0);
    if (pin != PIN_COUNT)
        checker_break(c,
                      "%s at %s depends on memory that was never loaded or written; load, or "
                      "declare zero:%s",
                      pin_names[pin], checker_place(c->time).text,
                      checker_unknown_memories(c).text);
    /* As bytes: a difference in padding would only keep the twin running. */
    if (dotclock_cycle(&c->ppu) == 0 && dotclock_line(&c->ppu) == 0)
        c->twin_needed = memcmp((char *)&c->ppu, (char *)&c->twin, sizeof c->ppu) != 0;
}

static void take_outputs(checker *c, const logic_value *in) {
#define PIN(symbol, field, width, group, qualifier)                                                \
    c->actual.field = in[PIN_##symbol].bits | (~c->expected.field & in[PIN_##symbol].unknown);
#include "pins/pins.def"
#undef PIN
}

static void judge(checker *c, const logic_value *in, pin_set compared) {
    pin_set rest = compared;
    for (pin_id pin; (pin = pins_compare(&c->expected, &c->actual, rest)) != PIN_COUNT;) {
        checker_add_fault(c, pin, in[pin]);
        rest &= ~(1U << pin);
    }
    for (rest = compared & ~c->exercised; rest; rest &= rest - 1) {
        const pin_id pin = (pin_id)__builtin_ctz(rest);
        c->exercised |= (pin_set)(pin_care(&c->expected, pin) != 0) << pin;
    }
    c->cycles++;
    c->last = c->time - 1;
    if (c->fresh && !c->repeated)
        ++*(c->request.write ? &c->writes : &c->reads);
}

static void run_cycle(checker *c, const logic_value *in) {
    bool requested = false;
    dotclock_request request = {0};
    if (!read_bus(c, in, &requested, &request))
        return;
    const bool held = c->waiting && requested && same_request(&request, &c->request);
    if (c->waiting && !held && c->judged)
        abandon_request(c);

    pin_set compared = c->compared;
    if (in[INPUT_BUS_REQ].bits && !requested) /* Another part of the system answers. */
        compared &= ~(1U << PIN_BUS_READY);
    if (is_memory(c->request.address) && (c->registers_only || is_instant(c)))
        compared &= ~(1U << PIN_BUS_RDATA | 1U << PIN_BUS_RLANES);

    c->judged = (uint64_t)(c->time - c->start) >= c->skip;
    c->repeated = c->ppu.variants & DOTCLOCK_NO_WAIT_STATES && c->requested &&
                  same_request(&request, &c->request);
    c->requested = requested;
    c->request = request;
    c->fresh = requested && !held;
    step_model(c, &c->ppu, &c->expected);
    c->waiting = requested && !c->expected.bus_ready;
    if (c->twin_needed)
        step_twin(c, compared | c->needed | 1U << PIN_BUS_READY);
    if (c->broken)
        return;
    c->time++;
    c->followed++;
    take_outputs(c, in);
    if (c->judged)
        judge(c, in, compared);
}

bool checker_reset_if_active(checker *c, const logic_value signals[CHECKER_SIGNALS]) {
    if (signals[INPUT_RESET].bits && !c->in_reset)
        enter_reset(c);
    return signals[INPUT_RESET].bits;
}

void checker_edge(checker *c, const logic_value signals[CHECKER_SIGNALS]) {
    if (c->broken || checker_reset_if_active(c, signals) || !c->was_reset ||
        !known(c, signals, INPUT_RESET, 1) || !known(c, signals, INPUT_ENABLE, 1) ||
        !signals[INPUT_ENABLE].bits)
        return;
    c->in_reset = false;
    run_cycle(c, signals);
}

void checker_finish(checker *c, uint64_t required) {
    if (!c->was_reset)
        checker_break(c, "nothing was compared: reset was never seen active, so the PPU's state is "
                         "unknown");
    else if (!c->followed)
        checker_break(c, "nothing was compared: no enabled clock edge came after reset; is its "
                         "polarity right?");
    else if (c->followed < required)
        checker_break(c,
                      "the run is cut short: %" PRIu64 " cycles, where the span asks for %" PRIu64,
                      c->followed, required);
    else if (!c->cycles)
        checker_break(c, "nothing was compared: all %" PRIu64 " cycles were skipped", c->followed);
    else if (!c->exercised && !c->needed)
        checker_break(c, "nothing was compared: none of the chosen pins was ever in use");
}
