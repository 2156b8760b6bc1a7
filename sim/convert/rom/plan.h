/* Turns a scene into a program: load, warm up, make the scene's writes, and go round again. */
#ifndef SIM_CONVERT_ROM_PLAN_H
#define SIM_CONVERT_ROM_PLAN_H

#include "convert/rom/program.h"

enum { PLAN_LEAD_FRAMES = 2 }; /* Before frame 0: a blank one for loading, and the warm-up. */

/* What the scene does on the model, up to the end of its last picture. */
typedef struct {
    const scene *scene;
    uint64_t *hashes;  /* Of its pictures. */
    GArray *times;     /* Of uint32_t: when each of the accesses until then completed. */
    scene_setup final; /* The memories at that point; its registers are not filled in. */
    bool open[2];      /* The windows' vertical flags on line 161 of the warm-up. */
} plan;

plan *plan_new(const scene *s, GError **error);
void plan_free(plan *p);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(plan, plan_free)

/* The last edge that the program can wait for, at or before a time. */
int64_t plan_edge(int64_t time);

/* With `reload`, it starts again from the loading after the last picture. Otherwise it undoes the
 * scene's writes in that V-blank, and frame 0 follows at once. NULL if it outgrows a cartridge. */
program *plan_program(const plan *p, bool reload);

#endif
