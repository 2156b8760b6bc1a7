/* A core that takes the writes to any one register or memory at the wrong time fails a vector of
 * the level that the fault belongs to, and one that declares no open rule. */
#include "base/clock.h"
#include "scene/address.h"
#include "trace/history.h"
#include "vectors/shipped.h"

enum { BEYOND_OPEN_SPANS = 8 };

static bool declares_open_rule(const scene *s) {
    for (rule_id rule = 0; rule < RULE_COUNT; rule++)
        if (s->rules[rule] && rule_grade(rule) == 'O')
            return true;
    return false;
}

static move move_of_place(const named_address *place, move_kind kind, int cycles) {
    enum { MIRRORS = 0x1000000 }; /* A memory's share of the address space. */
    const uint32_t bytes = place->address < DOTCLOCK_PRAM ? place->bytes : MIRRORS;
    return (move){kind, place->address, bytes, UINT16_MAX, cycles};
}

static bool shows(const scene *s, move m) {
    bool written = false;
    for (guint i = 0; i < s->accesses->len; i++)
        written |= (scene_access_at(s, i)->address & ~3U) - (m.address & ~3U) < m.bytes;
    if (!written)
        return false;
    g_autoptr(history) h = history_new(s, 0);
    g_autoptr(capture) right = capture_new(s->frames, false), moved = capture_new(s->frames, false);
    history_replay(h, NULL, 0, right);
    history_replay(h, &m, 1, moved);
    for (uint32_t frame = 0; frame < s->frames; frame++)
        if (memcmp(capture_frame(right, frame), capture_frame(moved, frame), sizeof(picture)) != 0)
            return true;
    return false;
}

static unsigned escapes(const named_address *place, level at, move_kind kind, int cycles) {
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        if (s->level <= at && !declares_open_rule(s) &&
            shows(s, move_of_place(place, kind, cycles)))
            return 0;
    }
    print_error("no scene up to level %s sees %s moved by %d\n", level_names[at], place->name,
                cycles);
    return 1;
}

static bool is_among(const named_address *place, const char *pattern) {
    return g_regex_match_simple(pattern, place->name, 0, 0);
}

/* The first two change no pixel, and all that follows a write to MOSAIC is open. */
#define UNSEEN "DISPSTAT|VCOUNT|MOSAIC"

static void a_line_late_or_early_fails_the_raster_level(void **state G_GNUC_UNUSED) {
    unsigned missed = 0;
    for (const named_address *place = named_addresses; place->name; place++)
        for (int sign = -1; sign <= 1 && !is_among(place, UNSEEN); sign += 2)
            missed += escapes(place, LEVEL_RASTER, MOVE_BY, sign * DOTCLOCK_LINE_CYCLES);
    assert_int_equal(missed, 0);
}

static void a_latch_or_a_delay_fails_the_midline_level(void **state G_GNUC_UNUSED) {
    unsigned missed = 0;
    for (const named_address *place = named_addresses; place->name; place++) {
        if (is_among(place, UNSEEN "|P[BD]$|BG.[XY]|WIN.V|OAM")) /* Not read along the line. */
            continue;
        /* No write to a memory can fall in the cycle of a fetch. */
        const int cycles = is_among(place, "^BG")   ? 1
                           : is_among(place, "RAM") ? 2
                                                    : BEYOND_OPEN_SPANS;
        missed += escapes(place, LEVEL_MIDLINE, MOVE_TO_LINE_END, 0) +
                  escapes(place, LEVEL_MIDLINE, MOVE_BY, cycles) +
                  escapes(place, LEVEL_MIDLINE, MOVE_BY, -cycles);
    }
    assert_int_equal(missed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_late_or_early_fails_the_raster_level),
        cmocka_unit_test(a_latch_or_a_delay_fails_the_midline_level),
    };
    return cmocka_run_group_tests(tests, load_suite, free_suite);
}
