/* All that the reference did for one pixel, gathered by replaying the two lines that lead to it. */
#ifndef SIM_TRACE_EXPLAIN_STORY_H
#define SIM_TRACE_EXPLAIN_STORY_H

#include "trace/explain/explain.h"

typedef struct {
    dotclock_fetch_trace trace; /* Its kind is DOTCLOCK_FETCH_NONE if there was none. */
    int64_t time;
    bool took_port;
} timed_fetch;

/* A background's pixel. A bitmap has no map fetch. */
typedef struct {
    timed_fetch map, data;
    dotclock_deliver_trace pixel;
} layer_story;

/* A sprite's texel. */
typedef struct {
    dotclock_draw_trace draw;
    unsigned which; /* Of draw.plot. */
    int64_t time;
} plot_story;

typedef struct {
    int64_t line_start;
    unsigned dispcnt, shown; /* When the column was composed; a bit for each layer. */
    layer_story layers[4];   /* These and the plots are of the column that mosaic shows here. */
    GArray *plots;           /* Of plot_story, in order of time. */
    unsigned unreached;      /* The first sprite that the pass did not finish; 128 for none. */
    dotclock_select_trace select;
    dotclock_effect_trace effect;
    uint16_t color; /* On the pins, so after green swap. */
} story;

story *story_gather(const player *start, pixel_position at);
void story_free(story *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(story, story_free)

/* The cycle 4x + `phase` of the pixel's line. */
static inline int64_t story_time(const story *s, unsigned phase) {
    return s->line_start + 4 * (int64_t)s->select.column + phase;
}

#endif
