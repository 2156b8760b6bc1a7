/* The verdict on what does not differ: a PASS only if it was really compared, in the core itself.
 */
#include "judge/comparison.h"

#include "base/names.h"
#include "scene/address.h"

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

const cause skip_unfinished = {"unfinished", RULE_COUNT,
                               "the core did not complete all the accesses within the run"};
const cause skip_too_long = {"too-long", RULE_COUNT,
                             "the scene is too long to keep every cycle's pins"};
static const cause skip_delayed = {"delayed", RULE_COUNT,
                                   "not judged: an earlier access ended in another cycle"};
static const cause skip_undriven = {"undriven", RULE_COUNT,
                                    "not judged: the PPU drives none of the bits that it reads"};
static const cause no_skip = {.key = ""};

cause skip_above(level asked) {
    return cause_explained(cause_new(RULE_COUNT, "above-level"), "not run: it is above level %s",
                           level_names[asked]);
}

cause skip_lacking(level at, pin_set lacking) {
    g_autoptr(GString) pins = g_string_new(NULL);
    names_append(pins, pin_names, lacking, ", ");
    return cause_explained(cause_new(RULE_COUNT, "no-pins:%s", level_names[at]),
                           "the device lacks %s", pins->str);
}

static cause skip_supplied(rule_id rule) {
    return cause_explained(cause_new(rule, "supplied:%s", rule_names[rule]),
                           "not tested: the glue supplies %s, not the core", rule_names[rule]);
}

void verdict_skip(comparison *c, level at, cause why) {
    if (!c->scene->checks->len)
        result_add(c->result, at, VERDICT_SKIP, why.key, why.explanation);
}

void verdict_agree(comparison *c, level at) {
    if (c->scene->checks->len)
        return;
    for (rule_id rule = 0; rule < RULE_COUNT; rule++) {
        if (c->device->supplied[rule] && scene_rests_on(c->scene, at, rule)) {
            verdict_skip(c, at, skip_supplied(rule));
            return;
        }
    }
    result_add(c->result, at, VERDICT_PASS, NULL, NULL);
}

static pin_set pins_for(const check_part *part) {
    static const pin_set by_subject[SUBJECT_COUNT] = {[SUBJECT_PIXELS] = 1U << PIN_PIXEL_COLOR,
                                                      [SUBJECT_READS] = 1U << PIN_BUS_RDATA,
                                                      [SUBJECT_WAITS] = 1U << PIN_BUS_READY,
                                                      [SUBJECT_PINS] = PINS_ALL};
    pin_set needed = by_subject[part->subject];
    for (size_t k = 0; part->subject == SUBJECT_EDGES && k < EDGE_KINDS; k++)
        needed |= (part->mask >> k & 1) << edge_kinds[k].pin;
    return needed;
}

static cause access_unjudged(const comparison *c, const check_part *part) {
    bool driven = false;
    const size_t end = scene_first_access(c->scene, part->to + 1);
    for (size_t i = scene_first_access(c->scene, part->from); i < end; i++) {
        const scene_access *access = scene_access_at(c->scene, i);
        if (i >= c->actual->accesses->len)
            return skip_unfinished;
        const capture_access *expected = access_of(c->expected, i);
        if (part->subject == SUBJECT_WAITS && access_of(c->actual, i)->start != expected->start)
            return skip_delayed;
        const uint32_t care = bits_of_lanes(expected);
        driven |=
            !access->write && dotclock_from_lanes(access->address, access->size, care) & part->mask;
    }
    return part->subject == SUBJECT_READS && !driven ? skip_undriven : no_skip;
}

static cause part_unjudged(const comparison *c, const check *k, const check_part *part) {
    const pin_set lacking = pins_for(part) & ~c->device->pins;
    if (lacking)
        return skip_lacking(k->level, lacking);
    for (pin_id pin = 0; pin < PIN_COUNT; pin++)
        if (c->actual->unknown[pin].cycles && pins_for(part) >> pin & 1)
            return cause_explained(cause_new(RULE_COUNT, "unknown:%s", pin_names[pin]),
                                   "not judged: %s is X or Z", pin_names[pin]);
    for (size_t kind = 0; part->subject == SUBJECT_EDGES && kind < EDGE_KINDS; kind++)
        if (part->mask >> kind & 1 && c->device->supplied[edge_kinds[kind].rule])
            return skip_supplied(edge_kinds[kind].rule);
    if (part->subject == SUBJECT_WAITS && c->device->supplied[RULE_BUS_WAIT])
        return skip_supplied(RULE_BUS_WAIT);
    if (part->subject == SUBJECT_PINS && !c->actual->record)
        return skip_too_long;
    if (part->subject == SUBJECT_READS || part->subject == SUBJECT_WAITS)
        return access_unjudged(c, part);
    return no_skip;
}

static cause check_unjudged(const comparison *c, const check *k) {
    cause why = k->level > c->options.level ? skip_above(c->options.level) : no_skip;
    for (guint i = 0; !*why.key && i < k->parts->len; i++)
        why = part_unjudged(c, k, check_part_at(k, i));
    return !*why.key && c->device->supplied[k->rule] ? skip_supplied(k->rule) : why;
}

static bool has_finding(const result *r, const check *k) {
    for (guint i = 0; i < r->findings->len; i++)
        if (result_finding(r, i)->check == k)
            return true;
    return false;
}

/* A fault also strays into outputs that an open rule would allow. That is no reading of the rule.
 * A cause that explains pixels has claimed its strays already. */
static finding *stray_from(const result *r, const finding *open) {
    const bool broad = !finding_specific(open);
    for (guint i = 0; i < r->findings->len; i++) {
        finding *f = result_finding(r, i);
        if (f->verdict == VERDICT_FAIL && f->check == open->check && f->subject == open->subject &&
            !(broad && f->subject == SUBJECT_PIXELS && f->explanation))
            return f;
    }
    return NULL;
}

static void absorb_strays(result *r) {
    for (guint i = r->findings->len; i-- > 0;) {
        const finding *f = result_finding(r, i);
        finding *failure = f->verdict == VERDICT_UNSETTLED ? stray_from(r, f) : NULL;
        if (failure) {
            g_array_append_vals(failure->wrong, f->wrong->data, f->wrong->len);
            g_ptr_array_remove_index(r->findings, i);
        }
    }
}

static int by_place(const void *first, const void *second) {
    const uint64_t a = ((const wrong_output *)first)->place;
    const uint64_t b = ((const wrong_output *)second)->place;
    return (a > b) - (a < b);
}

void verdicts_for_checks(comparison *c) {
    absorb_strays(c->result);
    for (guint i = 0; i < c->scene->checks->len; i++) {
        check *k = scene_check_at(c->scene, i);
        if (has_finding(c->result, k))
            continue;
        const cause why = check_unjudged(c, k);
        result_add_for(c->result, k, *why.key ? VERDICT_SKIP : VERDICT_PASS,
                       *why.key ? why.key : NULL, *why.key ? why.explanation : NULL);
    }
    for (guint i = 0; i < c->result->findings->len; i++)
        g_array_sort(result_finding(c->result, i)->wrong, by_place);
}
