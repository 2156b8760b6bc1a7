/* Brings a core to a scene's set-up state, over its bus.
 *
 * The core is cleared once, and then leaves snapshots of itself on several lines of a frame. A
 * scene runs in a copy of the latest that gives it enough warm-up, so nothing that it leaves in the
 * core reaches the next. */
#ifndef SIM_DEVICE_ADAPTER_SETUP_H
#define SIM_DEVICE_ADAPTER_SETUP_H

#include "device/adapter/simulation.h"
#include "scene/scene.h"

/* Writes the reset state to every register and zero to every memory, whatever power-on left. */
bool setup_clear(simulation *sim, GError **error);

typedef struct {
    int64_t offset; /* A cycle of the bench in which some frame starts. */
    int64_t steady; /* No scene begins before this one. */

    /* The caller sets those two, and setup_begin() the rest. */
    simulation *sim;
    int64_t earliest; /* For a snapshot. */
    int64_t clearing; /* How many cycles it took to write every word. */
    unsigned latest;  /* The latest snapshot to try, */
    unsigned used;    /* and the one that the last scene had. */
    bool taken[BENCH_SNAPSHOTS];
} setup_state;

/* Clears a simulation that has just started. */
bool setup_begin(setup_state *state, simulation *sim, GError **error);

/* Branches, and loads a scene's set-up. Gives the bench's cycle in which frame 0 will start. */
bool setup_scene(setup_state *state, const scene *s, int64_t *origin, GError **error);

/* How late in the frame before a scene's first its set-up may be loaded, for the same result as
 * after a whole frame. That must hold for a faulty core too, whose state the model cannot know. */

/* With all in place, a core goes through the last six drawn lines and all of V-blank. That covers
 * an enable delay that is too long or that stops in V-blank, whatever is latched or reloaded at
 * either end of V-blank, and what the last lines leave in buffers and on the BG bus. */
enum { WARM_UP_LEAST_CYCLES = (6 + DOTCLOCK_LINES - DOTCLOCK_HEIGHT) * DOTCLOCK_LINE_CYCLES };

/* The latest line on which loading may start, if it takes `load_time` cycles. */
unsigned warm_up_latest(const scene *s, int64_t load_time);

/* Whether the model, set up on this line, shows the same pins in every cycle that is judged. */
bool warm_up_suffices(const scene *s, unsigned line);

#endif
