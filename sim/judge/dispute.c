#include "judge/dispute.h"

#include "base/clock.h"
#include "trace/explain/explain.h"

size_t dispute_next_frame(const dispute *d, size_t pixel) {
    while (pixel < d->pixels && !dispute_is_open(d, pixel))
        pixel++;
    return pixel - pixel % DOTCLOCK_PIXELS;
}

size_t dispute_distance(const dispute *d, const capture *frames) {
    size_t distance = 0;
    for (guint frame = 0; frame < frames->frames->len; frame++) {
        const uint16_t *drawn = capture_frame(frames, frame)->pixels;
        const uint16_t *actual = capture_frame(d->trial->actual, frame)->pixels;
        unsigned count = 0;
        for (size_t i = 0; i < DOTCLOCK_PIXELS; i++)
            count += (actual[i] != drawn[i]) & (actual[i] != PIXEL_MISSING);
        distance += count;
    }
    return distance;
}

size_t dispute_mark_agreeing(dispute *d, const capture *frames) {
    size_t count = 0;
    for (size_t i = 0; i < d->pixels; i++) {
        if (dispute_is_open(d, i) && dispute_actual(d, i) == pixel_of(frames, i)) {
            d->state[i] |= PIXEL_MARKED;
            count++;
        }
    }
    return count;
}

static pixel_position position_of(size_t pixel) {
    return (pixel_position){(int64_t)(pixel / DOTCLOCK_PIXELS), pixel % DOTCLOCK_WIDTH,
                            pixel % DOTCLOCK_PIXELS / DOTCLOCK_WIDTH};
}

typedef struct {
    size_t count, first, last;
    unsigned top, bottom; /* Lines. */
} spread;

static spread close_marked(dispute *d) {
    spread s = {.top = DOTCLOCK_HEIGHT};
    for (size_t i = 0; i < d->pixels; i++) {
        if (!(d->state[i] & PIXEL_MARKED))
            continue;
        d->open -= dispute_is_open(d, i);
        d->state[i] = PIXEL_WRONG | PIXEL_CLOSED;
        s.first = s.count++ ? s.first : i;
        s.last = i;
        s.top = MIN(s.top, position_of(i).y);
        s.bottom = MAX(s.bottom, position_of(i).y);
    }
    return s;
}

static char *spread_text(spread s) {
    GString *text = g_string_new(phrase_count(s.count, "pixel").text);
    g_string_append(text, s.count == 1 ? " differs" : " differ");
    if (s.top == s.bottom)
        g_string_append_printf(text, " on line %u", s.top);
    else
        g_string_append_printf(text, " on lines %u-%u", s.top, s.bottom);
    const int64_t from = position_of(s.first).frame, to = position_of(s.last).frame;
    if (from != to)
        g_string_append_printf(text, " of frames %" PRId64 "-%" PRId64, from, to);
    return g_string_free(text, false);
}

finding *dispute_close(dispute *d, verdict v, const char *cause, const char *what) {
    trial *t = d->trial;
    const spread s = close_marked(d);
    const pixel_position at = position_of(s.first);
    const unsigned cycle = DOTCLOCK_CYCLE_SELECT + 4 * at.x;
    const judge_spot first = {.time = time_at(at.frame, at.y, cycle),
                              .in_picture = true,
                              .expected = pixel_of(t->expected, s.first),
                              .actual = dispute_actual(d, s.first)};
    g_autofree char *where = spread_text(s);
    finding *f = trial_mismatch(t, d->level, v, first, s.count, cause, "%s: %s", where, what);
    finding_note(
        f, "first at frame %" PRId64 ", line %u, x %u (cycle %u): expected 0x%04X, core gave %s",
        at.frame, at.y, at.x, cycle, first.expected,
        first.actual == PIXEL_MISSING ? "nothing" : pin_format(PIN_PIXEL_COLOR, first.actual).text);
    g_autofree player *start = trial_snapshot(t, time_at(at.frame, at.y, 0));
    explain_pixel_briefly(start, at, f->notes);
    return f;
}
