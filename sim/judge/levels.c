/* Takes a capture through the levels, and leaves the evidence of what fails. */
#include "judge/trial.h"

#include "base/clock.h"
#include "judge/evidence.h"

bool judge_wants_record(const device *d, const scene *s, const judge_options *options) {
    return s->frames <= JUDGE_MAX_RECORDED_FRAMES &&
           (options->folder || (options->level == LEVEL_CYCLE && d->pins == PINS_ALL));
}

static unsigned plainness(const judge_spot *spot) {
    return ((spot->finding->verdict == VERDICT_FAIL) * 2 + spot->in_picture) * LEVEL_COUNT +
           (LEVEL_CYCLE - spot->finding->level);
}

const judge_spot *judge_plainest(const GArray *spots) {
    const judge_spot *best = NULL;
    for (guint i = 0; i < spots->len; i++) {
        const judge_spot *spot = &g_array_index(spots, judge_spot, i);
        best = !best || plainness(spot) > plainness(best) ? spot : best;
    }
    return best;
}

static void sample_record(void *record, int64_t time, dotclock_pins *pins,
                          uint32_t *probes G_GNUC_UNUSED) {
    *pins = g_array_index((GArray *)record, dotclock_pins, time);
}

static bool write_waves(const trial *t, int64_t time, GError **error) {
    const waves_device core = {"core", t->device->pins, NULL, 0, sample_record, t->actual->record};
    const waves_range range = waves_around(time, 0, t->actual->record->len);
    g_autofree player *start = trial_snapshot(t, range.from);
    return evidence_waves(t->result, t->options->folder, start, range, &core, error);
}

static bool write_pictures(const trial *t, GError **error) {
    const judge_spot *shown = NULL;
    for (guint i = 0; i < t->spots->len && !shown; i++)
        if (g_array_index(t->spots, judge_spot, i).finding == t->gravest)
            shown = &g_array_index(t->spots, judge_spot, i);
    if (!shown)
        return true;
    const int64_t frame = time_split(shown->time).frame;
    return evidence_pictures(t->result, t->options->folder,
                             capture_frame(t->expected, frame)->pixels,
                             capture_frame(t->actual, frame)->pixels, error);
}

static bool judge_levels(trial *t, GError **error) {
    static const struct {
        level from;
        void (*check)(trial *);
    } checks[] = {{LEVEL_FRAME, judge_pictures},
                  {LEVEL_STATUS, judge_status},
                  {LEVEL_WAIT, judge_waits},
                  {LEVEL_CYCLE, judge_cycles}};
    g_autoptr(capture) expected = capture_model(t->scene, t->options->variants, error);
    if (!expected)
        return false;
    t->expected = expected;
    for (size_t i = 0; i < G_N_ELEMENTS(checks) && checks[i].from <= t->options->level; i++)
        checks[i].check(t);
    const judge_spot *plainest = judge_plainest(t->spots);
    if (!plainest || !t->options->folder)
        return true;
    return write_pictures(t, error) &&
           (!t->actual->record || write_waves(t, plainest->time, error));
}

result *judge_capture(const device *d, const scene *s, const capture *actual,
                      const judge_options *options, GArray *spots) {
    /* No access waits in such an adapter, and that is no fault of the core's pictures. */
    judge_options own_options = *options;
    own_options.variants |= d->pins >> PIN_BUS_READY & 1 ? 0 : DOTCLOCK_NO_WAIT_STATES;
    g_autoptr(GArray) own_spots = g_array_new(false, false, sizeof(judge_spot));
    trial t = {.device = d,
               .scene = s,
               .options = &own_options,
               .actual = actual,
               .result = result_new(s),
               .spots = own_spots};
    g_autoptr(GError) error = NULL;
    if (!judge_levels(&t, &error))
        result_add(t.result, s->level, VERDICT_ERROR, "broken-run", error->message);
    if (spots)
        g_array_append_vals(spots, own_spots->data, own_spots->len);
    return t.result;
}
