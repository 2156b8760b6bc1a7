#include "judge/comparison.h"

#include <string.h>

enum { EXPLAIN_LEAD = 3 * DOTCLOCK_LINE_CYCLES };

cause cause_new(rule_id rule, const char *key_format, ...) {
    cause why = {.rule = rule};
    va_list arguments;
    va_start(arguments, key_format);
    g_vsnprintf(why.key, sizeof why.key, key_format, arguments);
    va_end(arguments);
    return why;
}

cause cause_explained(cause why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(why.explanation, sizeof why.explanation, format, arguments);
    va_end(arguments);
    return why;
}

cause cause_of_variant(unsigned index) {
    static const rule_id replaced[] = {
        [DOTCLOCK_INDEX_OF_GBATEK_SPRITE_BUDGET] = RULE_SPRITE_BUDGET,
        [DOTCLOCK_INDEX_OF_GBATEK_REFERENCE_WRITE] = RULE_REFERENCE_WRITE,
        [DOTCLOCK_INDEX_OF_GBATEK_DARKEN] = RULE_BLEND_ARITHMETIC,
        [DOTCLOCK_INDEX_OF_NO_GREEN_SWAP] = RULE_GREEN_SWAP,
        [DOTCLOCK_INDEX_OF_NO_WAIT_STATES] = RULE_BUS_WAIT,
        [DOTCLOCK_INDEX_OF_NO_SPRITE_LIMIT] = RULE_SPRITE_BUDGET,
        [DOTCLOCK_INDEX_OF_ROUNDED_BLENDING] = RULE_BLEND_ARITHMETIC,
        [DOTCLOCK_INDEX_OF_ONE_CYCLE_WORDS] = RULE_BUS_SPLIT};
    G_STATIC_ASSERT(G_N_ELEMENTS(replaced) == DOTCLOCK_VARIANTS);
    const char *name = dotclock_variant_name(index);
    return cause_explained(cause_new(replaced[index], "variant:%s", name),
                           "Like the reference with --variant %s, %s.", name,
                           dotclock_variant_description(index));
}

static bool takes(const finding *f, const check *owner, const cause *why, const difference *d) {
    if (f->check != owner || f->subject != d->subject || !finding_differs(f))
        return false;
    return d->open == RULE_COUNT ? f->verdict == VERDICT_FAIL && strcmp(f->cause, why->key) == 0
                                 : f->verdict == VERDICT_UNSETTLED && f->rule == d->open;
}

/* A net's rule is only what its scene is about. That is a lead if the scene is about one feature,
 * unless the rule is open and so can fail nothing. */
static bool is_lead(const comparison *c, const check *net) {
    return __builtin_popcount(c->scene->features) == 1 && rule_grade(net->rule) != 'O';
}

static finding *begin_finding(comparison *c, check *owner, const cause *why, const difference *d) {
    const bool open = d->open != RULE_COUNT;
    const cause own = open ? cause_new(d->open, "open:%s", rule_names[d->open]) : *why;
    const verdict v = open ? VERDICT_UNSETTLED : VERDICT_FAIL;
    finding *f = owner ? result_add_for(c->result, owner, v, own.key, NULL)
                       : result_add(c->result, d->level, v, own.key, NULL);
    f->subject = d->subject;
    f->first = d->first;
    f->explanation = *own.explanation ? g_strdup(own.explanation) : NULL;
    if (!owner || open || (owner->needs_all && (own.rule != RULE_COUNT || !is_lead(c, owner))))
        f->rule = own.rule;
    return f;
}

finding *comparison_count(comparison *c, check *owner, const cause *why, const difference *d) {
    guint i = c->result->findings->len;
    while (i > 0 && !takes(result_finding(c->result, i - 1), owner, why, d))
        i--;
    finding *f = i ? result_finding(c->result, i - 1) : begin_finding(c, owner, why, d);
    f->extent++;
    finding_add_wrong(f, d->wrong);
    return f;
}

void comparison_blame(comparison *c, const cause *why, const difference *d, int64_t from,
                      int64_t to, uint32_t mask) {
    if (!comparison_judges(c, from))
        return;
    uint32_t left = mask;
    for (guint i = 0; i < c->scene->checks->len; i++) {
        check *owner = scene_check_at(c->scene, i);
        const uint32_t covered = check_covers(owner, d->subject, from, to) & mask;
        if (covered && owner->level <= c->options.level)
            comparison_count(c, owner, why, d);
        left &= ~covered;
    }
    if (left)
        comparison_count(c, NULL, why, d);
}

void comparison_describe(comparison *c, subject kind, finding_describer *describe,
                         const void *context) {
    for (guint i = 0; i < c->result->findings->len; i++) {
        finding *f = result_finding(c->result, i);
        if (finding_differs(f) && f->subject == kind && !f->summary)
            describe(c, f, context);
    }
}

player *comparison_snapshot(const comparison *c, int64_t time) {
    player *p = player_new(c->scene, c->options.variants);
    player_run(p, time - EXPLAIN_LEAD, NULL);
    return p;
}
