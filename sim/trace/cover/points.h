/* The coverage points of points.def, numbered and named. */
#ifndef SIM_TRACE_COVER_POINTS_H
#define SIM_TRACE_COVER_POINTS_H

#include "scene/rules.h"

#include <glib.h>
#include <stdbool.h>

typedef enum {
#define GROUP(symbol, rule, name, meaning, axes) COVER_##symbol,
#include "trace/cover/points.def"
#undef GROUP
    COVER_GROUPS
} cover_group;

enum { COVER_AXES = 3 };

typedef struct {
    char *name; /* "text-tile/flip/8bpp/hflip": its rule, its group and its words. */
    rule_id rule;
    const char *meaning;
} cover_point;

typedef struct {
    GArray *points; /* Of cover_point, in the order of their rules. */
    struct {
        unsigned first;             /* Of its points. */
        unsigned words[COVER_AXES]; /* 1 for an axis that it lacks. */
    } groups[COVER_GROUPS];
} cover_catalogue;

/* Made on the first call, and kept. */
const cover_catalogue *cover_points(void);

static inline const cover_point *cover_point_at(size_t index) {
    return &g_array_index(cover_points()->points, cover_point, index);
}

static inline size_t cover_point_count(void) {
    return cover_points()->points->len;
}

#endif
