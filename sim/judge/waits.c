/* The wait level: how many cycles each access takes. */
#include "judge/trial.h"

#include "base/clock.h"
#include "scene/address.h"
#include "trace/explain/explain.h"

enum {
    WAIT_VARIANTS =
        DOTCLOCK_GBATEK_SPRITE_BUDGET | DOTCLOCK_NO_SPRITE_LIMIT | DOTCLOCK_NO_WAIT_STATES,
    PLACES = 4, /* The registers and the three memories. */
};

static int64_t duration(const capture_access *access) {
    return access->end - access->start + 1;
}

static bool is_split(const scene_access *access) {
    return access->size == DOTCLOCK_WORD && access->address >= DOTCLOCK_PRAM &&
           access->address < DOTCLOCK_OAM;
}

static bool waited(const trial *t, const capture *c, size_t index) {
    return duration(access_of(c, index)) > 1 + is_split(scene_access_at(t->scene, index));
}

static bool any_waited(const trial *t, const capture *c) {
    for (size_t i = 0; i < c->accesses->len; i++)
        if (waited(t, c, i))
            return true;
    return false;
}

typedef struct {
    size_t count, first;
    bool longer, shorter;
} tally;

/* An access that starts in another cycle meets other fetches, so it says nothing by itself. */
static size_t tally_waits(const trial *t, const capture *model, tally places[PLACES]) {
    size_t wrong = 0;
    for (size_t i = 0; i < t->actual->accesses->len; i++) {
        const capture_access *expected = access_of(model, i), *actual = access_of(t->actual, i);
        if (actual->start != expected->start || actual->end == expected->end)
            continue;
        tally *place = &places[(scene_access_at(t->scene, i)->address - DOTCLOCK_IO) >> 24];
        place->first = place->count++ ? place->first : i;
        place->longer |= actual->end > expected->end;
        place->shorter |= actual->end < expected->end;
        wrong++;
    }
    return wrong;
}

static finding *report(trial *t, size_t first, size_t count, const char *cause, const char *what) {
    const capture_access *expected = access_of(t->expected, first),
                         *actual = access_of(t->actual, first);
    const scene_access *access = scene_access_at(t->scene, first);
    const judge_spot spot = {.time = MIN(expected->end, actual->end),
                             .expected = (uint32_t)duration(expected),
                             .actual = (uint32_t)duration(actual)};
    finding *f =
        trial_mismatch(t, LEVEL_WAIT, VERDICT_FAIL, spot, count, cause, "%s %s: %s",
                       phrase_count(count, "wait").text, count == 1 ? "differs" : "differ", what);
    finding_note(f, "first at %s: %s%u %s takes %s, on the core %u",
                 time_format(expected->start).text, access->write ? "write" : "read",
                 8U << access->size, address_format(access->address).text,
                 phrase_count(spot.expected, "cycle").text, spot.actual);
    g_autofree player *start = trial_snapshot(t, spot.time);
    explain_pin(start, spot.time, PIN_BUS_READY, f->notes);
    return f;
}

/* Without wait states, a core is free to take a word in one cycle or in two. */
static bool matches_variant(const trial *t, unsigned variant) {
    if (variant == DOTCLOCK_NO_WAIT_STATES)
        return !any_waited(t, t->actual) && any_waited(t, t->expected);
    g_autoptr(capture) model = capture_model(t->scene, t->options->variants | variant, NULL);
    return model && !tally_waits(t, model, (tally[PLACES]){{0}});
}

static bool blame_variant(trial *t, const tally places[PLACES], size_t wrong) {
    size_t first = SIZE_MAX;
    for (size_t place = 0; place < PLACES; place++)
        first = places[place].count ? MIN(first, places[place].first) : first;
    for (unsigned index = 0; index < DOTCLOCK_VARIANTS; index++) {
        const unsigned variant = 1U << index;
        if (!(variant & WAIT_VARIANTS) || !matches_variant(t, variant))
            continue;
        g_autofree char *what =
            g_strconcat("as in the variant ", dotclock_variant_name(index), NULL);
        finding *f = report(t, first, wrong, variant_cause(index).text, what);
        variant_note(f, index);
        trial_allow_open_rule(t, f);
        t->found |= variant;
        return true;
    }
    return false;
}

static void blame_places(trial *t, const tally places[PLACES]) {
    static const char *const names[PLACES] = {"registers", "PRAM", "VRAM", "OAM"};
    for (size_t i = 0; i < PLACES; i++) {
        const tally *place = &places[i];
        const char *how = !place->longer ? "shorter" : !place->shorter ? "longer" : "displaced";
        g_autofree char *cause = g_strdup_printf("wait:%s:%s", names[i], how);
        g_autofree char *what = g_strdup_printf("those for %s are %s", names[i], how);
        if (place->count)
            trial_allow_open_rule(t, report(t, place->first, place->count, cause, what));
    }
}

static void report_unfinished(trial *t) {
    const size_t done = t->actual->accesses->len, left = t->scene->accesses->len - done;
    const int64_t time = access_of(t->expected, done)->end;
    trial_mismatch(t, LEVEL_WAIT, VERDICT_FAIL, (judge_spot){.time = time}, left, "wait:unfinished",
                   "the run ends before the core completes the access that is due at %s",
                   time_format(time).text);
}

void judge_waits(trial *t) {
    const bool exercised = t->scene->level == LEVEL_WAIT || any_waited(t, t->expected);
    tally places[PLACES] = {{0}};
    const size_t wrong = tally_waits(t, t->expected, places);
    const bool waived = t->options->variants & DOTCLOCK_NO_WAIT_STATES && !any_waited(t, t->actual);
    if (t->actual->accesses->len < t->scene->accesses->len) {
        report_unfinished(t);
    } else if (!trial_has_pin(t, PIN_BUS_READY)) {
        if (exercised)
            trial_lack_pins(t, LEVEL_WAIT, 1 << PIN_BUS_READY);
    } else if (!wrong || waived || t->device->supplied[RULE_BUS_WAIT]) {
        if (exercised)
            trial_agree(t, LEVEL_WAIT);
    } else if (!blame_variant(t, places, wrong)) {
        blame_places(t, places);
    }
}
