/* The changes that are tried: the slips that people make with a field, and with a write. */
#include "judge/causes/change.h"

#include "judge/wording.h"
#include "scene/address.h"

enum {
    EACH = 1,        /* Its instances are layers or windows, which can go wrong one by one. */
    AFFINE = 2,      /* Mode 0 does not use it. */
    LASTING = 4,     /* See change.lasting. */
    BITS = 8,        /* Each of its bits stands by itself. */
    OTHER_BYTE = 16, /* Its sibling is in the register's other byte, */
    NEXT_BIT = 32,   /* or is the next bit. */

    ALWAYS = 0x10000,
    BG_ANY = 15 * DOTCLOCK_DISPCNT_BG0,
    OBJ = DOTCLOCK_DISPCNT_OBJ,
    WIN0 = DOTCLOCK_DISPCNT_WIN0,
    MEMORY_SPAN = 0x1000000, /* A memory and its mirrors. */
    LONGEST_DELAY = 64,
};

#define IO(name) (DOTCLOCK_IO + DOTCLOCK_##name)
#define ATTR(n) (DOTCLOCK_OAM + 2 * (n))
#define BG(n) (DOTCLOCK_DISPCNT_BG0 << (n))

typedef struct {
    const char *key, *words;
    uint32_t address, stride, count, mask, step, enable;
    rule_id rule;
    unsigned flags;
} field;

