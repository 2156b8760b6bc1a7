/* Steps a frame's runs through the lines that are asked for. */
#include "base/clock.h"
#include "trace/open/backgrounds.h"
#include "trace/open/readings.h"
#include "trace/open/sprites.h"

#include <string.h>

enum { WINDOWS = 2, NO_LINE = -DOTCLOCK_LINES };

/* The frame under one reading. */
typedef struct {
    rerun *rerun;
    rule_id rule;
    bool flag_before_vblank[WINDOWS]; /* Each window's horizontal flag. */
    origin_log log;
    bg_watch backgrounds;
} run;

struct open_frame {
    int64_t start;
    timeline timeline;
    GPtrArray *runs; /* The model's own is first. */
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

static void run_free(void *data) {
    run *r = data;
    rerun_free(r->rerun);
    g_free(r);
}

static void start_runs(open_frame *f) {
    g_autoptr(GArray) readings = readings_of(&f->timeline);
    g_ptr_array_set_size(f->runs, 0);
    for (guint i = 0; i < readings->len; i++) {
        const reading *how = &g_array_index(readings, reading, i);
        run *r = g_new0(run, 1);
        r->rerun = rerun_new(f->timeline.history, how->moves, how->count);
        r->rule = how->rule;
        bg_watch_init(&r->backgrounds, &f->timeline, how->rule);
        rerun_to(r->rerun, f->start + time_at(-1, DOTCLOCK_HEIGHT, 0));
        memcpy(r->flag_before_vblank, r->rerun->ppu.windows.horizontal, WINDOWS);
        g_ptr_array_add(f->runs, r);
    }
    f->traced = f->first = NO_LINE;
}

open_frame *open_frame_new(const player *start, int64_t frame) {
    g_autofree player *p = g_memdup2(start, sizeof *start);
    open_frame *f = g_new0(open_frame, 1);
    f->start = time_at(frame, 0, 0);
    f->runs = g_ptr_array_new_with_free_func(run_free);
    timeline_init(&f->timeline, history_take(p, time_at(frame, DOTCLOCK_HEIGHT, 0)));
    start_runs(f);
    return f;
}

void open_frame_free(open_frame *f) {
    g_ptr_array_unref(f->runs);
    timeline_clear(&f->timeline);
    g_free(f);
}

const timeline *open_frame_timeline(const open_frame *f) {
    return &f->timeline;
}

/* window-cycle: a flag that stood still in V-blank may enter line 0 with another value, and keeps
 * that until an edge. Returns the windows for which this holds after the cycle. */
static unsigned watch_carry(open_line *line, const traced_cycle *c, unsigned carried) {
    const unsigned x = c->cycle / 4;
    for (unsigned n = 0; n < WINDOWS && c->cycle % 4 == 0 && x < DOTCLOCK_WIDTH; n++) {
        const unsigned edges = traced_register(c, DOTCLOCK_WIN0H + 2 * n);
        if (x == dotclock_field(edges, DOTCLOCK_WINDOW_OPEN) ||
            x == dotclock_field(edges, DOTCLOCK_WINDOW_CLOSE))
            carried &= ~(1U << n);
        if (c->after->windows.vertical[n])
            line->either_side[x] |= carried & 1U << n;
    }
    return carried;
}

static void trace_line(open_frame *f, run *r, open_line *line) {
    dotclock_ppu *ppu = &r->rerun->ppu;
    const bool own = r->rule == SETTLED;
    rerun_to(r->rerun, line->start);
    if (own)
        memcpy(line->palette, ppu->pram, sizeof line->palette);
    unsigned carried = 0;
    for (unsigned n = 0; n < WINDOWS && line->start == f->start; n++)
        carried |= (r->flag_before_vblank[n] != ppu->windows.horizontal[n]) << n;

    traced_cycle c = {.line = dotclock_line(ppu), .registers = &ppu->registers, .after = ppu};
    for (; c.cycle < DOTCLOCK_LINE_CYCLES; c.cycle++) {
        c.time = line->start + c.cycle;
        const guint changes = r->rerun->next;
        rerun_to(r->rerun, c.time);
        dotclock_step_traced(ppu, NULL, &c.pins, &c.trace);
        r->rerun->now++;
        origin_log_take(&r->log, &c);
        if (own) {
            line->pins[c.cycle] = c.pins;
            line->delayed = c.trace.select.active ? ppu->registers.delayed : line->delayed;
            sprite_watch_take(&f->sprites, &c, &r->log.line, line);
        }
        bg_watch_take(&r->backgrounds, &c, r->rerun->next != changes, &r->log.line, line);
        if (carried)
            carried = watch_carry(line, &c, carried);
    }
    const pixel_origin *pixels = r->log.line.pixels;
    if (own)
        memcpy(line->pixels, pixels, sizeof line->pixels);
    for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++)
        line->either_side[x] |= pixels[x].inside ^ line->pixels[x].inside;
}

static void take_line(open_frame *f, int y) {
    open_line *line = &f->lines[y & 1];
    line->start = f->start + (int64_t)y * DOTCLOCK_LINE_CYCLES;
    line->timeline = &f->timeline;
    const change_range all = changes_between(f->timeline.history->changes, line->start,
                                             line->start + DOTCLOCK_CYCLE_HBLANK);
    line->palette_written = false;
    for (const change *c = all.first; c != all.end; c++)
        line->palette_written |= changes_palette(c);
    memset(line->either_side, 0, sizeof line->either_side);
    for (guint i = 0; i < f->runs->len; i++)
        trace_line(f, f->runs->pdata[i], line);
    f->traced = y;
}

const open_line *open_frame_line(open_frame *f, unsigned y) {
    const int wanted = (int)y;
    if (wanted < f->first || wanted < f->traced - 1)
        start_runs(f);
    if (wanted > f->traced + 2) {
        /* Sprites are drawn a line ahead, and the line before is often asked for next. */
        f->first = MAX(wanted - 1, 0);
        f->traced = f->first - 2;
    }
    while (f->traced < wanted)
        take_line(f, f->traced + 1);
    return &f->lines[y % 2];
}
