/* All that the open rules leave undecided in one line, up to its composition. */
#ifndef SIM_TRACE_OPEN_LINE_H
#define SIM_TRACE_OPEN_LINE_H

#include "trace/open/choice.h"
#include "trace/open/timeline.h"
#include "trace/origin.h"

/* The rules that let a fetch be made or not, and be made elsewhere, in one cycle. */
typedef struct {
    uint8_t enable, address;
} port_doubt;

static const port_doubt PORT_SETTLED = {SETTLED, SETTLED};

/* A column of the sprite line buffer, before mosaic. Its parts vary independently. */
typedef struct {
    choice index, priority, semi, mosaic, window;
} sprite_choices;

typedef struct {
    int64_t start; /* The time of its cycle 0. */
    const timeline *timeline;
    pixel_origin pixels[DOTCLOCK_WIDTH];       /* The model's own. */
    uint16_t palette[DOTCLOCK_PRAM_BYTES / 2]; /* In cycle 0. */
    bool palette_written;
    uint16_t delayed; /* DISPCNT, as composition has it. */

    choice bg[BG_LAYERS][DOTCLOCK_WIDTH]; /* Before mosaic. */
    sprite_choices obj[DOTCLOCK_WIDTH];
    uint8_t either_side[DOTCLOCK_WIDTH]; /* Bit n: it may be inside window n or not. */

    dotclock_pins pins[DOTCLOCK_LINE_CYCLES]; /* The model's fetches. */
    port_doubt bg_port[DOTCLOCK_LINE_CYCLES];
    /* By the cycles of the pass that drew this line's sprites. */
    port_doubt obj_port[DOTCLOCK_LINE_CYCLES], oam_port[DOTCLOCK_LINE_CYCLES];
} open_line;

static inline int64_t pass_start_of(int64_t line_start) {
    return line_start - DOTCLOCK_LINE_CYCLES + DOTCLOCK_CYCLE_SPRITE_PASS;
}

/* When column x has what column 0 has in this cycle. */
static inline int64_t column_time(const open_line *line, unsigned x, unsigned cycle) {
    return line->start + 4 * (int64_t)x + cycle;
}

/* A register over the cycles in which an open point may sample it for column x. */
static inline register_span column_span(const open_line *line, unsigned x, const open_point *point,
                                        unsigned offset) {
    const int64_t time = column_time(line, x, point->cycle);
    return timeline_span(line->timeline, offset, time - point->latest, time - point->earliest);
}

/* mosaic-change: a field's sizes, from when its counter began this frame through `time`. */
register_span mosaic_sizes(const timeline *t, unsigned field, int64_t line_start, int64_t time);

/* A frame, from the last drawn line before it, under each reading that matters there. */
typedef struct open_frame open_frame;
open_frame *open_frame_new(const player *start, int64_t frame);
void open_frame_free(open_frame *f);
const timeline *open_frame_timeline(const open_frame *f);

/* It and the line before it stay valid until a call for another. */
const open_line *open_frame_line(open_frame *f, unsigned y);

#endif
