#include "judge/dump_canvas.h"

#include "base/clock.h"

void canvas_clear(canvas *v) {
    for (size_t i = 0; i < DOTCLOCK_PIXELS; i++)
        v->expected.pixels[i] = v->actual.pixels[i] = PIXEL_MISSING;
    v->expected_count = v->streamed = 0;
}

static void note_write(canvas *v, moment at) {
    if (at.line >= DOTCLOCK_HEIGHT)
        v->written_in_blank = true;
    else
        v->needed = MAX(v->needed, at.cycle < DOTCLOCK_CYCLE_HBLANK ? LEVEL_MIDLINE : LEVEL_RASTER);
}

void canvas_add_cycle(canvas *v, const checker *c) {
    const dotclock_pins *pins = &c->expected;
    if (pins->pixel_valid && c->judged) {
        v->expected.pixels[pins->pixel_y * DOTCLOCK_WIDTH + pins->pixel_x] = pins->pixel_color;
        v->expected_count++;
    }
    if (c->fresh && c->request.write &&
        (c->request.address & ~3U) != DOTCLOCK_IO + DOTCLOCK_DISPSTAT)
        note_write(v, time_split(c->time - 1));
    if (dotclock_cycle(&c->ppu) == 0 && dotclock_line(&c->ppu) == 0) {
        v->needed = v->written_in_blank ? LEVEL_RASTER : LEVEL_FRAME;
        v->written_in_blank = false;
    }
}

/* A pin that the checker compares in each cycle has had its fault counted there. */
static bool known(checker *c, const logic_value *signals, pin_id pin) {
    if (signals[pin].unknown && c->judged && !(c->compared >> pin & 1))
        checker_add_fault(c, pin, signals[pin]);
    return !signals[pin].unknown;
}

void canvas_add_edge(canvas *v, checker *c, const logic_value *signals, bool enabled) {
    if (!(enabled || v->addressed) || !known(c, signals, PIN_PIXEL_VALID) ||
        !signals[PIN_PIXEL_VALID].bits)
        return;
    const uint32_t x = v->addressed ? signals[PIN_PIXEL_X].bits : v->streamed % DOTCLOCK_WIDTH;
    const uint32_t y = v->addressed ? signals[PIN_PIXEL_Y].bits : v->streamed / DOTCLOCK_WIDTH;
    v->streamed++;
    if (known(c, signals, PIN_PIXEL_X) && known(c, signals, PIN_PIXEL_Y) &&
        known(c, signals, PIN_PIXEL_COLOR) && x < DOTCLOCK_WIDTH && y < DOTCLOCK_HEIGHT)
        v->actual.pixels[y * DOTCLOCK_WIDTH + x] = (uint16_t)signals[PIN_PIXEL_COLOR].bits;
}

bool canvas_cut(canvas *v, unsigned line) {
    const size_t kept = MAX(line, CANVAS_LAG_LINES) - CANVAS_LAG_LINES;
    for (size_t i = kept * DOTCLOCK_WIDTH; i < DOTCLOCK_PIXELS; i++)
        v->expected.pixels[i] = PIXEL_MISSING;
    return v->expected.pixels[0] != PIXEL_MISSING;
}

size_t canvas_compare(const canvas *v, size_t *first) {
    size_t count = 0;
    for (size_t i = 0; i < DOTCLOCK_PIXELS; i++)
        if (v->expected.pixels[i] != PIXEL_MISSING &&
            v->expected.pixels[i] != v->actual.pixels[i] && count++ == 0)
            *first = i;
    return count;
}
