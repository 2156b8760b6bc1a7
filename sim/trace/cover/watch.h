/* What the watchers share. Each looks at every cycle of the model from outside, through its pins,
 * its trace and its state, so the model has no code for coverage. */
#ifndef SIM_TRACE_COVER_WATCH_H
#define SIM_TRACE_COVER_WATCH_H

#include "trace/cover/coverage.h"
#include "trace/origin.h"

enum { LAST_LINE = DOTCLOCK_LINES - 1, FIRST_BITMAP_MODE = 3 };

typedef enum { KIND_TEXT, KIND_AFFINE, KIND_BITMAP } layer_kind;

typedef struct {
    coverage *coverage;
    const cover_catalogue *catalogue;
    const char *scene;
    uint64_t place;
    bool counting; /* False while the watchers only catch up with the warm-up. */

    traced_cycle now; /* The one that has just run. */
    latches before;
    origin_log log;
    dotclock_pins last_pins;

    /* What the watchers remember. */
    unsigned waited;       /* Cycles, by the request in progress. */
    unsigned last_fetcher; /* The layer that took the BG port last. */
    unsigned frozen;       /* A bit for each text layer that stopped inside a tile. */
    unsigned fetched;      /* A bit for each affine layer that fetched in this frame. */
    bool paused;           /* The sprite pass is. */
    unsigned free_written; /* The cycle in which this line last changed DISPCNT bit 5, or 0. */
    unsigned off_samples;  /* A bit for each of the last lines whose sample had OBJ clear. */
    bool drew;             /* The column before was outside forced blank. */
} watch;

/* `point` is a cover_group and the place of a word on each of its axes. */
void watch_hit(watch *w, const unsigned point[1 + COVER_AXES]);
#define HIT(w, ...) watch_hit(w, (const unsigned[1 + COVER_AXES]){__VA_ARGS__})
#define HIT_IF(w, condition, ...) ((condition) ? HIT(w, __VA_ARGS__) : (void)0)

/* A condition for each word of the group's last axis, given the word of its first if it has two. */
void watch_hit_each(watch *w, cover_group group, unsigned row, const bool *conditions,
                    size_t count);
#define HIT_ROW(w, group, row, ...)                                                                \
    watch_hit_each(w, group, row, (const bool[]){__VA_ARGS__},                                     \
                   sizeof((const bool[]){__VA_ARGS__}) / sizeof(bool))
#define HIT_EACH(w, group, ...) HIT_ROW(w, group, 0, __VA_ARGS__)

/* A register as the PPU saw it in this cycle, and the bits that the CPU then changed. */
static inline unsigned live(const watch *w, unsigned offset) {
    return w->before.registers.live[offset / 2];
}

static inline unsigned changed(const watch *w, unsigned offset) {
    return live(w, offset) ^ w->now.after->registers.live[offset / 2];
}

static inline unsigned live_mode(const watch *w) {
    return live(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_MODE;
}

static inline bool is_shown(const watch *w, unsigned layer) {
    return shown_layers(&w->before.registers) >> layer & 1;
}

static inline bool is_blank(const watch *w) {
    return (live(w, DOTCLOCK_DISPCNT) | w->before.registers.delayed) & DOTCLOCK_DISPCNT_BLANK;
}

static inline bool is_drawing(const watch *w) {
    return w->now.line < DOTCLOCK_HEIGHT && w->now.cycle >= DOTCLOCK_CYCLE_SELECT &&
           w->now.cycle < DOTCLOCK_CYCLE_HBLANK;
}

/* Whether a register access completes in this cycle. */
static inline bool accesses_registers(const watch *w, bool write) {
    return w->now.pins.bus_ready && w->now.request.write == write &&
           w->now.request.address < DOTCLOCK_PRAM;
}

/* Which of a register's two bytes such an access covers, as a mask. */
static inline unsigned accessed_bytes(const watch *w, bool write, unsigned offset) {
    if (!accesses_registers(w, write) || (w->now.request.address - DOTCLOCK_IO) / 4 != offset / 4)
        return 0;
    return dotclock_lanes(w->now.request.address, w->now.request.size) >> offset % 4 & 3;
}

/* The place of an 8.8 coefficient among zero, fraction, whole and negative. */
static inline unsigned step_word(unsigned value) {
    return value == 0 ? 0 : value & 0x8000 ? 3 : value & 0xFF ? 1 : 2;
}

static inline layer_kind kind_of(const bg_origin *source) {
    const unsigned kind = origin_first_fetch(source)->trace.kind;
    return kind == DOTCLOCK_FETCH_BITMAP      ? KIND_BITMAP
           : kind < DOTCLOCK_FETCH_AFFINE_MAP ? KIND_TEXT
                                              : KIND_AFFINE;
}

/* A column of this line's sprite buffer, before mosaic. */
static inline unsigned obj_stored(const watch *w, unsigned x) {
    const sprite_plot *last = w->log.line.sprites->last[x];
    return last ? last->stored : 0;
}

/* Called in every cycle. */
void watch_timing(watch *w);
void watch_bus(watch *w);
void watch_enables(watch *w);
void watch_backgrounds(watch *w);
void watch_sprites(watch *w);
void watch_windows(watch *w);
void watch_mosaic(watch *w);
void watch_compose(watch *w);

/* The parts of watch_backgrounds(). `seen` is for a pixel on top, and `hidden` for any of BG2 and
 * BG3 that the window lets through. */
void watch_text(watch *w);
void watch_text_seen(watch *w, const bg_origin *source);
void watch_affine(watch *w);
void watch_affine_seen(watch *w, const bg_origin *source);
void watch_affine_hidden(watch *w, unsigned layer, const bg_origin *source);

#endif
