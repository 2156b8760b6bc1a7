#include "trace/history.h"

#include "base/clock.h"

#include <string.h>

enum { ALL_BITS = 0xFFFF };

/* To sample n cycles sooner is to take each write n cycles later. */
#define POINT(rule, offset, bytes, bits, cycle, sooner, later)                                     \
    {{RULE_##rule == RULE_ENABLE_SAMPLE ? MOVE_ENABLE_SAMPLE : MOVE_BY, DOTCLOCK_IO + (offset),    \
      bytes, bits, 0},                                                                             \
     -(later),                                                                                     \
     sooner,                                                                                       \
     RULE_##rule,                                                                                  \
     cycle},
const open_point open_points[OPEN_POINTS] = {DOTCLOCK_OPEN_POINTS(POINT)};

const open_point *open_point_for(rule_id rule, unsigned offset) {
    const open_point *point = open_points;
    while (point->rule != rule || point->move.address < DOTCLOCK_IO + offset)
        point++;
    return point;
}

static void note_change(history *h, const player *p, uint32_t address, uint16_t old) {
    const change c = {p->now, address, dotclock_peek16(&p->ppu, address), old};
    g_array_append_val(h->changes, c);
}

/* Runs a cycle of the access that is on the bus. What a write left is read from the model, which
 * knows what becomes of bytes and mirrors. */
static void note_cycle(history *h, player *p, const dotclock_request *request) {
    const bool word = request->size == DOTCLOCK_WORD;
    const uint32_t address = request->address & (word ? ~3U : ~1U);
    const uint16_t low = dotclock_peek16(&p->ppu, address);
    const uint16_t high = dotclock_peek16(&p->ppu, address + 2);
    const bool low_was_done = dotclock_half_done(&p->ppu);
    dotclock_pins pins;
    player_step(p, &pins, NULL);
    if (request->write && !low_was_done && (pins.bus_ready || dotclock_half_done(&p->ppu)))
        note_change(h, p, address, low);
    if (request->write && pins.bus_ready && word)
        note_change(h, p, address + 2, high);
}

history *history_take(player *p, int64_t to) {
    history *h = g_new(history, 1);
    h->start = p->ppu;
    h->from = p->now;
    h->to = to;
    h->changes = changes_new();
    while (p->now < to) {
        const scene_access *poke = player_next_poke(p);
        dotclock_request request;
        if (poke && poke->time <= p->now) {
            const uint16_t old = dotclock_peek16(&p->ppu, poke->address);
            player_poke(p);
            if (poke->address != POKE_RESTART)
                note_change(h, p, poke->address, old);
        } else if (player_request(p, &request)) {
            note_cycle(h, p, &request);
        } else if (!poke && p->next == p->scene->accesses->len) {
            break;
        } else {
            const int64_t limit = poke ? MIN(poke->time, to) : to;
            player_run(p, p->now + player_idle(p, (uint32_t)MIN(limit - p->now, UINT32_MAX)), NULL);
        }
    }
    return h;
}

history *history_new(const scene *s, unsigned variants) {
    g_autofree player *p = player_new(s, variants);
    player_run(p, 0, NULL);
    return history_take(p, player_end(p));
}

void history_free(history *h) {
    g_array_unref(h->changes);
    g_free(h);
}

/* The part of a change that moves as one. */
typedef struct {
    change change;
    uint16_t bits; /* None: it is DISPCNT as the sample of the enables sees it. */
} piece;

int64_t move_time(const move *m, int64_t time) {
    if (m->kind == MOVE_BY || m->kind == MOVE_ENABLE_SAMPLE)
        return time + m->cycles;
    if (m->kind == MOVE_LINE_END) {
        /* A write in cycle 1231 is the first that the model's sample misses. */
        const int64_t missed = time_split(time).cycle, shifted = missed + m->cycles;
        return shifted < 0                       ? time - missed - 1
               : shifted >= DOTCLOCK_LINE_CYCLES ? time - missed + DOTCLOCK_LINE_CYCLES
                                                 : time;
    }
    const unsigned cycle = time_split(time - 1).cycle; /* Of the write. */
    return cycle >= DOTCLOCK_CYCLE_HBLANK ? time : time - 1 - cycle + DOTCLOCK_CYCLE_HBLANK;
}

static void add_pieces(GArray *pieces, change c, const move *moves, size_t count) {
    piece rest = {c, ALL_BITS};
    for (const move *m = moves; m < moves + count; m++) {
        if (c.address - m->address >= m->bytes)
            continue;
        piece moved = {c, m->kind == MOVE_ENABLE_SAMPLE ? 0 : m->bits};
        moved.change.time = move_time(m, c.time);
        rest.bits &= ~moved.bits;
        g_array_append_val(pieces, moved);
    }
    if (rest.bits)
        g_array_append_val(pieces, rest);
}

static int by_time(const void *first, const void *second) {
    const int64_t a = ((const piece *)first)->change.time, b = ((const piece *)second)->change.time;
    return (a > b) - (a < b);
}

rerun *rerun_new(const history *h, const move *moves, size_t count) {
    rerun *r = g_new(rerun, 1);
    r->ppu = h->start;
    r->now = h->from;
    r->next = 0;
    r->pieces = g_array_sized_new(false, false, sizeof(piece), h->changes->len + 1);
    for (guint i = 0; i < h->changes->len; i++)
        add_pieces(r->pieces, g_array_index(h->changes, change, i), moves, count);
    g_array_sort(r->pieces, by_time);
    for (size_t i = 0; i < count; i++)
        if (moves[i].kind == MOVE_ENABLE_SAMPLE)
            dotclock_override_sample(&r->ppu, dotclock_peek16(&r->ppu, moves[i].address));
    return r;
}

void rerun_free(rerun *r) {
    g_array_unref(r->pieces);
    g_free(r);
}

static void run_to(rerun *r, int64_t time) {
    if (time <= r->now)
        return;
    dotclock_run(&r->ppu, (uint32_t)(time - r->now), NULL);
    r->now = time;
}

void rerun_to(rerun *r, int64_t time) {
    for (; r->next < r->pieces->len; r->next++) {
        const piece *next = &g_array_index(r->pieces, piece, r->next);
        const change c = next->change;
        if (c.time > time)
            break;
        run_to(r, c.time);
        const uint16_t old = dotclock_peek16(&r->ppu, c.address);
        if (next->bits)
            dotclock_poke16(&r->ppu, c.address, (old & ~next->bits) | (c.value & next->bits));
        else
            dotclock_override_sample(&r->ppu, c.value);
    }
    run_to(r, time);
}

bool rerun_step(rerun *r, dotclock_pins *pins, dotclock_trace *trace) {
    const bool changes =
        r->next < r->pieces->len && g_array_index(r->pieces, piece, r->next).change.time <= r->now;
    if (changes)
        rerun_to(r, r->now);
    dotclock_step_traced(&r->ppu, NULL, pins, trace);
    r->now++;
    return changes;
}

void history_replay(const history *h, const move *moves, size_t count, capture *out) {
    g_autoptr(rerun) r = rerun_new(h, moves, count);
    for (uint32_t frame = 0; time_at(frame, 0, 0) < h->to; frame++) {
        rerun_to(r, time_at(frame + 1, 0, 0));
        memcpy(capture_frame(out, frame), dotclock_frame(&r->ppu), sizeof(picture));
    }
}
