/* The API: runs the units over spans, and the CPU's access after them. */
#include "batch_backgrounds.h"
#include "effects.h"
#include "ports.h"
#include "sprites.h"

#include <stddef.h>

enum { SHORTEST_SPAN = 6 }; /* Fewer cycles are quicker as steps. */

static void sample_enables(dotclock_ppu *ppu) {
    if (registers_sample(ppu))
        decode(ppu, DOTCLOCK_DISPCNT);
}

/* In this order each unit still sees the values that the next one is about to change. */
static void end_line(dotclock_ppu *ppu, dotclock_pins *pins) {
    if (ppu->timing.line < DOTCLOCK_HEIGHT)
        backgrounds_end_line(ppu);
    reference_end_line(ppu);
    mosaic_end_line(ppu);
    windows_end_line(ppu);
    if (registers_end_line(ppu))
        decode(ppu, DOTCLOCK_DISPCNT);
    timing_end_line(ppu, pins);
}

/* The units that draw nothing. */
INLINE void keep_time(dotclock_ppu *ppu, span s) {
    timing_run(ppu, s);
    ports_run(ppu, s);
    if (span_has(s, DOTCLOCK_CYCLE_ENABLE_SAMPLE))
        sample_enables(ppu);
    reference_run(ppu, s);
    windows_run(ppu, s);
}

/* Each unit needs only what the units before it made in earlier cycles, so each can run through
 * the whole span in turn. */
INLINE void advance(dotclock_ppu *ppu, span s) {
    keep_time(ppu, s);
    sprites_run(ppu, s);
    if (ppu->timing.line < DOTCLOCK_HEIGHT) {
        backgrounds_run(ppu, s);
        compose_run(ppu, s);
        effects_run(ppu, s);
    }
    if (span_has(s, DOTCLOCK_CYCLE_LINE_END))
        end_line(ppu, s.pins ? span_pins(s, DOTCLOCK_CYCLE_LINE_END) : NULL);
}

INLINE void serve(dotclock_ppu *ppu, const dotclock_request *request, dotclock_pins *pins) {
    if (request)
        pins->bus_ready = ports_serve(ppu, request, pins);
    else
        ppu->ports.upper_half = false;
}

/* Most units act in one cycle of a dot's four. A copy for each drops those that do not. */
#define STEP_IN_PHASE(phase)                                                                       \
    static void step_##phase(dotclock_ppu *restrict ppu, const dotclock_request *request,          \
                             dotclock_pins *restrict pins) {                                       \
        advance(ppu, one_cycle(ppu->timing.cycle, phase, pins, NULL));                             \
        serve(ppu, request, pins);                                                                 \
    }
STEP_IN_PHASE(0)
STEP_IN_PHASE(1)
STEP_IN_PHASE(2)
STEP_IN_PHASE(3)

void dotclock_step(dotclock_ppu *ppu, const dotclock_request *request, dotclock_pins *pins) {
    static void (*const steps[4])(dotclock_ppu *, const dotclock_request *,
                                  dotclock_pins *) = {step_0, step_1, step_2, step_3};
    steps[ppu->timing.cycle % 4](ppu, request, pins);
}

void dotclock_step_traced(dotclock_ppu *ppu, const dotclock_request *request, dotclock_pins *pins,
                          dotclock_trace *trace) {
    memset(trace, 0, sizeof *trace);
    advance(ppu, one_cycle(ppu->timing.cycle, ppu->timing.cycle % 4, pins, trace));
    serve(ppu, request, pins);
}

INLINE void run(dotclock_ppu *ppu, uint32_t cycles, dotclock_pins *pins) {
    while (cycles > 0) {
        const unsigned from = ppu->timing.cycle;
        const unsigned count = min_of(cycles, DOTCLOCK_LINE_CYCLES - from);
        if (pins) {
            advance(ppu, many_cycles(from, count, pins));
            pins += count;
        } else {
            advance(ppu, many_cycles(from, count, NULL));
        }
        cycles -= count;
    }
}

/* The same code again with wider vectors, for the x86 processors that have them. */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(DOTCLOCK_NO_AVX2)
#define HAS_AVX2() __builtin_cpu_supports("avx2")
__attribute__((target("avx2")))
#else
#define HAS_AVX2() false
#endif
static void
run_wide(dotclock_ppu *ppu, uint32_t cycles, dotclock_pins *pins) {
    run(ppu, cycles, pins);
}

