/* Where each pixel of a line came from, gathered from the model's trace. */
#ifndef SIM_TRACE_ORIGIN_H
#define SIM_TRACE_ORIGIN_H

#include "trace/traced.h"

enum { BG_LAYERS = DOTCLOCK_OBJ };

extern const char *const layer_names[DOTCLOCK_BACKDROP + 1]; /* "BG0", "OBJ", "backdrop". */

typedef struct {
    dotclock_fetch_trace trace; /* Its kind is DOTCLOCK_FETCH_NONE if there was none. */
    uint16_t cycle;
    bool took_port;
} origin_fetch;

/* A background's own pixel, before mosaic. A bitmap has no map fetch, and a stale pixel none. */
typedef struct {
    origin_fetch map, data;
    uint16_t control;             /* BGxCNT at the first of them. */
    dotclock_deliver_trace pixel; /* Not active if the layer delivered none. */
} bg_origin;

/* A texel that the draw stage read for a column of the screen. */
typedef struct sprite_plot {
    const struct sprite_plot *earlier; /* In the same column, or NULL. */
    int64_t time;
    uint32_t address; /* Byte offset in VRAM. */
    uint16_t attr[3], dispcnt;
    uint16_t stored; /* What the column holds after it, as in a sprite line buffer. */
    int16_t u, v;
    uint8_t entry, column;
    uint8_t index;   /* In the OBJ palette; 0 is transparent. */
    uint8_t outcome; /* A dotclock_plot_outcome. */
} sprite_plot;

/* The pass that drew a line's sprites. A variant without a time limit draws what is left at the
 * end with no plots. */
typedef struct {
    sprite_plot plots[DOTCLOCK_LINE_CYCLES]; /* In order of time. */
    size_t count;
    const sprite_plot *last[DOTCLOCK_WIDTH];   /* Of each column, or NULL. */
    const sprite_plot *winner[DOTCLOCK_WIDTH]; /* The one that gave it its colour, or NULL. */
    unsigned unreached; /* The first sprite that was not finished in time; 128 for none. */
} pass_origin;

typedef struct {
    dotclock_select_trace select;   /* The window region, and the top two layers. */
    dotclock_effect_trace effect;   /* With the colours before it. */
    uint16_t color;                 /* On the pins, so after green swap. */
    uint16_t dispcnt;               /* As it was composed. */
    uint8_t shown;                  /* A bit for each dotclock_layer. */
    uint8_t inside;                 /* Bit n: it is inside window n, enabled or not. */
    uint8_t block;                  /* The column at which the backgrounds' mosaic block began. */
    uint8_t obj_source;             /* The column whose sprite pixel mosaic shows here. */
    uint16_t colors[BG_LAYERS + 1]; /* Of each layer that select.opaque has. */
} pixel_origin;

typedef struct {
    int64_t start; /* The time of its cycle 0. */
    bg_origin bg[BG_LAYERS][DOTCLOCK_WIDTH];
    const pass_origin *sprites;
    pixel_origin pixels[DOTCLOCK_WIDTH];
} line_origin;

/* What a background shows in column x, which mosaic may have held from an earlier one. */
static inline const bg_origin *origin_bg(const line_origin *line, unsigned layer, unsigned x) {
    const pixel_origin *pixel = &line->pixels[x];
    return &line->bg[layer][pixel->select.held >> layer & 1 ? pixel->block : x];
}

/* The texel that the sprite layer shows there, or NULL. */
static inline const sprite_plot *origin_sprite(const line_origin *line, unsigned x) {
    return line->sprites->winner[line->pixels[x].obj_source];
}

/* The fetch that placed a background's pixel in its layer. */
static inline const origin_fetch *origin_first_fetch(const bg_origin *bg) {
    return bg->map.trace.kind ? &bg->map : &bg->data;
}

/* Zero it, and give it each cycle from the line before the first that matters. */
typedef struct {
    line_origin line;            /* So far. */
    pass_origin passes[2];       /* For even and odd lines. */
    bg_origin latest[BG_LAYERS]; /* Each layer's last fetches on this line. */
    bool in_block;               /* The next column does not begin a mosaic block. */
} origin_log;

void origin_log_take(origin_log *log, const traced_cycle *c);

/* A run of a scene that traces only the lines that are asked for. It works on a copy of `start`,
 * which is at least a line before the first of them. Free it with g_free(). */
typedef struct origins origins;
origins *origins_new(const player *start);

/* Valid until the next call. Ask in order of time where possible. */
const line_origin *origins_line(origins *o, int64_t frame, unsigned y);

#endif
