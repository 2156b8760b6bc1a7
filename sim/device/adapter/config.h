/* An adapter's config: how to build a user's core and how to talk to it. docs/adapters.md has the
 * format. */
#ifndef SIM_DEVICE_ADAPTER_CONFIG_H
#define SIM_DEVICE_ADAPTER_CONFIG_H

#include "pins/pins.h"
#include "scene/rules.h"

#include <glib.h>

/* The pins that `pins` does not list: they are required, or follow from `pixels`. */
enum {
    PINS_REQUIRED = 1 << PIN_BUS_RDATA | 1 << PIN_PIXEL_VALID | 1 << PIN_PIXEL_COLOR,
    PINS_POSITION = 1 << PIN_PIXEL_X | 1 << PIN_PIXEL_Y,
};

typedef enum { LANGUAGE_SV, LANGUAGE_VHDL } language;

/* What a build has beyond what a verdict needs. A command chooses this, not the config. */
typedef enum { INSTRUMENT_NONE, INSTRUMENT_TRACE, INSTRUMENT_COVERAGE } instrument;

/* The settings that name files. They are kept as written until sources_find(). */
typedef enum {
    ENTRY_SOURCE,   /* PATTERN, and its VHDL library. */
    ENTRY_INCLUDE,  /* FOLDER. */
    ENTRY_STAND_IN, /* FILE, REPLACEMENT. */
    ENTRY_PATCH,    /* FILE, OLD, NEW. */
    ENTRY_GLUE,     /* NAME. */
} entry_kind;

typedef struct {
    entry_kind kind;
    size_t line;
    const char *words[3];
} adapter_entry;

typedef struct {
    unsigned bits; /* Of a channel; the top five count. */
    bool red_on_top;
} color_format;

typedef struct {
    GStringChunk *strings; /* Owns all the text here. */
    const char *path, *folder, *name;
    const char *digest;  /* Of its settings. */
    const char *program; /* The simulator's, or NULL for the usual one. */
    language language;   /* The wrapper's. */
    GArray *entries;     /* Of adapter_entry; the wrapper is the last source. */
    GPtrArray *defines, *flags, *run_flags;
    bool converts; /* Its VHDL, to run under Verilator. */
    instrument instrument;

    unsigned clock_ratio, read_latency;
    unsigned timeout; /* Seconds without a simulated cycle that count as a hang. */
    color_format color;
    bool stream;  /* Pixels come in order, with no x and y. */
    pin_set pins; /* The wrapper's output ports. */
    bool supplied[RULE_COUNT];
    bool whole_warm_up;
    bool pinned;
    int64_t offset; /* If it is pinned. */
} adapter;

/* Reads no file but this one. An error is "file:line: cause". */
adapter *adapter_load(const char *path, GError **error);
void adapter_free(adapter *a);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(adapter, adapter_free)

static inline bool adapter_has(const adapter *a, pin_id pin) {
    return a->pins >> pin & 1;
}

#endif
