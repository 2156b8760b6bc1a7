/* Digests that tell whether two runs did the same work. Each folds something into `so_far`. */
#ifndef SIM_SCENE_DIGEST_H
#define SIM_SCENE_DIGEST_H

#include "scene/scene.h"

uint64_t digest_number(uint64_t so_far, uint64_t number);
uint64_t digest_text(uint64_t so_far, const char *text); /* NULL counts as empty. */

/* All that bears on a scene's verdict, and not where its file is. */
uint64_t digest_scene(uint64_t so_far, const scene *s);

/* The running program, and so its model and its RTL. */
bool digest_program(uint64_t *digest, GError **error);

char *digest_format(uint64_t digest);

#endif