static const field fields[] = {
#define FIELD(key, words, address, stride, count, mask, step, enable, rule, flags)                 \
    {key, words, address, stride, count, mask, step, enable, RULE_##rule, flags},
#include "judge/causes/fields.def"
#undef FIELD
};

/* `base` has all but the kind, the amount and the words. */
static void add(GArray *list, change base, change_kind kind, int amount, const char *format, ...)
    G_GNUC_PRINTF(5, 6);
static void add(GArray *list, change base, change_kind kind, int amount, const char *format, ...) {
    base.kind = kind;
    base.amount = amount;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(base.cause.explanation, sizeof base.cause.explanation, format, arguments);
    va_end(arguments);
    g_array_append_val(list, base);
}

static void add_slips(GArray *list, const field *f, change base, const char *name) {
    const int mask = (int)f->mask, lowest = __builtin_ctz(f->mask);
    const int highest = 31 - __builtin_clz(f->mask);
    add(list, base, CHANGE_CLEAR, mask, "%s were %s", name, lowest == highest ? "clear" : "0");
    if (lowest == highest) {
        add(list, base, CHANGE_SET, mask, "%s were set", name);
        add(list, base, CHANGE_INVERT, mask, "%s were inverted", name);
    }
    for (int bit = lowest; lowest < highest && bit <= highest; bit++) {
        if (f->flags & BITS || bit == lowest || bit == highest)
            add(list, base, CHANGE_CLEAR, 1 << bit, "bit %d of %s were clear", bit - lowest, name);
        if (f->flags & BITS)
            add(list, base, CHANGE_SET, 1 << bit, "bit %d of %s were set", bit - lowest, name);
    }
    for (int sign = 1; f->step && sign >= -1; sign -= 2)
        add(list, base, CHANGE_ADD, sign * (int)f->step, "%s were 1 %s", name,
            sign > 0 ? "more" : "less");
    if (f->flags & OTHER_BYTE)
        add(list, base, CHANGE_COPY, lowest < 8 ? -8 : 8, "%s came from the register's other byte",
            name);
    if (f->flags & NEXT_BIT)
        add(list, base, CHANGE_COPY, -1, "%s came from the next bit", name);
}

static char *instance_words(const field *f, unsigned n) {
    const unsigned first = f->enable == BG(2) ? 2 : 0;
    return g_strdelimit(g_strdup(f->words), "#", n < f->count ? (char)('0' + first + n) : 'n');
}

static void add_field(GArray *list, const field *f, unsigned dispcnt) {
    const change all = {.address = f->address,
                        .stride = f->stride,
                        .count = f->count,
                        .mask = f->mask,
                        .lasting = f->flags & LASTING,
                        .cause = cause_new(f->rule, "field:%s", f->key)};
    unsigned used = 0;
    for (unsigned n = 0; f->flags & EACH && n < f->count; n++) {
        if (!(dispcnt & f->enable << n))
            continue;
        used++;
        change one = all;
        one.address += n * f->stride;
        one.count = 1;
        g_autofree char *name = instance_words(f, n);
        add_slips(list, f, one, name);
        for (unsigned other = 0; other < f->count; other++) {
            g_autofree char *sibling = instance_words(f, other);
            one.source = f->address + other * f->stride;
            if (other != n)
                add(list, one, CHANGE_COPY, 0, "it took %s for %s", sibling, name);
        }
    }
    g_autofree char *name = instance_words(f, f->count);
    g_autofree char *every = g_strconcat(name, ", for every n,", NULL);
    if (f->flags & EACH ? used > 1 : dispcnt & f->enable)
        add_slips(list, f, all, f->flags & EACH ? every : name);
}

/* The writes to one place that come before a line's end. */
typedef struct {
    unsigned sizes;
    bool near, in_line; /* Within a line or two of it; while it or its sprites are drawn. */
} writes;

static writes writes_to(const scene *s, const change *place, int64_t time) {
    writes w = {0};
    for (size_t i = 0; i < s->accesses->len; i++) {
        const scene_access *access = scene_access_at(s, i);
        const uint32_t last = access->address | ((1U << access->size) - 1);
        if (access->time >= time + 2 * DOTCLOCK_LINE_CYCLES)
            break;
        if (!access->write || last < place->address ||
            (last & ~((1U << access->size) - 1)) >= place->address + place->count)
            continue;
        w.sizes |= 1U << access->size;
        w.near |= access->time >= time - 2 * DOTCLOCK_LINE_CYCLES;
        w.in_line |= access->time >= time - (place->address >= DOTCLOCK_VRAM ? DOTCLOCK_LINE_CYCLES
                                                                             : LONGEST_DELAY) &&
                     access->time < time + DOTCLOCK_CYCLE_HBLANK + LONGEST_DELAY / 4;
    }
    return w;
}

/* The rule that says when a register or memory is read. */
static rule_id rule_of_timing(uint32_t address) {
    static const struct {
        uint32_t from;
        rule_id rule;
    } rules[] = {{IO(DISPCNT), RULE_ENABLE_DELAY}, {IO(GREENSWAP), RULE_GREEN_SWAP},
                 {IO(BG0CNT), RULE_TEXT_SLOTS},    {IO(BG2PA), RULE_AFFINE_STEP},
                 {IO(BG2X), RULE_REFERENCE_WRITE}, {IO(BG3PA), RULE_AFFINE_STEP},
                 {IO(BG3X), RULE_REFERENCE_WRITE}, {IO(WIN0H), RULE_WINDOW_FLAGS},
                 {IO(WININ), RULE_COMPOSE_SLOTS},  {IO(MOSAIC), RULE_MOSAIC_BG},
                 {IO(BLDCNT), RULE_COMPOSE_SLOTS}, {DOTCLOCK_VRAM, RULE_COUNT},
                 {DOTCLOCK_OAM, RULE_SPRITE_PASS}};
    size_t i = G_N_ELEMENTS(rules) - 1;
    while (rules[i].from > address)
        i--;
    return rules[i].rule;
}

static change change_of_place(const named_address *place) {
    change base = {.address = place->address,
                   .count = place->address < DOTCLOCK_PRAM ? place->bytes : MEMORY_SPAN,
                   .cause.rule = rule_of_timing(place->address)};
    for (const field *f = fields; f < fields + G_N_ELEMENTS(fields); f++)
        for (uint32_t n = 0; f->flags & LASTING && n < f->count; n++)
            base.lasting |= f->address + n * f->stride == place->address;
    return base;
}

static change keyed(change base, rule_id rule, const char *key, const char *name) {
    base.cause = cause_new(rule, "%s:%s", key, name);
    return base;
}

static void add_write_slips(GArray *list, const scene *s, const named_address *place,
                            int64_t time) {
    change base = change_of_place(place);
    const writes w = writes_to(s, &base, time);
    const rule_id rule = base.cause.rule;
    const char *name = place->name;
    if (w.near || (w.sizes && base.lasting)) {
        add(list, keyed(base, rule, "line-late", name), CHANGE_DELAY, DOTCLOCK_LINE_CYCLES,
            "each write to %s came a line later", name);
        add(list, keyed(base, rule, "line-early", name), CHANGE_DELAY, -DOTCLOCK_LINE_CYCLES,
            "each write to %s came a line sooner", name);
        base = keyed(base, rule, "timing", name);
        add(list, base, CHANGE_TO_LINE_END, 0, "%s were read once, before each line", name);
        add(list, base, CHANGE_TO_LINE_START, 0, "%s were read once, after each line", name);
    }
    for (int cycles = 1; w.in_line && cycles <= LONGEST_DELAY; cycles += cycles < 4 ? 1 : 4)
        for (int sign = 1; sign >= -1; sign -= 2)
            add(list, base, CHANGE_DELAY, sign * cycles, "each write to %s came %s %s", name,
                phrase_count(cycles, "cycle").text, sign > 0 ? "later" : "sooner");
    base.lasting = true;
    if (w.sizes & 1 << DOTCLOCK_BYTE) {
        base = keyed(base, place->address < DOTCLOCK_PRAM ? RULE_BUS_REGISTER : RULE_BUS_BYTE,
                     "bytes", name);
        add(list, base, CHANGE_DROP, 1 << DOTCLOCK_BYTE, "a byte written to %s were lost", name);
        add(list, base, CHANGE_WIDEN, 0, "a byte written to %s always filled its halfword", name);
    }
    if (w.sizes & 1 << DOTCLOCK_WORD)
        add(list, keyed(base, RULE_BUS_SPLIT, "words", name), CHANGE_LOWER_HALF, 0,
            "a word written to %s lost its upper half", name);
    if (w.sizes)
        add(list, keyed(base, rule, "once-a-frame", name), CHANGE_TO_VBLANK, 0,
            "writes to %s did nothing until V-blank", name);
}

/* Every bit that DISPCNT ever has. */
static unsigned dispcnt_bits(const scene *s) {
    unsigned bits = ALWAYS | s->setup.registers[DOTCLOCK_DISPCNT / 2];
    for (size_t i = 0; i < s->accesses->len; i++) {
        const scene_access *access = scene_access_at(s, i);
        if (access->write && (access->address & ~1U) == IO(DISPCNT))
            bits |= dotclock_to_lanes(access->address, access->size, access->value) & 0xFFFF;
    }
    return bits;
}

GArray *changes_for(const scene *s, int64_t time) {
    GArray *list = g_array_new(false, false, sizeof(change));
    const unsigned dispcnt = dispcnt_bits(s);
    for (const field *f = fields; f < fields + G_N_ELEMENTS(fields); f++)
        if (!(f->flags & AFFINE) || dispcnt & DOTCLOCK_DISPCNT_MODE)
            add_field(list, f, dispcnt);
    for (const named_address *place = named_addresses; place->name; place++)
        if ((place->address & ~3U) != IO(DISPSTAT))
            add_write_slips(list, s, place, time);
    return list;
}
