/* The model gives the console's numbers, which stand in the `#=` lines of vectors/console.
 * docs/console.md defines those lines. */
#include "base/clock.h"
#include "scene/capture.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define VECTORS "../../../vectors"

enum { NUMBERS = 432, TIMER_PERIOD = 0x10000, OPEN_BUS = -1, NOTHING = -2 };

typedef struct {
    const scene *scene;
    const capture *run;
    int64_t count_from, count_step;
    unsigned numbers, wrong;
    bool quiet;
} tally;

static int64_t number(const char *word) {
    char *end = NULL;
    const int64_t value = strtoll(word, &end, 0);
    if (!*word || *end)
        fail_msg("'%s' is no number", word);
    return value;
}

/* FRAME:LINE, or FRAME:LINE:CYCLE. */
static int64_t time_of(const char *word) {
    g_auto(GStrv) parts = g_strsplit(word, ":", 3);
    assert_true(g_strv_length(parts) >= 2);
    return time_at(number(parts[0]), number(parts[1]), parts[2] ? number(parts[2]) : 0);
}

static bool on_line(int64_t time, int64_t line) {
    return time >= line && time < line + DOTCLOCK_LINE_CYCLES;
}

static void compare(tally *t, int64_t line, const char *console, int64_t model) {
    t->numbers++;
    if (model == (g_str_equal(console, "x") ? OPEN_BUS : number(console)))
        return;
    t->wrong++;
    if (!t->quiet)
        print_error("%s at %s: the console gave %s, the model %" PRId64 "\n",
                    (const char *)t->scene->files->pdata[0], time_format(line).text, console,
                    model);
}

static const capture_access *access_at(const tally *t, guint index) {
    return &g_array_index(t->run->accesses, capture_access, index);
}

/* From the start of a line's first access through the end of its last. */
static int64_t bus_time(const tally *t, int64_t line) {
    const capture_access *first = NULL, *last = NULL;
    for (guint i = 0; i < t->run->accesses->len; i++) {
        if (on_line(access_at(t, i)->start, line)) {
            last = access_at(t, i);
            first = first ? first : last;
        }
    }
    return first ? last->end - first->start + 1 : NOTHING;
}

/* Of the line's read number `n`. */
static int64_t read_value(const tally *t, int64_t line, unsigned n) {
    for (guint i = 0; i < t->run->accesses->len; i++) {
        const scene_access *asked = scene_access_at(t->scene, i);
        const capture_access *done = access_at(t, i);
        if (asked->write || !on_line(done->start, line) || n-- > 0)
            continue;
        if (!done->lanes)
            return OPEN_BUS;
        return dotclock_from_lanes(asked->address, asked->size, done->data);
    }
    return NOTHING;
}

/* Of red and blue in the line's first pixel. Green's low bit is open. */
static int64_t grey_level(const tally *t, int64_t line) {
    const moment at = time_split(line);
    const uint16_t *pixels = (const uint16_t *)capture_frame(t->run, at.frame);
    const unsigned color = pixels[at.line * DOTCLOCK_WIDTH];
    const unsigned red = dotclock_field(color, DOTCLOCK_RED);
    return red == dotclock_field(color, DOTCLOCK_BLUE) ? (int64_t)red : NOTHING;
}

/* The first count that shows a pin's new value, `latency` cycles after it comes on that line. */
static int64_t edge_count(const tally *t, int64_t line, const char *pin, int64_t value,
                          int64_t latency) {
    for (guint i = 0; i < t->run->edges->len; i++) {
        const capture_edge *e = &g_array_index(t->run->edges, capture_edge, i);
        if (on_line(e->time, line) && e->value == value && g_str_equal(pin_names[e->pin], pin))
            return (e->time + latency - t->count_from + t->count_step - 1) / t->count_step %
                   TIMER_PERIOD;
    }
    return NOTHING;
}

/* The words of a line after its `#=`. */
static void take_line(tally *t, char **words) {
    const unsigned count = g_strv_length(words);
    assert_true(count >= 3);
    const char *kind = words[0];
    int64_t line = time_of(words[1]);
    if (g_str_equal(kind, "timer")) {
        for (unsigned i = 3; i < count; i++, line += DOTCLOCK_LINE_CYCLES)
            if (!g_str_equal(words[i], "-"))
                compare(t, line, words[i], bus_time(t, line) + number(words[2]));
    } else if (g_str_equal(kind, "levels")) {
        for (unsigned i = 2; i < count; i++, line += DOTCLOCK_LINE_CYCLES)
            compare(t, line, words[i], grey_level(t, line));
    } else if (g_str_equal(kind, "reads")) {
        for (unsigned i = 2; i < count; i++)
            compare(t, line, words[i], read_value(t, line, i - 2));
    } else if (g_str_equal(kind, "count-from")) {
        t->count_from = line;
        t->count_step = number(words[2]);
    } else if (g_str_equal(kind, "edge") && count == 6) {
        compare(t, line, words[5],
                edge_count(t, line, words[2], number(words[3]), number(words[4])));
    } else {
        fail_msg("cannot read a line '#= %s'", kind);
    }
}

static tally compare_all(unsigned variants) {
    tally t = {.count_step = 1, .quiet = variants != 0};
    g_autoptr(GPtrArray) paths = scene_find((char *[]){VECTORS "/console", NULL}, NULL);
    assert_non_null(paths);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(scene) s = scene_load(paths->pdata[i], &error);
        g_autoptr(capture) run = s ? capture_model(s, variants, &error) : NULL;
        g_autofree char *text = NULL;
        if (!run || !g_file_get_contents(paths->pdata[i], &text, NULL, &error)) {
            fail_msg("%s", error->message);
            break;
        }
        t.scene = s;
        t.run = run;
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        for (char **line = lines; *line; line++) {
            g_auto(GStrv) words = g_strsplit(g_strstrip(*line), " ", -1);
            if (words[0] && g_str_equal(words[0], "#="))
                take_line(&t, words + 1);
        }
    }
    return t;
}

static void the_model_gives_every_number(void **state G_GNUC_UNUSED) {
    const tally t = compare_all(0);
    assert_int_equal(t.wrong, 0);
    assert_int_equal(t.numbers, NUMBERS);
}

static void the_numbers_refute_other_rules(void **state G_GNUC_UNUSED) {
    assert_true(compare_all(DOTCLOCK_NO_WAIT_STATES).wrong > 0);
    assert_true(compare_all(DOTCLOCK_GBATEK_SPRITE_BUDGET).wrong > 0);
    assert_true(compare_all(DOTCLOCK_GBATEK_DARKEN).wrong > 0);
    assert_true(compare_all(DOTCLOCK_ROUNDED_BLENDING).wrong > 0);
}

static void the_scenes_stay_out_of_the_suite(void **state G_GNUC_UNUSED) {
    g_autoptr(GPtrArray) paths = scene_find((char *[]){VECTORS, NULL}, NULL);
    assert_non_null(paths);
    for (guint i = 0; i < paths->len; i++)
        assert_false(g_str_has_prefix(paths->pdata[i], VECTORS "/console/"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_model_gives_every_number),
                                       cmocka_unit_test(the_numbers_refute_other_rules),
                                       cmocka_unit_test(the_scenes_stay_out_of_the_suite)};
    return cmocka_run_group_tests_name("console", tests, NULL, NULL);
}
