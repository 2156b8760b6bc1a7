/* A check: one sentence about the hardware, and the outputs of its scene that show it. */
#ifndef SIM_SCENE_CHECK_H
#define SIM_SCENE_CHECK_H

#include "pins/pins.h"
#include "scene/rules.h"

#include <glib.h>

/* The kinds of output that are compared. */
typedef enum {
    SUBJECT_PIXELS,
    SUBJECT_READS,
    SUBJECT_EDGES,
    SUBJECT_WAITS,
    SUBJECT_PINS,
    SUBJECT_COUNT
} subject;
extern const char *const subject_names[SUBJECT_COUNT + 1]; /* As the statements; then NULL. */

/* One way in which VCOUNT, a flag or a request changes. A request is a pulse, which only rises. */
typedef struct {
    const char *name;
    pin_id pin;
    bool rising; /* Every change of VCOUNT counts as rising. */
    const char *noun, *verb;
    rule_id rule;
    const char *follows; /* The edge that a request is made from, or NULL. */
} edge_kind;

enum { EDGE_KINDS = 13 };
extern const edge_kind edge_kinds[EDGE_KINDS];

/* Some outputs of one kind. */
typedef struct {
    subject subject;
    uint32_t frame, x, y, width, height; /* Of pixels. */
    /* Of the others, with both ends included. An access counts by the time that the scene gives it,
     * and an edge by the reference's. */
    int64_t from, to;
    uint32_t mask; /* The bits of a read's value, a bit for each edge kind, or a pin_set. */
} check_part;

typedef struct {
    char *name, *sentence;
    char *family;     /* Shared with the checks that say the same of another instance; or NULL. */
    GPtrArray *needs; /* Names of checks. */
    bool needs_all;   /* It is a net: it uses too much for its sentence to be a diagnosis. */
    rule_id rule;
    level level;   /* The lowest that can judge it. */
    GArray *parts; /* Of check_part. */
} check;

/* Scenes and results share checks, so these count references. */
check *check_new(const char *name, rule_id rule, const char *sentence);
check *check_ref(check *c);
void check_unref(check *c);

static inline const check_part *check_part_at(const check *c, size_t index) {
    return &g_array_index(c->parts, check_part, index);
}

/* The bits of the masks of its parts that cover any time from `from` to `to`. */
uint32_t check_covers(const check *c, subject kind, int64_t from, int64_t to);

#endif
