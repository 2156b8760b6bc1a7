#include "device/adapter/selfcheck.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "device/adapter/play.h"
#include "device/adapter/setup.h"
#include "scene/address.h"
#include "trace/waves/waves.h"

enum {
    /* No exchange or shift of channels or bits turns this backdrop into itself. */
    RED = 0x19,
    GREEN = 0x0B,
    BLUE = 0x06,
    BACKDROP = BLUE << 10 | GREEN << 5 | RED,
    BACKDROP_SWAPPED = RED << 10 | GREEN << 5 | BLUE,
    TILE_COLOR = 0x2D47,
    SPRITE_COLOR = 0x1357,
    SQUARE_Y = 40,
    TILE_X = 64,
    SPRITE_X = 128,
    SQUARE_PIXELS = 64,
    POWER_ON_FRAMES = 4, /* A core may draw its first frames only in part. */
    SETTLE_CYCLES = 4 * DOTCLOCK_LINE_CYCLES,
};

/* The register values use only bits that every core keeps, and each probe has a place of its own.
 */
static const struct {
    uint32_t address, value;
    dotclock_size size;
} probes[] = {
    {DOTCLOCK_IO + DOTCLOCK_BG0CNT, 0x4A869541, DOTCLOCK_WORD},
    {DOTCLOCK_IO + DOTCLOCK_BG0CNT + 4, 0x1C0B, DOTCLOCK_HALF},
    {DOTCLOCK_IO + DOTCLOCK_BG0CNT + 6, 0xC3C4, DOTCLOCK_HALF},
    {DOTCLOCK_PRAM, BACKDROP, DOTCLOCK_HALF},
    {DOTCLOCK_PRAM + 2, TILE_COLOR, DOTCLOCK_HALF},
    {DOTCLOCK_PRAM + 0x200, SPRITE_COLOR << 16 | 0x2468, DOTCLOCK_WORD},
    {DOTCLOCK_VRAM, 0x89ABCDEF, DOTCLOCK_WORD},
    {DOTCLOCK_VRAM + 0x8000, 0x5E71, DOTCLOCK_HALF},
    {DOTCLOCK_VRAM + 0x8002, 0xA18E, DOTCLOCK_HALF},
    {DOTCLOCK_VRAM + 0x10000, 0x76543210, DOTCLOCK_WORD},
    {DOTCLOCK_VRAM + 0x17FFC, 0xF00DCAFE, DOTCLOCK_WORD},
    {DOTCLOCK_OAM, 0x3C5A96E1, DOTCLOCK_WORD},
    {DOTCLOCK_OAM + 0x3FE, 0xB00C, DOTCLOCK_HALF},
};
enum { PROBES = G_N_ELEMENTS(probes) };

/* What the read of one probe gave, taken as the answer to another. */
static uint32_t answer(const capture *c, size_t read, size_t probe) {
    const capture_access *access = &g_array_index(c->accesses, capture_access, PROBES + read);
    return dotclock_from_lanes(probes[probe].address, probes[probe].size, access->data);
}

static const char *read_back_hint(const adapter *a, const capture *c, size_t i) {
    /* The registers come first, and never wait. If they read back, the latency is right. */
    if (probes[i].address >= DOTCLOCK_PRAM && !adapter_has(a, PIN_BUS_READY))
        return BUS_READY_ADVICE "; else check the wiring";
    for (size_t later = i + 1; later < PROBES; later++) {
        if (answer(c, later, i) == probes[i].value)
            return "the data came later than that: raise 'read-latency'";
        if (answer(c, i, later) == probes[later].value)
            return "the data came earlier than that: lower 'read-latency'";
    }
    return "check the reset, the bus wiring and 'read-latency'";
}

