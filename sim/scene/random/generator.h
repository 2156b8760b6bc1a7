/* What the parts of the scene generator share. */
#ifndef SIM_SCENE_RANDOM_GENERATOR_H
#define SIM_SCENE_RANDOM_GENERATOR_H

#include "scene/random/rng.h"
#include "scene/scene.h"

enum {
    IO_HALFWORDS = DOTCLOCK_IO_BYTES / 2,
    OAM_HALFWORDS = DOTCLOCK_OAM_BYTES / 2,
    LAST_LINE = DOTCLOCK_LINES - 1,
    FIRST_BITMAP_MODE = 3,
    LAST_COLUMN_CYCLES = 4 * (DOTCLOCK_WIDTH - 1), /* After the same event of column 0. */
    BG3_AFFINE = DOTCLOCK_BG3PA - DOTCLOCK_BG2PA,  /* From a register of BG2 to that of BG3. */
};

typedef struct {
    rng rng;
    scene *scene;
    level level;
    feature_set features;
    bool named; /* The user chose the features, so the set-up favours each of them. */

    /* Each scene has a character of its own, which finds more than one even mixture does. */
    bool past_vram;  /* Text maps and tiles may lie past BG VRAM. */
    int shared_rank; /* The priority of all sprites, or -1. */
    int crowd_x;     /* Many sprites gather round this point. */
    int crowd_y;
    unsigned crowd_size; /* The commonest size field. */

    /* As the accesses so far leave them. */
    uint16_t registers[IO_HALFWORDS];
    uint16_t oam[OAM_HALFWORDS];
    uint32_t bus_free;       /* At the latest, unless the backgrounds hold their port. */
    uint32_t enables_steady; /* When the last change of the enables has passed their delay. */
} generator;

static inline bool uses(const generator *g, feature f) {
    return g->features >> f & 1;
}

static inline bool uses_sprites(const generator *g) {
    return uses(g, FEATURE_SPRITES) || uses(g, FEATURE_AFFINE_SPRITES);
}

/* Only the `cycle` level holds a core to our choices for the open rules. */
static inline bool may_be_open(const generator *g) {
    return g->level == LEVEL_CYCLE;
}

/* Whether no unit works on that line, not even the sprite pass for the next. */
static inline bool is_quiet_line(unsigned line) {
    return line >= DOTCLOCK_HEIGHT && line < LAST_LINE;
}

/* Whether a register is a half of BGxX or BGxY. */
static inline bool is_reference(unsigned offset) {
    return offset >= DOTCLOCK_BG2X && offset < DOTCLOCK_WIN0H &&
           offset % BG3_AFFINE >= DOTCLOCK_BG2X % BG3_AFFINE;
}

/* art.c: the palette and VRAM. */
void art_fill(generator *g);
uint16_t art_color(generator *g);

/* registers.c. The value is for the halfword at that offset, and keeps to the features. */
bool register_in_use(const generator *g, unsigned offset);
uint16_t register_value(generator *g, unsigned offset);
void registers_fill(generator *g);
uint16_t matrix_value(generator *g, bool diagonal);
uint32_t reference_value(generator *g);

/* sprites.c. The value for a halfword of OAM keeps to the features, given g->oam. */
void sprites_fill(generator *g);
uint16_t sprites_value(generator *g, unsigned halfword);

/* aim.c: a cycle near one in which the PPU samples that register, or uses a memory. */
unsigned aim_at_register(generator *g, unsigned offset);
unsigned aim_at_memory(generator *g, uint32_t base);

/* access.c. Each adds accesses from `time` on, but only those sure to complete by `deadline`. */
typedef struct {
    uint32_t time, deadline;
} time_span;
void access_write_register(generator *g, time_span when, unsigned offset);
void access_read_register(generator *g, time_span when, unsigned offset);
void access_memory(generator *g, time_span when, uint32_t base, bool write);

/* traffic.c: chooses what is accessed on each line. */
void traffic_fill(generator *g);

#endif
