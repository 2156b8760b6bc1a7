/* A wrong conversion would be a wrong verdict, and so would an X that it turned into 0. */
#include "device/vhdl/converted.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "device/adapter/play.h"
#include "device/adapter/setup.h"
#include "device/vhdl/stretch.h"

#define NATIVE_ADVICE "'vhdl native' in the config has GHDL give the verdicts, far more slowly."
#define UNKNOWN_ADVICE                                                                             \
    "Conversion would make that 0, so there is no verdict. Give the signal behind it a reset or "  \
    "an initial value, or drive it. " NATIVE_ADVICE
#define DIFFERENCE_ADVICE                                                                          \
    "There is no verdict, and the cause is not known: the core may simulate otherwise than it "    \
    "synthesises, or the conversion may be wrong. " NATIVE_ADVICE                                  \
    " docs/vhdl.md says where to look."
#define OVERFLOW_ADVICE                                                                            \
    "A value left its range there, which hardware ignores. Widen the range, or wrap the value, "   \
    "with a line in the config: patch FILE \"OLD\" \"NEW\""

/* After such an error, the first line outside the IEEE library. GHDL 5 may name only a process. */
#define OVERFLOW_PLACE                                                                             \
    "(?s)(?:bound check failure|overflow detected|out of bounds)"                                  \
    "(?|.*?[ /]((?!numeric_|std_logic_)[^ /]+\\.vhdl?:\\d+)|.*@(\\S+))"

enum { PATIENCE_LINES = 4 * DOTCLOCK_LINES }; /* A core may take some frames to start drawing. */

/* One build, playing. */
typedef struct {
    simulation *sim;
    playback play;
    uint64_t cycles;
} side;

