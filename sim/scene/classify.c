/* Works out a scene's level and features without running it, so in time linear in its accesses. */
#include "scene/scene.h"

#include "base/error.h"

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

/* What the accesses before some time add up to. It starts as zeroes. */
typedef struct {
    guint count;
    level needed;
    bool changes_picture;
    /* The cycle after the last of each, or 0. Reads count for their own size and for less. */
    int64_t bus_free, after_access, after_midline, after_read[DOTCLOCK_WORD + 1];
} summary;

static summary summary_extend(summary sum, const scene *s, int64_t until) {
    for (; sum.count < s->accesses->len && scene_access_at(s, sum.count)->time < until;
         sum.count++) {
        const scene_access *access = scene_access_at(s, sum.count);
        sum.bus_free = MAX(sum.bus_free, access->time) + least_cycles(access);
        const level own = access_level(access, time_split(sum.bus_free - 1));
        sum.needed = MAX(sum.needed, own);
        sum.changes_picture |= access->write && !is_status(access);
        sum.after_access = access->time + 1;
        for (unsigned size = DOTCLOCK_BYTE; !access->write && size <= access->size; size++)
            sum.after_read[size] = sum.after_access;
        if (own == LEVEL_MIDLINE)
            sum.after_midline = sum.bus_free;
    }
    return sum;
}

/* Sprites are drawn a line ahead. */
static level picture_level(summary sum, int64_t from) {
    if (sum.after_midline > MAX(from - DOTCLOCK_LINE_CYCLES, 0))
        return LEVEL_MIDLINE;
    return sum.changes_picture ? LEVEL_RASTER : LEVEL_FRAME;
}

level scene_needed_level(const scene *s) {
    return summary_extend((summary){0}, s, INT64_MAX).needed;
}

level scene_picture_level(const scene *s, int64_t from, int64_t to) {
    return picture_level(summary_extend((summary){0}, s, to), from);
}

level *scene_frame_levels(const scene *s) {
    level *levels = g_new(level, s->frames);
    summary sum = {0};
    for (uint32_t frame = 0; frame < s->frames; frame++) {
        sum = summary_extend(sum, s, time_at(frame, DOTCLOCK_HEIGHT, 0));
        levels[frame] = picture_level(sum, time_at(frame, 0, 0));
    }
    return levels;
}

/* Like a dump, a scene with no checks has edges to judge, and each picture has a level of its own.
 * A scene that asks for more than its accesses need is taken at its word. */
level scene_lowest_level(const scene *s) {
    level lowest = s->level;
    for (guint i = 0; i < s->checks->len; i++)
        lowest = MIN(lowest, scene_check_at(s, i)->level);
    if (s->checks->len || s->level > scene_needed_level(s))
        return lowest;
    g_autofree level *levels = scene_frame_levels(s);
    for (uint32_t frame = 0; frame < s->frames; frame++)
        lowest = MIN(lowest, levels[frame]);
    return MIN(lowest, LEVEL_STATUS);
}

typedef struct {
    int64_t until; /* The cycle after those that it looks at. */
    guint check;
    const check_part *part;
} timed_part;

static int by_end(const void *a, const void *b) {
    const timed_part *first = a, *second = b;
    return (first->until > second->until) - (first->until < second->until);
}

/* `sum` reaches to the part's end. */
static bool classify_part(const scene *s, check *c, const check_part *part, summary sum,
                          GError **error) {
    static const level levels[SUBJECT_COUNT] = {LEVEL_FRAME, LEVEL_STATUS, LEVEL_STATUS, LEVEL_WAIT,
                                                LEVEL_CYCLE};
    if (part->frame >= s->frames || part->to >= time_at(s->frames, 0, 0))
        return fail(error, "the check '%s' looks past the run's last frame", c->name);
    if ((part->subject == SUBJECT_READS && sum.after_read[DOTCLOCK_BYTE] <= part->from) ||
        (part->subject == SUBJECT_WAITS && sum.after_access <= part->from))
        return fail(error, "the check '%s' looks at %s from %s, and there are none", c->name,
                    subject_names[part->subject], time_format(part->from).text);
    const dotclock_size least = part->mask & UINT8_MAX    ? DOTCLOCK_BYTE
                                : part->mask & UINT16_MAX ? DOTCLOCK_HALF
                                                          : DOTCLOCK_WORD;
    if (part->subject == SUBJECT_READS && sum.after_read[least] <= part->from)
        return fail(error,
                    "the check '%s' looks at bits that the reads from %s are too narrow to have",
                    c->name, time_format(part->from).text);
    const level own = part->subject == SUBJECT_PIXELS
                          ? picture_level(sum, time_at(part->frame, part->y, 0))
                          : levels[part->subject];
    c->level = MAX(c->level, own);
    return true;
}

/* The parts are taken in order of time, so that one pass over the accesses serves them all. */
bool scene_classify_checks(scene *s, guint *culprit, GError **error) {
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(timed_part));
    for (*culprit = 0; *culprit < s->checks->len; ++*culprit) {
        const check *c = scene_check_at(s, *culprit);
        if (!c->parts->len)
            return fail(
                error,
                "the check '%s' looks at nothing: give it pixels, reads, edges, waits or pins",
                c->name);
        for (guint i = 0; i < c->parts->len; i++) {
            const check_part *part = check_part_at(c, i);
            const int64_t until = part->subject == SUBJECT_PIXELS
                                      ? time_at(part->frame, part->y + part->height, 0)
                                      : part->to + 1;
            g_array_append_vals(parts, &(timed_part){until, *culprit, part}, 1);
        }
    }
    g_array_sort(parts, by_end);
    summary sum = {0};
    for (guint i = 0; i < parts->len; i++) {
        const timed_part *next = &g_array_index(parts, timed_part, i);
        sum = summary_extend(sum, s, next->until);
        *culprit = next->check;
        if (!classify_part(s, scene_check_at(s, next->check), next->part, sum, error))
            return false;
    }
    return true;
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
