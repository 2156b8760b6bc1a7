/* Plays a scene's accesses on a simulation, and collects what the core does. */
#ifndef SIM_DEVICE_ADAPTER_PLAY_H
#define SIM_DEVICE_ADAPTER_PLAY_H

#include "device/adapter/simulation.h"
#include "scene/capture.h"

/* A pixel belongs to the next frame from the middle of V-blank on, however late a core's bursts run
 * and however far ahead it draws. */
enum { PIXEL_LEAD = (DOTCLOCK_LINES - DOTCLOCK_HEIGHT) / 2 * DOTCLOCK_LINE_CYCLES };

typedef struct {
    simulation *sim;
    const scene *script; /* Only its accesses count. */
    int64_t origin;      /* The bench's cycle at the script's time 0. */
    capture *capture;    /* It takes what falls within its frames. May be NULL. */
    int64_t pixel_lead;  /* How long before a frame begins its pixels may come. */
    GArray *pixels;      /* Or NULL. It takes a waves_pixel for each one in the capture's frames. */
    GArray *pins;        /* Or NULL. It takes the dotclock_pins of each cycle that is traced. */

    size_t completed, answered; /* Accesses. */
    uint64_t pixel_writes;      /* In the capture's frames, repeats and strays included. */
    int64_t stream_frame;
    uint32_t stream_position; /* Of a stream's next pixel in that frame. */
} playback;

/* Each of these fails if the core breaks, or holds an access for a frame. */

/* Runs up to a cycle of the bench, with no access. */
bool play_idle(simulation *sim, int64_t until, GError **error);

/* Runs until every access has its answer. Time 0 is now, and `c` may be NULL. */
bool play_script(simulation *sim, const scene *script, capture *c, GError **error);

/* Runs up to the script's time `end`, and for as long as the last access's answer takes. */
bool play_frames(playback *p, int64_t end, GError **error);

#endif
