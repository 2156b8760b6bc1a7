#include "judge/faults.h"

#include <string.h>

/* A check's place in the ladder. */
typedef struct {
    const check *check;
    unsigned depth; /* Its longest chain of needs, plus 1; 0 until that is known. */
    bool visiting;  /* Users' needs may form a circle. */
    fault *fault;   /* The entry that holds its failure, or else that of something it needs. */
} rung;

typedef struct {
    GHashTable *rungs;    /* By name. */
    GHashTable *by_cause; /* Of fault. */
    GPtrArray *faults;
} folding;

static rung *rung_of(const folding *all, const check *c) {
    return c ? g_hash_table_lookup(all->rungs, c->name) : NULL;
}

/* NULL for a check that is not in the run. */
static rung *need_of(const folding *all, const rung *r, guint index) {
    return g_hash_table_lookup(all->rungs, r->check->needs->pdata[index]);
}

static unsigned depth_of(const folding *all, rung *r) {
    if (!r || r->depth || r->visiting)
        return r ? r->depth : 0;
    r->visiting = true;
    unsigned deepest = 0;
    for (guint i = 0; i < r->check->needs->len; i++) {
        const unsigned depth = depth_of(all, need_of(all, r, i));
        deepest = MAX(deepest, depth);
    }
    r->visiting = false;
    return r->depth = deepest + 1;
}

/* What only shows in mid-line or later comes after all that shows sooner. */
static unsigned stage_of(const finding *f) {
    return f->level <= LEVEL_STATUS ? 0 : f->level;
}

/* A scene with few features shows a fault most plainly, and a net at least names its subject. */
static int by_precedence(const void *first, const void *second, void *all) {
    const sighting *pair[] = {first, second};
    unsigned keys[2][7];
    for (size_t i = 0; i < 2; i++) {
        const finding *f = pair[i]->finding;
        const unsigned own[] = {
            f->verdict != VERDICT_FAIL,
            !finding_specific(f),
            stage_of(f),
            finding_specific(f) ? rung_of(all, f->check)->depth : !f->explanation,
            finding_specific(f) ? !f->explanation : !f->check,
            f->level,
            finding_specific(f) ? 0 : __builtin_popcount(pair[i]->result->features)};
        memcpy(keys[i], own, sizeof own);
    }
    size_t k = 0;
    while (k + 1 < G_N_ELEMENTS(keys[0]) && keys[0][k] == keys[1][k])
        k++;
    return (keys[0][k] > keys[1][k]) - (keys[0][k] < keys[1][k]);
}

static fault *failed_need(const folding *all, const rung *r, GHashTable *seen) {
    for (guint i = 0; i < r->check->needs->len; i++) {
        rung *need = need_of(all, r, i);
        if (!need || !g_hash_table_add(seen, need))
            continue;
        fault *found = need->fault ? need->fault : failed_need(all, need, seen);
        if (found)
            return found;
    }
    return NULL;
}

/* Whether a fault can spoil outputs of this kind, in a scene that uses everything. */
static bool can_spoil(const fault *entry, subject kind) {
    const finding *lead = entry->lead.finding;
    const bool of_flags = lead->rule <= RULE_TIME_DMA;
    if (kind == SUBJECT_PINS)
        return true;
    if (kind == SUBJECT_EDGES)
        return of_flags || (lead->subject != SUBJECT_PIXELS && lead->subject != SUBJECT_PINS);
    if (kind == SUBJECT_READS)
        return of_flags || lead->rule <= RULE_BUS_BYTE;
    return !of_flags && (lead->subject != SUBJECT_PINS || kind == SUBJECT_WAITS);
}

/* Only checks count, which were placed first. Thousands of random scenes may follow them. */
static bool has_failure_in(const fault *entry, const result *r) {
    const GArray *members = entry->members;
    for (guint i = 0; i < members->len && finding_specific(sighting_at(members, i)->finding); i++)
        if (sighting_at(members, i)->result == r)
            return true;
    return false;
}

static fault *blocker_of(const folding *all, sighting seen) {
    const finding *f = seen.finding;
    if (f->check) {
        g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
        rung *own = rung_of(all, f->check);
        g_hash_table_add(visited, own);
        fault *found = failed_need(all, own, visited);
        if (found || finding_specific(f))
            return found;
    }
    fault *first = NULL;
    for (guint i = 0; i < all->faults->len; i++) {
        fault *entry = all->faults->pdata[i];
        if (!finding_specific(entry->lead.finding))
            break;
        if (!can_spoil(entry, f->subject))
            continue;
        if (has_failure_in(entry, seen.result))
            return entry;
        first = first ? first : entry;
    }
    return first;
}

static bool same_family(const finding *a, const finding *b) {
    return a->check == b->check ||
           (a->check->family && g_strcmp0(a->check->family, b->check->family) == 0);
}

/* Two checks of one rule more often fail for one fault than for two, unless they are about when
 * different registers are read, or each has a cause of its own. */
static bool same_rule(const finding *a, const finding *b) {
    return a->rule == b->rule && stage_of(a) == stage_of(b) && b->level != LEVEL_MIDLINE &&
           !(a->explanation && b->explanation);
}

/* The checks that fail are placed first, so until they all are, one of them leads each entry. */
static fault *kin_of(const folding *all, const finding *f,
                     bool (*akin)(const finding *, const finding *)) {
    for (guint i = 0; i < all->faults->len; i++) {
        fault *entry = all->faults->pdata[i];
        if (akin(entry->lead.finding, f))
            return entry;
    }
    return NULL;
}

