/* Each reading is another run of the frame, so one that takes every write as an earlier one does
 * is left out. */
#include "trace/open/choice.h"
#include "trace/open/timeline.h"

static reading reading_of_points(rule_id rule, int cycles) {
    reading r = {.rule = rule};
    for (const open_point *point = open_points; point < open_points + OPEN_POINTS; point++) {
        if (point->rule != rule)
            continue;
        move *m = &r.moves[r.count++];
        *m = point->move;
        m->kind = rule == RULE_REFERENCE_DEADLINE ? MOVE_LINE_END : m->kind;
        m->cycles = cycles;
    }
    return r;
}

static reading reading_of_steps(int cycles) {
    reading r = {.rule = RULE_REFERENCE_DEADLINE};
    for (unsigned i = 0; i < 4; i++) {
        const unsigned offset = DOTCLOCK_BG2PB + i / 2 * (DOTCLOCK_BG3PA - DOTCLOCK_BG2PA) +
                                i % 2 * (DOTCLOCK_BG2PD - DOTCLOCK_BG2PB);
        r.moves[r.count++] = (move){MOVE_LINE_END, DOTCLOCK_IO + offset, 2, UINT16_MAX, cycles};
    }
    return r;
}

/* Which of a register's samples is the first to see a change. Those that no picture shows count
 * as one. */
static int64_t sample_after(const move *m, int64_t time) {
    const moment at = time_split(time);
    const int64_t line = at.frame * DOTCLOCK_LINES + at.line;
    if (m->kind == MOVE_ENABLE_SAMPLE)
        return line + (at.cycle > DOTCLOCK_CYCLE_ENABLE_SAMPLE);
    if (m->kind == MOVE_LINE_END)
        return at.frame * DOTCLOCK_LINES + MIN(at.line, DOTCLOCK_HEIGHT - 1);
    const bool unseen = at.line >= DOTCLOCK_HEIGHT && at.line < DOTCLOCK_LINES - 1;
    return unseen ? 0 : line * DOTCLOCK_COLUMNS + MIN((at.cycle + 3) / 4, DOTCLOCK_COLUMNS);
}

/* How many changes it gives to another sample than the model does, signed by the direction. The
 * further a point moves the more those are, so equal counts are the same changes. */
static int changes_moved(const timeline *t, const reading *r) {
    int count = 0;
    for (const move *m = r->moves; m < r->moves + r->count; m++) {
        const bool restarts = r->rule == RULE_REFERENCE_DEADLINE && m->bytes > 2;
        const unsigned bits = m->kind == MOVE_ENABLE_SAMPLE ? DOTCLOCK_DISPCNT_DELAYED : UINT16_MAX;
        for (unsigned half = 0; half < m->bytes / 2; half++) {
            const GArray *changes = t->registers[(m->address - DOTCLOCK_IO) / 2 + half];
            for (guint i = 0; i < changes->len; i++) {
                const change *c = &g_array_index(changes, change, i);
                if ((restarts || (c->value ^ c->old) & bits) &&
                    sample_after(m, c->time) != sample_after(m, move_time(m, c->time)))
                    count += m->cycles < 0 ? -1 : 1;
            }
        }
    }
    return count;
}

/* Adds it unless it does what the one before it did, or nothing. */
static void offer(GArray *family, const timeline *t, reading r) {
    const int moved = changes_moved(t, &r);
    if (moved && (!family->len ||
                  moved != changes_moved(t, &g_array_index(family, reading, family->len - 1))))
        g_array_append_val(family, r);
}

static GArray *family_of_points(const timeline *t, rule_id rule) {
    GArray *family = g_array_new(false, false, sizeof(reading));
    const open_point *point = open_point_for(rule, 0);
    for (int cycles = point->earliest; cycles <= point->latest; cycles++)
        offer(family, t, reading_of_points(rule, cycles));
    return family;
}

/* PB and PD may have the deadline of BGxX and BGxY, or count a line later: be taken as H-blank
 * begins, or as the line does. */
static GArray *family_of_steps(const timeline *t) {
    GArray *family = g_array_new(false, false, sizeof(reading));
    for (int cycles = open_point_for(RULE_REFERENCE_DEADLINE, 0)->earliest; cycles < 0; cycles++)
        offer(family, t, reading_of_steps(cycles));
    offer(family, t, reading_of_steps(DOTCLOCK_CYCLE_LINE_END - DOTCLOCK_CYCLE_HBLANK));
    offer(family, t, reading_of_steps(DOTCLOCK_LINE_CYCLES));
    return family;
}

/* Adds each of a family to each of the first `count` readings, and frees it. */
static void combine(GArray *all, guint count, GArray *family) {
    for (guint i = 0; i < count * family->len; i++) {
        reading r = g_array_index(all, reading, i / family->len);
        const reading *added = &g_array_index(family, reading, i % family->len);
        for (size_t k = 0; k < added->count; k++)
            r.moves[r.count++] = added->moves[k];
        r.rule = added->rule;
        g_array_append_val(all, r);
    }
    g_array_unref(family);
}

/* The first three families meet in an affine layer's origin. The windows meet none of them before
 * composition. */
GArray *readings_of(const timeline *t) {
    GArray *all = g_array_new(false, false, sizeof(reading));
    const reading own = {.rule = SETTLED};
    g_array_append_val(all, own);
    combine(all, all->len, family_of_points(t, RULE_REFERENCE_DEADLINE));
    combine(all, all->len, family_of_steps(t));
    combine(all, all->len, family_of_points(t, RULE_ENABLE_SAMPLE));
    combine(all, 1, family_of_points(t, RULE_WINDOW_CYCLE));
    return all;
}
