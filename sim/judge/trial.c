#include "judge/trial.h"

#include "base/clock.h"
#include "base/text.h"
#include "scene/address.h"

#include <stdlib.h>

enum { EXPLAIN_LEAD = 3 * DOTCLOCK_LINE_CYCLES };

finding *trial_mismatch(trial *t, level at, verdict v, judge_spot first, uint64_t extent,
                        const char *cause, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *summary = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    finding *f = result_add(t->result, at, v, cause, summary);
    f->extent = extent;
    f->subject = first.in_picture ? SUBJECT_PIXELS : SUBJECT_READS;
    f->first = (first_wrong){first.time, first.expected, first.actual,
                             (time_split(first.time).cycle - DOTCLOCK_CYCLE_SELECT) / 4,
                             time_split(first.time).line};
    first.finding = f;
    g_array_append_val(t->spots, first);
    return f;
}

void trial_allow_open_rule(const trial *t, finding *f) {
    const rule_id rule = scene_open_rule(t->scene);
    if (rule == RULE_COUNT || f->verdict != VERDICT_FAIL)
        return;
    f->verdict = VERDICT_UNSETTLED;
    finding_note(f, "the scene tests the open rule %s, where the reference chooses: %s",
                 rule_names[rule], rule_statement(rule));
}

static bool is_mirrored(uint32_t address) {
    const named_address *owner = address_owner(address);
    return owner && address - owner->address >= owner->bytes;
}

/* Whether the outcome of an access at level `at` rests on a rule of the bus. */
static bool rests_on(const scene_access *access, level at, rule_id rule) {
    const bool memory = access->address >= DOTCLOCK_PRAM;
    switch (rule) {
    case RULE_BUS_BYTE:
        return memory && access->write && access->size == DOTCLOCK_BYTE;
    case RULE_BUS_MIRROR:
        return memory && is_mirrored(access->address);
    case RULE_BUS_WAIT:
        return memory && at == LEVEL_WAIT;
    case RULE_BUS_REGISTER:
        return !memory && !access->write && at == LEVEL_STATUS &&
               (access->address & ~3U) != DOTCLOCK_IO + DOTCLOCK_DISPSTAT;
    default:
        return false;
    }
}

static bool scene_rests_on(const scene *s, level at, rule_id rule) {
    bool rests = s->rules[rule];
    for (size_t i = 0; !rests && i < s->accesses->len; i++)
        rests = rests_on(scene_access_at(s, i), at, rule);
    return rests;
}

void trial_agree(trial *t, level at) {
    for (rule_id rule = 0; rule < RULE_COUNT; rule++) {
        if (!t->device->supplied[rule] || !scene_rests_on(t->scene, at, rule))
            continue;
        g_autofree char *cause = g_strconcat("supplied:", rule_names[rule], NULL);
        g_autofree char *summary =
            g_strdup_printf("not tested: the glue supplies %s, not the core", rule_names[rule]);
        result_add(t->result, at, VERDICT_SKIP, cause, summary);
        return;
    }
    result_add(t->result, at, VERDICT_PASS, NULL, NULL);
}

void trial_lack_pins(trial *t, level at, pin_set lacking) {
    g_autoptr(GString) summary = g_string_new("the adapter lacks");
    for (pin_id pin = 0; pin < PIN_COUNT; pin++)
        if (lacking >> pin & 1)
            g_string_append_printf(summary, " %s%s", pin_names[pin], lacking >> pin > 1 ? "," : "");
    g_autofree char *cause = g_strconcat("no-pins:", level_names[at], NULL);
    result_add(t->result, at, VERDICT_SKIP, cause, summary->str);
}

player *trial_snapshot(const trial *t, int64_t time) {
    player *p = player_new(t->scene, t->options->variants);
    player_run(p, time - EXPLAIN_LEAD, NULL);
    return p;
}

phrase phrase_count(uint64_t count, const char *noun) {
    phrase out;
    g_snprintf(out.text, sizeof out.text, "%s %s%s", count_format(count).text, noun,
               count == 1 ? "" : "s");
    return out;
}

phrase phrase_offset(int64_t cycles) {
    phrase out = {"on time"};
    if (cycles)
        g_snprintf(out.text, sizeof out.text, "%s %s", phrase_count(llabs(cycles), "cycle").text,
                   cycles > 0 ? "late" : "early");
    return out;
}

phrase variant_cause(unsigned index) {
    phrase out;
    g_snprintf(out.text, sizeof out.text, "variant:%s", dotclock_variant_name(index));
    return out;
}

void variant_note(finding *f, unsigned index) {
    const char *name = dotclock_variant_name(index);
    finding_note(f, "the core matches the variant %s: %s", name,
                 dotclock_variant_description(index));
    finding_note(f, "to accept that and check the rest: --variant %s", name);
}
