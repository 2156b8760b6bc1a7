/* The passes that judge a scene's own accesses: the data of its reads, and how long each takes. */
#include "convert/rom/exam/exam.h"

#include "scene/address.h"
#include "trace/open.h"

/* The bits that a check looks at, of a kind of output of this errand. */
static uint32_t looked_at(const exam *x, const check *c, subject kind, const errand *e) {
    if (e->access == OWN_ERRAND || !exam_holds(x, c) || (kind == SUBJECT_READS && e->write))
        return 0;
    const int64_t time = scene_access_at(x->scene, e->access)->time;
    for (guint i = 0; kind == SUBJECT_WAITS && i < c->parts->len; i++) {
        const check_part *part = check_part_at(c, i);
        if (part->subject == kind && part->from <= time && time <= part->to)
            return UINT32_MAX;
    }
    return check_covers(c, kind, time, time);
}

static bool is_watched(const exam *x, subject kind, const errand *e) {
    for (guint i = 0; i < x->scene->checks->len; i++)
        if (looked_at(x, scene_check_at(x->scene, i), kind, e))
            return true;
    return false;
}

/* Begins a pass that watches as many errands from `*next` on as it has room for. It makes no other
 * reads. NULL when there are no more, or the ROM is full. */
static GArray *next_pass(exam *x, subject kind, guint *next) {
    g_autoptr(GArray) errands = errands_writes(x->errands, errand_at(x->errands, *next - 1)->due);
    guint end = 0;
    for (guint count = 0; *next < x->errands->len && count < RESULT_WORDS; ++*next) {
        errand e = *errand_at(x->errands, *next);
        const bool watched = is_watched(x, kind, &e);
        e.keep = watched && kind == SUBJECT_READS;
        e.stamp = watched && kind == SUBJECT_WAITS;
        if (watched || e.write)
            g_array_append_val(errands, e);
        count += watched;
        end = watched ? errands->len : end;
    }
    if (end == 0 || image_overflows(x->rom))
        return NULL;
    exam_add_pass(x, g_array_set_size(errands, end), false);
    return g_steal_pointer(&errands);
}

static const capture_access *reference_of(const exam *x, const errand *e) {
    return &g_array_index(x->reference->accesses, capture_access, e->access);
}

/* An access that is in its cycle can still go wrong through an earlier one that is not. */
static void complain(exam *x, const check *c, const GArray *errands, const errand *e) {
    const errand *blamed = errands_blame(errands, e->due);
    exam_complain(x, c, errand_complaint(x->scene, blamed ? blamed : e));
}

/* ---- Reads ---- */

/* The CPU turns what it loads from an address that is not aligned. */
static uint32_t as_loaded(const errand *e, uint32_t value) {
    const unsigned bits = 8 * (e->address % (1U << e->size));
    return bits ? value >> bits | value << (32 - bits) : value;
}

static uint32_t driven_bits(const exam *x, const errand *e) {
    const dotclock_pins driving = {.bus_rlanes = reference_of(x, e)->lanes};
    return dotclock_from_lanes(e->address, e->size, pin_care(&driving, PIN_BUS_RDATA));
}

static uint32_t open_bits(const exam *x, open_rules *open, const errand *e, uint32_t mask) {
    uint32_t bits = 0;
    for (uint32_t bit = 1; bit; bit <<= 1)
        if (mask & bit && open_read(open, e->access, reference_of(x, e)->end,
                                    dotclock_to_lanes(e->address, e->size, bit)) != RULE_COUNT)
            bits |= bit;
    return bits;
}

