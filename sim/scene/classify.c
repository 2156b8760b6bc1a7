/* Works out a scene's level and features without running it, so in time linear in its accesses. */
#include "scene/scene.h"

#include "base/clock.h"

#include <string.h>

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
    const unsigned control = registers[DOTCLOCK_DISPCNT / 2];
    const dotclock_mode *mode = dotclock_mode_of(control);
    const unsigned enabled = dotclock_field(control, DOTCLOCK_DISPCNT_LAYERS);
    return only_if(enabled & mode->text, FEATURE_TEXT) |
           only_if(enabled & mode->affine, FEATURE_AFFINE) |
           only_if(enabled & mode->bitmap, FEATURE_BITMAP) |
           only_if(control & DOTCLOCK_DISPCNT_OBJ, FEATURE_SPRITES) |
           only_if(control & DOTCLOCK_DISPCNT_BLANK, FEATURE_ENABLE) |
           only_if(control & DOTCLOCK_DISPCNT_WINDOWS, FEATURE_WINDOWS) |
           only_if(registers[DOTCLOCK_DISPSTAT / 2] & DOTCLOCK_DISPSTAT_IRQS, FEATURE_TIMING) |
           only_if(registers[DOTCLOCK_MOSAIC / 2], FEATURE_MOSAIC) |
           only_if(registers[DOTCLOCK_BLDCNT / 2] & DOTCLOCK_BLDCNT_EFFECT, FEATURE_BLEND) |
           only_if(registers[DOTCLOCK_GREENSWAP / 2] & 1, FEATURE_GREEN_SWAP);
}

static feature_set sprite_features(unsigned attr0) {
    return only_if(attr0 & DOTCLOCK_ATTR0_AFFINE, FEATURE_AFFINE_SPRITES) |
           only_if(!dotclock_sprite_hidden(attr0) &&
                       dotclock_field(attr0, DOTCLOCK_ATTR0_MODE) == DOTCLOCK_SPRITE_SEMI,
                   FEATURE_BLEND);
}

/* By the documented costs, which are close enough to tell a crowded line from an easy one. */
static bool crowded(const uint16_t *oam) {
    unsigned costs[UINT8_MAX + 1] = {0};
    for (const uint16_t *attr = oam; attr < oam + DOTCLOCK_SPRITES * DOTCLOCK_OAM_ENTRY_BYTES / 2;
         attr += DOTCLOCK_OAM_ENTRY_BYTES / 2) {
        if (dotclock_sprite_hidden(attr[0]))
            continue;
        const dotclock_box box = dotclock_sprite_box(attr[0], attr[1]);
        for (int line = MAX(box.top, 0); line < box.top + box.height; line++)
            costs[line] += (unsigned)dotclock_gbatek_cost(attr[0], box.width);
    }
    for (unsigned line = 0; line < DOTCLOCK_HEIGHT; line++)
        if (costs[line] > DOTCLOCK_GBATEK_SHORT_BUDGET)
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
           only_if((before ^ registers[DOTCLOCK_DISPCNT / 2]) & DOTCLOCK_DISPCNT_DELAYED,
                   FEATURE_ENABLE);
}

static bool writes_attr0(const scene_access *access) {
    return access->address >= DOTCLOCK_OAM && access->size != DOTCLOCK_BYTE &&
           access->address % DOTCLOCK_OAM_ENTRY_BYTES < 1U << access->size;
}

feature_set scene_used_features(const scene *s) {
    uint16_t registers[DOTCLOCK_IO_BYTES / 2];
    memcpy(registers, s->setup.registers, sizeof registers);
    feature_set used = register_features(registers);
    feature_set with_sprites = only_if(crowded(s->setup.oam), FEATURE_SPRITE_BUDGET);
    for (unsigned entry = 0; entry < DOTCLOCK_SPRITES; entry++)
        with_sprites |= sprite_features(s->setup.oam[entry * DOTCLOCK_OAM_ENTRY_BYTES / 2]);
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
