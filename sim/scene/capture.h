/* What the model or a device did in a scene, reduced to what the levels compare. Times count from
 * the start of frame 0 on the reference's clock, so a device's time offset is already removed. */
#ifndef SIM_SCENE_CAPTURE_H
#define SIM_SCENE_CAPTURE_H

#include "base/picture.h"
#include "pins/pins.h"
#include "scene/scene.h"

/* How a scene's access went. */
typedef struct {
    int64_t start, end; /* The cycles in which it was first requested, and completed. */
    uint32_t data;      /* Of a read, on its byte lanes. */
    uint8_t lanes;      /* Those driven; a device without bus_rlanes drives all of them. */
} capture_access;

/* A change of VCOUNT, a flag, an IRQ or a DMA pin: those up to PIN_DMA_VIDEO. */
typedef struct {
    int64_t time;
    uint8_t pin, value;
} capture_edge;

/* The part of a scene that is to be judged: the outputs from `from` to before `until`. The device
 * was watched until `seen`, and its edges count from `edges_from`. */
typedef struct {
    int64_t from, edges_from, until, seen;
} capture_window;

/* When a pin was X or Z, and so taken as 0. A pixel's colour and read data have their own marks. */
typedef struct {
    uint64_t cycles;
    int64_t first;
} capture_unknown;

typedef struct {
    capture_window window; /* At first, all of it. */
    GPtrArray *frames;     /* Of picture, one per frame; PIXEL_MISSING where none was written. */
    GArray *accesses;      /* Of capture_access, in the scene's order; it may end early. */
    GArray *edges;         /* Of capture_edge, in order of time. */
    GArray *record;        /* Of dotclock_pins, one per cycle from time 0; NULL unless asked for. */
    dotclock_pins last;    /* The pins that capture_cycle() compares with. */
    capture_unknown unknown[PIN_COUNT];
} capture;

/* Empty, with all of its pixels missing. */
capture *capture_new(uint32_t frames, bool with_record);
void capture_free(capture *c);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(capture, capture_free)

static inline picture *capture_frame(const capture *c, size_t frame) {
    return g_ptr_array_index(c->frames, frame);
}

/* Takes one cycle's pins: its edges, and its entry in the record. Call it for every cycle from
 * time -1, which only sets the levels that the first edges leave. */
void capture_cycle(capture *c, int64_t time, const dotclock_pins *pins);

/* Only its edges. */
void capture_edges(capture *c, int64_t time, const dotclock_pins *pins);

/* Notes that these pins are X or Z in one cycle. */
void capture_note_unknown(capture *c, int64_t time, pin_set pins);

/* The pin that was so first, or PIN_COUNT. */
pin_id capture_first_unknown(const capture *c);

/* Takes the next access, which started as early as the scene and the one before it allow. */
void capture_add_access(capture *c, const scene_access *access, int64_t end, uint32_t data,
                        uint8_t lanes);

/* Runs a scene on the model. It fails if an access cannot complete within the run. */
capture *capture_model(const scene *s, unsigned variants, GError **error);

#endif
