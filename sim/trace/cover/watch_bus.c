/* The rules bus-*. */
#include "trace/cover/watch.h"

enum { REGION_BYTES = DOTCLOCK_VRAM - DOTCLOCK_PRAM, MOST_OF_A_LINE = 900 };

typedef enum { PORT_BG, PORT_OBJ, PORT_PALETTE, PORT_OAM, PORT_REGISTERS } port;

/* Where a request goes. */
typedef struct {
    port port;
    bool repeat;     /* Past the first copy of its memory. */
    bool obj_mirror; /* In 0x18000-0x1FFFF. */
    bool moving;     /* In the part of VRAM whose port depends on the mode. */
    bool empty;
} landing;

static landing land(const watch *w) {
    const uint32_t address = w->now.request.address, offset = address % REGION_BYTES;
    const dotclock_port taken = dotclock_port_of(w->now.after, address);
    landing at = {.port = taken < DOTCLOCK_PORT_BG ? PORT_REGISTERS : taken - DOTCLOCK_PORT_BG,
                  .repeat = offset >= DOTCLOCK_PRAM_BYTES};
    if (at.port > PORT_OBJ)
        return at;
    const bool mirror = offset % DOTCLOCK_VRAM_PERIOD >= DOTCLOCK_VRAM_BYTES;
    const uint32_t place = offset % DOTCLOCK_VRAM_PERIOD - (mirror ? DOTCLOCK_VRAM_MIRROR : 0);
    at.repeat = offset >= DOTCLOCK_VRAM_PERIOD;
    at.empty = mirror && place < dotclock_mode_of(live_mode(w))->boundary;
    at.obj_mirror = mirror && !at.empty;
    at.moving = !mirror && place >= DOTCLOCK_OBJ_TILES && place < DOTCLOCK_BITMAP_BOUNDARY;
    return at;
}

/* Whether the read that completes returns bits of that register. */
static bool returns(const watch *w, unsigned offset) {
    return accessed_bytes(w, false, offset) &&
           dotclock_read_data(w->now.after) >> offset % 4 * 8 & 0xFFFF;
}

/* Whether it covers bits that were written as 1 and come back as 0. */
static bool masks(const watch *w, unsigned offset, unsigned ignored) {
    const unsigned bytes = accessed_bytes(w, false, offset);
    const unsigned covered = (bytes & 1 ? 0x00FF : 0) | (bytes & 2 ? 0xFF00 : 0);
    return live(w, offset) & covered & ~ignored &
           ~(dotclock_read_data(w->now.after) >> offset % 4 * 8);
}

static void watch_register_read(watch *w) {
    enum { BGCNT = DOTCLOCK_BG0CNT };
    HIT_EACH(w, COVER_REGISTER_READ, returns(w, DOTCLOCK_DISPCNT), returns(w, DOTCLOCK_GREENSWAP),
             returns(w, DOTCLOCK_DISPSTAT), returns(w, DOTCLOCK_VCOUNT), returns(w, BGCNT),
             returns(w, BGCNT + 2), returns(w, BGCNT + 4), returns(w, BGCNT + 6),
             returns(w, DOTCLOCK_WININ), returns(w, DOTCLOCK_WINOUT), returns(w, DOTCLOCK_BLDCNT),
             returns(w, DOTCLOCK_BLDALPHA));
    HIT_EACH(w, COVER_REGISTER_MASK, masks(w, DOTCLOCK_GREENSWAP, 0),
             masks(w, DOTCLOCK_DISPSTAT, DOTCLOCK_DISPSTAT_FLAGS), masks(w, BGCNT, 0),
             masks(w, BGCNT + 2, 0), masks(w, DOTCLOCK_WININ, 0), masks(w, DOTCLOCK_WINOUT, 0),
             masks(w, DOTCLOCK_BLDCNT, 0), masks(w, DOTCLOCK_BLDALPHA, 0));
    HIT_IF(w, masks(w, DOTCLOCK_DISPCNT, ~(unsigned)DOTCLOCK_DISPCNT_CGB), COVER_CGB_BIT);
    HIT_IF(w, !dotclock_read_lanes(w->now.after), COVER_REGISTER_UNDRIVEN,
           w->now.request.size == DOTCLOCK_WORD);
}

static void watch_register_write(watch *w) {
    const unsigned offset = (w->now.request.address - DOTCLOCK_IO) & ~1U;
    const unsigned high = w->now.request.address & 1;
    HIT_IF(w,
           w->now.request.size == DOTCLOCK_BYTE && changed(w, offset) &&
               live(w, offset) & 0xFF00 >> 8 * high,
           COVER_REGISTER_BYTE, high);
    HIT_IF(w, accessed_bytes(w, true, DOTCLOCK_VCOUNT), COVER_REGISTER_VCOUNT);
}

static void watch_wait(watch *w, landing at) {
    HIT(w, COVER_WAIT, at.port, w->now.request.write);
    HIT_IF(w, ++w->waited == MOST_OF_A_LINE, COVER_WAIT_LINE);
    HIT_IF(w, at.moving, COVER_WAIT_BOUNDARY, at.port);
    HIT_IF(w, at.empty, COVER_MIRROR_WAIT);
    HIT_IF(w, w->now.request.size == DOTCLOCK_WORD && at.port != PORT_OAM, COVER_SPLIT_WAIT,
           at.port, w->before.upper_half);
}

static void watch_memory_access(watch *w, landing at) {
    const bool write = w->now.request.write;
    HIT_IF(w, w->now.request.size == DOTCLOCK_WORD, COVER_SPLIT, at.port, write);
    HIT_IF(w, at.repeat, COVER_MIRROR, at.port >= PORT_PALETTE ? at.port - PORT_PALETTE : 2, write);
    HIT_IF(w, at.obj_mirror || at.empty, COVER_MIRROR, 3 + at.empty, write);
    if (write && w->now.request.size == DOTCLOCK_BYTE) {
        HIT(w, COVER_BYTE, at.port, w->now.request.address & 1);
        HIT_IF(w, at.moving, COVER_BYTE_BOUNDARY, at.port);
    }
    HIT_IF(w, at.port == PORT_BG && w->now.trace.fetch.kind && is_blank(w), COVER_BLANK_CPU);
}

void watch_bus(watch *w) {
    if (!w->now.requested)
        return;
    const landing at = land(w);
    const dotclock_pins *pins = &w->now.pins;
    if (!pins->bus_ready) {
        if (w->before.upper_half == dotclock_half_done(w->now.after))
            watch_wait(w, at);
        return;
    }
    w->waited = 0;
    HIT_IF(w, pins->bg_en || pins->obj_en || pins->pal_en || pins->oam_en, COVER_WAIT_FREE,
           at.port);
    if (at.port != PORT_REGISTERS) {
        watch_memory_access(w, at);
        return;
    }
    HIT(w, COVER_REGISTER_WIDTH, w->now.request.write, w->now.request.size);
    (w->now.request.write ? watch_register_write : watch_register_read)(w);
}
