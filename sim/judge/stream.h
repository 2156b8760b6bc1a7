/* Judges a dump or a live simulation as it comes, and adds the verdicts of its frames up. */
#ifndef SIM_JUDGE_STREAM_H
#define SIM_JUDGE_STREAM_H

#include "device/dump/follower.h"
#include "judge/judge.h"

typedef struct {
    follower *follower;    /* Feed this. */
    judge_options options; /* Its level, and the folder for the files of `first`. */
    result *result;
    GHashTable *unlike;                   /* Its findings, as a set in which no two are alike. */
    unsigned differing;                   /* A bit for each level at which it has a mismatch. */
    uint64_t pictures[LEVEL_MIDLINE + 1]; /* The whole frames whose writes need each level. */
    uint64_t segments;
    const finding *first;   /* The first FAIL, else the first UNSETTLED, or NULL; */
    uint64_t stamp;         /* the dump's own time of it, */
    char *unknown_memories; /* and the memories that were partly unknown then. */
    GError *output_error;
} stream;

stream *stream_new(const char *name, level up_to);
void stream_free(stream *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(stream, stream_free)

/* Appends lines that say what was compared, and how. */
void stream_describe(const stream *s, GPtrArray *lines);

#endif
