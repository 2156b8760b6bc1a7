#include "judge/judge.h"

#include "base/clock.h"
#include "judge/comparison.h"
#include "judge/evidence.h"

bool judge_wants_record(const device *d, const scene *s, const judge_options *options) {
    return s->frames <= JUDGE_MAX_RECORDED_FRAMES && options->level == LEVEL_CYCLE &&
           d->pins & PINS_FETCHES;
}

static bool compare_all(comparison *c, GError **error) {
    static const struct {
        level from;
        void (*compare)(comparison *);
    } stages[] = {{LEVEL_FRAME, compare_pictures},
                  {LEVEL_STATUS, compare_status},
                  {LEVEL_WAIT, compare_waits},
                  {LEVEL_CYCLE, compare_cycles}};
    g_autoptr(capture) expected = capture_model(c->scene, c->options.variants, error);
    if (!expected)
        return false;
    c->expected = expected;
    /* A write that an open rule delays may excuse what is drawn, so waits are seen first. */
    for (size_t i = 0; i < c->actual->accesses->len; i++)
        if (access_excess(c->actual, expected, i))
            open_wait(c->open, i, access_of(c->actual, i)->end);
    for (size_t i = 0; i < G_N_ELEMENTS(stages) && stages[i].from <= c->options.level; i++)
        stages[i].compare(c);
    verdicts_for_checks(c);
    const finding *shown = result_plainest(c->result, NULL);
    if (!c->options.folder || !shown || shown->subject != SUBJECT_PIXELS)
        return true;
    const int64_t frame = time_split(shown->first.time).frame;
    return evidence_pictures(c->result, c->options.folder, frame,
                             capture_frame(expected, frame)->pixels,
                             capture_frame(c->actual, frame)->pixels, error);
}

result *judge_capture(const device *d, const scene *s, const capture *actual,
                      const judge_options *options) {
    comparison c = {.device = d,
                    .scene = s,
                    .options = *options,
                    .actual = actual,
                    .end = MIN(scene_judged_end(s), actual->window.seen),
                    .result = result_new(s)};
    c.options.variants |= device_variants(d);
    g_autoptr(open_rules) open = open_rules_new(s, c.options.variants);
    c.open = open;
    g_autoptr(GError) error = NULL;
    if (!compare_all(&c, &error))
        result_add(c.result, s->level, VERDICT_ERROR, "broken-run", error->message);
    return c.result;
}
