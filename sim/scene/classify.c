/* Works out a scene's level and features without running it, so in time linear in its accesses. */
#include "scene/scene.h"

#include "base/clock.h"

#include <string.h>

enum {
    SPRITES = 128,
    ENTRY_BYTES = 8,
    LAST_MODE = 5,
    FIRST_BITMAP_MODE = 3,
    WINDOW_BITS = DOTCLOCK_DISPCNT_WIN0 | DOTCLOCK_DISPCNT_WIN1 | DOTCLOCK_DISPCNT_OBJ_WIN,
    ENABLE_BITS = 0x1F00 | DOTCLOCK_DISPCNT_BLANK,
    IRQ_BITS =
        DOTCLOCK_DISPSTAT_VBLANK_IRQ | DOTCLOCK_DISPSTAT_HBLANK_IRQ | DOTCLOCK_DISPSTAT_VCOUNT_IRQ,
    BLDCNT_EFFECT = 0x00C0,
    ATTR0_MODE = 0x0C00,
    ATTR0_SEMI = 0x0400,
    ATTR0_KIND = DOTCLOCK_ATTR0_AFFINE | DOTCLOCK_ATTR0_DOUBLE,
    SHORTEST_PASS = 954, /* Cycles. A line with less sprite work is never cut short. */
    AFFINE_OVERHEAD = 10,
};

static bool is_register(const scene_access *access) {
    return access->address < DOTCLOCK_PRAM;
}

static bool is_status(const scene_access *access) {
    return (access->address & ~3U) == DOTCLOCK_IO + DOTCLOCK_DISPSTAT;
}

static bool while_drawing(moment at) {
    return at.line < DOTCLOCK_HEIGHT && at.cycle < DOTCLOCK_CYCLE_HBLANK;
}

/* The sprite pass goes on through H-blank, and starts a line before the picture. */
static bool may_wait(const scene_access *access, moment at) {
    const bool sprite_port =
        access->address >= DOTCLOCK_OAM ||
        (access->address >= DOTCLOCK_VRAM && (access->address & DOTCLOCK_OBJ_TILES));
    if (sprite_port)
        return at.line < DOTCLOCK_HEIGHT || at.line == DOTCLOCK_LINES - 1;
    return !is_register(access) && while_drawing(at);
}

static level access_level(const scene_access *access, moment at) {
    if (!access->write)
        return may_wait(access, at) ? LEVEL_WAIT : LEVEL_STATUS;
    return while_drawing(at) && !is_status(access) ? LEVEL_MIDLINE : LEVEL_RASTER;
}

static unsigned least_cycles(const scene_access *access) {
    const bool narrow = !is_register(access) && access->address < DOTCLOCK_OAM;
    return narrow && access->size == DOTCLOCK_WORD ? 2 : 1;
}

level scene_needed_level(const scene *s) {
    level needed = LEVEL_FRAME;
    int64_t bus_free = 0;
    for (size_t i = 0; i < s->accesses->len; i++) {
        const scene_access *access = scene_access_at(s, i);
        bus_free = MAX(bus_free, access->time) + least_cycles(access);
        const level own = access_level(access, time_split(bus_free - 1));
        needed = MAX(needed, own);
    }
    return needed;
}

level scene_picture_level(const scene *s, int64_t from, int64_t to) {
    level needed = LEVEL_FRAME;
    int64_t bus_free = 0;
    for (size_t i = 0; i < s->accesses->len && scene_access_at(s, i)->time < to; i++) {
        const scene_access *access = scene_access_at(s, i);
        bus_free = MAX(bus_free, access->time) + least_cycles(access);
        if (!access->write || is_status(access))
            continue;
        /* Sprites are drawn a line ahead. */
        const bool near = bus_free > from - DOTCLOCK_LINE_CYCLES;
        needed = MAX(needed, near ? access_level(access, time_split(bus_free - 1)) : LEVEL_RASTER);
    }
    return needed;
}

static feature_set only_if(bool used, feature which) {
    return used ? 1U << which : 0;
}

static feature_set register_features(const uint16_t *registers) {
    static const uint8_t text_layers[LAST_MODE + 1] = {0xF, 0x3};
    static const uint8_t other_layers[LAST_MODE + 1] = {0, 0x4, 0xC, 0x4, 0x4, 0x4};
    const unsigned control = registers[DOTCLOCK_DISPCNT / 2];
    const unsigned mode = control & DOTCLOCK_DISPCNT_MODE;
    const unsigned enabled = control / DOTCLOCK_DISPCNT_BG0;
    const unsigned text = mode <= LAST_MODE ? enabled & text_layers[mode] : 0;
    const unsigned other = mode <= LAST_MODE ? enabled & other_layers[mode] : 0;
    return only_if(text, FEATURE_TEXT) |
           only_if(other, mode < FIRST_BITMAP_MODE ? FEATURE_AFFINE : FEATURE_BITMAP) |
           only_if(control & DOTCLOCK_DISPCNT_OBJ, FEATURE_SPRITES) |
           only_if(control & DOTCLOCK_DISPCNT_BLANK, FEATURE_ENABLE) |
           only_if(control & WINDOW_BITS, FEATURE_WINDOWS) |
           only_if(registers[DOTCLOCK_DISPSTAT / 2] & IRQ_BITS, FEATURE_TIMING) |
           only_if(registers[DOTCLOCK_MOSAIC / 2], FEATURE_MOSAIC) |
           only_if(registers[DOTCLOCK_BLDCNT / 2] & BLDCNT_EFFECT, FEATURE_BLEND) |
           only_if(registers[DOTCLOCK_GREENSWAP / 2] & 1, FEATURE_GREEN_SWAP);
}