static bool check_read_back(simulation *sim, GError **error) {
    g_autoptr(scene) script = scene_new("read-back");
    for (size_t i = 0; i < PROBES; i++)
        scene_add_write(script, 0, probes[i].size, probes[i].address, probes[i].value);
    for (size_t i = 0; i < PROBES; i++)
        scene_add_read(script, 0, probes[i].size, probes[i].address);
    g_autoptr(capture) c = capture_new(2 * PROBES, false); /* No access outlasts a frame. */
    if (!play_script(sim, script, c, error))
        return false;
    for (size_t i = 0; i < PROBES; i++) {
        const int digits = 2 << probes[i].size;
        const unsigned lanes = dotclock_lanes(probes[i].address, probes[i].size);
        if (lanes & ~g_array_index(c->accesses, capture_access, PROBES + i).lanes)
            return fail(error,
                        "read-back: the read of %s gave X or Z, or left its lanes undriven; %s",
                        address_format(probes[i].address).text, read_back_hint(sim->adapter, c, i));
        if (answer(c, i, i) != probes[i].value)
            return fail(
                error, "read-back: %s was written 0x%0*X, and read 0x%0*X with a latency of %u; %s",
                address_format(probes[i].address).text, digits, probes[i].value, digits,
                answer(c, i, i), sim->adapter->read_latency, read_back_hint(sim->adapter, c, i));
    }
    return true;
}

/* Captures a frame's worth of cycles, from wherever the core is. */
static bool watch(playback *seen, GError **error) {
    g_autoptr(scene) script = scene_new("watch");
    for (int i = 0; !adapter_has(seen->sim->adapter, PIN_VCOUNT) && i < DOTCLOCK_FRAME_CYCLES; i++)
        scene_add_read(script, 0, DOTCLOCK_HALF, DOTCLOCK_IO + DOTCLOCK_VCOUNT);
    seen->script = script;
    seen->origin = simulation_now(seen->sim) + SETTLE_CYCLES;
    return play_frames(seen, DOTCLOCK_FRAME_CYCLES, error);
}

/* From the pin, or else from the reads. */
static GArray *vcount_changes(const capture *c, int64_t *doubt) {
    GArray *changes = g_array_new(false, false, sizeof(capture_edge));
    for (size_t i = 0; i < c->edges->len; i++)
        if (g_array_index(c->edges, capture_edge, i).pin == PIN_VCOUNT)
            g_array_append_val(changes, g_array_index(c->edges, capture_edge, i));
    *doubt = 0;
    const capture_access *reads = (const capture_access *)c->accesses->data;
    for (size_t i = 1; i < c->accesses->len; i++) {
        const capture_edge change = {reads[i].end, PIN_VCOUNT, (uint8_t)(reads[i].data >> 16)};
        *doubt = MAX(*doubt, reads[i].end - reads[i - 1].end - 1);
        if (change.value != (uint8_t)(reads[i - 1].data >> 16))
            g_array_append_val(changes, change);
    }
    return changes;
}

static bool check_line(const capture_edge *from, const capture_edge *to, int64_t doubt,
                       GError **error) {
    const int64_t length = to->time - from->time;
    if (ABS(length - DOTCLOCK_LINE_CYCLES) > doubt) {
        const bool scaled =
            MAX(length, DOTCLOCK_LINE_CYCLES) * 8 > MIN(length, DOTCLOCK_LINE_CYCLES) * 9;
        return fail(error, "line period: VCOUNT stayed at %u for %" PRId64 " cycles, not %d%s",
                    from->value, length, DOTCLOCK_LINE_CYCLES,
                    scaled ? "; check 'clock-ratio', and which clock and enable the core is given"
                           : "");
    }
    if (to->value != (from->value + 1) % DOTCLOCK_LINES)
        return fail(error, "frame period: VCOUNT went from %u to %u; it must count from 0 to %d",
                    from->value, to->value, DOTCLOCK_LINES - 1);
    return true;
}

static bool check_periods(const playback *seen, core_timing *timing, GError **error) {
    g_autoptr(GArray) changes = vcount_changes(seen->capture, &timing->doubt);
    const capture_edge *change = (const capture_edge *)changes->data;
    if (changes->len < 2)
        return fail(error, "line period: VCOUNT does not count; check the clocks, the enable and "
                           "the reset, which is active high");
    for (size_t i = 1; i < changes->len; i++)
        if (!check_line(&change[i - 1], &change[i], timing->doubt, error))
            return false;
    const capture_edge *last = &change[changes->len - 1];
    if (DOTCLOCK_FRAME_CYCLES - last->time > DOTCLOCK_LINE_CYCLES + 2 * timing->doubt)
        return fail(error, "line period: VCOUNT stopped at %u", last->value);
    /* VCOUNT shows a line's number from the last cycle of the line before. */
    const int64_t start = seen->origin + last->time + 1 - time_at(0, last->value, 0);
    timing->offset = start - time_at(time_split(start + DOTCLOCK_FRAME_CYCLES / 2).frame, 0, 0);
    return true;
}

