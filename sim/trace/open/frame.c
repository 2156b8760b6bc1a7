/* Steps a frame's runs through the lines that are asked for. */
#include "trace/open/backgrounds.h"
#include "trace/open/sprites.h"

#include <string.h>

enum { WINDOWS = 2, LINE_BEFORE = DOTCLOCK_HEIGHT - 1 - DOTCLOCK_LINES };

/* All that the readings change for the backgrounds within a line. */
typedef struct {
    int32_t origins[2][2];
    uint16_t delayed, bus;
} bg_start;

/* The frame under one reading. */
typedef struct {
    rerun *rerun;
    bool flag_before_vblank[WINDOWS]; /* Each window's horizontal flag. */
    bg_start line_start;
    bg_watch backgrounds;
} run;

struct open_frame {
    int64_t start;
    timeline timeline;
    run *runs, *end; /* The model's own is first. */
    origin_log log;
    sprite_watch sprites;
    int traced; /* The last line that was, counted from the frame's first. */
    int first;  /* The first of those before it whose sprites were traced too. */
    open_line lines[2];
};

register_span mosaic_sizes(const timeline *t, unsigned field, int64_t line_start, int64_t time) {
    const int64_t frame_start = time_at(time_split(line_start).frame, 0, 0);
    const int64_t from = field == DOTCLOCK_MOSAIC_OBJ_Y ? pass_start_of(frame_start)
                                                        : frame_start + DOTCLOCK_CYCLE_FIRST_FETCH;
    register_span span = timeline_span(t, DOTCLOCK_MOSAIC, from, time);
    span.value = dotclock_field(span.value, field);
    span.changed = dotclock_field(span.changed, field);
    return span;
}

static void drop_runs(open_frame *f) {
    for (run *r = f->runs; r && r != f->end; r++)
        rerun_free(r->rerun);
    g_free(f->runs);
}

open_frame *open_frame_new(const player *start, int64_t frame) {
    g_autofree player *p = g_memdup2(start, sizeof *start);
    open_frame *f = g_new0(open_frame, 1);
    f->start = time_at(frame, 0, 0);
    timeline_init(&f->timeline, history_take(p, time_at(frame, DOTCLOCK_HEIGHT, 0)));
    return f;
}

void open_frame_free(open_frame *f) {
    drop_runs(f);
    timeline_clear(&f->timeline);
    g_free(f);
}

const timeline *open_frame_timeline(const open_frame *f) {
    return &f->timeline;
}

/* window-cycle: a flag that stood still in V-blank enters line 0 as it left line 159, and stays so
 * until an edge. */
static void doubt_carry(open_line *line, unsigned window) {
    const unsigned offset = DOTCLOCK_WIN0H + 2 * window;
    const open_point *point = open_point_for(RULE_WINDOW_CYCLE, offset);
    for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++) {
        const register_span edges = column_span(line, x, point, offset);
        if (!edges.changed && (x == dotclock_field(edges.value, DOTCLOCK_WINDOW_OPEN) ||
                               x == dotclock_field(edges.value, DOTCLOCK_WINDOW_CLOSE)))
            return;
        line->either_side[x] |= 1U << window;
    }
}

static void start_line(const open_frame *f, run *r, open_line *line) {
    const dotclock_ppu *ppu = &r->rerun->ppu;
    rerun_to(r->rerun, line->start);
    const register_span modes = timeline_span(&f->timeline, DOTCLOCK_DISPCNT, line->start,
                                              line->start + DOTCLOCK_CYCLE_HBLANK);
    const dotclock_mode *mode = dotclock_mode_of(modes.value);
    r->line_start = (bg_start){.delayed = ppu->registers.delayed & DOTCLOCK_DISPCNT_DELAYED,
                               .bus = mode->text || modes.changed ? ppu->ports.bg_last : 0};
    for (unsigned i = 0; i < 2; i++)
        if (modes.changed || (mode->affine | mode->bitmap) >> (DOTCLOCK_BG2 + i) & 1)
            memcpy(r->line_start.origins[i], ppu->affine[i].running, sizeof ppu->affine[i].running);
    for (unsigned n = 0; n < WINDOWS && line->start == f->start; n++)
        if (ppu->windows.vertical[n] && r->flag_before_vblank[n] != ppu->windows.horizontal[n])
            doubt_carry(line, n);
}

static void see_own_cycle(open_frame *f, const traced_cycle *c, open_line *line) {
    line->pins[c->cycle] = c->pins;
    if (c->trace.select.active)
        line->delayed = c->registers->delayed;
    origin_log_take(&f->log, c);
    sprite_watch_take(&f->sprites, c, &f->log.line, line);
}

