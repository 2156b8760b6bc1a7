/* Which sprites of a pass are in doubt: for what they are, or for the time that is left them. */
#include "trace/open/sprites.h"

#include <string.h>

enum {
    NEVER = 1 << 20,
    PASS_CYCLES = DOTCLOCK_LINE_CYCLES,
    LAST_PLOT = PASS_CYCLES + DOTCLOCK_CYCLE_PASS_PLOT - DOTCLOCK_CYCLE_SPRITE_PASS,
    SHORT_LAST_PLOT = DOTCLOCK_CYCLE_SHORT_PASS_PLOT - DOTCLOCK_CYCLE_SPRITE_PASS,
    LOOKUP_CYCLES = 2 * DOTCLOCK_LOOKUP_PD, /* What a sprite may cost beside its documented cost. */
};

/* How far another reading's pass may stray from the model's, at one sprite. */
typedef struct {
    rule_id rule;
    int since;         /* From this time on, */
    int sooner, later; /* it may be this many cycles ahead or behind. */
    int cut;           /* It may plot nothing after this time. */
    int budget;        /* The least that is left of the count of gbatek-sprite-budget. */
    bool counted;      /* That variant applies. */
    bool endless;      /* It or another takes away the limit of time. */
} pace;

static void stray(pace *p, rule_id rule, int since) {
    p->rule = since < p->since ? rule : p->rule;
    p->since = MIN(p->since, since);
}

/* sprite-free-sample, sprite-pause: a reading may stop early, or go on where the model stopped. */
static pace pace_of(const sprite_watch *w, const timeline *t, unsigned variants) {
    const int64_t end = w->start + PASS_CYCLES;
    const bool endless = variants & (DOTCLOCK_NO_SPRITE_LIMIT | DOTCLOCK_GBATEK_SPRITE_BUDGET);
    const register_span free =
        timeline_span(t, DOTCLOCK_DISPCNT, w->start - DOTCLOCK_CYCLE_SPRITE_PASS, end);
    const bool may_be_short = ever_set(free) & DOTCLOCK_DISPCNT_HBLANK_FREE;
    pace p = {.rule = SETTLED,
              .since = NEVER,
              .cut = endless        ? NEVER
                     : may_be_short ? SHORT_LAST_PLOT
                                    : LAST_PLOT,
              .budget = may_be_short ? DOTCLOCK_GBATEK_SHORT_BUDGET : DOTCLOCK_GBATEK_BUDGET,
              .counted = variants & DOTCLOCK_GBATEK_SPRITE_BUDGET,
              .endless = endless};
    if (free.changed & DOTCLOCK_DISPCNT_HBLANK_FREE) {
        stray(&p, RULE_SPRITE_FREE_SAMPLE, SHORT_LAST_PLOT);
        p.sooner = NEVER;
    }
    const register_span on =
        timeline_span(t, DOTCLOCK_DISPCNT, w->start - DOTCLOCK_SPRITE_PAUSE_LATEST - 1, end);
    if (on.changed & DOTCLOCK_DISPCNT_OBJ) {
        const change *off = on.changes.first;
        while (!((off->value ^ off->old) & DOTCLOCK_DISPCNT_OBJ))
            off++;
        const int since = on.value & DOTCLOCK_DISPCNT_OBJ ? (int)(off->time - w->start) : 0;
        stray(&p, RULE_SPRITE_PAUSE, since);
        p.cut = MIN(p.cut, since - 1);
        p.sooner = NEVER;
    }
    return p;
}

/* sprite-invalid: shape 3 may have any size, so its box may wrap or not. */
static dotclock_box largest_box(const uint16_t *attr, int y) {
    if (!sprite_shape_is_invalid(attr))
        return dotclock_sprite_box(attr[0], attr[1]);
    dotclock_box box =
        dotclock_sprite_box(attr[0] & ~DOTCLOCK_ATTR0_SHAPE, attr[1] | DOTCLOCK_ATTR1_SIZE);
    if (y >= (attr[0] & DOTCLOCK_ATTR0_Y))
        box.top = attr[0] & DOTCLOCK_ATTR0_Y;
    return box;
}

