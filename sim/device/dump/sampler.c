#include "device/dump/sampler.h"

#include "base/error.h"

#include <string.h>

static uint32_t low_bits(unsigned count) {
    return (uint32_t)((1ULL << count) - 1);
}

static void add_bit(sampler *s, unsigned role, unsigned shift, bit_source from, bool inverted) {
    tap *last = s->tap_count ? &s->taps[s->tap_count - 1] : NULL;
    if (last && last->role == role && last->inverted == inverted && last->from.code == from.code &&
        last->from.offset + last->count == from.offset && last->shift + last->count == (int)shift) {
        last->count++;
        return;
    }
    uint16_t *bucket = &s->buckets[from.code % SAMPLER_BUCKETS];
    s->taps[s->tap_count++] = (tap){from, (uint8_t)role, (uint8_t)shift, 1, inverted, *bucket};
    *bucket = (uint16_t)s->tap_count;
}

/* Widths must agree: a slip there would otherwise pass for a fault of the core, or hide one. */
static bool connect(sampler *s, unsigned role, const map_role *given, const catalog *signals,
                    GError **error) {
    unsigned shift = 0;
    for (unsigned i = given->count; i-- > 0;) {
        const map_term *term = &given->terms[i];
        bit_source bits[MAP_MAX_BITS];
        unsigned width = term->width ? term->width : signal_bits(role);
        if (term->name && !(width = catalog_find(signals, term->name, bits, error)))
            return false;
        if (shift + width <= MAP_MAX_BITS) {
            s->now[role].bits |= term->value << shift;
            for (unsigned bit = 0; term->name && bit < width; bit++)
                add_bit(s, role, shift + bit, bits[bit], term->inverted);
        }
        shift += width;
    }
    const unsigned most = role == INPUT_BUS_ADDR ? MAP_MAX_BITS : signal_bits(role);
    return (shift >= signal_bits(role) && shift <= most) ||
           fail(error, "%s has %u bits, but this gives %u; %s", signal_name(role),
                signal_bits(role), shift,
                shift > most ? "take a slice, as in name[7:0]"
                             : "add the others as a constant, as in 4'h6 name");
}

sampler *sampler_new(const signal_map *map, const catalog *signals, follower *f, GError **error) {
    g_autofree sampler *s = g_new0(sampler, 1);
    s->follower = f;
    s->inputs_with_edge = map->inputs_with_edge;
    s->byte_enables = map->roles[ROLE_BUS_BE].line;
    s->now[INPUT_ENABLE].bits = !map->roles[INPUT_ENABLE].line;
    for (unsigned role = 0; role < ROLE_COUNT; role++) {
        const map_role *given = &map->roles[role];
        if (given->line && !connect(s, role, given, signals, error)) {
            g_prefix_error(error, "%s:%zu: ", map->path, given->line);
            return NULL;
        }
    }
    sampler_forget(s);
    return g_steal_pointer(&s);
}

void sampler_forget(sampler *s) {
    for (const tap *t = s->taps; t < s->taps + s->tap_count; t++) {
        s->now[t->role].bits &= ~(low_bits(t->count) << t->shift);
        s->now[t->role].unknown |= low_bits(t->count) << t->shift;
    }
    memcpy(s->before, s->now, sizeof s->before);
}

static logic_value extract(const tap *t, const char *digits, size_t length) {
    /* A short value is extended with 0, unless its leftmost digit is unknown. */
    logic_value value = {0, logic_levels[(unsigned char)digits[0]] == LOGIC_UNKNOWN ? ~0U : 0};
    const size_t end = length - MIN(length, t->from.offset);
    for (size_t i = end - MIN(end, t->count); i < end; i++) {
        const unsigned digit = logic_levels[(unsigned char)digits[i]];
        value.bits = value.bits << 1 | (digit == LOGIC_HIGH);
        value.unknown = value.unknown << 1 | (digit != LOGIC_HIGH && digit != LOGIC_LOW);
    }
    if (t->inverted)
        value.bits = ~value.bits & ~value.unknown;
    return value;
}

bool sampler_change(sampler *s, uint64_t code, const char *digits, size_t length) {
    for (unsigned i = s->buckets[code % SAMPLER_BUCKETS]; i; i = s->taps[i - 1].next) {
        const tap *t = &s->taps[i - 1];
        if (t->from.code != code)
            continue;
        if (length == 0 || length > t->from.width)
            return false;
        const logic_value value = extract(t, digits, length);
        const uint32_t mask = low_bits(t->count) << t->shift;
        logic_value *role = &s->now[t->role];
        role->bits = (role->bits & ~mask) | (value.bits << t->shift & mask);
        role->unknown = (role->unknown & ~mask) | (value.unknown << t->shift & mask);
    }
    return true;
}

/* Byte enables give the size and the two low address bits. A pattern that no access has gives an
 * unknown size. */
static void decode_byte_enables(logic_value *signals) {
    const logic_value enables = signals[ROLE_BUS_BE];
    const unsigned lane = (unsigned)__builtin_ctz(enables.bits | 8);
    signals[INPUT_BUS_ADDR].bits = (signals[INPUT_BUS_ADDR].bits & ~3U) | lane;
    signals[INPUT_BUS_ADDR].unknown &= ~3U;
    signals[INPUT_BUS_SIZE] = (logic_value){0, 3};
    for (unsigned size = DOTCLOCK_BYTE; size <= DOTCLOCK_WORD; size++)
        if (!enables.unknown && enables.bits == dotclock_lanes(lane, size))
            signals[INPUT_BUS_SIZE] = (logic_value){size, 0};
}

void sampler_step(sampler *s) {
    const logic_value was = s->before[ROLE_CLOCK];
    const logic_value clock = s->now[ROLE_CLOCK];
    const bool edge = clock.bits && !was.bits && !was.unknown;
    if (edge) {
        memcpy(s->sampled, s->before, sizeof s->sampled);
        if (s->inputs_with_edge)
            memcpy(s->sampled + PIN_COUNT, s->now + PIN_COUNT,
                   (ROLE_COUNT - PIN_COUNT) * sizeof *s->now);
        if (s->byte_enables)
            decode_byte_enables(s->sampled);
        follower_edge(s->follower, s->sampled);
    } else if (!s->follower->was_reset) {
        follower_reset_if_active(s->follower, s->now); /* It may end before the clock starts. */
    } else if (clock.unknown && !s->follower->in_reset) {
        follower_break(s->follower, "the clock is X or Z at %s, so its edges cannot be counted",
                       follower_place(s->follower).text);
    }
    memcpy(s->before, s->now, sizeof s->before);
}
