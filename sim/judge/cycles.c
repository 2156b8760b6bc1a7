/* The cycle level: every pin in every cycle. */
#include "judge/trial.h"

#include "judge/evidence.h"

/* For each pin, its first mismatch and in how many cycles it differs. */
typedef struct {
    pin_set differing;
    pin_id order[PIN_COUNT]; /* Those pins, the earliest first. */
    unsigned count;
    mismatch first[PIN_COUNT];
    uint64_t cycles[PIN_COUNT];
} comparison;

static void compare_cycle(comparison *c, int64_t time, const dotclock_pins *expected,
                          const dotclock_pins *actual) {
    pin_set left = PINS_ALL;
    for (pin_id pin; (pin = pins_compare(expected, actual, left)) != PIN_COUNT;
         left &= ~(1U << pin)) {
        if (c->cycles[pin]++)
            continue;
        c->differing |= 1U << pin;
        c->order[c->count++] = pin;
        c->first[pin] = (mismatch){time, pin, pin_get(expected, pin), pin_get(actual, pin)};
    }
}

static comparison compare(const trial *t, unsigned variants) {
    g_autofree player *p = player_new(t->scene, t->options->variants | variants);
    dotclock_pins pins[DOTCLOCK_LINE_CYCLES];
    comparison c = {0};
    player_run(p, 0, NULL);
    for (int64_t start = 0; start < player_end(p); start = p->now) {
        player_run(p, start + DOTCLOCK_LINE_CYCLES, pins);
        const dotclock_pins *actual = &g_array_index(t->actual->record, dotclock_pins, start);
        for (int i = 0; i < DOTCLOCK_LINE_CYCLES; i++)
            compare_cycle(&c, start + i, &pins[i], &actual[i]);
    }
    return c;
}

/* With no `cause`, that is the pin. */
static finding *report(trial *t, const comparison *c, pin_id pin, verdict v, const char *cause) {
    const mismatch m = c->first[pin];
    g_autofree player *start = trial_snapshot(t, m.time);
    finding *f = evidence_mismatch(t->result, start, m, "the core");
    const judge_spot spot = {f, m.time, false, m.expected, m.actual};
    g_array_append_val(t->spots, spot);
    f->verdict = v;
    f->extent = c->cycles[pin];
    finding_note(f, "it differs in %s", phrase_count(f->extent, "cycle").text);
    if (cause) {
        g_free(f->cause);
        f->cause = g_strdup(cause);
    }
    trial_allow_open_rule(t, f);
    return f;
}

/* Each pin is a finding of its own, so that a known fault cannot hide a new one. */
static void blame(trial *t, const comparison *c) {
    const pin_set unexplained = t->found ? compare(t, t->found).differing : c->differing;
    const pin_id first = c->order[0];
    if (!unexplained) {
        for (unsigned index = 0; index < DOTCLOCK_VARIANTS; index++)
            if (t->found >> index & 1)
                variant_note(report(t, c, first, VERDICT_FAIL, variant_cause(index).text), index);
    } else if (t->gravest && unexplained == 1U << PIN_PIXEL_COLOR) {
        report(t, c, first, t->gravest->verdict,
               t->gravest->cause); /* The pictures' fault again. */
    } else {
        for (unsigned i = 0; i < c->count; i++)
            report(t, c, c->order[i], VERDICT_FAIL, NULL);
    }
}

void judge_cycles(trial *t) {
    const GArray *record = t->actual->record;
    if (t->device->pins != PINS_ALL) {
        trial_lack_pins(t, LEVEL_CYCLE, PINS_ALL & ~t->device->pins);
    } else if (!record) {
        finding_note(result_add(t->result, LEVEL_CYCLE, VERDICT_SKIP, "too-long",
                                "the scene is too long to keep every cycle's pins"),
                     "the limit is %d frames", JUDGE_MAX_RECORDED_FRAMES);
    } else {
        const comparison c = compare(t, 0);
        if (c.differing)
            blame(t, &c);
        else
            trial_agree(t, LEVEL_CYCLE);
    }
}
