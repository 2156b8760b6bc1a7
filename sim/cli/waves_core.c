#include "cli/waves_core.h"

#include "base/clock.h"
#include "base/error.h"
#include "device/adapter/core.h"
#include "judge/judge.h"

enum {
    MAX_FRAMES = 100,      /* Each of a core's pixels is kept with its time. */
    MAX_INSIDE_LINES = 16, /* A line of a core's own signals can take ten megabytes. */
    MARGIN = 32,
};

static void widen(waves_range *range, int64_t time) {
    range->from = MIN(range->from, time - MARGIN);
    range->to = MAX(range->to, time + MARGIN);
}

static void mark_sent(waves_range *range, int64_t time, unsigned tick) {
    range->sent = true;
    range->sent_time = time;
    range->sent_tick = tick;
    widen(range, time);
}

/* It takes in all of that line's pixels, whenever the core sends them. */
static void mark_pixel(waves_range *range, first_wrong first, const GArray *pixels) {
    for (guint i = 0; i < pixels->len; i++) {
        const waves_pixel *pixel = &g_array_index(pixels, waves_pixel, i);
        if (pixel->frame != time_split(first.time).frame || pixel->y != first.y)
            continue;
        if (pixel->x == first.x)
            mark_sent(range, pixel->time, pixel->tick);
        if (ABS(pixel->time - first.time) < MAX_INSIDE_LINES / 4 * DOTCLOCK_LINE_CYCLES)
            widen(range, pixel->time);
    }
}

/* The edge of a kind that is nearest to a time, within half a line. */
static const capture_edge *nearest_edge(const capture *c, const edge_kind *kind, int64_t time) {
    const capture_edge *nearest = NULL;
    int64_t distance = DOTCLOCK_LINE_CYCLES / 2;
    for (guint i = 0; i < c->edges->len; i++) {
        const capture_edge *edge = &g_array_index(c->edges, capture_edge, i);
        if (edge->pin == kind->pin && (edge->pin == PIN_VCOUNT || edge->value == kind->rising) &&
            ABS(edge->time - time) < distance) {
            nearest = edge;
            distance = ABS(edge->time - time);
        }
    }
    return nearest;
}

/* The cycle in which a side ends an access, or in which its data comes. */
static bool access_time(const capture *c, const finding *f, unsigned latency, int64_t *time) {
    const uint64_t index = g_array_index(f->wrong, wrong_output, 0).place;
    if (index < c->accesses->len)
        *time = g_array_index(c->accesses, capture_access, index).end +
                (f->subject == SUBJECT_READS ? latency : 0);
    return index < c->accesses->len;
}

static waves_range range_of(const finding *f, const device *core, const capture *expected,
                            const capture *actual, const GArray *pixels) {
    waves_range range = waves_around(f->first.time, INT64_MIN, INT64_MAX);
    int64_t sent = f->first.time;
    if (f->subject == SUBJECT_PIXELS) {
        range.group = pin_group(PIN_PIXEL_COLOR);
        mark_pixel(&range, f->first, pixels);
    } else if (f->subject == SUBJECT_EDGES) {
        const edge_kind *kind = &edge_kinds[f->first.expected];
        const capture_edge *made = nearest_edge(expected, kind, f->first.time);
        const capture_edge *given = nearest_edge(actual, kind, f->first.time);
        range.group = pin_group(kind->pin);
        range.marker = made ? made->time : range.marker;
        mark_sent(&range, given ? given->time : range.marker, 0);
    } else if (f->subject != SUBJECT_PINS) {
        range.group = pin_group(PIN_BUS_RDATA);
        access_time(expected, f, 1, &range.marker);
        widen(&range, range.marker);
        if (access_time(actual, f, dut_adapter(core)->read_latency, &sent))
            mark_sent(&range, sent, 0);
    }
    return range;
}

static waves_range choose_range(const waves_request *request, const device *core,
                                const capture *expected, const capture *actual,
                                const GArray *pixels) {
    const judge_options options = {.level = LEVEL_WAIT, .variants = request->variants};
    g_autoptr(result) r = judge_capture(core, request->scene, actual, &options);
    result_make_printable(r);
    const finding *f = result_plainest(r, request->check ? request->check->name : NULL);
    puts(f ? f->summary
           : "The core's pictures, reads, edges and waits agree with the reference here.");
    if (!f)
        return request->range;
    waves_range range = range_of(f, core, expected, actual, pixels);
    if (!request->range_asked)
        return range;
    range.from = request->range.from;
    range.to = request->range.to;
    range.sent &= range.sent_time >= range.from && range.sent_time < range.to;
    return range.marker >= range.from && range.marker < range.to ? range : request->range;
}

bool waves_of_core(const waves_request *request, GError **error) {
    const scene *s = request->scene;
    if (s->frames > MAX_FRAMES)
        return fail_at(error, scene_path(s), 0, "waves of a core take a scene of at most %d frames",
                       MAX_FRAMES);
    g_autoptr(device) core = device_open(request->config, error);
    g_autoptr(GArray) pixels = g_array_new(false, false, sizeof(waves_pixel));
    g_autoptr(capture) actual = core ? dut_watch(core, s, pixels, error) : NULL;
    const unsigned variants = core ? request->variants | device_variants(core) : 0;
    g_autoptr(capture) expected = actual ? capture_model(s, variants, error) : NULL;
    if (!expected)
        return false;
    const waves_range range = choose_range(request, core, expected, actual, pixels);
    const bool brief = range.to - range.from <= time_at(0, MAX_INSIDE_LINES, 0);
    if (!brief)
        printf(
            "Only the core's pins are shown. For its own signals, give --lines, with at most %d.\n",
            MAX_INSIDE_LINES);
    g_autoptr(hierarchy) inside = brief ? hierarchy_new() : NULL;
    g_autoptr(GArray) pins = g_array_new(false, false, sizeof(dotclock_pins));
    const waves_device side = {.scope = "core",
                               .pins = core->pins,
                               .record = pins,
                               .record_from = range.from,
                               .ticks = dut_adapter(core)->clock_ratio,
                               .pixels = pixels,
                               .frames = expected->frames,
                               .inside = inside};
    g_autofree player *start = player_new(s, variants);
    return dut_trace(core, s, range, pins, inside, error) &&
           waves_write(start, range, &side, request->path, error);
}
