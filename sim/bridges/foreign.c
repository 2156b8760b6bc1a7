#include "bridges/foreign.h"

#include "base/names.h"
#include "base/text.h"
#include "bridges/session.h"

static follower *follower_of(int handle) {
    return session_of(handle)->stream->follower;
}

/* For a fault in an argument, which breaks the run. The first one stays. */
static GError **breakage(follower *f) {
    return f->broken ? NULL : &f->broken;
}

static pin_set parse_pins(follower *f, const char *list) {
    g_autofree char *spaced = g_strdelimit(g_strdup(list), ",", ' ');
    pin_set all = 0;
    for (char *rest = spaced, *word; (word = text_word(&rest));) {
        pin_set named = 0;
        for (pin_id pin = 0; pin < PIN_COUNT; pin++)
            if (name_index((const char *[]){pin_names[pin], pin_group(pin), "all", NULL}, word) >=
                0)
                named |= 1U << pin;
        if (!named)
            follower_break(f, "unknown pin or group '%s'", word);
        all |= named;
    }
    return all;
}

int dotclock_checker_open(const char *name, const char *pins, const char *variants, int start_line,
                          int start_cycle, int skip) {
    const int handle = session_open(name);
    follower *f = follower_of(handle);
    f->pins = parse_pins(f, pins);
    name_add_words("variant", variant_names, variants, &f->segment->variants, breakage(f));
    f->pinned = start_line || start_cycle;
    f->skip = (uint32_t)skip;
    if ((unsigned)start_line < DOTCLOCK_LINES && (unsigned)start_cycle < DOTCLOCK_LINE_CYCLES)
        f->start = (uint32_t)time_at(0, start_line, start_cycle);
    else
        follower_break(f, "the start %d:%d is not from 0:0 to 227:1231", start_line, start_cycle);
    return handle;
}

void dotclock_checker_zero(int handle, const char *memories) {
    follower *f = follower_of(handle);
    uint32_t set = 0;
    name_add_words("memory", memory_names, memories, &set, breakage(f));
    follower_zero(f, set);
}

void dotclock_checker_load(int handle, const char *memory, const char *path) {
    follower *f = follower_of(handle);
    const int index = name_parse("memory", memory_names, memory, breakage(f));
    if (index >= 0)
        follower_load(f, index, 0, path, breakage(f));
}

void dotclock_checker_poke16(int handle, int address, int value) {
    follower_poke16(follower_of(handle), (uint32_t)address, (uint16_t)value);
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