static void observe_read(exam *x, open_rules *open, const GArray *errands, const errand *e) {
    const uint32_t right = dotclock_from_lanes(e->address, e->size, reference_of(x, e)->data);
    for (guint i = 0; i < x->scene->checks->len; i++) {
        const check *c = scene_check_at(x->scene, i);
        const uint32_t mask = looked_at(x, c, SUBJECT_READS, e) & driven_bits(x, e);
        if (!mask)
            continue;
        if (e->late || (e->value ^ right) & mask)
            complain(x, c, errands, e);
        const judge_entry entry = {e->slot, .mask = as_loaded(e, mask),
                                   .open = as_loaded(e, open_bits(x, open, e, mask)),
                                   .expected = as_loaded(e, right)};
        exam_observe(x, c, entry, e->due, address_format(e->address).text);
    }
}

void exam_add_reads(exam *x) {
    g_autoptr(open_rules) open = open_rules_new(x->scene, 0);
    guint next = SETUP_ERRANDS;
    for (GArray *errands; (errands = next_pass(x, SUBJECT_READS, &next)); g_array_unref(errands))
        for (guint i = 0; i < errands->len; i++)
            if (errand_at(errands, i)->keep)
                observe_read(x, open, errands, errand_at(errands, i));
}

/* ---- Waits ---- */

/* Whether an open rule lets it complete a cycle later, or in any earlier one. Asking that and
 * hearing yes tells the rules that it did, so they are then made anew. */
static bool wait_is_open(const exam *x, open_rules **open, const errand *e) {
    enum { FURTHEST = 8 };
    const int64_t end = reference_of(x, e)->end;
    for (int64_t other = MAX(e->due, end - FURTHEST); other <= end + 1; other++) {
        if (e->address < DOTCLOCK_PRAM || other == end ||
            open_wait(*open, e->access, other) == RULE_COUNT)
            continue;
        open_rules_free(*open);
        *open = open_rules_new(x->scene, 0);
        return true;
    }
    return false;
}

/* The stamp of `last` also times the errands from `first` on, which had no time for their own. */
static void observe_wait(exam *x, const GArray *errands, guint first, guint last, bool open) {
    const errand *stamped = errand_at(errands, last);
    const judge_entry entry = {stamped->slot,
                               (uint32_t)(errand_start(stamped) + stamped->lag),
                               .timed = UINT32_MAX,
                               .mask = UINT16_MAX,
                               .open = open ? UINT16_MAX : 0,
                               .expected = stamped->took};
    const named_address *owner = address_owner(stamped->address);
    g_autofree char *words = g_strconcat("cycles ", owner ? owner->name : "", NULL);
    for (guint i = 0; i < x->scene->checks->len; i++) {
        const check *c = scene_check_at(x->scene, i);
        bool looks = false;
        for (guint j = first; j <= last; j++) {
            const errand *e = errand_at(errands, j);
            if (!looked_at(x, c, SUBJECT_WAITS, e))
                continue;
            looks = true;
            if (e->late || e->took != e->cycles)
                complain(x, c, errands, e);
        }
        if (looks)
            exam_observe(x, c, entry, stamped->due, words);
    }
}

/* A wait that an open rule changes moves all that follows it, up to the next sync. */
static void observe_waits(exam *x, open_rules **open, const GArray *errands) {
    enum { SURE_SYNC = LONGEST_PAUSE + SYNC_CYCLES };
    int64_t open_until = INT64_MIN;
    guint first = 0;
    for (guint i = 0; i < errands->len; i++) {
        const errand *e = errand_at(errands, i);
        if (e->due <= open_until || (e->stamp && !e->late && wait_is_open(x, open, e)))
            open_until = e->due + e->cycles + SURE_SYNC;
        if (e->slot)
            observe_wait(x, errands, first, i, e->due <= open_until);
        first = e->slot ? i + 1 : first;
    }
}

void exam_add_waits(exam *x) {
    open_rules *open = open_rules_new(x->scene, 0);
    guint next = SETUP_ERRANDS;
    for (GArray *errands; (errands = next_pass(x, SUBJECT_WAITS, &next)); g_array_unref(errands))
        observe_waits(x, &open, errands);
    open_rules_free(open);
}
