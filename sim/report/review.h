/* What the results of a run come to: the counts, the list of faults and the score card that every
 * report shows. */
#ifndef SIM_REPORT_REVIEW_H
#define SIM_REPORT_REVIEW_H

#include "base/error.h"
#include "report/run.h"

/* A verdict after waivers and the baseline, from best to worst. */
typedef enum {
    OUTCOME_SKIP,
    OUTCOME_PASS,
    OUTCOME_UNSETTLED,
    OUTCOME_WAIVED,
    OUTCOME_KNOWN,
    OUTCOME_BLOCKED, /* It fails, and waits on a fault. Only a review can tell. */
    OUTCOME_FAIL,
    OUTCOME_ERROR,
    OUTCOME_COUNT
} outcome;
extern const char *const outcome_names[OUTCOME_COUNT];

outcome finding_outcome(const finding *f);

/* Whether it bears on the exit status: it is at the run's level or below, or it is an ERROR. */
bool finding_counts(const run_record *run, const finding *f);

/* Whether it was compared with the reference. */
static inline bool finding_judged(const finding *f) {
    return f->verdict == VERDICT_PASS || finding_differs(f);
}

/* Its summary, or failing that its cause. */
static inline const char *finding_text(const finding *f) {
    return f->summary ? f->summary : f->cause ? f->cause : "";
}

/* Whether the scene's pictures show it. */
bool finding_pictured(const finding *f);

/* Whether anything was compared at one level. A scene's cycle level is every pin, or nothing. */
bool result_checked_at(const result *r, level at);

bool result_has_checks(const result *r);

bool outcome_fails(const run_record *run, outcome o);

/* That of the worst finding that counts. */
outcome result_outcome(const run_record *run, const result *r);

/* What is counted: a check, or a scene that has none. What lies outside a scene's checks is a case
 * only if it is an ERROR or leads a fault. */
typedef struct {
    sighting seen; /* The finding that decides it. */
    outcome outcome;
    unsigned fault; /* The number of the one that it is part of, or 0. */
    bool outside;   /* Of its scene's checks. */
} test_case;

static inline const char *sighting_name(const sighting *seen) {
    return seen->finding->check ? seen->finding->check->name : seen->result->name;
}

/* The rows of the score card. Those of the features come first. */
enum { ROW_LAYERS = FEATURE_COUNT, ROW_SCENES, ROW_ALL, ROW_COUNT };

typedef struct {
    unsigned passed, checked, skipped;
    outcome worst;
} score;

/* The parts of a report, in order. The first that are listed here hold mismatches. */
typedef enum {
    SECTION_FAULTS,
    SECTION_OPEN,
    SECTION_WAIVED,
    SECTION_KNOWN,
    SECTION_ABOVE, /* The level that was asked for. */
    SECTION_ERRORS,
    SECTION_SKIPPED,
    SECTION_MEASURED, /* Passes that have something to say. */
    SECTION_COUNT
} section;

typedef struct {
    const run_record *run;
    bool has_checks;
    GArray *cases;                 /* Of test_case, in the order of the results. */
    unsigned count[OUTCOME_COUNT]; /* Of cases. */
    unsigned outside;              /* Cases that are mismatches outside checks. */
    /* Each case and each of the run's problems is one of these. */
    unsigned passed, failed, blocked, errors, skipped;
    /* Of fault. Where there is no mismatch, the echoes are the findings that say the same. */
    GPtrArray *sections[SECTION_COUNT];
    GHashTable *numbers; /* By finding: that of its fault, from 1. */
    GHashTable *waiting; /* The findings that are blocked there. */
    score card[ROW_COUNT][LEVEL_COUNT];
    uint64_t cycles;
} review;

review *review_new(const run_record *run);
void review_free(review *v);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(review, review_free)

exit_status review_status(const review *v);

/* The number of the fault that it is part of, or 0. */
static inline unsigned review_number(const review *v, const finding *f) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(v->numbers, f));
}

/* The set of rows that a finding counts in. */
uint32_t review_rows(const review *v, const sighting *seen);

static inline const test_case *review_case(const review *v, size_t index) {
    return &g_array_index(v->cases, test_case, index);
}

static inline const fault *review_entry(const review *v, section which, size_t index) {
    return g_ptr_array_index(v->sections[which], index);
}

/* The name of the check or scene that leads the fault of this number. */
static inline const char *review_fault_name(const review *v, unsigned number) {
    return sighting_name(&review_entry(v, SECTION_FAULTS, number - 1)->lead);
}

/* Whether a row, or a level's column, of the score card has anything in it. */
bool review_has_row(const review *v, unsigned row);
static inline bool review_has_level(const review *v, level at) {
    return v->card[ROW_ALL][at].checked || v->card[ROW_ALL][at].skipped;
}

#endif