static void trace_line(open_frame *f, run *r, open_line *line) {
    dotclock_ppu *ppu = &r->rerun->ppu;
    traced_cycle c = {.line = dotclock_line(ppu), .registers = &ppu->registers, .after = ppu};
    for (; c.cycle < DOTCLOCK_LINE_CYCLES; c.cycle++) {
        c.time = line->start + c.cycle;
        const bool written = rerun_step(r->rerun, &c.pins, &c.trace);
        if (r == f->runs)
            see_own_cycle(f, &c, line);
        bg_watch_take(&r->backgrounds, &c, written, line);
    }
}

/* A run whose backgrounds start as an earlier one's do has nothing to add to them. */
static void run_line(open_frame *f, run *r, open_line *line) {
    const run *alike = f->runs;
    while (memcmp(&alike->line_start, &r->line_start, sizeof(bg_start)) != 0)
        alike++;
    if (alike == r)
        trace_line(f, r, line);
    r->backgrounds.bus = alike->backgrounds.bus;
    rerun_to(r->rerun, line->start + DOTCLOCK_LINE_CYCLES);
    const dotclock_windows *own = &f->runs->rerun->ppu.windows;
    for (unsigned n = 0; n < WINDOWS && r != f->runs; n++)
        for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++)
            line->either_side[x] |= (r->rerun->ppu.windows.inside[n][x] ^ own->inside[n][x]) << n;
}

static void take_line(open_frame *f, int y) {
    open_line *line = &f->lines[y & 1];
    line->start = f->start + (int64_t)y * DOTCLOCK_LINE_CYCLES;
    line->timeline = &f->timeline;
    f->traced = y;
    if (line->start < f->timeline.history->from) /* The run began later. */
        return;
    const change_range all = changes_between(f->timeline.history->changes, line->start,
                                             line->start + DOTCLOCK_CYCLE_HBLANK);
    line->palette_written = false;
    for (const change *c = all.first; c != all.end; c++)
        line->palette_written |= changes_palette(c);
    memset(line->either_side, 0, sizeof line->either_side);
    for (run *r = f->runs; r != f->end; r++)
        start_line(f, r, line);
    memcpy(line->palette, f->runs->rerun->ppu.pram, sizeof line->palette);
    for (run *r = f->runs; r != f->end; r++)
        run_line(f, r, line);
    memcpy(line->pixels, f->log.line.pixels, sizeof line->pixels);
}

/* Line 159 of the frame before leaves the BG bus and the windows' flags to line 0. */
static void start_runs(open_frame *f) {
    g_autoptr(GArray) readings = readings_of(&f->timeline);
    drop_runs(f);
    f->runs = f->end = g_new(run, readings->len);
    for (guint i = 0; i < readings->len; i++) {
        const reading *how = &g_array_index(readings, reading, i);
        *f->end++ = (run){rerun_new(f->timeline.history, how->moves, how->count),
                          .backgrounds = {&f->timeline, how->rule, .bus = SETTLED}};
    }
    take_line(f, LINE_BEFORE);
    /* How far an affine layer got in the warm-up depends on how long a core takes to load. */
    const bool loaded = f->start == 0 &&
                        dotclock_mode_of(timeline_value(&f->timeline, DOTCLOCK_DISPCNT, 0))->affine;
    for (run *r = f->runs; r != f->end; r++) {
        memcpy(r->flag_before_vblank, r->rerun->ppu.windows.horizontal, WINDOWS);
        r->backgrounds.bus = loaded ? RULE_AFFINE_OUTSIDE : r->backgrounds.bus;
    }
    f->first = 0;
}

/* What the BG bus holds after lines that were not traced is in doubt if an affine layer ran. */
static void skip_lines(open_frame *f) {
    const register_span modes = timeline_span(&f->timeline, DOTCLOCK_DISPCNT, f->start,
                                              f->start + (int64_t)f->first * DOTCLOCK_LINE_CYCLES);
    for (run *r = f->runs; r != f->end && f->first > 0; r++)
        r->backgrounds.bus =
            ever_set(modes) & DOTCLOCK_DISPCNT_MODE ? RULE_AFFINE_OUTSIDE : SETTLED;
    f->traced = f->first - 2; /* Sprites are drawn a line ahead. */
}

const open_line *open_frame_line(open_frame *f, unsigned y) {
    const int wanted = (int)y;
    if (!f->runs || wanted < f->first || wanted < f->traced - 1)
        start_runs(f);
    if (wanted > f->traced + 2) {
        f->first = MAX(wanted - 1, 0); /* The line before is often asked for next. */
        skip_lines(f);
    }
    while (f->traced < wanted)
        take_line(f, f->traced + 1);
    return &f->lines[y % 2];
}
