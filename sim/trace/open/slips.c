#include "trace/open/slips.h"

#include <stdlib.h>

enum {
    QUEUE_SLACK = 64, /* Cycles for which an access may come to wait because it starts late. */
    WRITE_SHOWS = 2 * DOTCLOCK_LINE_CYCLES, /* Sprites are drawn a line ahead. */
};

typedef struct {
    uint16_t from, to; /* Cycles from <= c < to. */
    uint8_t rule;
} line_slip;

void slips_init(slips *s) {
    s->bus = g_array_new(false, true, sizeof(line_slip));
    s->drawn = g_array_new(false, true, sizeof(line_slip));
}

void slips_clear(slips *s) {
    g_array_unref(s->bus);
    g_array_unref(s->drawn);
}

static void mark(GArray *lines, int64_t from, int64_t to, rule_id rule) {
    for (int64_t time = MAX(from, 0); time < to;) {
        const guint line = (guint)(time / DOTCLOCK_LINE_CYCLES);
        const uint16_t first = time % DOTCLOCK_LINE_CYCLES;
        const uint16_t end = (uint16_t)MIN(first + to - time, DOTCLOCK_LINE_CYCLES);
        g_array_set_size(lines, MAX(lines->len, line + 1));
        line_slip *old = &g_array_index(lines, line_slip, line);
        *old = old->to ? (line_slip){MIN(old->from, first), MAX(old->to, end), old->rule}
                       : (line_slip){first, end, rule};
        time += end - first;
    }
}

/* It takes in the accesses that queue behind that one. */
void slips_add(slips *s, const player *start, int64_t end, rule_id rule) {
    g_autofree player *p = g_memdup2(start, sizeof *start);
    const scene_access *done = player_advance(p, player_end(p), NULL);
    const int64_t from = MIN(end, p->now - 1), lag = llabs(end - (p->now - 1)) + QUEUE_SLACK;
    bool writes = false;
    while (done) {
        writes |= done->write;
        done = player_idle(p, UINT32_MAX) < lag ? player_advance(p, player_end(p), NULL) : NULL;
    }
    mark(s->bus, from, p->now + lag, rule);
    if (writes)
        mark(s->drawn, from, p->now + lag + WRITE_SHOWS, rule);
}

rule_id slip_at(const GArray *lines, int64_t time) {
    if (time < 0 || time / DOTCLOCK_LINE_CYCLES >= lines->len)
        return SETTLED;
    const line_slip *slip = &g_array_index(lines, line_slip, time / DOTCLOCK_LINE_CYCLES);
    const unsigned cycle = time % DOTCLOCK_LINE_CYCLES;
    return cycle >= slip->from && cycle < slip->to ? slip->rule : SETTLED;
}