static void side_clear(side *s) {
    g_clear_pointer(&s->sim, simulation_free);
    g_clear_pointer(&s->play.capture, capture_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(side, side_clear)

typedef struct {
    const adapter *adapter;
    const build *native, *converted;
    const scene *load, *traffic;
    bool settled;  /* Begin as a scene does: with every memory written, and a frame gone by. */
    bool differed; /* Rather than broke down. */
} comparison;

static bool begin(side *s, const comparison *c, const build *b, GError **error) {
    s->sim = simulation_start(c->adapter, b, &s->cycles, error);
    if (!s->sim || !play_idle(s->sim, DOTCLOCK_LINE_CYCLES / 4, error))
        return false;
    return (!c->settled ||
            (setup_clear(s->sim, error) &&
             play_idle(s->sim, simulation_now(s->sim) + DOTCLOCK_FRAME_CYCLES, error))) &&
           play_script(s->sim, c->load, NULL, error);
}

static void aim(side *s, const scene *script, int64_t origin) {
    g_clear_pointer(&s->play.capture, capture_free);
    s->play = (playback){.sim = s->sim,
                         .script = script,
                         .origin = origin,
                         .capture = capture_new(1, script->accesses->len > 0)};
}

/* The end of the first line in which the core draws, or of the load if it never does. */
static bool find_drawing(const comparison *c, int64_t *time, GError **error) {
    g_auto(side) s = {0};
    g_autoptr(scene) nothing = scene_new("idle");
    if (!begin(&s, c, c->converted, error))
        return false;
    *time = simulation_now(s.sim) + DOTCLOCK_LINE_CYCLES;
    for (unsigned line = 0; line < PATIENCE_LINES && !s.play.pixel_writes; line++) {
        aim(&s, nothing, simulation_now(s.sim));
        if (!play_frames(&s.play, DOTCLOCK_LINE_CYCLES, error))
            return false;
    }
    if (s.play.pixel_writes)
        *time = simulation_now(s.sim);
    return true;
}

static bool unknown(GError **error, const char *what, int64_t cycle) {
    return fail(error, "under GHDL, %s is X or Z %s cycles after reset. " UNKNOWN_ADVICE, what,
                count_format((uint64_t)cycle).text);
}

static bool differs(GError **error, const char *what, int64_t cycle, pin_id pin, uint32_t native,
                    uint32_t converted) {
    return fail(error,
                "the conversion differs from native GHDL: %s cycles after reset, %s is %s under "
                "GHDL, but %s converted. " DIFFERENCE_ADVICE,
                count_format((uint64_t)cycle).text, what, pin_format(pin, native).text,
                pin_format(pin, converted).text);
}

static bool compare_pixels(const playback *native, const playback *converted, GError **error) {
    const uint16_t *ours = capture_frame(converted->capture, 0)->pixels;
    const uint16_t *theirs = capture_frame(native->capture, 0)->pixels;
    for (size_t i = 0; i < DOTCLOCK_PIXELS; i++) {
        if (ours[i] == theirs[i])
            continue;
        g_autofree char *what =
            g_strdup_printf("the pixel (%zu,%zu)", i % DOTCLOCK_WIDTH, i / DOTCLOCK_WIDTH);
        const int64_t now = simulation_now(native->sim);
        return theirs[i] == PIXEL_UNKNOWN
                   ? unknown(error, what, now)
                   : differs(error, what, now, PIN_PIXEL_COLOR, theirs[i], ours[i]);
    }
    return true;
}

static bool compare_reads(const playback *native, const playback *converted, GError **error) {
    const GArray *ours = converted->capture->accesses, *theirs = native->capture->accesses;
    for (size_t i = 0; i < MIN(ours->len, theirs->len); i++) {
        const scene_access *access = scene_access_at(native->script, i);
        const capture_access *our = &g_array_index(ours, capture_access, i);
        const capture_access *their = &g_array_index(theirs, capture_access, i);
        const unsigned lanes = dotclock_lanes(access->address, access->size);
        const uint32_t our_value = dotclock_from_lanes(access->address, access->size, our->data);
        const uint32_t their_value =
            dotclock_from_lanes(access->address, access->size, their->data);
        g_autofree char *what = g_strdup_printf("a read of 0x%08X", access->address);
        if (our->lanes & ~their->lanes & lanes)
            return unknown(error, what, native->origin + their->end);
        if (our->lanes & lanes && our_value != their_value)
            return differs(error, what, native->origin + their->end, PIN_BUS_RDATA, their_value,
                           our_value);
    }
    return true;
}

static bool compare_pins(const playback *native, const playback *converted, int64_t end,
                         GError **error) {
    const pin_id x = capture_first_unknown(native->capture);
    if (x != PIN_COUNT)
        return unknown(error, pin_names[x], native->origin + native->capture->unknown[x].first);
    const pin_set others = 1U << PIN_BUS_RDATA | 1U << PIN_BUS_RLANES | 1U << PIN_PIXEL_COLOR;
    for (int64_t time = end - DOTCLOCK_LINE_CYCLES; time < end; time++) {
        const dotclock_pins *ours = &g_array_index(converted->capture->record, dotclock_pins, time);
        const dotclock_pins *theirs = &g_array_index(native->capture->record, dotclock_pins, time);
        const pin_id pin = pins_compare(ours, theirs, native->sim->adapter->pins & ~others);
        if (pin != PIN_COUNT)
            return differs(error, pin_names[pin], native->origin + time, pin, pin_get(theirs, pin),
                           pin_get(ours, pin));
    }
    return true;
}

/* Hardware ignores a value that leaves its range, and VHDL has no result for it to compare with. */
static char *conclude(unsigned lines, uint64_t pixels, const GError *stop, GError **error) {
    g_autofree char *finding = g_strdup_printf("no difference in %u lines, with %s pixels", lines,
                                               count_format(pixels).text);
    if (!stop)
        return g_steal_pointer(&finding);
    g_auto(GStrv) places = text_matches(OVERFLOW_PLACE, stop->message);
    if (*places && lines >= STRETCH_LINES / 2)
        return g_strdup_printf("%s; then a value left its range at %s, which stops GHDL", finding,
                               *places);
    return no_result(fail(error, "native GHDL stopped, so the conversion is unchecked: %s%s",
                          stop->message, *places ? "\n" OVERFLOW_ADVICE : ""));
}

static char *compare_stretch(comparison *c, GError **error) {
    g_auto(side) native = {0};
    g_auto(side) converted = {0};
    g_autoptr(GError) cause = NULL;
    int64_t origin = 0;
    if (!find_drawing(c, &origin, error) || !begin(&converted, c, c->converted, error))
        return NULL;
    bool running = begin(&native, c, c->native, &cause);
    aim(&native, c->traffic, origin);
    aim(&converted, c->traffic, origin);
    unsigned lines = 0;
    for (; running && lines < STRETCH_LINES; lines += running) {
        const int64_t end = time_at(0, lines + 1, 0);
        if (!play_frames(&converted.play, end, error))
            return NULL;
        running = play_frames(&native.play, end, &cause);
        c->differed = running && !(compare_pins(&native.play, &converted.play, end, error) &&
                                   compare_pixels(&native.play, &converted.play, error) &&
                                   compare_reads(&native.play, &converted.play, error));
        if (c->differed)
            return NULL;
    }
    return conclude(lines, native.play.pixel_writes, cause, error);
}

char *guard_compare(const adapter *a, const build *native, const build *converted, GError **error) {
    g_autoptr(scene) load = stretch_load();
    g_autoptr(scene) traffic = stretch_traffic();
    comparison c = {a, native, converted, load, traffic, false, false};
    g_printerr("Comparing the conversion with native GHDL...\n");
    g_autoptr(GError) cause = NULL;
    char *finding = compare_stretch(&c, &cause);
    if (c.differed) {
        g_printerr("They differ just after reset. Comparing again after a whole frame, in which "
                   "what power-on left undefined can settle...\n");
        c.settled = true;
        g_clear_error(&cause);
        finding = compare_stretch(&c, &cause);
    }
    if (finding)
        g_printerr("Compared: %s.\n", finding);
    else
        g_propagate_error(error, g_steal_pointer(&cause));
    return finding;
}
