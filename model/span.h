/* What the units share. Each unit advances over a span: cycles of one line with no CPU access
 * between them, so that registers and memories stand still. A single step is a span of one cycle.
 *
 * The units are headers that ppu.c builds as one whole. Inlined, the same code becomes vector
 * loops for long spans and a few tests for a step, and drops what only pins or traces need. The
 * files batch_*.h hold no rule, only quicker ways through a long span. */
#ifndef DOTCLOCK_SPAN_H
#define DOTCLOCK_SPAN_H

#include "dotclock/dotclock.h"

#include <string.h>

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(DOTCLOCK_SMALL)
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8") /* For loops of look-ups, which do not vectorize. */
#define VECTOR _Pragma("GCC unroll 1")   /* Unrolled first, a short loop would not vectorize. */
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define INLINE static inline
#define RARELY(condition) (condition)
#define VECTOR
#define UNROLLED
#endif

/* Line buffers on the stack are set only in the span's columns, which GCC cannot follow. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

typedef struct {
    unsigned from, to;     /* Cycles from <= c < to. */
    unsigned phase;        /* Of a step: its cycle mod 4, where possible as a constant. */
    bool step;             /* A constant: true if the span is always one cycle. */
    dotclock_pins *pins;   /* Of cycle `from` onward, or NULL. */
    dotclock_trace *trace; /* Only for a step, or NULL. */
} span;

INLINE span one_cycle(unsigned cycle, unsigned phase, dotclock_pins *pins, dotclock_trace *trace) {
    return (span){cycle, cycle + 1, phase, true, pins, trace};
}

INLINE span many_cycles(unsigned from, unsigned count, dotclock_pins *pins) {
    return (span){.from = from, .to = from + count, .pins = pins};
}

/* Columns, dots or slots: first <= i < end. */
typedef struct {
    unsigned first, end;
} range;

INLINE unsigned min_of(unsigned a, unsigned b) {
    return a < b ? a : b;
}

INLINE unsigned max_of(unsigned a, unsigned b) {
    return a > b ? a : b;
}

/* To a multiple of `unit`. */
INLINE unsigned round_up(unsigned value, unsigned unit) {
    return (value + unit - 1) / unit * unit;
}

/* Loops over columns become vector code only if they do not branch, so their conditions go through
 * these: ?: and && with every operand evaluated, in 16 bits. */
INLINE uint16_t choose(uint16_t condition, uint16_t if_set, uint16_t if_clear) {
    return condition ? if_set : if_clear;
}

INLINE uint16_t both(uint16_t first, uint16_t second) {
    return choose(first, second, 0);
}

INLINE bool span_has(span s, unsigned cycle) {
    return s.step ? cycle % 4 == s.phase && cycle == s.from : cycle - s.from < s.to - s.from;
}

INLINE dotclock_pins *span_pins(span s, unsigned cycle) {
    return &s.pins[s.step ? 0 : cycle - s.from];
}

/* Those x below `count` whose cycle, 4x + `phase`, is in the span. */
INLINE range span_columns(span s, int phase, unsigned count) {
    const int from = (int)s.from - phase;
    if (s.step) {
        const unsigned x = (unsigned)from / 4;
        return s.phase == (unsigned)phase % 4 && x < count ? (range){x, x + 1} : (range){0, 0};
    }
    const int to = (int)s.to - phase;
    return (range){from > 0 ? min_of((unsigned)(from + 3) / 4, count) : 0,
                   to > 0 ? min_of((unsigned)(to + 3) / 4, count) : 0};
}

INLINE bool has_variant(const dotclock_ppu *ppu, dotclock_variant variant) {
    return ppu->variants & variant;
}

#endif
