/* The address, width and value of timed accesses. */
#include "scene/random/generator.h"

enum {
    WORST_CYCLES = 4, /* Two halves that each wait a cycle. */
    ENABLE_DELAY_CYCLES = 4 * DOTCLOCK_LINE_CYCLES,
    PASS_BITS = DOTCLOCK_DISPCNT_OBJ | DOTCLOCK_DISPCNT_HBLANK_FREE | DOTCLOCK_DISPCNT_OBJ_1D,
    BGCNT_TILE_FORMAT = DOTCLOCK_BGCNT_8BPP | DOTCLOCK_BGCNT_TILES,
    BGCNT_MAP_LAYOUT = DOTCLOCK_BGCNT_SIZE | DOTCLOCK_BGCNT_MAP,
    FINE_SCROLL = 0x0007,
    MAP_ROW_BYTES = 64,
    OBJ_MIRROR = 0x8000,
    REGION_BYTES = 0x1000000,
};

/* Books the bus for one more access, if that is sure to complete in time. */
static bool book(generator *g, time_span when) {
    const uint32_t done = MAX(g->bus_free, when.time) + WORST_CYCLES;
    if (done > when.deadline)
        return false;
    g->bus_free = done;
    return true;
}

static dotclock_size pick_size(generator *g, bool with_bytes) {
    if (with_bytes && rng_one_in(&g->rng, 6))
        return DOTCLOCK_BYTE;
    return rng_one_in(&g->rng, 3) ? DOTCLOCK_WORD : DOTCLOCK_HALF;
}

/* The low bits of an address: a byte's place in its halfword, or bits that the bus ignores. */
static uint32_t stray_bits(generator *g, dotclock_size size) {
    if (size == DOTCLOCK_BYTE)
        return rng_below(&g->rng, 2);
    return uses(g, FEATURE_BUS) && rng_one_in(&g->rng, 8) ? rng_below(&g->rng, 1U << size) : 0;
}

/* A write changes a few fields, so that the picture lasts between writes. */
static uint16_t dispcnt_changes(generator *g, uint32_t time) {
    uint16_t changed = DOTCLOCK_DISPCNT_BLANK;
    changed |= RNG_PICK(&g->rng, DOTCLOCK_DISPCNT_MODE, 0x0078, DOTCLOCK_DISPCNT_LAYERS,
                        DOTCLOCK_DISPCNT_LAYERS, DOTCLOCK_DISPCNT_WINDOWS, 0xFFFF);
    if (!uses(g, FEATURE_ENABLE) || (!may_be_open(g) && time < g->enables_steady))
        changed &= ~DOTCLOCK_DISPCNT_DELAYED;
    if (!may_be_open(g) && !is_quiet_line(time_split(time).line))
        changed &= ~(PASS_BITS | (uses_sprites(g) ? DOTCLOCK_DISPCNT_MODE : 0));
    if (changed & DOTCLOCK_DISPCNT_DELAYED)
        g->enables_steady = time + ENABLE_DELAY_CYCLES;
    return changed;
}

/* The bits that a write may change at that time, short of an open rule. */
static uint16_t changes(generator *g, unsigned offset, uint32_t time) {
    const moment at = time_split(time);
    if (offset == DOTCLOCK_DISPCNT)
        return dispcnt_changes(g, time);
    if (may_be_open(g) || is_quiet_line(at.line))
        return 0xFFFF;
    if (offset == DOTCLOCK_MOSAIC)
        return 0;
    if (at.cycle >= DOTCLOCK_CYCLE_HBLANK || offset < DOTCLOCK_BG0CNT || offset >= DOTCLOCK_BG2PA)
        return 0xFFFF;
    if (offset < DOTCLOCK_BG0HOFS)
        return (uint16_t) ~(BGCNT_TILE_FORMAT | BGCNT_MAP_LAYOUT);
    return offset % 4 ? 0 : (uint16_t)~FINE_SCROLL;
}

/* A line or a column in a register matters most when the beam is about there. */
static uint16_t near_the_beam(generator *g, unsigned offset, uint16_t value, moment at) {
    const bool window = offset >= DOTCLOCK_WIN0H && offset < DOTCLOCK_WININ;
    if ((!window && offset != DOTCLOCK_DISPSTAT) || !register_in_use(g, offset) ||
        rng_one_in(&g->rng, 2))
        return value;
    const unsigned shift = window && rng_one_in(&g->rng, 2) ? 0 : 8;
    const unsigned beam = window && offset < DOTCLOCK_WIN0V ? at.cycle / 4 : at.line;
    return (value & ~(0xFF << shift)) | (beam + rng_below(&g->rng, 3)) % 256 << shift;
}

static uint16_t next_value(generator *g, unsigned offset, uint32_t time) {
    const uint16_t fresh = near_the_beam(g, offset, register_value(g, offset), time_split(time));
    const uint16_t changed = changes(g, offset, time);
    return (fresh & changed) | (g->registers[offset / 2] & ~changed);
}

