#include "device/adapter/core.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "device/adapter/compile/inputs.h"
#include "device/adapter/line_counts.h"
#include "device/adapter/play.h"
#include "device/adapter/selfcheck.h"
#include "device/adapter/setup.h"
#include "scene/digest.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    device device;
    adapter *adapter;
    build *build;
    char *data_digest; /* Of the build's data, as it was when the core was opened. */
    simulation *sim;   /* Or NULL. */
    setup_state setup;
    int counts; /* A file with the sum of the line counts, or -1. */
} dut;

static void stop(dut *d) {
    g_clear_pointer(&d->sim, simulation_free);
}

static bool start(dut *d, const build *b, GError **error) {
    stop(d);
    d->sim = simulation_start(d->adapter, b, &d->device.cycles, error);
    return d->sim != NULL;
}

static bool synchronise(dut *d, GError **error) {
    if (d->sim && d->sim->owner == getpid())
        return true;
    if (!start(d, d->build, error) || !setup_begin(&d->setup, d->sim, error))
        return false;
    g_autofree char *digest = inputs_digest(d->build->data);
    return g_str_equal(digest, d->data_digest) ||
           fail(error, "a file that the core reads has changed during the run");
}

static bool play_scene(dut *d, const scene *s, capture *c, GArray *pixels, GError **error) {
    playback p = {
        .sim = d->sim, .script = s, .capture = c, .pixel_lead = PIXEL_LEAD, .pixels = pixels};
    return setup_scene(&d->setup, s, &p.origin, error) &&
           play_frames(&p, pixels ? time_at(s->frames, 0, 0) : scene_judged_end(s), error) &&
           simulation_command(d->sim, BENCH_RETURN, error) &&
           (d->counts < 0 || line_counts_add(d->counts, d->sim->channels[CHANNEL_COVERAGE], error));
}

static capture *run_scene(dut *d, const scene *s, bool with_record, GArray *pixels,
                          GError **error) {
    g_autoptr(capture) c = capture_new(s->frames, with_record);
    const bool played = synchronise(d, error) && play_scene(d, s, c, pixels, error);
    g_free(d->device.printed);
    d->device.printed = d->sim ? simulation_log(d->sim) : NULL;
    if (!played)
        stop(d);
    return played ? g_steal_pointer(&c) : NULL;
}

static capture *run(device *self, const scene *s, bool with_record, GError **error) {
    return run_scene((dut *)self, s, with_record, NULL, error);
}

capture *dut_watch(device *core, const scene *s, GArray *pixels, GError **error) {
    return run_scene((dut *)core, s, false, pixels, error);
}

/* GHDL dumps only changes, and all of them. So this is the one scene of a new simulation, and it
 * starts from the snapshot that served before. */
static bool play_traced(dut *d, playback *p, waves_range range, hierarchy *inside, GError **error) {
    const unsigned snapshot = d->setup.used, ratio = d->adapter->clock_ratio;
    p->sim->inside = inside;
    if (!setup_begin(&d->setup, p->sim, error))
        return false;
    d->setup.latest = snapshot;
    if (!setup_scene(&d->setup, p->script, &p->origin, error))
        return false;
    const int64_t first = p->sim->shared->trace_from = p->origin + range.from;
    if (first <= simulation_now(p->sim))
        return fail(error, "a core is not watched while its set-up is loaded, which ends at %s",
                    time_format(simulation_now(p->sim) - p->origin).text);
    const int64_t half = bench_half_period(ratio), halves = 2 * (int64_t)ratio;
    if (inside)
        hierarchy_keep(inside, half * (1 + halves * (BENCH_RESET_CYCLES + first)), half,
                       (size_t)(halves * (range.to - range.from)));
    return play_frames(p, range.to, error);
}

bool dut_trace(device *core, const scene *s, waves_range range, GArray *pins, hierarchy *inside,
               GError **error) {
    dut *d = (dut *)core;
    adapter traced = *d->adapter;
    traced.instrument = inside ? INSTRUMENT_TRACE : INSTRUMENT_NONE;
    g_autoptr(build) b = build_adapter(&traced, error);
    if (!b || !start(d, b, error))
        return false;
    g_autoptr(capture) c = capture_new(s->frames, false);
    playback p = {.sim = d->sim, .script = s, .capture = c, .pins = pins};
    const bool played = play_traced(d, &p, range, inside, error);
    stop(d);
    return played;
}

const adapter *dut_adapter(const device *core) {
    return ((const dut *)core)->adapter;
}

