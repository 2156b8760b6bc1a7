#include "judge/causes/change.h"

#include "base/clock.h"

enum { REGISTERS = DOTCLOCK_IO_BYTES / 2 };

changed_run *changed_run_new(void) {
    changed_run *run = g_new0(changed_run, 1);
    run->scene.accesses = g_array_new(false, false, sizeof(scene_access));
    return run;
}

void changed_run_free(changed_run *run) {
    g_array_unref(run->scene.accesses);
    g_free(run);
}

static bool is_of_field(const change *what) {
    return what->kind >= CHANGE_CLEAR && what->kind <= CHANGE_COPY;
}

static uint32_t changed_word(const change *what, uint32_t word, uint32_t source) {
    const uint32_t amount = (uint32_t)what->amount;
    const uint32_t field = what->kind == CHANGE_CLEAR    ? word & ~amount
                           : what->kind == CHANGE_SET    ? word | amount
                           : what->kind == CHANGE_INVERT ? word ^ amount
                           : what->kind == CHANGE_ADD    ? word + amount
                           : what->amount < 0            ? source >> -what->amount
                                                         : source << amount;
    return (word & ~what->mask) | (field & what->mask);
}

static uint32_t peek_word(const dotclock_ppu *ppu, uint32_t address, uint32_t mask) {
    return dotclock_peek16(ppu, address) |
           (mask >> 16 ? (uint32_t)dotclock_peek16(ppu, address + 2) << 16 : 0);
}

static void change_stored(const change *what, dotclock_ppu *ppu, uint32_t address) {
    const uint32_t word = peek_word(ppu, address, what->mask);
    const uint32_t source = what->source ? peek_word(ppu, what->source, what->mask) : word;
    const uint32_t changed = changed_word(what, word, source);
    for (unsigned half = 0; half < 2; half++)
        if ((changed ^ word) >> 16 * half & 0xFFFF)
            dotclock_poke16(ppu, address + 2 * half, (uint16_t)(changed >> 16 * half));
}

static void change_maps(const change *what, dotclock_ppu *ppu) {
    const unsigned dispcnt = dotclock_peek16(ppu, DOTCLOCK_IO + DOTCLOCK_DISPCNT);
    const unsigned layers =
        dotclock_field(dispcnt, DOTCLOCK_DISPCNT_LAYERS) & dotclock_mode_of(dispcnt)->text;
    uint64_t blocks = 0;
    for (unsigned layer = 0; layer < 4; layer++) {
        const unsigned control = dotclock_peek16(ppu, DOTCLOCK_IO + DOTCLOCK_BG0CNT + 2 * layer);
        const unsigned count = 1U << __builtin_popcount(control & DOTCLOCK_BGCNT_SIZE);
        blocks |= (uint64_t)(layers >> layer & 1) * ((1U << count) - 1)
                  << dotclock_field(control, DOTCLOCK_BGCNT_MAP);
    }
    for (unsigned block = 0; block < DOTCLOCK_MAP_BLOCKS; block++)
        for (unsigned at = 0; blocks >> block & 1 && at < DOTCLOCK_MAP_BLOCK_BYTES; at += 2)
            change_stored(what, ppu, DOTCLOCK_VRAM + block * DOTCLOCK_MAP_BLOCK_BYTES + at);
}

/* A write as the two halfwords of its word, and the bits of them that it stores. */
typedef struct {
    uint32_t address, data, bits;
} word_write;

static word_write word_of(const scene_access *access) {
    const uint32_t bits = dotclock_from_lanes(0, access->size, UINT32_MAX);
    return (word_write){access->address & ~3U,
                        dotclock_to_lanes(access->address, access->size, access->value),
                        dotclock_to_lanes(access->address, access->size, bits)};
}

static void put_word(scene_access *access, uint32_t data) {
    access->value = dotclock_from_lanes(access->address, access->size, data);
}

/* A field of a memory lies within a halfword. */
static void change_memory_write(const change *what, scene_access *access) {
    word_write w = word_of(access);
    for (unsigned half = 0; half < 2; half++) {
        const uint32_t offset = w.address + 2 * half - what->address;
        const uint32_t value = w.data >> 16 * half & 0xFFFF;
        if (offset < what->stride * what->count && offset % what->stride == 0)
            w.data ^= (changed_word(what, value, value) ^ value) << 16 * half;
    }
    put_word(access, w.data);
}

static uint32_t held_word(const uint16_t *held, uint32_t address) {
    const size_t index = (address - DOTCLOCK_IO) / 2;
    return held[index] | (index + 1 < REGISTERS ? (uint32_t)held[index + 1] << 16 : 0);
}

/* `held` has the registers as they were really written. A write to the source of a copy reaches the
 * field too. */
static void change_register_write(const change *what, uint16_t *held, scene_access access,
                                  GArray *out) {
    const word_write w = word_of(&access);
    uint16_t *own = &held[(w.address - DOTCLOCK_IO) / 2];
    const uint32_t source_before = what->source ? held_word(held, what->source) : 0;
    const uint32_t stored = (held_word(held, w.address) & ~w.bits) | w.data;
    own[0] = (uint16_t)stored;
    own[1] = (uint16_t)(stored >> 16);
    uint32_t data = stored;
    bool follows = false;
    for (uint32_t n = 0, address = what->address; n < what->count; n++, address += what->stride) {
        const uint32_t word = held_word(held, address);
        const uint32_t source = what->source ? held_word(held, what->source) : word;
        const uint32_t changed = changed_word(what, word, source);
        if ((address & ~3U) == w.address)
            data ^= (changed ^ word) << 8 * (address & 2);
        follows = what->source && changed != changed_word(what, word, source_before);
        if (follows) {
            put_word(&access, data);
            g_array_append_val(out, access);
            access.address = address;
            access.size = what->mask >> 16 ? DOTCLOCK_WORD : DOTCLOCK_HALF;
            access.value = dotclock_from_lanes(0, access.size, changed);
        }
    }
    if (!follows)
        put_word(&access, data);
    g_array_append_val(out, access);
}