static void fault_free(void *entry) {
    g_array_unref(((fault *)entry)->members);
    g_free(entry);
}

GPtrArray *faults_new(void) {
    return g_ptr_array_new_with_free_func(fault_free);
}

fault *faults_add(GPtrArray *faults, sighting lead) {
    fault *entry = g_new(fault, 1);
    *entry = (fault){lead, g_array_append_val(g_array_new(false, false, sizeof(sighting)), lead)};
    g_ptr_array_add(faults, entry);
    return entry;
}

/* A request that is off by as much as the flag that it follows is that flag's echo. */
static fault *entry_with_cause(const folding *all, const char *cause) {
    fault *entry = g_hash_table_lookup(all->by_cause, cause);
    g_auto(GStrv) parts =
        !entry && g_str_has_prefix(cause, "edge:") ? g_strsplit(cause, ":", 3) : NULL;
    for (const edge_kind *kind = edge_kinds; parts && kind < edge_kinds + EDGE_KINDS; kind++) {
        if (kind->follows && g_str_equal(kind->name, parts[1])) {
            g_autofree char *key = g_strjoin(":", parts[0], kind->follows, parts[2], NULL);
            return g_hash_table_lookup(all->by_cause, key);
        }
    }
    return entry;
}

static void place(folding *all, sighting seen) {
    const finding *f = seen.finding;
    const bool fails = f->verdict == VERDICT_FAIL;
    /* Among checks, a cause that is only a description ties nothing together. */
    const bool has_key = f->cause && (f->explanation || !fails || !finding_specific(f) ||
                                      g_str_has_prefix(f->cause, "edge:"));
    fault *entry = has_key ? entry_with_cause(all, f->cause) : NULL;
    const bool of_check = fails && finding_specific(f);
    if (!entry && fails && (entry = blocker_of(all, seen)))
        seen.role = ROLE_BLOCKED;
    else if (entry || (of_check && (entry = kin_of(all, f, same_family))))
        seen.role = ROLE_ECHO;
    else if (of_check && (entry = kin_of(all, f, same_rule)))
        seen.role = ROLE_RELATED;
    if (entry)
        g_array_append_val(entry->members, seen);
    else
        entry = faults_add(all->faults, seen);
    if (has_key && seen.role <= ROLE_ECHO)
        g_hash_table_insert(all->by_cause, f->cause, entry);
    rung *own = rung_of(all, f->check);
    if (own && fails && !own->fault)
        own->fault = entry;
}

/* If text and sprites are shifted alike, no check's sentence is the diagnosis. So a sighting with
 * no check leads, whose headline is the cause. */
static void lead_with_shift(fault *entry) {
    const char *cause = entry->lead.finding->cause;
    if (!finding_specific(entry->lead.finding) || !cause || !g_str_has_prefix(cause, "shift:"))
        return;
    feature_set shifted = entry->lead.result->features;
    sighting *plain = NULL;
    for (guint i = entry->members->len; i-- > 0;) {
        sighting *echo = sighting_at(entry->members, i);
        if (echo->role != ROLE_ECHO || g_strcmp0(echo->finding->cause, cause) != 0)
            continue;
        shifted |= echo->result->features;
        plain = finding_specific(echo->finding) ? plain : echo;
    }
    if (plain && shifted >> FEATURE_TEXT & 1 && shifted >> FEATURE_SPRITES & 1) {
        sighting_at(entry->members, 0)->role = ROLE_ECHO;
        entry->lead = (sighting){plain->result, plain->finding, ROLE_LEAD};
        *plain = *sighting_at(entry->members, 0);
        *sighting_at(entry->members, 0) = entry->lead;
    }
}

static int by_role(const void *first, const void *second) {
    return (int)((const sighting *)first)->role - (int)((const sighting *)second)->role;
}

GPtrArray *faults_find(result *const *results, size_t count, finding_filter *wanted,
                       const void *context) {
    g_autoptr(GHashTable) rungs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) by_cause = g_hash_table_new(g_str_hash, g_str_equal);
    folding all = {rungs, by_cause, faults_new()};
    g_autoptr(GArray) mismatches = g_array_new(false, false, sizeof(sighting));
    for (size_t i = 0; i < count; i++) {
        for (guint j = 0; j < results[i]->findings->len; j++) {
            const sighting seen = {results[i], result_finding(results[i], j), ROLE_LEAD};
            check *c = seen.finding->check;
            if (c && !rung_of(&all, c))
                g_hash_table_insert(rungs, c->name, g_memdup2(&(rung){.check = c}, sizeof(rung)));
            if (finding_differs(seen.finding) && (!wanted || wanted(seen.finding, context)))
                g_array_append_val(mismatches, seen);
        }
    }
    for (guint i = 0; i < mismatches->len; i++)
        depth_of(&all, rung_of(&all, sighting_at(mismatches, i)->finding->check));
    /* GLib's sorts are stable, so ties stay in the order of the scenes. */
    g_array_sort_with_data(mismatches, by_precedence, &all);
    for (guint i = 0; i < mismatches->len; i++)
        place(&all, *sighting_at(mismatches, i));
    for (guint i = 0; i < all.faults->len; i++) {
        fault *entry = all.faults->pdata[i];
        g_array_sort(entry->members, by_role);
        lead_with_shift(entry);
    }
    return all.faults;
}
