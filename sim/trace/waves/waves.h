/* Waveforms of the model beside a device, with a GTKWave save file. */
#ifndef SIM_TRACE_WAVES_WAVES_H
#define SIM_TRACE_WAVES_WAVES_H

#include "pins/pins.h"
#include "scene/player.h"
#include "trace/waves/hierarchy.h"

/* An inner signal of the device, shown beside the model's signal of the same name. */
typedef struct {
    const char *name;
    unsigned bits;
} waves_probe;

enum { WAVES_MAX_PROBES = 32 };

typedef struct {
    int32_t time;
    uint16_t frame, color;
    uint8_t tick, x, y;
} waves_pixel;

typedef struct {
    const char *scope;    /* Its name in the waveform: "rtl" or "core". */
    pin_set pins;         /* Those that it has. */
    const GArray *record; /* Of dotclock_pins, for each cycle from `record_from` on; */
    int64_t record_from;

    /* or else a function that is called for each cycle, in order, to fill in pins and probes. */
    void (*sample)(void *context, int64_t time, dotclock_pins *pins, uint32_t *probes);
    void *context;
    const waves_probe *probes;
    size_t probe_count;

    /* Only a user's core has the rest. It sends its pixels in its own time. */
    unsigned ticks;          /* Periods of its fast clock in a cycle; 0 counts as 1. */
    const GArray *pixels;    /* Of waves_pixel, in order. They replace the pins', */
    const GPtrArray *frames; /* and are compared with these pictures of the reference. */
    const hierarchy *inside; /* Or NULL. A step is half a tick, and step 0 begins the range. */
} waves_device;

typedef struct {
    int64_t from, to; /* Cycles from <= time < to. */
    int64_t marker;   /* The cycle that GTKWave opens on. */

    /* For a core's mismatch. The marker is then where the reference made the value. */
    const char *group; /* Of the pins that show it; else NULL. */
    bool sent;         /* The core gave a value, and GTKWave opens on that: */
    int64_t sent_time;
    unsigned sent_tick;
} waves_range;

/* The cycles that a report shows around a mismatch, cut to those from `first` to before `end`. */
waves_range waves_around(int64_t time, int64_t first, int64_t end);

/* Replays a copy of `start`, a snapshot from no later than range.from. Writes `path` as VCD or FST
 * by its extension, and beside it the same name with .gtkw. */
bool waves_write(const player *start, waves_range range, const waves_device *device,
                 const char *path, GError **error);

/* Whether waves_write() takes this name. */
bool waves_check_path(const char *path, GError **error);

/* The save file that belongs to a waveform. */
char *waves_save_path(const char *path);

#endif
