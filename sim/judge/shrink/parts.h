/* A scene as the parts that can be taken out of it. */
#ifndef SIM_JUDGE_SHRINK_PARTS_H
#define SIM_JUDGE_SHRINK_PARTS_H

#include "scene/scene.h"

typedef enum {
    PART_ACCESS,   /* By its index. */
    PART_SPRITE,   /* By its OAM entry. Without it, the set-up hides that. */
    PART_ENABLE,   /* A layer or a window, by its bit of DISPCNT, in the set-up and all writes. */
    PART_REGISTER, /* A halfword of the set-up, by its index. Without it, that is as after reset. */
    PART_KINDS
} part_kind;

typedef struct {
    part_kind kind;
    uint32_t index;
} part;

/* Of part, in order of kind. */
GArray *parts_list(const scene *s);

/* The scene with only those of its parts. */
scene *parts_assemble(const scene *whole, const GArray *kept);

/* The scene up to the end of a frame, and with `alone`, that frame alone: what the frames before it
 * wrote is then in the set-up. */
scene *scene_cut(const scene *s, uint32_t frame, bool alone);

/* The scene with 0 wherever in VRAM, the palette and the matrices the reference never reads. */
scene *scene_without_unread(const scene *s, unsigned variants);

#endif
