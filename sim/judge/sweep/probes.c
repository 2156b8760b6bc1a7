#include "judge/sweep/probes.h"

#include "base/error.h"
#include "base/names.h"
#include "scene/address.h"

enum {
    RED = 0x001F, /* Palette entries 1, 2 and 0. Every effect is exact on them. */
    GREEN = 0x03E0,
    BLUE = 0x7C00,

    /* In VRAM. Both pages of mode 4 are one pixel, which a zero matrix spreads over the screen. */
    SECOND_PAGE = DOTCLOCK_BITMAP_PAGE_BYTES,
    CHEQUER_TILE = 0x4000, /* 8bpp, of single pixels. */
    PLAIN_TILES = 0x8000,  /* 4bpp: a red and a green one. */
    CHEQUER_MAP = 0xC000,  /* Of those two, and then its inverse. */
    MAP_BYTES = DOTCLOCK_MAP_BLOCK_BYTES,
    SPRITE_TILES = DOTCLOCK_BITMAP_BOUNDARY,
    SPRITE_BYTES = 0x800,
    SPRITE_CENTRE = SPRITE_TILES + 36 * 32,
    SPRITE_LINES = 128,

    /* Values of BGxCNT. */
    CHEQUERED = 0x1808,
    INVERSE = 0x1908,
    PLAIN = 0x1A08,
    FINE = 0x5A04, /* Affine, 256x256. */

    /* Values of DISPCNT. */
    BG0 = DOTCLOCK_DISPCNT_BG0,
    BITMAP = 4 | BG0 << 2,
    SPRITE = DOTCLOCK_DISPCNT_OBJ | DOTCLOCK_DISPCNT_OBJ_1D,

    ONE = 0x100,
    OFF_SCREEN = 200, /* A line. */
};

#define IO(name) (DOTCLOCK_IO + DOTCLOCK_##name)
#define CONTROL(n, value)                                                                          \
    { DOTCLOCK_BG0CNT + 2 * (n), value }
#define PLAIN_BG0 CONTROL(0, PLAIN)
#define STRIPES(bits)                                                                              \
    CONTROL(2, FINE | (bits)), {                                                                   \
        DOTCLOCK_BG2PA, ONE                                                                        \
    }
#define AFFINE_ON(n) (2 | BG0 << (n))
#define WHOLE_WIDTH(n)                                                                             \
    { DOTCLOCK_WIN0H + 2 * (n), DOTCLOCK_WIDTH }
#define WHOLE_HEIGHT(n)                                                                            \
    { DOTCLOCK_WIN0V + 2 * (n), DOTCLOCK_HEIGHT }

/* clang-format off */
#define PROBE(label, where, first, second, id, control, ...) \
    {.name = (label), .address = (where), .values = {first, second}, .rule = RULE_##id, \
     .dispcnt = (control), __VA_ARGS__}

/* Scrolling by whole tiles keeps clear of the open rules for fine scroll. */
#define TEXT(label, where, n, first, second) \
    PROBE(label, where, first, second, TEXT_SLOTS, BG0 << (n), .settings = {CONTROL(n, CHEQUERED)})