static void run_narrow(dotclock_ppu *ppu, uint32_t cycles, dotclock_pins *pins) {
    run(ppu, cycles, pins);
}

void dotclock_run(dotclock_ppu *ppu, uint32_t cycles, dotclock_pins *pins) {
    if (cycles < SHORTEST_SPAN) {
        dotclock_pins unused;
        for (uint32_t i = 0; i < cycles; i++)
            dotclock_step(ppu, NULL, pins ? &pins[i] : &unused);
        return;
    }
    ppu->ports.upper_half = false;
    (HAS_AVX2() ? run_wide : run_narrow)(ppu, cycles, pins);
}

void dotclock_skip(dotclock_ppu *ppu, uint32_t cycles) {
    ppu->ports.upper_half = false;
    while (cycles > 0) {
        const unsigned from = ppu->timing.cycle;
        const span s = many_cycles(from, min_of(cycles, DOTCLOCK_LINE_CYCLES - from), NULL);
        keep_time(ppu, s);
        if (span_has(s, DOTCLOCK_CYCLE_SPRITE_PASS))
            pass_start(ppu);
        if (span_has(s, DOTCLOCK_CYCLE_LINE_END))
            end_line(ppu, NULL);
        cycles -= s.to - from;
    }
}

/* Counts one more cycle, which had these pins. */
static void note_cycle(dotclock_reply *reply, const dotclock_pins *pins) {
    const uint8_t high[DOTCLOCK_PULSES] = {pins->irq_vblank, pins->irq_hblank, pins->irq_vcount,
                                           pins->dma_vblank, pins->dma_hblank, pins->dma_video};
    if (RARELY(high[0] | high[1] | high[2] | high[3] | high[4] | high[5])) {
        for (unsigned pulse = 0; pulse < DOTCLOCK_PULSES; pulse++) {
            reply->pulses |= high[pulse] << pulse;
            reply->pulse_at[pulse] += high[pulse] * reply->cycles;
        }
    }
    reply->cycles++;
}

dotclock_reply dotclock_access(dotclock_ppu *ppu, const dotclock_request *request) {
    dotclock_reply reply = {0};
    dotclock_pins pins;
    do {
        dotclock_step(ppu, request, &pins);
        note_cycle(&reply, &pins);
    } while (!pins.bus_ready);
    reply.data = dotclock_read_data(ppu);
    reply.lanes = dotclock_read_lanes(ppu);
    return reply;
}

dotclock_reply dotclock_run_to_pulse(dotclock_ppu *ppu, uint32_t limit) {
    dotclock_reply reply = {0};
    while (reply.cycles < limit && !reply.pulses) {
        const unsigned quiet = min_of(timing_quiet_cycles(ppu), limit - reply.cycles);
        if (quiet) {
            dotclock_run(ppu, quiet, NULL);
            reply.cycles += quiet;
        } else {
            dotclock_pins pins;
            dotclock_step(ppu, NULL, &pins);
            note_cycle(&reply, &pins);
        }
    }
    return reply;
}

void dotclock_init(dotclock_ppu *ppu, unsigned variants) {
    memset(ppu, 0, sizeof *ppu);
    ppu->variants = variants;
    dotclock_reset(ppu);
}

void dotclock_reset(dotclock_ppu *ppu) {
    memset(ppu, 0, offsetof(dotclock_ppu, variants));
    registers_reset(ppu);
    decode(ppu, DOTCLOCK_DISPCNT);
    decode(ppu, DOTCLOCK_BLDCNT);
}

void dotclock_load_memories(dotclock_ppu *ppu, const uint16_t *pram, const uint16_t *vram,
                            const uint16_t *oam) {
    memcpy(ppu->pram, pram, sizeof ppu->pram);
    memcpy(ppu->vram, vram, sizeof ppu->vram);
    memcpy(ppu->oam, oam, sizeof ppu->oam);
}

void dotclock_override_sample(dotclock_ppu *ppu, uint16_t dispcnt) {
    ppu->registers.override = dispcnt;
    ppu->registers.overridden = true;
}

void dotclock_poke16(dotclock_ppu *ppu, uint32_t address, uint16_t value) {
    store(ppu, route(ppu, address), value);
}

uint16_t dotclock_peek16(const dotclock_ppu *ppu, uint32_t address) {
    return (uint16_t)load(ppu, route(ppu, address));
}

dotclock_port dotclock_port_of(const dotclock_ppu *ppu, uint32_t address) {
    return route(ppu, address).port;
}