/* The rule by which a sprite's row may be another than the model's. */
static rule_id row_rule(const sprite_watch *w, const uint16_t *attr, bool sizes_changed) {
    if (!(attr[0] & DOTCLOCK_ATTR0_MOSAIC))
        return SETTLED;
    if (sprite_mode(attr) >= DOTCLOCK_SPRITE_WINDOW && w->in_block)
        return RULE_MOSAIC_OBJ_WINDOW;
    return sizes_changed ? RULE_MOSAIC_CHANGE : SETTLED;
}

static bool is_invalid(const uint16_t *attr) {
    return sprite_shape_is_invalid(attr) || sprite_mode(attr) == DOTCLOCK_SPRITE_INVALID;
}

/* Whether some reading has time for it and another has not, or may not. */
static bool time_decides(pace *p, const watched_sprite *s, dotclock_box box) {
    p->budget -= dotclock_gbatek_cost(s->attr[0], box.width);
    if (p->rule == SETTLED)
        return false;
    if (p->counted && p->budget < 0)
        return true;
    if (s->ended != NEVER)
        return s->ended + p->later > p->cut;
    if (p->cut == NEVER)
        return false;
    const bool reached = s->began != NEVER || p->sooner > 0;
    if (s->began == NEVER && !is_invalid(s->attr))
        p->sooner -= box.width + MIN(box.left, 0);
    return reached;
}

/* False if no reading draws it on line y. */
static bool judge_sprite(const sprite_watch *w, pace *p, int y, bool sizes_changed,
                         sprite_doubt *out) {
    const watched_sprite *s = &w->sprites[out->entry];
    const dotclock_box box = out->box = largest_box(s->attr, y);
    if (dotclock_sprite_hidden(s->attr[0]) || y < box.top || y >= box.top + box.height)
        return false;
    const bool late = time_decides(p, s, box);
    p->later = late && p->counted ? NEVER : p->later;
    if (s->began == NEVER && !late && !p->endless)
        return false;
    const bool odd_shape = sprite_shape_is_invalid(s->attr), invalid = is_invalid(s->attr);
    const rule_id row = row_rule(w, s->attr, sizes_changed);
    out->attr = s->attr;
    out->rule = invalid ? RULE_SPRITE_INVALID : first_rule(row, late ? p->rule : SETTLED);
    out->unknown = odd_shape || row != SETTLED || (p->endless && s->ended == NEVER);
    if (invalid) {
        stray(p, RULE_SPRITE_INVALID, MIN(s->began, PASS_CYCLES));
        const int own = dotclock_sprite_box(s->attr[0], s->attr[1]).width;
        p->sooner += dotclock_gbatek_cost(s->attr[0], own) + LOOKUP_CYCLES;
        p->later += odd_shape ? dotclock_gbatek_cost(s->attr[0], box.width) + LOOKUP_CYCLES : 0;
    }
    return true;
}

/* A pass that strays reads OAM, VRAM and DISPCNT at other times than the model. */
static bool inputs_change(const timeline *t, int64_t from, int64_t to) {
    const change_range all = changes_between(t->history->changes, from - 1, to);
    for (const change *c = all.first; c != all.end; c++) {
        const unsigned bits = c->value ^ c->old;
        const bool vram = c->address >= DOTCLOCK_VRAM && c->address & DOTCLOCK_OBJ_TILES;
        if ((bits && (vram || c->address >= DOTCLOCK_OAM)) ||
            (c->address == DOTCLOCK_IO + DOTCLOCK_DISPCNT &&
             (bits & DOTCLOCK_DISPCNT_OBJ_1D ||
              dotclock_mode_of(c->value)->boundary != dotclock_mode_of(c->old)->boundary)))
            return true;
    }
    return false;
}