static bool check_count(const adapter *a, const playback *seen, GError **error) {
    const uint16_t *pixels = capture_frame(seen->capture, 0)->pixels;
    size_t written = 0;
    for (size_t i = 0; i < DOTCLOCK_PIXELS; i++)
        written += pixels[i] != PIXEL_MISSING;
    if (a->stream && seen->pixel_writes != DOTCLOCK_PIXELS)
        return fail(error,
                    "pixels: the stream has %s a frame, not 38,400; pixel_valid_o must be "
                    "high for one period of the fast clock for each",
                    count_format(seen->pixel_writes).text);
    return written == DOTCLOCK_PIXELS ||
           fail(error,
                "pixels: %s of 38,400 are written in a frame; check pixel_valid_o, "
                "pixel_x_o and pixel_y_o",
                count_format(written).text);
}

static bool check_color(color_format color, const picture *frame, GError **error) {
    for (size_t i = 0; i < DOTCLOCK_PIXELS; i++) {
        if (frame->pixels[i] == PIXEL_UNKNOWN)
            return fail(error, "pixels: with no layer on, pixel_color_o is X or Z at (%zu,%zu)",
                        i % DOTCLOCK_WIDTH, i / DOTCLOCK_WIDTH);
        if (frame->pixels[i] == BACKDROP_SWAPPED)
            return fail(error, "colour order: red and blue are exchanged; write 'color %s%u%u%u'",
                        color.red_on_top ? "bgr" : "rgb", color.bits, color.bits, color.bits);
        if (frame->pixels[i] != BACKDROP)
            return fail(error,
                        "colours: with no layer on, a backdrop of 0x%04X came out as "
                        "0x%04X at (%zu,%zu); check 'color', the width of pixel_color_o, and "
                        "that it does not come from a buffer of the frame before",
                        BACKDROP, frame->pixels[i], i % DOTCLOCK_WIDTH, i / DOTCLOCK_WIDTH);
    }
    return true;
}