char *dut_write_line_counts(const device *core, FILE *lcov) {
    return line_counts_write(((const dut *)core)->counts, lcov);
}

static void close_dut(device *self) {
    dut *d = (dut *)self;
    stop(d);
    g_clear_pointer(&d->build, build_free);
    g_free(d->data_digest);
    close(d->counts);
    adapter_free(d->adapter);
}

/* Takes stock of the files that the core is known to read, and so of which core it is. */
static void identify(dut *d) {
    inputs_add_noted(d->build->data, d->build->reads);
    g_free(d->data_digest);
    d->data_digest = inputs_digest(d->build->data);
    g_autofree char *all = g_strconcat(d->adapter->digest, d->build->digest, d->data_digest, NULL);
    g_free(d->device.identity);
    d->device.identity = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

/* Where a self-check that passed is kept, for this very core and dotclock. */
static char *timing_path(const dut *d, uint64_t program) {
    return g_strdup_printf("%s.%" PRIx64, d->build->notes,
                           digest_text(program, d->device.identity));
}

static bool measure(dut *d, core_timing *found, GError **error) {
    uint64_t program = 0;
    if (!digest_program(&program, error))
        return false;
    identify(d);
    g_autofree char *known = timing_path(d, program);
    g_autofree char *kept = NULL;
    size_t size = 0;
    if (g_file_get_contents(known, &kept, &size, NULL) && size == sizeof *found) {
        memcpy(found, kept, size);
        return true;
    }
    g_autoptr(GError) cause = NULL;
    const bool passed = start(d, d->build, &cause) && self_check(d->sim, found, &cause);
    stop(d);
    if (!passed)
        return fail_at(error, d->adapter->path, 0, "the self-check failed: %s", cause->message);
    identify(d);
    g_autofree char *path = timing_path(d, program);
    return g_file_set_contents(path, (const char *)found, sizeof *found, error);
}

static void add_notes(GPtrArray *notes, const dut *d, core_timing found) {
    const adapter *a = d->adapter;
    lines_add(notes,
              "self-check passed under %s: line and frame period, read-back, colour order, 38,400 "
              "pixels a frame",
              d->build->tool);
    GString *offset = g_string_new("time offset: ");
    if (a->pinned)
        g_string_append_printf(offset, "pinned at %+" PRId64 " cycles; measured ", a->offset);
    g_string_append_printf(offset, "%+" PRId64 " cycles from reset to line 0, by %s", found.offset,
                           adapter_has(a, PIN_VCOUNT) ? "the VCOUNT pin" : "reads of VCOUNT");
    if (found.doubt)
        g_string_append_printf(offset, " (or up to %" PRId64 " less, as reads are slow)",
                               found.doubt);
    g_ptr_array_add(notes, g_string_free(offset, false));
    if (d->build->remark)
        lines_add(notes, "%s", d->build->remark);
    if (found.shift_x || found.shift_y)
        lines_add(notes,
                  "check the adapter: a tile and a sprite both came out %+d in x and %+d in y, as "
                  "when pixel_color_o is out of step with %s",
                  found.shift_x, found.shift_y,
                  a->stream ? "pixel_valid_o" : "pixel_x_o and pixel_y_o");
    if (found.loses_accesses)
        lines_add(notes, "check the adapter: memory does not read back while a line is drawn; %s",
                  BUS_READY_ADVICE);
}

device *dut_device_open(const char *config, bool counting, GError **error) {
    adapter *a = adapter_load(config, error);
    if (!a)
        return NULL;
    dut *d = g_new(dut, 1);
    *d = (dut){.adapter = a,
               .counts = counting ? memfd_create("dotclock-counts", MFD_CLOEXEC) : -1,
               .device = {.name = g_strdup(a->name),
                          .pins = a->pins | PINS_POSITION,
                          .notes = lines_new(),
                          .run = run,
                          .close = close_dut}};
    g_autoptr(device) opened = &d->device;
    memcpy(opened->supplied, a->supplied, sizeof opened->supplied);
    if (counting && a->language == LANGUAGE_VHDL && !a->converts)
        return no_result(
            fail_at(error, a->path, 0, "line coverage of VHDL needs 'vhdl converted'"));
    a->instrument = counting ? INSTRUMENT_COVERAGE : INSTRUMENT_NONE;
    d->build = build_adapter(a, error);
    core_timing found = {0};
    if (!d->build || !measure(d, &found, error))
        return NULL;
    d->setup.offset = a->pinned ? a->offset : found.offset;
    d->setup.steady = found.steady;
    add_notes(opened->notes, d, found);
    return g_steal_pointer(&opened);
}
