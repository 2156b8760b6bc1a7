/* Replays a dump on the model to its end, and gathers what the findings are made from. */
#ifndef SIM_JUDGE_DUMP_REPLAY_H
#define SIM_JUDGE_DUMP_REPLAY_H

#include "device/dump/sampler.h"
#include "device/dump/vcd.h"
#include "judge/dump_canvas.h"
#include "judge/dump_recent.h"
#include "judge/result.h"

/* The whole frames whose writes need one level. */
typedef struct {
    uint64_t frames, wrong_frames, wrong_pixels;
    GPtrArray *notes; /* On the first wrong pixel. */
} picture_tally;

typedef struct {
    vcd_reader *reader;
    const signal_map *map;
    level level;
    checker checker;
    sampler *sampler;
    recent_past *past;

    bool has_pictures; /* The map gives the pins for them. */
    canvas canvas;
    picture_tally tallies[LEVEL_MIDLINE + 1];

    GPtrArray *fault_notes; /* On the checker's first fault. */
    bool fault_explained;

    /* The first failure's pictures and waves go to this folder, and their names to this result.
     * Without a folder none are written. */
    const char *folder;
    result *outcome;
    bool evidence_written;
    GError *evidence_error;
} replay;

/* The level that compares a pin in each cycle. */
level pin_level(pin_id pin);

/* Reads the dump's header and finds the map's signals in it. It owns neither. */
replay *replay_new(vcd_reader *reader, const signal_map *map, level at, GError **error);
void replay_free(replay *r);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(replay, replay_free)

/* Reads until the dump ends or the checker breaks. An error is one of the dump's text. */
bool replay_run(replay *r, GError **error);

#endif