/* Two squares on the backdrop, a tile of BG0 and a sprite; or neither. */
static bool show_squares(simulation *sim, bool shown, GError **error) {
    enum { MAP = 0xF800, TILE_BYTES = 32, ONES = 0x11111111 };
    g_autoptr(scene) script = scene_new("squares");
    for (uint32_t i = 0; shown && i < 2 * TILE_BYTES; i += 4) {
        const uint32_t row = i < TILE_BYTES ? 0 : ONES;
        scene_add_write(script, 0, DOTCLOCK_WORD, DOTCLOCK_VRAM + i, row);
        scene_add_write(script, 0, DOTCLOCK_WORD, DOTCLOCK_VRAM + DOTCLOCK_OBJ_TILES + i, row);
    }
    const uint32_t halves[][2] = {
        {DOTCLOCK_VRAM + MAP + 2 * (SQUARE_Y / 8 * 32 + TILE_X / 8), 1},
        {DOTCLOCK_OAM, SQUARE_Y},
        {DOTCLOCK_OAM + 2, SPRITE_X},
        {DOTCLOCK_OAM + 4, 1},
        {DOTCLOCK_IO + DOTCLOCK_BG0CNT, MAP >> 3},
        {DOTCLOCK_IO + DOTCLOCK_DISPCNT, shown ? DOTCLOCK_DISPCNT_BG0 | DOTCLOCK_DISPCNT_OBJ : 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(halves); i++)
        scene_add_write(script, 0, DOTCLOCK_HALF, halves[i][0], halves[i][1]);
    return play_script(sim, script, NULL, error);
}

/* Paints a square over with the backdrop. If most of it is there, gives how many pixels after its
 * place it began. */
static bool find_square(const playback *seen, uint16_t color, int x, size_t turn, int *shift) {
    uint16_t *pixels = capture_frame(seen->capture, 0)->pixels;
    size_t count = 0;
    for (size_t i = 0; i < DOTCLOCK_PIXELS && count < SQUARE_PIXELS; i++) {
        uint16_t *pixel = &pixels[(i + turn) % DOTCLOCK_PIXELS];
        if (*pixel == color && count++ == 0)
            *shift = (int)i - SQUARE_Y * DOTCLOCK_WIDTH - x;
        *pixel = *pixel == color ? BACKDROP : *pixel;
    }
    return count > SQUARE_PIXELS / 2;
}

static void measure_shift(const adapter *a, const playback *seen, core_timing *timing) {
    /* A stream was numbered from where the watch began. So many came before the next frame's. */
    const int64_t start = seen->origin - timing->offset + PIXEL_LEAD;
    size_t turn = 0;
    while (a->stream && turn < seen->pixels->len &&
           time_split(start + g_array_index(seen->pixels, waves_pixel, turn).time).frame ==
               time_split(start).frame)
        turn++;
    int tile = 0, sprite = 0;
    const bool has_tile = find_square(seen, TILE_COLOR, TILE_X, turn, &tile);
    if (find_square(seen, SPRITE_COLOR, SPRITE_X, turn, &sprite) && has_tile && tile == sprite) {
        timing->shift_y = (tile + (tile < 0 ? -1 : 1) * DOTCLOCK_WIDTH / 2) / DOTCLOCK_WIDTH;
        timing->shift_x = tile - timing->shift_y * DOTCLOCK_WIDTH;
    }
}

/* Writes and reads back unused places, in every phase of a drawn line's fetches. */
static bool try_busy_bus(simulation *sim, core_timing *timing, GError **error) {
    enum { TRIES = 32, PACE = 5, FROM = 100 };
    static const uint32_t places[] = {DOTCLOCK_VRAM + 0x4000, DOTCLOCK_PRAM + 0x100};
    const int64_t now = simulation_now(sim) - timing->offset;
    const moment at = time_split(now + DOTCLOCK_LINE_CYCLES);
    const int64_t from = at.line < DOTCLOCK_HEIGHT ? time_at(at.frame, at.line, FROM)
                                                   : time_at(at.frame + 1, 0, FROM);
    g_autoptr(scene) script = scene_new("busy");
    for (uint32_t i = 0; i < TRIES; i++) {
        const uint32_t address = places[2 * i / TRIES] + 4 * i;
        scene_add_write(script, (uint32_t)(from - now) + PACE * i, DOTCLOCK_HALF, address, i + 1);
        scene_add_read(script, (uint32_t)(from - now) + PACE * i + 2, DOTCLOCK_HALF, address);
    }
    g_autoptr(capture) c = capture_new(1, false);
    if (!play_script(sim, script, c, error))
        return false;
    for (uint32_t i = 0; i < TRIES; i++)
        timing->loses_accesses |=
            (uint16_t)g_array_index(c->accesses, capture_access, 2 * i + 1).data != i + 1;
    return true;
}

static bool check_picture(const adapter *a, const playback *seen, GError **error) {
    const pin_id unknown = capture_first_unknown(seen->capture);
    if (unknown != PIN_COUNT)
        return fail(error, "%s_o is X or Z", pin_names[unknown]);
    return check_count(a, seen, error) &&
           check_color(a->color, capture_frame(seen->capture, 0), error);
}

/* The squares are there until a frame is whole. A core that draws them badly gets one more frame,
 * with the backdrop alone. */
bool self_check(simulation *sim, core_timing *timing, GError **error) {
    const adapter *a = sim->adapter;
    if (!setup_clear(sim, error) || !check_read_back(sim, error))
        return false;
    bool squares = true;
    for (int frames = 1;; frames++) {
        g_autoptr(capture) c = capture_new(1, false);
        g_autoptr(GArray) pixels = g_array_new(false, false, sizeof(waves_pixel));
        playback seen = {.sim = sim, .capture = c, .pixels = pixels};
        if (!show_squares(sim, squares, error) || !watch(&seen, error))
            return false;
        const bool known = capture_first_unknown(c) == PIN_COUNT;
        if (known && !check_periods(&seen, timing, error))
            return false;
        timing->steady = seen.origin;
        const bool whole = known && check_count(a, &seen, NULL);
        if (squares && whole) {
            measure_shift(a, &seen, timing);
            if (!adapter_has(a, PIN_BUS_READY) && !try_busy_bus(sim, timing, error))
                return false;
        }
        if (check_picture(a, &seen, squares ? NULL : error))
            return true;
        if (!squares)
            return false;
        squares = !whole && frames < POWER_ON_FRAMES;
    }
}
