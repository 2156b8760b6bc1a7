/* The last frame or two of a replay, from which a failure is explained: snapshots of the model, the
 * accesses since then as a scene, and the core's pins. */
#ifndef SIM_JUDGE_DUMP_RECENT_H
#define SIM_JUDGE_DUMP_RECENT_H

#include "device/dump/checker.h"
#include "trace/waves/waves.h"

enum { RECENT_CYCLES = DOTCLOCK_FRAME_CYCLES + 8 * DOTCLOCK_LINE_CYCLES };

typedef struct {
    scene *accesses;
    player older, newer;
    dotclock_pins pins[RECENT_CYCLES]; /* By time, in a ring. */
} recent_past;

recent_past *recent_new(void);
void recent_free(recent_past *past);

/* Forgets everything, and starts from a checker that has just been reset. */
void recent_restart(recent_past *past, const checker *c);

/* Takes the cycle that the checker has just run. */
void recent_add_cycle(recent_past *past, const checker *c);

/* Forgets what came before the last call. Call it once a frame. */
void recent_turn_over(recent_past *past, const checker *c);

/* The core's side of a waveform of the last RECENT_CYCLES. */
waves_device recent_waves(recent_past *past, pin_set pins);

#endif