#define TEXT_CONTROL(n) TEXT("BG" #n "CNT", IO(BG0CNT) + 2 * (n), n, CHEQUERED, INVERSE)
#define SCROLL(n) \
    TEXT("BG" #n "HOFS", IO(BG0HOFS) + 4 * (n), n, 0, 8), \
    TEXT("BG" #n "VOFS", IO(BG0VOFS) + 4 * (n), n, 0, 8)

#define MATRIX(n, field, id, how) \
    PROBE("BG" #n #field, IO(BG2##field) + 0x10 * ((n) - 2), 0, ONE, id, AFFINE_ON(n), \
          .settings = {CONTROL(n, FINE)}, .sign = SIGN_##how)
#define AFFINE(n) \
    MATRIX(n, PA, AFFINE_STEP, STEP_ACROSS), MATRIX(n, PB, REFERENCE_STEP, STEP_DOWN), \
    MATRIX(n, PC, AFFINE_STEP, STEP_ACROSS), MATRIX(n, PD, REFERENCE_STEP, STEP_DOWN), \
    MATRIX(n, X, REFERENCE_WRITE, COLOR), MATRIX(n, Y, REFERENCE_WRITE, COLOR)

/* A window opens at column 120 or not at all, and closes or opens on the next line. */
#define WINDOW(label, where, n, first, second, id, other, ...) \
    PROBE(label, (where) + 2 * (n), first, second, id, BG0 | DOTCLOCK_DISPCNT_WIN0 << (n), \
          .settings = {PLAIN_BG0, {DOTCLOCK_WININ, 0x0101}, other(n)}, __VA_ARGS__)
#define ACROSS(n) WINDOW("WIN" #n "H", IO(WIN0H), n, 0xF0F0, 0x78F0, WINDOW_CYCLE, WHOLE_HEIGHT, .per_line = {0, 0})
#define DOWN(n) WINDOW("WIN" #n "V", IO(WIN0V), n, 0, OFF_SCREEN, WINDOW_FLAGS, WHOLE_WIDTH, .per_line = {1, 0x100})

#define COMPOSE(label, name, first, second, control, ...) \
    PROBE(label, IO(name), first, second, COMPOSE_SAMPLE, control, .settings = {__VA_ARGS__})

const probe probes[] = {
    PROBE("DISPCNT", IO(DISPCNT), BITMAP, BITMAP | DOTCLOCK_DISPCNT_PAGE, BITMAP_FORMAT, BITMAP, .sign = SIGN_COLOR),
    COMPOSE("DISPCNT-window", DISPCNT, BG0, BG0 | DOTCLOCK_DISPCNT_WIN0, BG0, PLAIN_BG0),
    PROBE("GREENSWAP", IO(GREENSWAP), 0, 1, GREEN_SWAP, AFFINE_ON(2), .settings = {STRIPES(0)}),
    TEXT_CONTROL(0),
    COMPOSE("BG0CNT-priority", BG0CNT, CHEQUERED, CHEQUERED | 2, BG0 | BG0 << 1, CONTROL(1, INVERSE | 1)),
    TEXT_CONTROL(1), TEXT_CONTROL(2), TEXT_CONTROL(3),
    SCROLL(0), SCROLL(1), SCROLL(2), SCROLL(3),
    AFFINE(2), AFFINE(3),
    ACROSS(0), ACROSS(1), DOWN(0), DOWN(1),
    COMPOSE("WININ", WININ, 0, 1, BG0 | DOTCLOCK_DISPCNT_WIN0, PLAIN_BG0, WHOLE_WIDTH(0), WHOLE_HEIGHT(0)),
    COMPOSE("WINOUT", WINOUT, 0, 1, BG0 | DOTCLOCK_DISPCNT_WIN0, PLAIN_BG0),
    PROBE("MOSAIC", IO(MOSAIC), 0, 1, MOSAIC_CHANGE, AFFINE_ON(2), .settings = {STRIPES(DOTCLOCK_BGCNT_MOSAIC)}),
    COMPOSE("BLDCNT", BLDCNT, 0x0001, 0x0081, BG0, PLAIN_BG0, {DOTCLOCK_BLDY, 16}),
    COMPOSE("BLDALPHA", BLDALPHA, 0x0010, 0x1000, BG0, PLAIN_BG0, {DOTCLOCK_BLDCNT, 0x2041}),
    COMPOSE("BLDY", BLDY, 0, 16, BG0, PLAIN_BG0, {DOTCLOCK_BLDCNT, 0x0081}),
    PROBE("PRAM", DOTCLOCK_PRAM + 2, RED, GREEN, COMPOSE_SLOTS, BG0, .settings = {PLAIN_BG0}),
    PROBE("VRAM", DOTCLOCK_VRAM, 0x0101, 0x0202, AFFINE_SLOTS, BITMAP, .sign = SIGN_COLOR),
    PROBE("VRAM-sprite", DOTCLOCK_VRAM + SPRITE_CENTRE, 0x1111, 0x2222, SPRITE_AFFINE, SPRITE, .sign = SIGN_COLOR),
    PROBE("OAM", DOTCLOCK_OAM + 6, 0, 4 * ONE, SPRITE_LOOKUP, SPRITE, .sign = SIGN_COLOR),
    {0},
};
/* clang-format on */

unsigned probe_lines(const probe *p) {
    return p->dispcnt & DOTCLOCK_DISPCNT_OBJ ? SPRITE_LINES : DOTCLOCK_HEIGHT;
}

bool probe_has_effect(const probe *p) {
    return p->address >= IO(BLDCNT) && p->address <= IO(BLDY);
}

static void fill(uint16_t *memory, size_t offset, size_t bytes, uint16_t value) {
    for (size_t i = 0; i < bytes / 2; i++)
        memory[offset / 2 + i] = value;
}

static void draw_backgrounds(uint16_t *vram) {
    fill(vram, 0, 2, 0x0101);
    fill(vram, SECOND_PAGE, 2, 0x0202);
    for (size_t row = 0; row < 8; row++)
        fill(vram, CHEQUER_TILE + 8 * row, 8, row % 2 ? 0x0102 : 0x0201);
    fill(vram, PLAIN_TILES, 32, 0x1111);
    fill(vram, PLAIN_TILES + 32, 32, 0x2222);
    for (size_t i = 0; i < MAP_BYTES / 2; i++) {
        vram[CHEQUER_MAP / 2 + i] = (i + i / 32) % 2;
        vram[(CHEQUER_MAP + MAP_BYTES) / 2 + i] = (i + i / 32 + 1) % 2;
    }
}

/* One double-size sprite of 64x64, whose zero matrix shows its centre texel everywhere. */
static void draw_sprite(scene_setup *setup) {
    fill(setup->vram, SPRITE_TILES, SPRITE_BYTES, 0x1111);
    for (size_t i = 0; i < G_N_ELEMENTS(setup->oam); i += 4)
        setup->oam[i] = DOTCLOCK_ATTR0_DOUBLE;
    setup->oam[0] |= DOTCLOCK_ATTR0_AFFINE;
    setup->oam[1] = 0xC000;
    setup->oam[2] = (SPRITE_TILES - DOTCLOCK_OBJ_TILES) / 32;
}

scene *probe_scene(const probe *p, unsigned which) {
    scene *s = scene_new(p->name);
    scene_setup *setup = &s->setup;
    for (size_t palette = 0; palette < G_N_ELEMENTS(setup->pram); palette += 0x100) {
        setup->pram[palette] = BLUE;
        setup->pram[palette + 1] = RED;
        setup->pram[palette + 2] = GREEN;
    }
    draw_backgrounds(setup->vram);
    draw_sprite(setup);
    fill(setup->registers, 0, DOTCLOCK_IO_BYTES, 0);
    for (size_t i = 0; i < PROBE_SETTINGS; i++)
        setup->registers[p->settings[i].offset / 2] = p->settings[i].value;
    setup->registers[DOTCLOCK_DISPCNT / 2] = p->dispcnt;
    *scene_setup_at(setup, p->address) = p->values[which];
    return s;
}

static bool is_named(const probe *p, const char *name) {
    return !g_ascii_strcasecmp(name, p->name) ||
           !g_ascii_strcasecmp(name, address_owner(p->address)->name);
}

static bool check_name(const char *name, GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const probe *p = probes; p->name; p++)
        g_ptr_array_add(known, (char *)p->name);
    g_ptr_array_add(known, NULL);
    if (address_named(name) && name_index((const char *const *)known->pdata, name) < 0)
        return fail(error, "%s does not change the picture; cosim --level status checks its timing",
                    address_named(name)->name);
    return name_parse("register", (const char *const *)known->pdata, name, error) >= 0;
}

GPtrArray *probes_named(char *const *names, GError **error) {
    for (char *const *name = names; *name; name++)
        if (!check_name(*name, error))
            return NULL;
    GPtrArray *chosen = g_ptr_array_new();
    for (const probe *p = probes; p->name; p++) {
        bool wanted = !*names;
        for (char *const *name = names; *name; name++)
            wanted |= is_named(p, *name);
        if (wanted)
            g_ptr_array_add(chosen, (probe *)p);
    }
    return chosen;
}
