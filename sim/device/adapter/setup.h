/* Brings a core to a scene's set-up state, over its bus. */
#ifndef SIM_DEVICE_ADAPTER_SETUP_H
#define SIM_DEVICE_ADAPTER_SETUP_H

#include "device/adapter/simulation.h"
#include "scene/scene.h"

/* Writes the reset state to every register and zero to every memory, whatever power-on left. */
bool setup_clear(simulation *sim, GError **error);

/* Runs on to the start of a frame that ends no sooner than the bench's cycle `steady`. `offset` is
 * a cycle in which some frame starts. */
bool setup_await_frame(simulation *sim, int64_t offset, int64_t steady, GError **error);

/* Starts a cleared core, at the start of a frame, on a scene's warm-up. Gives the bench's cycle in
 * which frame 0 will start: a frame later, unless the core's bus is very slow. */
bool setup_scene(simulation *sim, const scene *s, int64_t *origin, GError **error);

#endif
