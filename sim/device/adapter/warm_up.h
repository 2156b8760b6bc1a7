/* How late in the frame before a scene's first its set-up may be loaded, for the same result as
 * after a whole frame. That must hold for a faulty core too, whose state the model cannot know. */
#ifndef SIM_DEVICE_ADAPTER_WARM_UP_H
#define SIM_DEVICE_ADAPTER_WARM_UP_H

#include "scene/scene.h"

/* With all in place, a core goes through the last six drawn lines and all of V-blank. That covers
 * an enable delay that is too long or that stops in V-blank, whatever is latched or reloaded at
 * either end of V-blank, and what the last lines leave in buffers and on the BG bus. */
enum { WARM_UP_LEAST_CYCLES = (6 + DOTCLOCK_LINES - DOTCLOCK_HEIGHT) * DOTCLOCK_LINE_CYCLES };

/* The latest line on which loading may start, if it takes `load_time` cycles. */
unsigned warm_up_latest(const scene *s, int64_t load_time);

/* Whether the model, set up on this line, shows the same pins in every cycle that is judged. */
bool warm_up_suffices(const scene *s, unsigned line);

#endif