static bool hidden(unsigned attr0) {
    return (attr0 & ATTR0_KIND) == DOTCLOCK_ATTR0_DOUBLE;
}

static feature_set sprite_features(unsigned attr0) {
    return only_if(attr0 & DOTCLOCK_ATTR0_AFFINE, FEATURE_AFFINE_SPRITES) |
           only_if(!hidden(attr0) && (attr0 & ATTR0_MODE) == ATTR0_SEMI, FEATURE_BLEND);
}

/* By the documented costs, which are close enough to tell a crowded line from an easy one. */
static bool crowded(const uint16_t *oam) {
    static const uint8_t widths[4][4] = {
        {8, 16, 32, 64}, {16, 32, 32, 64}, {8, 8, 16, 32}, {8, 8, 8, 8}};
    static const uint8_t turned[4] = {0, 2, 1, 3};
    unsigned costs[UINT8_MAX + 1] = {0};
    for (const uint16_t *attr = oam; attr < oam + SPRITES * ENTRY_BYTES / 2;
         attr += ENTRY_BYTES / 2) {
        if (hidden(attr[0]))
            continue;
        const unsigned shape = attr[0] >> 14, size = attr[1] >> 14;
        const unsigned scale = attr[0] & DOTCLOCK_ATTR0_DOUBLE ? 2 : 1;
        const unsigned width = scale * widths[shape][size];
        const unsigned cost = attr[0] & DOTCLOCK_ATTR0_AFFINE ? AFFINE_OVERHEAD + 2 * width : width;
        for (unsigned row = 0; row < scale * widths[turned[shape]][size]; row++)
            costs[(attr[0] + row) & UINT8_MAX] += cost;
    }
    for (unsigned line = 0; line < DOTCLOCK_HEIGHT; line++)
        if (costs[line] > SHORTEST_PASS)
            return true;
    return false;
}

static feature_set write_register(uint16_t *registers, const scene_access *access) {
    const unsigned before = registers[DOTCLOCK_DISPCNT / 2];
    const unsigned bytes = 1U << access->size;
    const unsigned offset = (access->address - DOTCLOCK_IO) & ~(bytes - 1);
    if (offset >= DOTCLOCK_BG0CNT && offset < DOTCLOCK_MOSAIC) /* No feature depends on these. */
        return 0;
    for (unsigned i = 0; i < bytes; i++) {
        uint16_t *half = &registers[(offset + i) / 2];
        const unsigned shift = (offset + i) % 2 * 8;
        *half = (*half & ~(0xFFU << shift)) | (access->value >> 8 * i & 0xFF) << shift;
    }
    return register_features(registers) |
           only_if((before ^ registers[DOTCLOCK_DISPCNT / 2]) & ENABLE_BITS, FEATURE_ENABLE);
}

static bool writes_attr0(const scene_access *access) {
    return access->address >= DOTCLOCK_OAM && access->size != DOTCLOCK_BYTE &&
           access->address % ENTRY_BYTES < 1U << access->size;
}

feature_set scene_used_features(const scene *s) {
    uint16_t registers[DOTCLOCK_IO_BYTES / 2];
    memcpy(registers, s->setup.registers, sizeof registers);
    feature_set used = register_features(registers);
    feature_set with_sprites = only_if(crowded(s->setup.oam), FEATURE_SPRITE_BUDGET);
    for (unsigned entry = 0; entry < SPRITES; entry++)
        with_sprites |= sprite_features(s->setup.oam[entry * ENTRY_BYTES / 2]);
    for (size_t i = 0; i < s->accesses->len; i++) {
        const scene_access *access = scene_access_at(s, i);
        if (!access->write)
            used |= 1U << (is_status(access) ? FEATURE_TIMING : FEATURE_BUS);
        else if (is_register(access))
            used |= write_register(registers, access);
        else if (writes_attr0(access))
            with_sprites |= sprite_features(access->value);
        else
            used |= only_if(access->size == DOTCLOCK_BYTE, FEATURE_BUS);
    }
    return used & 1U << FEATURE_SPRITES ? used | with_sprites : used;
}

void scene_classify(scene *s) {
    s->level = scene_needed_level(s);
    s->features = scene_used_features(s);
}
