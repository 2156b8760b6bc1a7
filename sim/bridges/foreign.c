#include "bridges/foreign.h"

#include "bridges/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_CHECKERS = 64 };

static session *opened[MAX_CHECKERS]; /* Handle 0, the value of one that was never set, is none. */
static int newest;

static session *session_of(int handle) {
    if (handle < 1 || handle > newest || handle >= MAX_CHECKERS) {
        printf("dotclock: ERROR  no checker has the handle %d; at most %d can be opened\n", handle,
               MAX_CHECKERS - 1);
        fflush(NULL);
        _Exit(STATUS_BROKEN);
    }
    return opened[handle];
}

typedef struct {
    const char *text;
    size_t length;
} word;

static bool word_is(word w, const char *name) {
    return strlen(name) == w.length && strncasecmp(w.text, name, w.length) == 0;
}

/* Each gives the set that a name stands for, which is empty for an unknown one. */

static unsigned pins_named(word name) {
    unsigned set = 0;
    for (pin_id pin = 0; pin < PIN_COUNT; pin++)
        if (word_is(name, "all") || word_is(name, pin_group(pin)) || word_is(name, pin_names[pin]))
            set |= 1U << pin;
    return set;
}

static unsigned variants_named(word name) {
    for (unsigned i = 0; i < DOTCLOCK_VARIANTS; i++)
        if (word_is(name, dotclock_variant_name(i)))
            return 1U << i;
    return 0;
}

static unsigned memories_named(word name) {
    for (unsigned i = 0; i < MEMORY_COUNT; i++)
        if (word_is(name, memory_names[i]))
            return 1U << i;
    return 0;
}

static unsigned parse_set(follower *c, const char *kind, const char *list,
                          unsigned (*named)(word)) {
    static const char separators[] = " \t,";
    unsigned set = 0;
    while (*(list += strspn(list, separators))) {
        const word name = {list, strcspn(list, separators)};
        if (!named(name))
            follower_break(c, "unknown %s '%.*s'", kind, (int)name.length, name.text);
        set |= named(name);
        list += name.length;
    }
    return set;
}

int dotclock_checker_open(const char *name, const char *pins, const char *variants, int start_line,
                          int start_cycle, int skip) {
    if (++newest < MAX_CHECKERS)
        opened[newest] = session_open(name);
    follower *c = session_of(newest)->stream->follower;
    c->pins = parse_set(c, "pin or group", pins, pins_named);
    c->segment->variants = parse_set(c, "variant", variants, variants_named);
    c->pinned = start_line || start_cycle;
    c->skip = (uint32_t)skip;
    if ((unsigned)start_line < DOTCLOCK_LINES && (unsigned)start_cycle < DOTCLOCK_LINE_CYCLES)
        c->start = (uint32_t)(start_line * DOTCLOCK_LINE_CYCLES + start_cycle);
    else
        follower_break(c, "the start %d:%d is not from 0:0 to 227:1231", start_line, start_cycle);
    return newest;
}

void dotclock_checker_zero(int handle, const char *memories) {
    follower *c = session_of(handle)->stream->follower;
    follower_zero(c, parse_set(c, "memory", memories, memories_named));
}

void dotclock_checker_load(int handle, const char *memory, const char *path) {
    follower *c = session_of(handle)->stream->follower;
    const unsigned set = memories_named((word){memory, strlen(memory)});
    g_autoptr(GError) error = NULL;
    if (!set)
        follower_break(c, "unknown memory '%s'", memory);
    else if (!follower_load(c, (memory_id)__builtin_ctz(set), 0, path, &error))
        follower_break(c, "%s", error->message);
}

void dotclock_checker_poke16(int handle, int address, int value) {
    follower_poke16(session_of(handle)->stream->follower, (uint32_t)address, (uint16_t)value);
}

static int edge(int handle, const logic_value signals[SIGNAL_COUNT]) {
    session *s = session_of(handle);
    follower_edge(s->stream->follower, signals);
    return (int)session_update(s);
}

int dotclock_checker_edge(int handle, const logic_value *words) {
    logic_value signals[SIGNAL_COUNT];
    uint64_t bits = 0;
    uint64_t unknown = 0;
    unsigned held = 0;
    for (unsigned signal = SIGNAL_COUNT; signal-- > 0;) {
        const unsigned width = signal_bits(signal);
        if (held < width) {
            bits |= (uint64_t)words->bits << held;
            unknown |= (uint64_t)words++->unknown << held;
            held += 32;
        }
        const uint64_t mask = (1ULL << width) - 1;
        signals[signal] = (logic_value){bits & ~unknown & mask, unknown & mask};
        bits >>= width;
        unknown >>= width;
        held -= width;
    }
    return edge(handle, signals);
}

int dotclock_checker_edge_std_ulogic(int handle, const uint8_t *bits) {
    enum { STRONG_0 = 2, STRONG_1 = 3, WEAK_0 = 6, WEAK_1 = 7 }; /* Of U X 0 1 Z W L H -. */
    logic_value signals[SIGNAL_COUNT] = {{0}};
    for (unsigned signal = 0; signal < SIGNAL_COUNT; signal++) {
        logic_value *value = &signals[signal];
        for (const uint8_t *end = bits + signal_bits(signal); bits < end; bits++) {
            const bool high = *bits == STRONG_1 || *bits == WEAK_1;
            const bool low = *bits == STRONG_0 || *bits == WEAK_0;
            *value = (logic_value){value->bits << 1 | high, value->unknown << 1 | !(high || low)};
        }
    }
    return edge(handle, signals);
}

int dotclock_checker_close(int handle) {
    session *s = session_of(handle);
    s->closed = true;
    return (int)session_finish(s);
}
