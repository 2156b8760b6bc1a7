/* The wait level: how many cycles each access takes. */
#include "judge/comparison.h"

#include "base/clock.h"
#include "judge/wording.h"
#include "scene/address.h"
#include "trace/explain/explain.h"

enum {
    WAIT_VARIANTS = DOTCLOCK_GBATEK_SPRITE_BUDGET | DOTCLOCK_NO_SPRITE_LIMIT |
                    DOTCLOCK_NO_WAIT_STATES | DOTCLOCK_ONE_CYCLE_WORDS,
    PLACES = 4, /* The registers and the three memories. */
};

static uint32_t duration(const capture_access *access) {
    return (uint32_t)(access->end - access->start + 1);
}

static bool is_split(const scene_access *access) {
    return access->size == DOTCLOCK_WORD && access->address >= DOTCLOCK_PRAM &&
           access->address < DOTCLOCK_OAM;
}

static bool is_judged(const comparison *c, size_t index) {
    return comparison_judges(c, scene_access_at(c->scene, index)->time);
}

static bool any_waited(const comparison *c, const capture *side) {
    for (size_t i = 0; i < side->accesses->len; i++)
        if (is_judged(c, i) &&
            duration(access_of(side, i)) > 1U + is_split(scene_access_at(c->scene, i)))
            return true;
    return false;
}

static bool agrees_with(const comparison *c, const capture *model) {
    for (size_t i = 0; i < c->actual->accesses->len; i++)
        if (is_judged(c, i) && access_excess(c->actual, model, i))
            return false;
    return true;
}

/* Without wait states, a core is free to take a word in one cycle or in two. */
static bool matches_variant(const comparison *c, unsigned variant) {
    if (variant == DOTCLOCK_NO_WAIT_STATES)
        return !any_waited(c, c->actual) && any_waited(c, c->expected);
    g_autoptr(capture) model = capture_model(c->scene, c->options.variants | variant, NULL);
    return model && agrees_with(c, model);
}

static size_t place_of(const comparison *c, size_t index) {
    return (scene_access_at(c->scene, index)->address - DOTCLOCK_IO) >> 24;
}

static void find_causes(comparison *c, cause causes[PLACES]) {
    static const char *const names[PLACES] = {"registers", "PRAM", "VRAM", "OAM"};
    for (unsigned index = 0; index < DOTCLOCK_VARIANTS; index++) {
        if (1U << index & WAIT_VARIANTS && matches_variant(c, 1U << index)) {
            c->found |= 1U << index;
            for (size_t place = 0; place < PLACES; place++)
                causes[place] = cause_of_variant(index);
            return;
        }
    }
    bool longer[PLACES] = {0}, shorter[PLACES] = {0};
    for (size_t i = 0; i < c->actual->accesses->len; i++) {
        longer[place_of(c, i)] |= access_excess(c->actual, c->expected, i) > 0;
        shorter[place_of(c, i)] |= access_excess(c->actual, c->expected, i) < 0;
    }
    for (size_t place = 0; place < PLACES; place++)
        causes[place] = cause_new(RULE_BUS_WAIT, "wait:%s:%s", names[place],
                                  !longer[place]    ? "shorter"
                                  : !shorter[place] ? "longer"
                                                    : "displaced");
}

/* An access that never completes takes 0 cycles here. */
static void blame(comparison *c, size_t index, const cause *why) {
    const capture_access *expected = access_of(c->expected, index);
    const capture_access *actual =
        index < c->actual->accesses->len ? access_of(c->actual, index) : NULL;
    const uint32_t taken = actual ? duration(actual) : 0;
    const difference d = {
        SUBJECT_WAITS,
        LEVEL_WAIT,
        actual ? open_wait(c->open, index, actual->end) : RULE_COUNT,
        {MIN(expected->end, actual ? actual->end : INT64_MAX), duration(expected), taken, 0, 0},
        {index, taken}};
    const int64_t time = scene_access_at(c->scene, index)->time;
    comparison_blame(c, why, &d, time, time, 1);
}

static void describe(const comparison *c, finding *f, const void *context G_GNUC_UNUSED) {
    const size_t index = g_array_index(f->wrong, wrong_output, 0).place;
    const scene_access *access = scene_access_at(c->scene, index);
    g_autofree char *taken = g_strdup_printf(
        "takes %s, not %u", phrase_count(f->first.actual, "cycle").text, f->first.expected);
    /* A dump goes on after each of its scenes. */
    g_autofree char *unfinished =
        c->scene->start ? g_strconcat("is still waiting at ",
                                      scene_time_format(c->scene, c->end - 1).text, NULL)
                        : g_strdup("does not complete before the run ends");
    g_autofree char *all = g_strdup_printf(" %s differ.", phrase_count(f->extent, "wait").text);
    f->summary = g_strdup_printf(
        "At %s, %s%u %s %s.%s",
        scene_time_format(c->scene, access_of(c->expected, index)->start).text,
        access->write ? "write" : "read", 8U << access->size, address_format(access->address).text,
        f->first.actual ? taken : unfinished, f->extent > 1 ? all : "");
    g_autofree player *start = comparison_snapshot(c, f->first.time);
    explain_pin(start, f->first.time, PIN_BUS_READY, f->notes);
}

void compare_waits(comparison *c) {
    const bool exercised = c->scene->level == LEVEL_WAIT || any_waited(c, c->expected);
    const bool waived = c->options.variants & DOTCLOCK_NO_WAIT_STATES && !any_waited(c, c->actual);
    const size_t done = c->actual->accesses->len;
    if (done < c->scene->accesses->len) {
        const cause why = cause_new(RULE_BUS_WAIT, "wait:unfinished");
        for (size_t i = done; i < c->scene->accesses->len; i++)
            blame(c, i, &why);
    }
    if (!comparison_has_pin(c, PIN_BUS_READY)) {
        if (exercised)
            verdict_skip(c, LEVEL_WAIT, skip_lacking(LEVEL_WAIT, 1 << PIN_BUS_READY));
    } else if (waived || c->device->supplied[RULE_BUS_WAIT] || agrees_with(c, c->expected)) {
        if (exercised && done == c->scene->accesses->len)
            verdict_agree(c, LEVEL_WAIT);
    } else {
        cause causes[PLACES];
        find_causes(c, causes);
        for (size_t i = 0; i < done; i++)
            if (access_excess(c->actual, c->expected, i))
                blame(c, i, &causes[place_of(c, i)]);
    }
    comparison_describe(c, SUBJECT_WAITS, describe, NULL);
}