void access_write_register(generator *g, time_span when, unsigned offset) {
    if (!book(g, when))
        return;
    const dotclock_size size =
        is_reference(offset) && rng_one_in(&g->rng, 2) ? DOTCLOCK_WORD : pick_size(g, true);
    if (size == DOTCLOCK_WORD)
        offset &= ~3U;
    const uint32_t stray = stray_bits(g, size);
    uint16_t *live = &g->registers[offset / 2];
    uint32_t value = 0;
    if (size == DOTCLOCK_BYTE) {
        value = next_value(g, offset, when.time) >> 8 * stray & 0xFF;
        *live = (*live & 0xFF00 >> 8 * stray) | value << 8 * stray;
    } else if (size == DOTCLOCK_HALF) {
        value = *live = next_value(g, offset, when.time);
    } else {
        const bool whole = is_reference(offset) && register_in_use(g, offset);
        value = whole ? reference_value(g) : next_value(g, offset, when.time);
        value |= whole ? 0 : (uint32_t)next_value(g, offset + 2, when.time) << 16;
        live[0] = (uint16_t)value;
        live[1] = value >> 16;
    }
    scene_add_write(g->scene, when.time, size, DOTCLOCK_IO + offset + stray, value);
}

void access_read_register(generator *g, time_span when, unsigned offset) {
    const dotclock_size size = pick_size(g, true);
    const uint32_t address =
        DOTCLOCK_IO + (size == DOTCLOCK_WORD ? offset & ~3U : offset) + stray_bits(g, size);
    for (int left = RNG_PICK(&g->rng, 1, 1, 4, 8); left > 0 && book(g, when); left--)
        scene_add_read(g->scene, when.time, size, address);
}

/* Noise would seldom hit what the line shows. */
static uint32_t map_row(generator *g, unsigned line) {
    const unsigned layer = rng_below(&g->rng, 4);
    const unsigned row = (line + g->registers[DOTCLOCK_BG0VOFS / 2 + 2 * layer]) / 8 % 32;
    return dotclock_map_base(g->registers[DOTCLOCK_BG0CNT / 2 + layer]) + row * MAP_ROW_BYTES +
           rng_below(&g->rng, MAP_ROW_BYTES);
}

/* An offset from `base` that bursts of `bytes` do not carry out of its memory. */
static uint32_t pick_offset(generator *g, uint32_t base, uint32_t bytes, unsigned line) {
    rng *r = &g->rng;
    uint32_t size = base == DOTCLOCK_OAM ? DOTCLOCK_OAM_BYTES : DOTCLOCK_PRAM_BYTES;
    if (base == DOTCLOCK_VRAM)
        size = DOTCLOCK_OBJ_TILES;
    else if (base == DOTCLOCK_VRAM + DOTCLOCK_OBJ_TILES)
        size = DOTCLOCK_VRAM_BYTES - DOTCLOCK_OBJ_TILES;
    uint32_t offset = 0;
    if (rng_one_in(r, 4))
        offset = (uint32_t)RNG_NEAR(r, 4, 0, (int32_t)size / 2) % size;
    else
        offset = base == DOTCLOCK_VRAM && rng_one_in(r, 2) ? map_row(g, line) : rng_below(r, size);
    return MIN(offset, size - bytes);
}

static uint32_t mirror(generator *g, uint32_t base) {
    rng *r = &g->rng;
    if (!uses(g, FEATURE_BUS) || !rng_one_in(r, 3))
        return 0;
    const bool vram = base >= DOTCLOCK_VRAM && base < DOTCLOCK_OAM;
    const uint32_t period = vram ? DOTCLOCK_VRAM_PERIOD : DOTCLOCK_PRAM_BYTES;
    const uint32_t near = base & DOTCLOCK_OBJ_TILES && !rng_one_in(r, 4) ? OBJ_MIRROR : 0;
    return near + period * rng_below(r, REGION_BYTES / period);
}

static uint16_t memory_value(generator *g, uint32_t base, uint32_t offset) {
    if (base == DOTCLOCK_OAM)
        return g->oam[offset / 2] = sprites_value(g, offset / 2);
    return base == DOTCLOCK_PRAM ? art_color(g) : (uint16_t)rng_word(&g->rng);
}

void access_memory(generator *g, time_span when, uint32_t base, bool write) {
    const dotclock_size size = pick_size(g, uses(g, FEATURE_BUS));
    const uint32_t bytes = 1U << size;
    uint32_t left = RNG_PICK(&g->rng, 1, 1, 1, 2, 4, 16);
    uint32_t offset = pick_offset(g, base, left * bytes, time_split(when.time).line) & -bytes;
    uint32_t origin = base + mirror(g, base);
    origin += size == DOTCLOCK_BYTE ? 0 : stray_bits(g, size);
    const bool read_back =
        uses(g, FEATURE_BUS) && rng_one_in(&g->rng, 3) &&
        g->level >= (is_quiet_line(time_split(when.time).line) ? LEVEL_STATUS : LEVEL_WAIT);
    for (; left > 0 && book(g, when); left--, offset += bytes) {
        if (!write) {
            scene_add_read(g->scene, when.time, size, origin + offset);
            continue;
        }
        uint32_t value = size == DOTCLOCK_BYTE ? rng_word(&g->rng) : memory_value(g, base, offset);
        if (size == DOTCLOCK_WORD)
            value |= (uint32_t)memory_value(g, base, offset + 2) << 16;
        scene_add_write(g->scene, when.time, size, origin + offset, value);
        if (read_back && book(g, when))
            scene_add_read(g->scene, when.time, DOTCLOCK_WORD, origin + offset);
    }
}
