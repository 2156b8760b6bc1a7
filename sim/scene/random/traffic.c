/* Chooses what the CPU accesses on each line, and when, within what the level can judge. */
#include "scene/random/generator.h"

enum {
    FAVOURITES = 4,
    MOST_EVENTS = 8, /* On one line. */
    OBJ_VRAM = DOTCLOCK_VRAM + DOTCLOCK_OBJ_TILES,
    /* The last fetch and the last window step are past, with room for their open timing. */
    SAFE_HBLANK = 1026,
    SAFE_LINE_END = DOTCLOCK_CYCLE_LINE_END - 4,
};

/* A register access, or a burst of memory accesses. */
typedef struct {
    unsigned cycle;
    uint32_t target; /* A register's offset, or a memory's address. */
    bool write;
} event;

/* Most writes go to a few registers, so that each of those is hit at many cycles. */
typedef struct {
    unsigned favourites[FAVOURITES];
    uint32_t sixteenths; /* The chance of each of a line's possible events. */
} habits;

static unsigned any_register(generator *g) {
    return 2 * rng_below(&g->rng, IO_HALFWORDS);
}

static unsigned used_register(generator *g) {
    /* DISPCNT is one register of many, but half of the rules depend on it. */
    unsigned offset = rng_one_in(&g->rng, 8) ? DOTCLOCK_DISPCNT : any_register(g);
    while (!register_in_use(g, offset))
        offset = any_register(g);
    return offset;
}

static unsigned register_to_write(generator *g, const habits *h) {
    if (uses(g, FEATURE_BUS) && rng_one_in(&g->rng, 16))
        return any_register(g);
    return rng_one_in(&g->rng, 3) ? used_register(g)
                                  : h->favourites[rng_below(&g->rng, FAVOURITES)];
}

static uint32_t pick_memory(generator *g) {
    if (uses_sprites(g) || uses(g, FEATURE_BUS))
        return RNG_PICK(&g->rng, DOTCLOCK_PRAM, DOTCLOCK_VRAM, OBJ_VRAM, DOTCLOCK_OAM);
    return RNG_PICK(&g->rng, DOTCLOCK_PRAM, DOTCLOCK_PRAM, DOTCLOCK_VRAM);
}

static event pick_event(generator *g, const habits *h) {
    const uint32_t choice = rng_below(&g->rng, 16);
    event e = {.write = false};
    if (choice < 2 && uses(g, FEATURE_TIMING)) {
        e.target = RNG_PICK(&g->rng, DOTCLOCK_DISPSTAT, DOTCLOCK_DISPSTAT, DOTCLOCK_VCOUNT);
    } else if (choice == 2 && uses(g, FEATURE_BUS)) {
        e.target = any_register(g);
        e.target = e.target / 4 == DOTCLOCK_DISPSTAT / 4 ? DOTCLOCK_DISPCNT : e.target;
    } else if (choice < 5 && uses(g, FEATURE_BUS)) {
        e.target = pick_memory(g);
    } else {
        e.write = true;
        e.target = choice < 13 ? register_to_write(g, h) : pick_memory(g);
    }
    e.cycle = e.target < DOTCLOCK_IO ? aim_at_register(g, e.target) : aim_at_memory(g, e.target);
    return e;
}

/* Moves or drops an event that the level cannot judge. */
static bool fit_level(generator *g, unsigned line, event *e) {
    const bool memory = e->target >= DOTCLOCK_IO;
    if (may_be_open(g) || is_quiet_line(line))
        return e->write || g->level >= LEVEL_STATUS;
    if (!e->write)
        return g->level >= (memory ? LEVEL_WAIT : LEVEL_STATUS);
    /* The sprite pass goes on through H-blank. */
    if (e->target >= OBJ_VRAM && g->level < LEVEL_MIDLINE)
        return false;
    /* A write that waits shows the core's wait states in the picture. */
    const bool in_hblank = g->level < (memory ? LEVEL_WAIT : LEVEL_MIDLINE);
    if (in_hblank || e->cycle > SAFE_LINE_END || (is_reference(e->target) && e->cycle < 8))
        e->cycle = rng_between(&g->rng, SAFE_HBLANK, SAFE_LINE_END - 4);
    return true;
}

static void issue(generator *g, const event *e, uint32_t line_start) {
    time_span when = {line_start + e->cycle, g->scene->frames * DOTCLOCK_FRAME_CYCLES};
    /* Only a register read may run into the next line; its time is what it measures. */
    if (!may_be_open(g) && (e->write || e->target >= DOTCLOCK_IO))
        when.deadline = line_start + DOTCLOCK_CYCLE_LINE_END;
    if (e->target >= DOTCLOCK_IO)
        access_memory(g, when, e->target, e->write);
    else if (e->write)
        access_write_register(g, when, e->target);
    else
        access_read_register(g, when, e->target);
}

static void fill_line(generator *g, const habits *h, uint32_t line_start) {
    const unsigned line = time_split(line_start).line;
    /* The lines on which frames begin and end get the most. */
    const bool border = line == 0 || line >= LAST_LINE - 1 ||
                        (line >= DOTCLOCK_HEIGHT - 2 && line <= DOTCLOCK_HEIGHT);
    event events[MOST_EVENTS];
    size_t count = 0;
    for (size_t i = 0; i < MOST_EVENTS; i++) {
        if (rng_below(&g->rng, 16) >= (border ? MAX(h->sixteenths, 6) : h->sixteenths))
            continue;
        event e = pick_event(g, h);
        if (!fit_level(g, line, &e))
            continue;
        size_t place = count++;
        for (; place > 0 && events[place - 1].cycle > e.cycle; place--)
            events[place] = events[place - 1];
        events[place] = e;
    }
    for (size_t i = 0; i < count; i++)
        issue(g, &events[i], line_start);
}

void traffic_fill(generator *g) {
    if (g->level == LEVEL_FRAME)
        return;
    habits h = {.sixteenths = RNG_PICK(&g->rng, 1, 2, 4, 8, 14)};
    for (size_t i = 0; i < FAVOURITES; i++)
        h.favourites[i] = used_register(g);
    for (uint32_t line = 0; line < g->scene->frames * DOTCLOCK_LINES; line++)
        fill_line(g, &h, line * DOTCLOCK_LINE_CYCLES);
}