/* A read at another address takes no port if that is below the boundary. */
static void doubt_ports(const sprite_watch *w, const pace *p, int until, const rule_id *rows,
                        open_line *line) {
    const register_span modes =
        timeline_span(line->timeline, DOTCLOCK_DISPCNT, w->start, w->start + PASS_CYCLES);
    const bool low_tiles = modes.changed & DOTCLOCK_DISPCNT_MODE ||
                           dotclock_mode_of(modes.value)->boundary > DOTCLOCK_OBJ_TILES;
    for (int time = 0; time < PASS_CYCLES; time++) {
        const rule_id slot = time % 2 == 0 && time >= p->since && time <= until ? p->rule : SETTLED;
        const rule_id texel = !w->drawing[time]  ? SETTLED
                              : w->outside[time] ? RULE_SPRITE_OUTSIDE
                                                 : rows[w->drawing[time] - 1];
        line->oam_port[time] = (port_doubt){slot, slot};
        line->obj_port[time] =
            (port_doubt){first_rule(slot, low_tiles ? texel : SETTLED), first_rule(slot, texel)};
    }
}

static void end_pass(sprite_watch *w, const traced_cycle *c, const pass_origin *pass,
                     open_line *line) {
    const timeline *t = line->timeline;
    const bool sizes_changed =
        c->line > 0 && mosaic_sizes(t, DOTCLOCK_MOSAIC_OBJ_Y, line->start, c->time).changed;
    pace p = pace_of(w, t, c->after->variants);
    sprite_doubt doubts[DOTCLOCK_SPRITES];
    rule_id rows[DOTCLOCK_SPRITES];
    size_t count = 0;
    int until = 0;
    for (unsigned entry = 0; entry < DOTCLOCK_SPRITES; entry++) {
        watched_sprite *s = &w->sprites[entry];
        if (s->began == NEVER)
            memcpy(s->attr, &c->after->oam[4 * entry], sizeof s->attr);
        s->ended = entry >= pass->unreached ? NEVER : s->ended;
        until = MAX(until, s->ended);
        rows[entry] = row_rule(w, s->attr, sizes_changed);
        doubts[count].entry = (uint8_t)entry;
        count += judge_sprite(w, &p, (int)c->line, sizes_changed, &doubts[count]);
    }
    /* A pause that a reading begins or ends late puts it behind too. */
    until = MIN(until + p.later + 2 * DOTCLOCK_SPRITE_PAUSE_LATEST, PASS_CYCLES);
    const bool scrambled =
        p.since <= until && inputs_change(t, w->start + p.since, w->start + until);
    doubt_ports(w, &p, scrambled ? NEVER : until, rows, line);
    sprites_overlay(doubts, count, pass,
                    c->after->sprites.buffer[c->line % 2] + DOTCLOCK_OBJ_MARGIN,
                    scrambled ? p.rule : SETTLED, line);
}

static void start_pass(sprite_watch *w, const traced_cycle *c, int64_t start) {
    memset(w, 0, sizeof *w);
    w->start = start;
    w->in_block = c->after->mosaic.obj_y != 0;
    for (unsigned entry = 0; entry < DOTCLOCK_SPRITES; entry++)
        w->sprites[entry].began = w->sprites[entry].ended = NEVER;
}

void sprite_watch_take(sprite_watch *w, const traced_cycle *c, const line_origin *origin,
                       open_line *line) {
    const int time = (int)(c->cycle + PASS_CYCLES - DOTCLOCK_CYCLE_SPRITE_PASS) % PASS_CYCLES;
    if (w->start != c->time - time)
        start_pass(w, c, c->time - time);
    const dotclock_lookup_trace *lookup = &c->trace.lookup;
    const dotclock_draw_trace *draw = &c->trace.draw;
    if (lookup->step) {
        watched_sprite *s = &w->sprites[lookup->entry];
        const uint16_t *attr = &c->after->oam[4 * lookup->entry];
        if (lookup->step == DOTCLOCK_LOOKUP_ATTR01)
            *s = (watched_sprite){{attr[0], attr[1], attr[2]}, time, time};
        if (lookup->step == DOTCLOCK_LOOKUP_ATTR2)
            s->attr[2] = attr[2];
    }
    if (draw->active)
        w->sprites[draw->entry].ended = time;
    if (draw->read) {
        const dotclock_extent size = dotclock_sprite_size(draw->attr[0], draw->attr[1]);
        w->drawing[time] = draw->entry + 1;
        w->outside[time] =
            (unsigned)draw->plot[0].u >= size.width || (unsigned)draw->plot[0].v >= size.height;
    }
    if (time == PASS_CYCLES - 1 && c->line < DOTCLOCK_HEIGHT)
        end_pass(w, c, origin->sprites, line);
}
