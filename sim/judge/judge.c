#include "judge/judge.h"

#include "base/clock.h"
#include "judge/comparison.h"
#include "judge/evidence.h"

bool judge_wants_record(const device *d, const scene *s, const judge_options *options) {
    return s->frames <= JUDGE_MAX_RECORDED_FRAMES && options->level == LEVEL_CYCLE &&
           d->pins & PINS_FETCHES;
}

static level level_of_pin(pin_id pin) {
    return PINS_WITH_EDGES >> pin & 1 || pin == PIN_BUS_RLANES ? LEVEL_STATUS
           : pin == PIN_BUS_READY                              ? LEVEL_WAIT
           : PINS_FETCHES >> pin & 1                           ? LEVEL_CYCLE
                                                               : LEVEL_FRAME;
}

/* The stages take such a pin as 0, which may be right by luck. */
static void fail_unknown_pins(comparison *c) {
    for (pin_id pin = 0; pin < PIN_COUNT; pin++) {
        const capture_unknown seen = c->actual->unknown[pin];
        if (!seen.cycles || level_of_pin(pin) > c->options.level)
            continue;
        g_autofree char *key = g_strconcat("unknown:", pin_names[pin], NULL);
        g_autofree char *summary = g_strdup_printf("%s is X or Z at %s.", pin_names[pin],
                                                   scene_time_format(c->scene, seen.first).text);
        finding *f = result_add(c->result, level_of_pin(pin), VERDICT_FAIL, key, summary);
        f->subject = SUBJECT_PINS;
        f->first.time = seen.first;
        f->extent = seen.cycles;
        finding_add_wrong(f, (wrong_output){(uint64_t)seen.first, seen.cycles});
    }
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
    fail_unknown_pins(c);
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
