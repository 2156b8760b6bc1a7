/* What each unit did in one cycle, for waveforms, explanations and coverage. A part whose first
 * field is zero did nothing. */
#ifndef DOTCLOCK_TRACE_H
#define DOTCLOCK_TRACE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    DOTCLOCK_FETCH_NONE,
    DOTCLOCK_FETCH_TEXT_MAP,
    DOTCLOCK_FETCH_TEXT_DATA,
    DOTCLOCK_FETCH_AFFINE_MAP,
    DOTCLOCK_FETCH_AFFINE_TEXEL,
    DOTCLOCK_FETCH_BITMAP,
} dotclock_fetch_kind;

/* A background fetch. It took the port if the bg_en pin is high. */
typedef struct {
    uint8_t kind; /* A dotclock_fetch_kind. */
    uint8_t layer;
    bool displaced;   /* This map fetch took the cycle of a tile-data fetch. */
    bool outside;     /* Affine map and bitmap fetches: the pixel is transparent for that reason. */
    bool wrapped;     /* Their address lost bits above the low 16 (affine-outside). */
    uint16_t data;    /* The halfword returned. */
    uint32_t address; /* Byte offset in VRAM. */
    int32_t u, v;     /* Map and bitmap fetches: the position in the layer, in whole pixels. */
} dotclock_fetch_trace;

/* A layer hands over its pixel for a column. */
typedef struct {
    bool active;
    uint8_t layer, column;
    bool opaque, direct;
    bool stale;     /* A text layer made it of old data, with no fetch (text-stale). */
    uint16_t value; /* A palette index, or a colour if direct. */
} dotclock_deliver_trace;

typedef enum {
    DOTCLOCK_LOOKUP_NONE,
    DOTCLOCK_LOOKUP_ATTR01,
    DOTCLOCK_LOOKUP_ATTR2,
    DOTCLOCK_LOOKUP_PA,
    DOTCLOCK_LOOKUP_PB,
    DOTCLOCK_LOOKUP_PC,
    DOTCLOCK_LOOKUP_PD,
} dotclock_lookup_step;

/* The lookup stage reads OAM. */
typedef struct {
    uint8_t step; /* A dotclock_lookup_step. */
    uint8_t entry;
    bool accepted; /* After ATTR01: the sprite is on the line and will be drawn. */
} dotclock_lookup_trace;

typedef enum {
    DOTCLOCK_PLOT_NONE,
    DOTCLOCK_PLOT_OUTSIDE,     /* Outside the texture. */
    DOTCLOCK_PLOT_OFF_SCREEN,  /* Left or right of the screen. */
    DOTCLOCK_PLOT_DROPPED,     /* Read too late in the pass. */
    DOTCLOCK_PLOT_WINDOW,      /* Set the column's window bit. */
    DOTCLOCK_PLOT_LOST,        /* An earlier sprite keeps the column. */
    DOTCLOCK_PLOT_TRANSPARENT, /* Won, and stored its priority and mosaic flag alone. */
    DOTCLOCK_PLOT_OPAQUE,      /* Won, and stored its colour too. */
} dotclock_plot_outcome;

/* The draw stage works on a sprite. It took the port if the obj_en pin is high. */
typedef struct {
    bool active;
    bool read; /* False in an affine sprite's idle slot, and once the reads have ended. */
    uint8_t entry;
    uint16_t attr[3];
    uint32_t address; /* Byte offset in VRAM. */
    struct {
        uint8_t outcome; /* A dotclock_plot_outcome. */
        uint8_t index;   /* In the OBJ palette; 0 is transparent. */
        int16_t column;
        int16_t u, v; /* The texel. */
    } plot[2];
} dotclock_draw_trace;

typedef enum {
    DOTCLOCK_REGION_ALL, /* No window is enabled. */
    DOTCLOCK_REGION_WIN0,
    DOTCLOCK_REGION_WIN1,
    DOTCLOCK_REGION_OBJ,
    DOTCLOCK_REGION_OUTSIDE,
} dotclock_region;

/* One of the two layers that composition picked. */
typedef struct {
    uint8_t layer; /* A dotclock_layer. */
    uint8_t priority;
    bool direct, semi_transparent;
    uint16_t entry; /* Of the palette, 0-511, unless direct. */
} dotclock_pick_trace;

/* Cycle 4x+46: the top two layers and the effect are chosen. */
typedef struct {
    bool active;
    bool blank; /* Forced blank: the column is white, whatever the rest says. */
    uint8_t column;
    uint8_t region;  /* A dotclock_region. */
    uint8_t allowed; /* Its bits of WININ or WINOUT. */
    uint8_t opaque;  /* A bit for each dotclock_layer that is shown and has a pixel here. */
    uint8_t held;    /* A bit for each whose pixel mosaic held from an earlier column. */
    uint8_t effect;  /* A dotclock_effect. */
    dotclock_pick_trace top, under;
} dotclock_select_trace;

/* Cycle 4x+48: the effect is applied. */
typedef struct {
    bool active;
    bool green_swapped; /* This odd column then swapped green with the one before. */
    uint8_t column;
    uint8_t effect;
    uint8_t eva, evb, evy;      /* As they act, so at most 16. */
    uint16_t top, under, color; /* `under` only for alpha; `color` is before green swap. */
} dotclock_effect_trace;

typedef struct {
    dotclock_fetch_trace fetch;
    dotclock_deliver_trace deliver;
    dotclock_lookup_trace lookup;
    dotclock_draw_trace draw;
    dotclock_select_trace select;
    dotclock_effect_trace effect;
} dotclock_trace;

#endif