static int64_t changed_time(const change *what, int64_t time) {
    const moment at = time_split(time);
    const bool drawing = at.line < DOTCLOCK_HEIGHT && at.cycle < DOTCLOCK_CYCLE_HBLANK;
    switch (what->kind) {
    case CHANGE_DELAY:
        return MAX(time + what->amount, 0);
    case CHANGE_TO_LINE_START:
        return drawing ? MAX(time - at.cycle - 1, 0) : time;
    case CHANGE_TO_LINE_END:
        return drawing ? time - at.cycle + DOTCLOCK_CYCLE_HBLANK : time;
    case CHANGE_TO_VBLANK:
        return MAX(time, time_at(at.frame, DOTCLOCK_HEIGHT, 0));
    default:
        return time;
    }
}

/* A word that also holds another register is cut in two, and that one's half stays as it is. */
static void change_write(const change *what, scene_access access, GArray *out) {
    const uint32_t address = access.address & ~((1U << access.size) - 1);
    if (access.size == DOTCLOCK_WORD && what->count == 2 && address == (what->address & ~3U)) {
        const unsigned half = what->address / 2 % 2;
        scene_access other = access;
        other.size = access.size = DOTCLOCK_HALF;
        other.address = what->address ^ 2;
        other.value = access.value >> 16 * !half & 0xFFFF;
        g_array_append_val(out, other);
        access.address = what->address;
        access.value = access.value >> 16 * half & 0xFFFF;
    }
    if (access.address - what->address < what->count) {
        if (what->kind == CHANGE_DROP && what->amount >> access.size & 1)
            return;
        access.time = (uint32_t)changed_time(what, access.time);
        if (what->kind == CHANGE_WIDEN && access.size == DOTCLOCK_BYTE)
            access = (scene_access){access.time, access.address & ~1U,  DOTCLOCK_HALF,
                                    true,        access.value * 0x0101, access.source};
        if (what->kind == CHANGE_LOWER_HALF && access.size == DOTCLOCK_WORD)
            access = (scene_access){access.time,           address,      DOTCLOCK_HALF, true,
                                    access.value & 0xFFFF, access.source};
    }
    g_array_append_val(out, access);
}

static void change_accesses(const change *what, const player *from, int64_t until, GArray *out) {
    uint16_t held[REGISTERS];
    for (unsigned i = 0; i < REGISTERS; i++)
        held[i] = dotclock_peek16(&from->ppu, DOTCLOCK_IO + 2 * i);
    const bool of_register = what->address - DOTCLOCK_IO < DOTCLOCK_IO_BYTES;
    g_array_set_size(out, 0);
    for (size_t i = from->next; i < from->scene->accesses->len; i++) {
        scene_access access = *scene_access_at(from->scene, i);
        if (access.time >= until + DOTCLOCK_LINE_CYCLES)
            break;
        if (access.write && what->kind >= CHANGE_DELAY) {
            change_write(what, access, out);
        } else if (access.write && is_of_field(what) && of_register &&
                   access.address < DOTCLOCK_PRAM) {
            change_register_write(what, held, access, out);
        } else {
            if (access.write && is_of_field(what) && !of_register && what->address != TEXT_MAPS)
                change_memory_write(what, &access);
            g_array_append_val(out, access);
        }
    }
}

void change_apply(const change *what, const player *from, int64_t until, changed_run *run) {
    change_accesses(what, from, until, run->scene.accesses);
    scene_sort(&run->scene);
    run->scene.frames = from->scene->frames;
    run->scene.pokes = from->scene->pokes;
    run->player = *from;
    run->player.scene = &run->scene;
    run->player.next = 0;
    dotclock_ppu *ppu = &run->player.ppu;
    if (what->kind == CHANGE_VARIANTS)
        ppu->variants |= (unsigned)what->amount;
    else if (what->address == TEXT_MAPS)
        change_maps(what, ppu);
    else
        for (uint32_t n = 0; is_of_field(what) && n < what->count; n++)
            change_stored(what, ppu, what->address + n * what->stride);
}

bool change_bites(const change *what, const player *from, int64_t until) {
    if (!is_of_field(what) || what->address == TEXT_MAPS)
        return true;
    for (uint32_t n = 0, address = what->address; n < what->count; n++, address += what->stride) {
        const uint32_t word = peek_word(&from->ppu, address, what->mask);
        if (changed_word(what, word,
                         what->source ? peek_word(&from->ppu, what->source, what->mask) : word) !=
            word)
            return true;
    }
    const uint32_t first = what->address & ~3U, bytes = what->count * what->stride + 4;
    for (size_t i = from->next; i < from->scene->accesses->len; i++) {
        const scene_access *access = scene_access_at(from->scene, i);
        if (access->time >= until || access->address - first < bytes ||
            (access->address ^ what->source) < 4)
            return access->time < until;
    }
    return false;
}
