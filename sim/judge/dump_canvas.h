/* Gathers the model's and the core's pixels into pictures, so that a core is judged by what it
 * draws, whenever it draws it. */
#ifndef SIM_JUDGE_DUMP_CANVAS_H
#define SIM_JUDGE_DUMP_CANVAS_H

#include "base/picture.h"
#include "device/dump/checker.h"
#include "scene/rules.h"

/* A frame's pictures are compared as this line begins, as a core's output may lag. */
enum { CANVAS_LAG_LINES = 4, CANVAS_DONE_LINE = DOTCLOCK_HEIGHT + CANVAS_LAG_LINES };
enum { CANVAS_PINS = 1 << PIN_PIXEL_VALID | 1 << PIN_PIXEL_COLOR };

typedef struct {
    bool addressed; /* The core gives x and y. Otherwise its pixels come in order. */
    picture expected, actual;
    size_t expected_count, streamed;
    level needed; /* By the writes that came in this frame and the V-blank before it. */
    bool written_in_blank;
} canvas;

/* Makes all pixels missing. */
void canvas_clear(canvas *v);

/* Takes the cycle that the checker has just run. */
void canvas_add_cycle(canvas *v, const checker *c);

/* Takes the core's pixel at a clock edge, which counts as a cycle only if `enabled`. An X or Z is a
 * fault for the checker. */
void canvas_add_edge(canvas *v, checker *c, const logic_value *signals, bool enabled);

/* For a frame that stops in `line`: keeps the lines that a core has had time to send. False if the
 * frame's start was not seen. */
bool canvas_cut(canvas *v, unsigned line);

/* Counts the pixels that differ, and gives the index of the first. */
size_t canvas_compare(const canvas *v, size_t *first);

#endif
