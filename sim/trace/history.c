#include "trace/history.h"

#include "base/clock.h"
#include "scene/player.h"

#include <string.h>

enum { ALL_BITS = 0xFFFF };

/* To sample n cycles sooner is to take each write n cycles later. */
#define POINT(rule, offset, bytes, bits, cycle, sooner, later)                                     \
    {{RULE_##rule == RULE_ENABLE_SAMPLE ? MOVE_ENABLE_SAMPLE : MOVE_BY, DOTCLOCK_IO + (offset),    \
      bytes, bits, 0},                                                                             \
     -(later),                                                                                     \
     sooner,                                                                                       \
     RULE_##rule},
const open_point open_points[OPEN_POINTS] = {DOTCLOCK_OPEN_POINTS(POINT)};

move move_of_place(const named_address *place, move_kind kind, int cycles) {
    enum { MIRRORS = 0x1000000 }; /* A memory's share of the address space. */
    const uint32_t bytes = place->address < DOTCLOCK_PRAM ? place->bytes : MIRRORS;
    return (move){kind, place->address, bytes, ALL_BITS, cycles};
}

static void note_change(history *h, const player *p, uint32_t address) {
    const change c = {p->now, address, dotclock_peek16(&p->ppu, address)};
    g_array_append_val(h->changes, c);
}

/* Runs a cycle of the access that is on the bus. What a write left is read from the model, which
 * knows what becomes of bytes and mirrors. */
static void note_cycle(history *h, player *p) {
    const scene_access *access = scene_access_at(p->scene, p->next);
    const uint32_t address = access->address & (access->size == DOTCLOCK_WORD ? ~3U : ~1U);
    const bool low_was_done = dotclock_half_done(&p->ppu);
    dotclock_pins pins;
    const bool done = player_step(p, &pins, NULL) != NULL;
    if (access->write && !low_was_done && (done || dotclock_half_done(&p->ppu)))
        note_change(h, p, address);
    if (access->write && done && access->size == DOTCLOCK_WORD)
        note_change(h, p, address + 2);
}

history *history_new(const scene *s, unsigned variants) {
    g_autofree player *p = player_new(s, variants);
    player_run(p, 0, NULL);
    history *h = g_new(history, 1);
    h->start = p->ppu;
    h->frames = s->frames;
    h->changes = g_array_new(false, false, sizeof(change));
    while (p->next < s->accesses->len && p->now < player_end(p)) {
        player_run(p, p->now + player_idle(p, UINT32_MAX), NULL);
        note_cycle(h, p);
    }
    return h;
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

static int64_t moved_time(const move *m, int64_t time) {
    const unsigned cycle = time_split(time - 1).cycle;
    if (m->kind == MOVE_BY || m->kind == MOVE_ENABLE_SAMPLE)
        return time + m->cycles;
    if (cycle >= DOTCLOCK_CYCLE_HBLANK)
        return time;
    return time - 1 - cycle + (m->kind == MOVE_TO_LINE_END ? DOTCLOCK_CYCLE_HBLANK : 0);
}

static void add_pieces(GArray *pieces, change c, const move *moves, size_t count) {
    piece rest = {c, ALL_BITS};
    for (const move *m = moves; m < moves + count; m++) {
        if (c.address - m->address >= m->bytes)
            continue;
        piece moved = {c, m->kind == MOVE_ENABLE_SAMPLE ? 0 : m->bits};
        moved.change.time = moved_time(m, c.time);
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

typedef struct {
    dotclock_ppu ppu;
    int64_t now;
    const piece *next, *end;
} replay;

static void replay_to(replay *r, int64_t time) {
    for (; r->next < r->end && r->next->change.time < time; r->next++) {
        const change c = r->next->change;
        if (c.time > r->now) {
            dotclock_run(&r->ppu, (uint32_t)(c.time - r->now), NULL);
            r->now = c.time;
        }
        const uint16_t bits = r->next->bits, old = dotclock_peek16(&r->ppu, c.address);
        if (bits)
            dotclock_poke16(&r->ppu, c.address, (old & ~bits) | (c.value & bits));
        else
            dotclock_override_sample(&r->ppu, c.value);
    }
    dotclock_run(&r->ppu, (uint32_t)(time - r->now), NULL);
    r->now = time;
}

void history_replay(const history *h, const move *moves, size_t count, capture *out) {
    g_autoptr(GArray) pieces = g_array_sized_new(false, false, sizeof(piece), h->changes->len + 1);
    for (guint i = 0; i < h->changes->len; i++)
        add_pieces(pieces, g_array_index(h->changes, change, i), moves, count);
    g_array_sort(pieces, by_time);

    g_autofree replay *r = g_new(replay, 1);
    r->ppu = h->start;
    r->now = 0;
    r->next = (const piece *)pieces->data;
    r->end = r->next + pieces->len;
    for (size_t i = 0; i < count; i++)
        if (moves[i].kind == MOVE_ENABLE_SAMPLE)
            dotclock_override_sample(&r->ppu, dotclock_peek16(&r->ppu, moves[i].address));
    for (uint32_t frame = 0; frame < h->frames; frame++) {
        replay_to(r, time_at(frame + 1, 0, 0));
        memcpy(capture_frame(out, frame), dotclock_frame(&r->ppu), sizeof(picture));
    }
}
