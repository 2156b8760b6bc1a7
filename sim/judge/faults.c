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

static rung *rung_of(const folding *all, const char *name) {
    return g_hash_table_lookup(all->rungs, name);
}

static unsigned depth_of(const folding *all, rung *r) {
    if (!r || r->depth || r->visiting)
        return r ? r->depth : 0;
    r->visiting = true;
    unsigned deepest = 0;
    for (guint i = 0; i < r->check->needs->len; i++) {
        const unsigned depth = depth_of(all, rung_of(all, r->check->needs->pdata[i]));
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
            finding_specific(f) ? rung_of(all, f->check->name)->depth : !f->explanation,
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
        rung *need = rung_of(all, r->check->needs->pdata[i]);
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
    if (lead->verdict != VERDICT_FAIL || !finding_specific(lead))
        return false;
    if (kind == SUBJECT_PINS)
        return true;
    if (kind == SUBJECT_EDGES)
        return of_flags || (lead->subject != SUBJECT_PIXELS && lead->subject != SUBJECT_PINS);
    if (kind == SUBJECT_READS)
        return of_flags || lead->rule <= RULE_BUS_BYTE;
    return !of_flags && (lead->subject != SUBJECT_PINS || kind == SUBJECT_WAITS);
}

GArray *fault_members(const fault *entry) {
    GArray *members = g_array_new(false, false, sizeof(sighting));
    g_array_append_val(members, entry->lead);
    const GArray *lists[] = {entry->echoes, entry->related, entry->blocked};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_array_append_vals(members, lists[i]->data, lists[i]->len);
    return members;
}

/* Only checks count, which come first in each list. Thousands of random scenes may follow them. */
static bool has_failure_in(const fault *entry, const result *r) {
    const GArray *lists[] = {entry->echoes, entry->related, entry->blocked};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (guint j = 0;
             j < lists[i]->len && finding_specific(g_array_index(lists[i], sighting, j).finding);
             j++)
            if (g_array_index(lists[i], sighting, j).result == r)
                return true;
    return entry->lead.result == r;
}

static fault *blocker_of(const folding *all, sighting seen) {
    const finding *f = seen.finding;
    if (f->check) {
        g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
        rung *own = rung_of(all, f->check->name);
        g_hash_table_add(visited, own);
        fault *found = failed_need(all, own, visited);
        if (found || finding_specific(f))
            return found;
    }
    fault *first = NULL;
    for (guint i = 0;
         i < all->faults->len && finding_specific(((fault *)all->faults->pdata[i])->lead.finding);
         i++) {
        fault *entry = all->faults->pdata[i];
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
static GArray *kin_of(const folding *all, const finding *f, fault **entry) {
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < all->faults->len; i++) {
            *entry = all->faults->pdata[i];
            const finding *lead = (*entry)->lead.finding;
            if (!finding_specific(lead) || lead->verdict != f->verdict)
                continue;
            if (pass == 0 && same_family(lead, f))
                return (*entry)->echoes;
            if (pass == 1 && lead->rule == f->rule && stage_of(lead) == stage_of(f) &&
                f->level != LEVEL_MIDLINE && !(lead->explanation && f->explanation))
                return (*entry)->related;
        }
    }
    return NULL;
}

static void fault_free(void *data) {
    fault *entry = data;
    g_array_unref(entry->echoes);
    g_array_unref(entry->related);
    g_array_unref(entry->blocked);
    g_free(entry);
}

static fault *add_fault(folding *all, sighting lead) {
    fault *entry = g_new(fault, 1);
    *entry = (fault){lead, g_array_new(false, false, sizeof(sighting)),
                     g_array_new(false, false, sizeof(sighting)),
                     g_array_new(false, false, sizeof(sighting))};
    g_ptr_array_add(all->faults, entry);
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
    GArray *list = entry ? entry->echoes : NULL;
    if (!list && fails && (entry = blocker_of(all, seen)))
        list = entry->blocked;
    if (!list && fails && finding_specific(f))
        list = kin_of(all, f, &entry);
    if (list)
        g_array_append_val(list, seen);
    else
        entry = add_fault(all, seen);
    if (has_key && list != entry->blocked && list != entry->related)
        g_hash_table_insert(all->by_cause, f->cause, entry);
    rung *own = f->check ? rung_of(all, f->check->name) : NULL;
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
    for (guint i = entry->echoes->len; i-- > 0;) {
        sighting *echo = &g_array_index(entry->echoes, sighting, i);
        if (g_strcmp0(echo->finding->cause, cause) != 0)
            continue;
        shifted |= echo->result->features;
        plain = finding_specific(echo->finding) ? plain : echo;
    }
    if (plain && shifted >> FEATURE_TEXT & 1 && shifted >> FEATURE_SPRITES & 1) {
        const sighting former = entry->lead;
        entry->lead = *plain;
        *plain = former;
    }
}

GPtrArray *faults_find(const GPtrArray *results, finding_filter *wanted, const void *context) {
    g_autoptr(GHashTable) rungs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) by_cause = g_hash_table_new(g_str_hash, g_str_equal);
    folding all = {rungs, by_cause, g_ptr_array_new_with_free_func(fault_free)};
    g_autoptr(GArray) mismatches = g_array_new(false, false, sizeof(sighting));
    for (guint i = 0; i < results->len; i++) {
        const result *r = results->pdata[i];
        for (guint j = 0; j < r->findings->len; j++) {
            const sighting seen = {r, result_finding(r, j)};
            check *c = seen.finding->check;
            if (c && !rung_of(&all, c->name))
                g_hash_table_insert(rungs, c->name, g_memdup2(&(rung){.check = c}, sizeof(rung)));
            if (finding_differs(seen.finding) && (!wanted || wanted(seen.finding, context)))
                g_array_append_val(mismatches, seen);
        }
    }
    for (guint i = 0; i < mismatches->len; i++) {
        const check *c = g_array_index(mismatches, sighting, i).finding->check;
        depth_of(&all, c ? rung_of(&all, c->name) : NULL);
    }
    /* GLib's sorts are stable, so ties stay in the order of the scenes. */
    g_array_sort_with_data(mismatches, by_precedence, &all);
    for (guint i = 0; i < mismatches->len; i++)
        place(&all, g_array_index(mismatches, sighting, i));
    for (guint i = 0; i < all.faults->len; i++)
        lead_with_shift(all.faults->pdata[i]);
    return all.faults;
}
