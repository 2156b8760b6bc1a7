#include "device/vhdl/stretch.h"

#include "base/clock.h"
#include "scene/random/rng.h"

enum {
    ART_BYTES = 0x800,  /* Of tiles and maps for the layers, and as much for sprites. */
    FIRST_TILES = 0x1F, /* Those that lie in there. */
    SCALE = 0x180,      /* The largest of an affine matrix's entries. */
    TAME_SCALE = 0x70,  /* One that keeps a line within the smallest map. */
    TAME_LINES = 9,
    ACCESS_GAP = 24, /* Cycles, at most. */
    EVERYTHING = DOTCLOCK_DISPCNT_LAYERS | DOTCLOCK_DISPCNT_WINDOWS,
};

static const uint8_t modes[STRETCH_LINES] = {0, 0, 0, 1, 2, 3, 4, 5, 0, 1, 2, 3};

static uint16_t matrix_entry(rng *r) {
    return (uint16_t)rng_between(r, -SCALE, SCALE);
}

/* Many cores let a coordinate outside the map overflow an integer, which stops GHDL. So those come
 * last. */
static uint16_t affine_value(rng *r, unsigned offset, uint32_t time) {
    const unsigned own =
        DOTCLOCK_BG2PA + (offset - DOTCLOCK_BG2PA) % (DOTCLOCK_BG3PA - DOTCLOCK_BG2PA);
    if (own == DOTCLOCK_BG2X + 2 || own == DOTCLOCK_BG2Y + 2)
        return 0;
    if (time >= time_at(0, TAME_LINES, 0))
        return matrix_entry(r);
    return (uint16_t)rng_below(r, own == DOTCLOCK_BG2PC ? TAME_SCALE / 16 : TAME_SCALE);
}

static uint16_t register_value(rng *r, unsigned offset, uint32_t time) {
    const uint16_t any = (uint16_t)rng_word(r);
    if (offset == DOTCLOCK_DISPSTAT)
        return DOTCLOCK_DISPSTAT_IRQS | (any % (2 * STRETCH_LINES)) << 8;
    if (offset >= DOTCLOCK_BG0CNT && offset < DOTCLOCK_BG0HOFS)
        return any & ~(DOTCLOCK_BGCNT_TILES | DOTCLOCK_BGCNT_MAP | DOTCLOCK_BGCNT_SIZE);
    if (offset >= DOTCLOCK_BG2PA && offset < DOTCLOCK_WIN0H)
        return affine_value(r, offset, time);
    if (offset == DOTCLOCK_WININ || offset == DOTCLOCK_WINOUT) /* Most layers show. */
        return any | (uint16_t)rng_word(r);
    return offset == DOTCLOCK_MOSAIC ? any & 0x3333 : any;
}

static uint16_t attribute_value(rng *r, unsigned number) {
    const uint16_t any = (uint16_t)rng_word(r);
    if (number == 0) { /* No shape or mode that is invalid. */
        const uint16_t shape = (uint16_t)rng_below(r, 3) << 14;
        const uint16_t mode = (uint16_t)rng_below(r, DOTCLOCK_SPRITE_INVALID) << 10;
        return (any & ~(DOTCLOCK_ATTR0_SHAPE | DOTCLOCK_ATTR0_MODE)) | shape | mode;
    }
    if (number == 1)
        return any & ~0x100; /* Nearly all are on the screen. */
    return number == 2 ? any & (~DOTCLOCK_ATTR2_TILE | FIRST_TILES) : matrix_entry(r);
}

static uint16_t value_for(rng *r, uint32_t time, uint32_t address) {
    if (address < DOTCLOCK_PRAM)
        return register_value(r, address - DOTCLOCK_IO, time);
    if (address >= DOTCLOCK_OAM)
        return attribute_value(r, address % DOTCLOCK_OAM_ENTRY_BYTES / 2);
    const bool may_be_map = address >= DOTCLOCK_VRAM && address < DOTCLOCK_VRAM + ART_BYTES;
    return rng_word(r) & (may_be_map ? ~DOTCLOCK_MAP_TILE | FIRST_TILES : ~0);
}

static void add_word(scene *s, rng *r, uint32_t time, uint32_t address) {
    const uint32_t low = value_for(r, time, address);
    const uint32_t high = value_for(r, time, address + 2);
    scene_add_write(s, time, DOTCLOCK_WORD, address, high << 16 | low);
}

static const struct {
    uint32_t address, bytes;
} regions[] = {
    {DOTCLOCK_IO + DOTCLOCK_DISPSTAT, DOTCLOCK_IO_BYTES - DOTCLOCK_DISPSTAT},
    {DOTCLOCK_OAM, DOTCLOCK_OAM_BYTES},
    {DOTCLOCK_PRAM, DOTCLOCK_PRAM_BYTES},
    {DOTCLOCK_VRAM, ART_BYTES},
    {DOTCLOCK_VRAM + DOTCLOCK_OBJ_TILES, ART_BYTES},
};

scene *stretch_load(void) {
    scene *s = scene_new("load");
    rng r = {1};
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++)
        for (uint32_t offset = 0; offset < regions[i].bytes; offset += 4)
            add_word(s, &r, 0, regions[i].address + offset);
    scene_add_write(s, 0, DOTCLOCK_WORD, DOTCLOCK_IO, EVERYTHING);
    return s;
}

static void add_access(scene *s, rng *r, uint32_t time) {
    const size_t region = rng_below(r, G_N_ELEMENTS(regions));
    uint32_t address = regions[region].address + rng_below(r, regions[region].bytes);
    const dotclock_size size = rng_below(r, DOTCLOCK_WORD + 1);
    if (rng_one_in(r, 2)) {
        if (address < DOTCLOCK_PRAM) /* Other registers need not drive the bus. */
            address =
                DOTCLOCK_IO +
                RNG_PICK(r, DOTCLOCK_DISPSTAT, DOTCLOCK_BG0CNT, DOTCLOCK_WININ, DOTCLOCK_BLDCNT) +
                address % 4;
        scene_add_read(s, time, size, address & ~((1U << size) - 1));
    } else if (size == DOTCLOCK_WORD) {
        add_word(s, r, time, address & ~3U);
    } else {
        const uint16_t value = value_for(r, time, address & ~1U);
        scene_add_write(s, time, size, address & ~1U,
                        size == DOTCLOCK_HALF ? value : (uint8_t)value);
    }
}

scene *stretch_traffic(void) {
    scene *s = scene_new("traffic");
    rng r = {2};
    for (unsigned line = 0; line < STRETCH_LINES; line++) {
        const uint32_t start = (uint32_t)time_at(0, line, 0);
        const uint32_t options =
            rng_word(&r) &
            (DOTCLOCK_DISPCNT_OBJ_1D | DOTCLOCK_DISPCNT_WINDOWS | DOTCLOCK_DISPCNT_HBLANK_FREE);
        scene_add_write(s, start, DOTCLOCK_HALF, DOTCLOCK_IO,
                        DOTCLOCK_DISPCNT_LAYERS | options | modes[line]);
        for (uint32_t cycle = 1; cycle < DOTCLOCK_LINE_CYCLES;
             cycle += 1 + rng_below(&r, ACCESS_GAP))
            add_access(s, &r, start + cycle);
    }
    return s;
}
