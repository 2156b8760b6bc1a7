/* Says in words what the reference did. Each function replays a copy of `start`, any snapshot
 * from at least two lines earlier, and appends lines to an array that owns them. */
#ifndef SIM_TRACE_EXPLAIN_EXPLAIN_H
#define SIM_TRACE_EXPLAIN_EXPLAIN_H

#include "pins/pins.h"
#include "scene/player.h"

typedef struct {
    int64_t frame;
    unsigned x, y;
} pixel_position;

/* In full: every layer with its addresses and cycles, the window, the effect and the writes. */
void explain_pixel(const player *start, pixel_position at, GPtrArray *lines);

/* For a report: "reference: ..." and "last related write: ..." for a pixel, or for a pin. */
void explain_pixel_briefly(const player *start, pixel_position at, GPtrArray *lines);
void explain_pin(const player *start, int64_t time, pin_id pin, GPtrArray *lines);

/* Writes bg0.png to bg3.png, obj.png and sprites.txt. */
bool explain_layers(const player *start, int64_t frame, const char *folder, GError **error);

#endif
