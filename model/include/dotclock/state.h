/* The model's whole state, with fields named after the hardware's counters and latches. Read it
 * to look inside the PPU, and change it only through dotclock.h. The layout may change between
 * releases. */
#ifndef DOTCLOCK_STATE_H
#define DOTCLOCK_STATE_H

#include "dotclock/hardware.h"

#include <stdbool.h>
#include <stdint.h>

/* Line buffers reach past the screen, as the fetches do. The layers' have a margin before column 0.
 */
enum {
    DOTCLOCK_COLUMNS = 256,
    DOTCLOCK_BG_MARGIN = 16,
    DOTCLOCK_BG_COLUMNS = 320,
    DOTCLOCK_OBJ_MARGIN = 16
};

typedef struct {
    uint16_t cycle; /* The one that runs next. */
    uint8_t line;   /* The line of that cycle. */
    uint8_t vcount;
    bool vblank, hblank, vmatch;
    bool vmatch_rose; /* In the last cycle. */
} dotclock_timing;

typedef struct {
    uint16_t live[DOTCLOCK_IO_BYTES / 2]; /* As written; index with a dotclock_register / 2. */
    uint16_t sampled, staged, delayed;    /* DISPCNT on its way to counting. */
    uint16_t override;                    /* Sampled in place of DISPCNT, */
    bool overridden;                      /* after dotclock_override_sample(). */
} dotclock_registers;

/* Which window regions are on, as masks, and what each allows. Each of those has its
 * dotclock_region in the high byte. */
typedef struct {
    uint16_t win0_on, win1_on, obj_on;
    uint16_t win0, win1, obj, outside;
} dotclock_window_controls;

/* What follows from the registers, worked out when they change and not in each cycle. */
typedef struct {
    uint8_t shown;        /* A bit for each dotclock_layer. */
    uint8_t text, affine; /* Those of them that the mode has, by kind. Bitmaps count as affine. */
    uint8_t hidden_text;  /* The mode's text layers that are not shown. */
    bool blank;
    uint32_t boundary; /* Where BG VRAM ends and OBJ VRAM begins. */
    dotclock_window_controls windows;
    uint16_t keys[6]; /* By which composition sorts the layers. */
} dotclock_decoded;

typedef struct {
    uint32_t rdata; /* For the pins of the next cycle. */
    uint8_t rlanes;
    bool upper_half;   /* The lower half of a split access has completed, */
    uint16_t low_data; /* and read this. */
    uint16_t bg_last;  /* The halfword that the BG bus fetched last. */
} dotclock_ports;

/* The tile that a text layer has in progress, or else its last. */
typedef struct {
    uint32_t address; /* Of its row of pixels. */
    uint16_t data;    /* The layer's last halfword of tile data. */
    uint8_t left;     /* Pixels still to deliver; 0 with no tile. */
    uint8_t bank;     /* Times 16. */
    bool deep, flip;  /* 8bpp; mirrored. */
} dotclock_text;

/* Coordinates are x then y, with 8 fractional bits, sign-extended from 28. */
typedef struct {
    int32_t origin[2], running[2];
    bool written[2];
    bool outside;
    uint16_t texel_address;
} dotclock_affine;

/* A sprite on its way through the lookup and draw stages. */
typedef struct {
    uint16_t attr[3];
    int16_t matrix[4];
    uint8_t entry;
    uint8_t width, height; /* Of the texture. */
    uint8_t box_width;
    uint8_t row;    /* In the box. */
    uint8_t column; /* The next to draw, in the box. */
    uint8_t end;    /* The column at which drawing stops. */
    int16_t left;   /* Of the box, on the screen. */
} dotclock_sprite;

/* What the draw stage works out as it takes a sprite. */
typedef struct {
    int32_t u, v, du, dv; /* In the texture at box column 0, and the step, in 1/256. */
    uint16_t flags;       /* That it stores in a column beside the colour. */
} dotclock_stroke;

/* A column of a sprite line buffer. The low byte is an index in the OBJ palette. */
enum {
    DOTCLOCK_OBJ_SEMI = 0x0100,
    DOTCLOCK_OBJ_MOSAIC = 0x0200,
    DOTCLOCK_OBJ_WINDOW = 0x0400,
    DOTCLOCK_OBJ_PRIORITY_SHIFT = 12,
};

typedef struct {
    bool passing;    /* A pass is under way, */
    bool short_pass; /* with DISPCNT bit 5, */
    uint8_t line;    /* for this line. */
    uint8_t entry;   /* The one that lookup reads; 128 after the last. */
    uint8_t step;    /* Lookup's next dotclock_lookup_step. */
    bool drawing, first_slot;
    int16_t budget; /* Only counted in the variant gbatek-sprite-budget. */
    dotclock_sprite lookup, draw;
    dotclock_stroke stroke;
    uint16_t buffer[2][DOTCLOCK_OBJ_MARGIN + DOTCLOCK_COLUMNS]; /* For even and odd lines. */
} dotclock_sprites;

typedef struct {
    bool horizontal[2], vertical[2];
    uint8_t inside[2][DOTCLOCK_COLUMNS]; /* Both flags were set at that column. */
} dotclock_windows;

/* A column of a BG line buffer is 0 if transparent, a palette index, or this. */
enum { DOTCLOCK_BG_DIRECT = 0x0100 };

/* The layers' pixels. Composition replaces each by the one that mosaic shows there. */
typedef struct {
    uint16_t bg[4][DOTCLOCK_BG_COLUMNS];
    uint16_t direct[DOTCLOCK_COLUMNS]; /* The colours of BG2's direct pixels. */
} dotclock_layers;

typedef struct {
    uint8_t bg_x, bg_y, obj_x, obj_y;
    uint16_t held_bg[4], held_direct, held_obj;
} dotclock_mosaic;

/* What cycle 4x+46 leaves for 4x+48. */
typedef struct {
    uint16_t top[DOTCLOCK_COLUMNS];    /* A colour. */
    uint16_t under[DOTCLOCK_COLUMNS];  /* A layer and its palette index. */
    uint16_t effect[DOTCLOCK_COLUMNS]; /* A dotclock_effect, and EVY in the high byte. */
} dotclock_compose;

typedef struct {
    dotclock_timing timing;
    dotclock_registers registers;
    dotclock_decoded decoded;
    dotclock_ports ports;
    dotclock_text text[4];
    dotclock_affine affine[2]; /* BG2, BG3. */
    dotclock_mosaic mosaic;
    dotclock_windows windows;
    dotclock_sprites sprites;
    dotclock_layers layers;
    dotclock_compose compose;
    uint16_t frame[DOTCLOCK_PIXELS];

    /* A reset leaves the rest alone. */
    unsigned variants;
    uint16_t pram[DOTCLOCK_PRAM_BYTES / 2];
    uint16_t oam[DOTCLOCK_OAM_BYTES / 2];
    uint16_t vram[DOTCLOCK_VRAM_BYTES / 2];
} dotclock_ppu;

#endif
