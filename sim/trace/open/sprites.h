/* Follows the model's sprite passes, and works out what other readings would have drawn. */
#ifndef SIM_TRACE_OPEN_SPRITES_H
#define SIM_TRACE_OPEN_SPRITES_H

#include "trace/open/line.h"

/* An entry of OAM in one pass. Its times count from the pass's start. */
typedef struct {
    uint16_t attr[3];
    int began, ended; /* Its first slot and its last; NEVER if the pass did not get that far. */
} watched_sprite;

typedef struct {
    int64_t start;
    watched_sprite sprites[DOTCLOCK_SPRITES];
    uint8_t drawing[DOTCLOCK_LINE_CYCLES]; /* The entry that read VRAM in each cycle, plus 1. */
    bool outside[DOTCLOCK_LINE_CYCLES];    /* That read was outside its texture. */
    bool in_block;                         /* The vertical mosaic counter is not 0. */
} sprite_watch;

/* Takes each cycle. As a pass ends, it fills in the sprites of `line`, which that pass drew. */
void sprite_watch_take(sprite_watch *w, const traced_cycle *c, const line_origin *origin,
                       open_line *line);

/* What is undecided about one sprite on a line. */
typedef struct {
    const uint16_t *attr;
    uint8_t entry;
    dotclock_box box; /* The largest that it may have. */
    rule_id rule;     /* It may be missing, or be drawn otherwise. */
    bool unknown;     /* Its texels may be others than the model plotted. */
} sprite_doubt;

/* Lays sprites over each other in the order of their entries; `own` is the model's result. Where
 * `scrambled` is a rule, any sprite may be anywhere. */
void sprites_overlay(const sprite_doubt *sprites, size_t count, const pass_origin *pass,
                     const uint16_t *own, rule_id scrambled, open_line *line);

#endif
