/* Cuts a failing scene down to what its mismatch needs. */
#ifndef SIM_JUDGE_SHRINK_SHRINK_H
#define SIM_JUDGE_SHRINK_SHRINK_H

#include "judge/judge.h"

typedef struct {
    judge_options judge;
    const char *cause; /* A pattern for the cause to keep, or NULL for the plainest mismatch. */
    const char *check; /* The check whose mismatch to keep, or NULL. */
    uint64_t frames;   /* How many the device may run after its first run of the whole scene. */
} shrink_options;

typedef struct {
    scene *scene;
    result *verdicts;       /* Of that scene, */
    const finding *finding; /* and the one among them that was kept. */
    char *first_cause;      /* Its cause in the whole scene. */
    uint64_t runs, frames;  /* On the device. */
    bool minimal;           /* Each part that is left was tried, before the frames ran out. */
} shrunk;

void shrunk_clear(shrunk *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(shrunk, shrunk_clear)

/* Fails if the run breaks, or shows no such mismatch. */
bool shrink(device *d, const scene *s, const shrink_options *options, shrunk *out, GError **error);

#endif
