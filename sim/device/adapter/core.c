#include "device/adapter/core.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "device/adapter/backend.h"
#include "device/adapter/inputs.h"
#include "device/adapter/play.h"
#include "device/adapter/selfcheck.h"
#include "device/adapter/setup.h"
#include "scene/digest.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* A pixel belongs to the next frame from the middle of V-blank on, however late a core's bursts run
 * and however far ahead it draws. */
enum { PIXEL_LEAD = (DOTCLOCK_LINES - DOTCLOCK_HEIGHT) / 2 * DOTCLOCK_LINE_CYCLES };

typedef struct {
    device device;
    adapter *adapter;
    build *build;
    int64_t offset, steady;
    GPtrArray *data;   /* The files that the core reads as it runs, */
    char *data_digest; /* as they were when it was opened. */
    simulation *sim;   /* Or NULL. */
    setup_state setup;
} dut;

static void stop(dut *d) {
    g_clear_pointer(&d->sim, simulation_free);
}

static bool start(dut *d, GError **error) {
    stop(d);
    d->sim = simulation_start(d->adapter, d->build, &d->device.cycles, error);
    return d->sim != NULL;
}

static bool synchronise(dut *d, GError **error) {
    if (d->sim && d->sim->owner == getpid())
        return true;
    if (!start(d, error) || !setup_begin(&d->setup, d->sim, d->offset, d->steady, error))
        return false;
    g_autofree char *digest = inputs_digest(d->data);
    return g_str_equal(digest, d->data_digest) ||
           fail(error, "a file that the core reads has changed during the run");
}

static bool play_scene(dut *d, const scene *s, capture *c, GError **error) {
    playback p = {.sim = d->sim, .script = s, .capture = c, .pixel_lead = PIXEL_LEAD};
    const int64_t end = c->record ? time_at(s->frames, 0, 0) : scene_judged_end(s);
    return setup_scene(&d->setup, s, &p.origin, error) && play_frames(&p, end, error) &&
           simulation_command(d->sim, BENCH_RETURN, error);
}

static capture *run(device *self, const scene *s, bool with_record, GError **error) {
    dut *d = (dut *)self;
    g_autoptr(capture) c = capture_new(s->frames, with_record);
    if (synchronise(d, error) && play_scene(d, s, c, error))
        return g_steal_pointer(&c);
    stop(d);
    return NULL;
}

static void close_dut(device *self) {
    dut *d = (dut *)self;
    stop(d);
    g_clear_pointer(&d->build, build_free);
    g_ptr_array_unref(d->data);
    g_free(d->data_digest);
    adapter_free(d->adapter);
}

static char *offset_note(const adapter *a, core_timing found) {
    GString *note = g_string_new("time offset: ");
    if (a->pinned)
        g_string_append_printf(note, "pinned at %+" PRId64 " cycles; measured ", a->offset);
    g_string_append_printf(note, "%+" PRId64 " cycles from reset to line 0, by %s", found.offset,
                           adapter_has(a, PIN_VCOUNT) ? "the VCOUNT pin" : "reads of VCOUNT");
    if (found.doubt)
        g_string_append_printf(note, " (or up to %" PRId64 " less, as reads are slow)",
                               found.doubt);
    return g_string_free(note, false);
}

/* Takes stock of the files that the core is known to read, and so of which core it is. */
static void identify(dut *d) {
    g_ptr_array_set_size(d->data, 0);
    words_extend(d->data, "", d->build->data);
    inputs_add_noted(d->data, d->build->reads);
    g_free(d->data_digest);
    d->data_digest = inputs_digest(d->data);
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
    const bool passed = start(d, &cause) && self_check(d->sim, found, &cause);
    stop(d);
    if (!passed)
        return fail_at(error, d->adapter->path, 0, "the self-check failed: %s", cause->message);
    identify(d);
    g_autofree char *path = timing_path(d, program);
    return g_file_set_contents(path, (const char *)found, sizeof *found, error);
}

static bool calibrate(dut *d, GError **error) {
    const adapter *a = d->adapter;
    core_timing found = {0};
    if (!measure(d, &found, error))
        return false;
    d->offset = a->pinned ? a->offset : found.offset;
    d->steady = found.steady;
    g_ptr_array_add(d->device.notes,
                    g_strdup_printf("self-check passed under %s: line and frame period, read-back, "
                                    "colour order, 38,400 pixels a frame",
                                    d->build->tool));
    g_ptr_array_add(d->device.notes, offset_note(a, found));
    if (d->build->remark)
        g_ptr_array_add(d->device.notes, g_strdup(d->build->remark));
    return true;
}

device *dut_device_open(const char *config, GError **error) {
    adapter *a = adapter_load(config, error);
    if (!a)
        return NULL;
    dut *d = g_new(dut, 1);
    *d = (dut){.adapter = a,
               .data = words_new(NULL, NULL),
               .device = {.name = g_strdup(a->name),
                          .pins = a->pins | PINS_POSITION,
                          .notes = g_ptr_array_new_with_free_func(g_free),
                          .run = run,
                          .close = close_dut}};
    g_autoptr(device) opened = &d->device;
    memcpy(opened->supplied, a->supplied, sizeof opened->supplied);
    d->build = build_adapter(a, error);
    return d->build && calibrate(d, error) ? g_steal_pointer(&opened) : NULL;
}
