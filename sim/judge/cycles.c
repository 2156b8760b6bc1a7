/* The cycle level: every pin in every cycle. */
#include "judge/comparison.h"

#include "judge/evidence.h"
#include "judge/wording.h"

#include <string.h>

enum { PIN_BITS = 5 };

static subject subject_of(pin_id pin) {
    for (size_t k = 0; k < EDGE_KINDS; k++)
        if (edge_kinds[k].pin == pin)
            return SUBJECT_EDGES;
    return pin == PIN_PIXEL_COLOR ? SUBJECT_PIXELS
           : pin == PIN_BUS_RDATA ? SUBJECT_READS
           : pin == PIN_BUS_READY ? SUBJECT_WAITS
                                  : SUBJECT_PINS;
}

/* A pin that a lower level has found wrong has that level's cause, so that it counts as an echo. */
static cause cause_of_pin(const comparison *c, pin_id pin) {
    for (guint i = 0; i < c->result->findings->len; i++) {
        const finding *f = result_finding(c->result, i);
        if (f->verdict == VERDICT_FAIL && f->subject == subject_of(pin) &&
            (f->subject != SUBJECT_EDGES || edge_kinds[f->first.expected].pin == pin))
            return cause_new(f->rule, "%s", f->cause);
    }
    return cause_new(RULE_COUNT, "pin:%s", pin_names[pin]);
}

static void blame(comparison *c, const cause *why, mismatch m) {
    const difference d = {SUBJECT_PINS,
                          LEVEL_CYCLE,
                          open_pin(c->open, m.pin, m.time, m.actual),
                          {m.time, m.expected, m.actual, 0, 0},
                          {(uint64_t)m.time << PIN_BITS | m.pin, m.actual}};
    comparison_blame(c, why, &d, m.time, m.time, 1U << m.pin);
}

/* Whether all agree. With `causes`, one for each pin, it blames those that do not. */
static bool pins_agree(comparison *c, unsigned variants, const cause *causes) {
    g_autofree player *p = player_new(c->scene, c->options.variants | variants);
    dotclock_pins expected[DOTCLOCK_LINE_CYCLES];
    const int64_t end = MIN(MIN(c->end, c->actual->window.until), c->actual->record->len);
    const pin_set compared =
        c->device->pins == PINS_ALL ? PINS_ALL : c->device->pins & PINS_FETCHES;
    bool agree = true;
    player_run(p, MAX(c->actual->window.from, 0), NULL);
    for (int64_t start = p->now; start < end && (agree || causes); start = p->now) {
        player_run(p, MIN(start + DOTCLOCK_LINE_CYCLES, end), expected);
        const dotclock_pins *actual = &g_array_index(c->actual->record, dotclock_pins, start);
        for (int64_t i = 0; i < p->now - start; i++) {
            pin_set left = memcmp(&expected[i], &actual[i], sizeof *actual) ? compared : 0;
            for (pin_id pin;
                 left && (pin = pins_compare(&expected[i], &actual[i], left)) != PIN_COUNT;
                 left &= ~(1U << pin)) {
                agree = false;
                if (causes)
                    blame(c, &causes[pin],
                          (mismatch){start + i, pin, pin_get(&expected[i], pin),
                                     pin_get(&actual[i], pin)});
            }
        }
    }
    return agree;
}

static void describe(const comparison *c, finding *f, const void *context G_GNUC_UNUSED) {
    const pin_id pin = g_array_index(f->wrong, wrong_output, 0).place & ((1 << PIN_BITS) - 1);
    g_autofree player *start = comparison_snapshot(c, f->first.time);
    evidence_describe(f, start, (mismatch){f->first.time, pin, f->first.expected, f->first.actual},
                      "the core");
    lines_add(f->notes, "it differs in %s", phrase_count(f->extent, "cycle").text);
}

/* Only a core with all pins is held to the timing of its pixels and the length of its pulses. */
void compare_cycles(comparison *c) {
    const bool agree =
        !c->actual->record || !(c->device->pins & PINS_FETCHES) || pins_agree(c, 0, NULL);
    if (agree && c->device->pins != PINS_ALL) {
        verdict_skip(c, LEVEL_CYCLE, skip_lacking(LEVEL_CYCLE, PINS_ALL & ~c->device->pins));
    } else if (!c->actual->record) {
        verdict_skip(c, LEVEL_CYCLE, skip_too_long);
    } else if (agree) {
        verdict_agree(c, LEVEL_CYCLE);
    } else {
        const bool by_variants = c->found && pins_agree(c, c->found, NULL);
        cause causes[PIN_COUNT];
        for (pin_id pin = 0; pin < PIN_COUNT; pin++)
            causes[pin] =
                by_variants ? cause_of_variant(__builtin_ctz(c->found)) : cause_of_pin(c, pin);
        pins_agree(c, 0, causes);
        comparison_describe(c, SUBJECT_PINS, describe, NULL);
    }
}
