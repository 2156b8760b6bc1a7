/* The outcome of one scene, which every report is made from. */
#ifndef SIM_JUDGE_RESULT_H
#define SIM_JUDGE_RESULT_H

#include "base/text.h"
#include "scene/scene.h"

/* From best to worst. */
typedef enum {
    VERDICT_SKIP,
    VERDICT_PASS,
    VERDICT_UNSETTLED,
    VERDICT_FAIL,
    VERDICT_ERROR,
    VERDICT_COUNT
} verdict;
extern const char *const verdict_names[VERDICT_COUNT + 1]; /* "SKIP" and so on, then NULL. */

/* Why a bad verdict does not fail the run. The report decides this. An UNSETTLED that passed in the
 * baseline has lost the excuse of its open rule. */
typedef enum { EXCUSE_NONE, EXCUSE_WAIVED, EXCUSE_KNOWN, EXCUSE_LOST } excuse;

/* Where a mismatch first shows plainly. */
typedef struct {
    int64_t time; /* Of a pixel: the cycle in which the reference composes it. */
    uint32_t expected, actual;
    unsigned x, y; /* Of a pixel. */
} first_wrong;

/* One wrong output. Two runs are wrong in the same way there if both numbers are equal. */
typedef struct {
    uint64_t place; /* A pixel counted through the frames, an access, or a time and a signal. */
    uint64_t value; /* What the core gave. */
} wrong_output;

/* The verdict on a check, or on what no check of the scene covers. With several separate causes
 * there is a finding for each. */
typedef struct {
    level level;
    verdict verdict;
    check *check;    /* A reference; or NULL, outside all checks. */
    subject subject; /* What differs. */
    rule_id rule;    /* The check's, or the open one, or that of the cause; else RULE_COUNT. */
    /* What the core does instead, as a sentence: "At (40,40) it shows the backdrop, not BG0.", or
     * why it is a SKIP or an ERROR. A PASS needs none. */
    char *summary;
    /* A short key with no spaces that is the same for every finding with this cause, such as
     * "variant:gbatek-darken" or "edge:vmatch:-1". Waivers name it. NULL for a PASS. */
    char *cause;
    /* If the cause is known: "It behaves exactly as if DISPCNT bit 15 were set." Else NULL. */
    char *explanation;
    GPtrArray *notes; /* Of lines: what the reference did, the related write. */
    first_wrong first;
    uint64_t extent; /* How many pixels, reads or edges differ, or 0. */
    GArray *wrong;   /* Of wrong_output, all of them, in order of place. A baseline compares it. */
    const char *color; /* The name of its colour in the difference picture, or NULL. Static. */
    char *packed;      /* Once it is read from JSON, this stands for `wrong`, which is empty. */
    excuse excuse;
    char *remark; /* A waiver's reason, or how it stands to the baseline. Or NULL. */
} finding;

/* Whether it is of a check whose sentence can be a diagnosis: not a net, nor the rest of a scene.
 */
static inline bool finding_specific(const finding *f) {
    return f->check && !f->check->needs_all;
}

typedef struct {
    int32_t x, y;
} plot_point;

/* One measure, taken of the reference and of the device. */
typedef struct {
    char *x_label, *y_label;
    GArray *expected, *actual; /* Of plot_point, in order of x. */
} plot;

typedef struct {
    char *name, *path, *title; /* The scene's; path and title may be NULL. */
    feature_set features;
    GPtrArray *findings; /* Of finding. A level that the scene does not exercise has none. */
    /* Paths of the files that were written for a failure, or NULL. `waves` is the .gtkw. */
    char *expected, *actual, *difference, *waves;
    char *log;       /* The path of what the core printed, or NULL. */
    uint64_t cycles; /* That the device simulated for it, overhead included. */
    double seconds;
    plot *plot;  /* Or NULL. */
    char *again; /* The command line that repeats it, or NULL. */
    char *key;   /* A digest of the scene, the core and the options, for --resume. Or NULL. */
} result;

/* With no findings yet. */
result *result_new(const scene *s);
result *result_named(const char *name); /* Of a measurement that is not a scene. */
void result_free(result *r);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(result, result_free)

/* Adds a finding, which the result owns. `cause` and `summary` are copied, and may be NULL. */
finding *result_add(result *r, level at, verdict v, const char *cause, const char *summary);
finding *result_add_for(result *r, check *c, verdict v, const char *cause, const char *summary);
void finding_free(finding *f);

/* Past a limit, the last wrong output stands for all the rest, as their digest. */
void finding_add_wrong(finding *f, wrong_output output);

/* Whether it is a mismatch, which a waiver or a baseline can excuse. */
static inline bool finding_differs(const finding *f) {
    return f->verdict == VERDICT_UNSETTLED || f->verdict == VERDICT_FAIL;
}

static inline finding *result_finding(const result *r, size_t index) {
    return g_ptr_array_index(r->findings, index);
}

/* With no points yet. A result frees its own. */
plot *plot_new(const char *x_label, const char *y_label);

/* The mismatch to look at first, in one check or with NULL in all: a FAIL, in a picture, at a low
 * level. NULL if there is none. */
const finding *result_plainest(const result *r, const char *check_name);

/* The worst verdict at `up_to` and the levels below it; SKIP if there is none. */
verdict result_verdict(const result *r, level up_to);

/* Applies printable() to all its texts but the paths of its files, which must still open. A
 * summary or note of several lines becomes several notes. */
void result_make_printable(result *r);

#endif
