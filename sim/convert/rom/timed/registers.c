#include "convert/rom/timed/registers.h"

#include <string.h>

static int meant_for(const register_pool *p, uint32_t value) {
    for (int r = 0; r < FREE_REGISTERS; r++)
        if (p->constants >> r & 1 && p->goal[r] == value)
            return r;
    return NO_REGISTER;
}

int registers_find(const register_pool *p, uint32_t value) {
    const int r = meant_for(p, value);
    return r == NO_REGISTER || p->missing[r] ? NO_REGISTER : r;
}

static unsigned next_use(const register_pool *p, const wishes *w, int r) {
    if (!(p->constants >> r & 1))
        return UINT_MAX;
    for (unsigned i = 0; i < w->count; i++)
        if (w->values[i] == p->goal[r])
            return i;
    return UINT_MAX - 1;
}

/* The register that is needed last, if that is not for the first `kept` wishes. */
static int least_needed(const register_pool *p, const wishes *w, unsigned kept) {
    int best = NO_REGISTER;
    for (int r = 0; r < FREE_REGISTERS; r++) {
        const unsigned use = next_use(p, w, r);
        if (use >= kept && !memchr(p->results, r, p->result_count)) {
            best = r;
            kept = use + (use < UINT_MAX);
        }
    }
    return best;
}

static bool build(register_pool *p, stream *code, const wishes *w, unsigned index) {
    const uint32_t value = w->values[index];
    int r = meant_for(p, value);
    const bool fresh = r == NO_REGISTER;
    if (fresh && (r = least_needed(p, w, index)) == NO_REGISTER)
        return false;
    const uint32_t missing = fresh ? value : p->missing[r];
    const uint32_t part = arm_number(arm_low_part(missing));
    stream_emit(code, fresh ? arm_move(r, part) : arm_alu(ORR, r, r, part), 1);
    p->constants |= 1U << r;
    p->goal[r] = value;
    p->missing[r] = missing ^ arm_low_part(missing);
    return true;
}

bool registers_prepare(register_pool *p, stream *code, const wishes *w, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if (registers_find(p, w->values[i]) == NO_REGISTER)
            return build(p, code, w, i);
    return false;
}

bool registers_spare(const register_pool *p, const wishes *w, unsigned kept) {
    return least_needed(p, w, kept) != NO_REGISTER;
}

int registers_take(register_pool *p, const wishes *w, unsigned kept) {
    const int r = least_needed(p, w, kept);
    p->constants &= ~(1U << r);
    p->results[p->result_count++] = r;
    return r;
}

void registers_store(register_pool *p, stream *code) {
    stream_emit(code, arm_next(STORE, DOTCLOCK_WORD, p->results[0], R_RESULTS), ARM_STORE_CYCLES);
    memmove(p->results, p->results + 1, --p->result_count);
}
