/* Each case has a scene, and a twin that differs in one statement. The twin's outputs stand for a
 * core's: one that reads an open rule another way, or one with a fault that is close to it. */
#include "trace/open.h"

#include "base/clock.h"
#include "scene/player.h"
#include "scene/random/random.h"
#include "trace/open/compose.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

/* Noise with holes. Maps are in blocks 24-31, where they have only tiles 0-255. */
#define ART                                                                                        \
    "paint16 PRAM 256 2 (x * 7919 + y * 12345 + 77) % 0x8000\n"                                    \
    "paint16 VRAM 256 192 (x * x * 2731 + y * 7717 + x * y * 31) % 65521\n"                        \
    "paint16 VRAM+0xC000 256 32 (x * 37 + y * 11) % 256\n"                                         \
    "fill16 OAM 0x0200 512\n set16 BG0CNT 0x1801 0x1A01 0x1C02 0x1E02\n"
#define MODE(dispcnt) "set16 DISPCNT " #dispcnt "\n"
#define TEXT MODE(0x0100)
#define AFFINE MODE(0x0402)
#define SPRITES MODE(0x1040)
#define WINDOW MODE(0x2100) "set16 WIN0H 0x2080\n set16 WIN0V 160\n set16 WININ 0x3F\n"
#define DARKEN "set16 BLDCNT 0xC1\n set16 BLDY 7\n"
/* Entries 1 to 19 leave the pass of lines 0-63 too little time for entry 20. */
#define CROWD "for n = 1 to 20\n set16 OAM+8*n 0 0xC000+n/20*100 0\n end\n"
#define FAULT SETTLED

typedef struct {
    rule_id rule; /* It allows all differences; with FAULT, none allows most of them. */
    const char *common, *own, *twin;
    uint64_t twin_variants;
} pair;

/* clang-format off */
static const pair pictures[] = {
    {RULE_ENABLE_SAMPLE, "at 0:9:", "39 write16 DISPCNT 0x100", "38 write16 DISPCNT 0x100", 0},
    {RULE_ENABLE_SAMPLE, MODE(0x180) "at 0:9:", "36 write16 DISPCNT 0x100", "39 write16 DISPCNT 0x100", 0},
    {FAULT, "at 0:9:", "41 write16 DISPCNT 0x100", "38 write16 DISPCNT 0x100", 0},
    {FAULT, "at 0:9:", "35 write16 DISPCNT 0x100", "39 write16 DISPCNT 0x100", 0},
    {RULE_ENABLE_OBJ_RESTART, SPRITES "set16 OAM 9 0 1\n at 0:9:", "30 write16 DISPCNT 0x40\n at 0:9:42 write16 DISPCNT 0x1040", "0 read16 OAM\n at 0:10:0 write16 OAM 0x0209\n at 0:10:1100 write16 OAM 9", 0},
    {FAULT, "set16 OAM 8 0 1\n at 0:", "9:1100 write16 DISPCNT 0x1040", "8:1100 write16 DISPCNT 0x1040", 0},

    {RULE_TEXT_MIDLINE, TEXT "at 0:9:", "500 write16 BG0HOFS 3", "1100 write16 BG0HOFS 3", 0},
    {RULE_TEXT_MIDLINE, TEXT "at 0:9:", "500 write16 BG0CNT 0x1805", "1100 write16 BG0CNT 0x1805", 0},
    {RULE_TEXT_MIDLINE, TEXT "at 0:9:", "480 write16 BG0VOFS 3", "470 write16 BG0VOFS 3", 0},
    {FAULT, TEXT "at 0:9:", "500 write16 BG0VOFS 3", "1100 write16 BG0VOFS 3", 0},
    {FAULT, TEXT "at 0:9:", "500 write16 BG0HOFS 8", "1100 write16 BG0HOFS 8", 0},
    {FAULT, TEXT "at 0:", "9:1100 write16 BG0HOFS 3", "10:1100 write16 BG0HOFS 3", 0},
    {FAULT, MODE(0x0300) "at 0:9:500 write16 BG1HOFS 3\n set16 BG0HOFS ", "0", "1", 0},
    {RULE_TEXT_STALE, TEXT "at 0:8:1100 write16 DISPCNT 0\n at 0:9:", "33 write16 DISPCNT 0x100", "20 write16 DISPCNT 0x100", 0},
    {RULE_AFFINE_UNDELIVERED, AFFINE "set16 BG2PA 0\n set32 BG2X 0x500\n at 0:8:1100 write16 DISPCNT 2\n at 0:9:", "38 write16 DISPCNT 0x402\n at 0:9:1100 write32 BG2Y 0", "30 write16 DISPCNT 0x402\n at 0:9:1100 write32 BG2Y 0", 0},
    {RULE_AFFINE_OUTSIDE, AFFINE "set16 BG2CNT 0xDF00\n set32 BG2Y 0x8000\n set16 VRAM ", "1", "2", 0},

    {RULE_REFERENCE_DEADLINE, AFFINE "at 0:", "10:4 write32 BG2Y 0", "9:1230 write32 BG2Y 0", 0},
    {FAULT, AFFINE "at 0:", "10:5 write32 BG2Y 0", "9:1230 write32 BG2Y 0", 0},
    {FAULT, AFFINE "at 0:", "9:1230 write32 BG2Y 0", "9:1231 write32 BG2Y 0", 0},
    {RULE_REFERENCE_DEADLINE, AFFINE "at 0:", "9:1100 write16 BG2PD 0x300", "10:1100 write16 BG2PD 0x300", 0},
    {RULE_REFERENCE_DEADLINE, AFFINE, "at 0:5:2 write32 BG2Y 0\n at 0:9:1100 write16 BG2PD 0x300", "at 0:4:1200 write32 BG2Y 0\n at 0:10:1100 write16 BG2PD 0x300", 0},
    {FAULT, AFFINE "at 0:", "9:1100 write16 BG2PD 0x300", "170:0 write16 BG2PD 0x300", 0},

    {RULE_SPRITE_INVALID, SPRITES "set16 OAM ", "0xC010 16 1", "0x0210 16 1", 0},
    {RULE_SPRITE_INVALID, SPRITES "set16 OAM ", "0xC0F0 500 1", "0x00F0 0xC000+500 1", 0},
    {RULE_SPRITE_INVALID, SPRITES CROWD "set16 OAM ", "0xC000 200 1", "0 0xC000+200 1", 0},
    {RULE_SPRITE_INVALID, MODE(0x9140) "set16 WINOUT 0x0011\n set16 OAM ", "0x0C10 16 1", "0x0810 16 1", 0},
    {FAULT, SPRITES "set16 OAM 0xC010 16 1 0 ", "16 100 1", "16 101 1", 0},
    {FAULT, SPRITES "set16 OAM 0x0C10 16 ", "1", "2", 0},
    {RULE_SPRITE_FREE_SAMPLE, SPRITES CROWD "set16 OAM+8*17 0 0xC000+170 0\n at 0:9:", "41 write16 DISPCNT 0x1060", "39 write16 DISPCNT 0x1060", 0},
    {FAULT, CROWD "set16 OAM+8*17 0 0xC000+170 0\n", MODE(0x1060), SPRITES, 0},
    {RULE_SPRITE_PAUSE, SPRITES CROWD "at 0:9:1020 write16 DISPCNT 0x40\n at 0:9:", "1100 write16 DISPCNT 0x1040\n set16 OAM+8*18 0 0xC000+170 0", "1104 write16 DISPCNT 0x1040\n set16 OAM+8*18 0 0xC000+170 0", 0},
    {RULE_SPRITE_SEMI_FLAG, SPRITES "set16 BLDCNT 0x2000\n set16 BLDALPHA 0x0808\n fill16 VRAM+0x10040 0 16\n set16 OAM+8 16 16 2\n set16 OAM ", "0x0410 16 0x0401", "0x0010 16 0x0401", 0},
    {FAULT, SPRITES "set16 BLDCNT 0x2000\n set16 BLDALPHA 0x0808\n fill16 VRAM+0x10040 0 16\n set16 OAM+8 16 16 0x0402\n set16 OAM ", "0x0410 16 0x0401", "0x0010 16 0x0401", 0},

    {RULE_WINDOW_CYCLE, WINDOW "at 0:9:", "258 write16 WIN0H 0x2040", "255 write16 WIN0H 0x2040", 0},
    {FAULT, WINDOW "at 0:9:", "259 write16 WIN0H 0x2040", "255 write16 WIN0H 0x2040", 0},
    {FAULT, WINDOW "set16 WIN0H ", "0x2080", "0x2081", 0},
    {RULE_WINDOW_CYCLE, WINDOW "frames 2\n set16 WIN0H 0x8020\n at 0:", "170:0 write16 WIN0H 0x2080", "227:1200 write16 WIN0H 0x2080", 0},
    {RULE_WINDOW_OBJ_HIDDEN, "", MODE(0x8100), TEXT, 0},
    {FAULT, "", MODE(0x9100), MODE(0x1100), 0},

    {RULE_MOSAIC_OBJ_WINDOW, MODE(0x9140) "set16 WINOUT 0x0100\n set16 OAM 0x1810 16 2\n set16 MOSAIC 0x7000\n set16 VRAM+0x10044 ", "0", "0x1111", 0},
    {RULE_MOSAIC_CHANGE, TEXT "set16 BG0CNT 0x1841\n set16 MOSAIC 0x77\n at 0:", "11:1100 write16 MOSAIC 0x11", "15:1231 write16 MOSAIC 0x11", 0},
    {FAULT, TEXT "set16 BG0CNT 0x1841\n frames 2\n at 0:170:0 write16 MOSAIC ", "0x33", "0x32", 0},
    {FAULT, TEXT "set16 BG0CNT 0x1841\n at 0:9:0 write16 MOSAIC 0x3303\n set16 MOSAIC 3\n set16 BG0VOFS ", "0", "1", 0},

    {RULE_COMPOSE_SAMPLE, TEXT DARKEN "at 0:9:", "448 write16 BLDY 2", "445 write16 BLDY 2", 0},
    {RULE_COMPOSE_SAMPLE, TEXT DARKEN, "at 0:9:445 write16 BLDY 2\n at 0:9:446 write16 BLDCNT 0x81", "at 0:9:445 write16 BLDCNT 0x81\n at 0:9:446 write16 BLDY 2", 0},
    {FAULT, TEXT DARKEN "at 0:9:", "449 write16 BLDY 2", "445 write16 BLDY 2", 0},
    {FAULT, TEXT "at 0:9:", "445 write16 PRAM 1\n fill16 VRAM 0 0x1000", "447 write16 PRAM 1\n fill16 VRAM 0 0x1000", 0},
    {FAULT, TEXT DARKEN, "", "", DOTCLOCK_GBATEK_DARKEN},
    {FAULT, TEXT "set16 BG0CNT 0x1881\n at 0:9:1100 ", "write8 PRAM+2 0x55", "write16 PRAM+2 0x55", 0},
};
/* clang-format on */

static scene *scene_of(const char *common, const char *rest) {
    g_autofree char *text = g_strconcat(ART, common, rest, "\n", NULL);
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    assert_true(g_file_set_contents_full(path, text, -1, 0, 0600, NULL));
    g_autoptr(GError) error = NULL;
    scene *s = scene_load(path, &error);
    unlink(path);
    if (!s)
        fail_msg("%s%s: %s", common, rest, error->message);
    return s;
}

static bool judged_rightly(const pair *c) {
    g_autoptr(scene) own = scene_of(c->common, c->own);
    g_autoptr(scene) twin = scene_of(c->common, c->twin);
    g_autoptr(capture) expected = capture_model(own, 0, NULL);
    g_autoptr(capture) actual = capture_model(twin, c->twin_variants, NULL);
    g_autoptr(open_rules)(o) = open_rules_new(own, 0);
    size_t counts[RULE_COUNT + 1] = {0}, all = 0;
    for (size_t i = 0; i < (size_t)own->frames * DOTCLOCK_PIXELS; i++) {
        const size_t frame = i / DOTCLOCK_PIXELS, pixel = i % DOTCLOCK_PIXELS;
        const uint16_t color = capture_frame(actual, frame)->pixels[pixel];
        if (color != capture_frame(expected, frame)->pixels[pixel]) {
            counts[open_pixel(o, frame, pixel, color)]++;
            all++;
        }
    }
    const bool right =
        c->rule == FAULT ? 2 * counts[FAULT] > all : counts[c->rule] && !counts[FAULT];
    if (!right)
        print_error("%s%s: of %zu pixels %zu are settled, and %zu open by the rule\n", c->common,
                    c->own, all, counts[FAULT], counts[c->rule]);
    return right;
}

static void readings_are_open_and_their_neighbours_are_not(void **state G_GNUC_UNUSED) {
    unsigned wrong = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++)
        wrong += !judged_rightly(&pictures[i]);
    assert_int_equal(wrong, 0);
}

#define OPEN(o, text)                                                                              \
    g_autoptr(scene) o##_scene = scene_of(text, "");                                               \
    g_autoptr(open_rules) o = open_rules_new(o##_scene, 0) /* NOLINT: a name, not a value. */

/* Green 10 brightened by 7/16 is 19.2, and at 6 bits 19 or 20. */
static void green_may_be_a_step_up_also_when_swapped(void **state G_GNUC_UNUSED) {
    enum { RED_AND_BLUE = 13 | 13 << 10, STEP = 1 << 5 };
    OPEN(o, "set16 PRAM 10<<5\n set16 BLDCNT 0xA0\n set16 BLDY 7\n at 0:9:1100 write16 BLDY 0");
    assert_int_equal(open_pixel(o, 0, 0, RED_AND_BLUE | 20 * STEP), RULE_BLEND_GREEN);
    assert_int_equal(open_pixel(o, 0, 0, RED_AND_BLUE | 21 * STEP), SETTLED);
    assert_int_equal(open_pixel(o, 0, 0, RED_AND_BLUE | 18 * STEP), SETTLED);
    assert_int_equal(open_pixel(o, 0, 0, (RED_AND_BLUE + 1) | 20 * STEP), SETTLED);
    assert_int_equal(open_pixel(o, 0, 10 * DOTCLOCK_WIDTH, 11 * STEP), SETTLED);

    /* Only column 1 is brightened. */
    OPEN(swapped, MODE(0x2000) "set16 PRAM 10<<5\n set16 BLDCNT 0xA0\n set16 BLDY 7\n"
                               "set16 GREENSWAP 1\n set16 WIN0H 0x0102 0 160 0 0x20");
    assert_int_equal(open_pixel(swapped, 0, 0, 20 * STEP), RULE_BLEND_GREEN);
    assert_int_equal(open_pixel(swapped, 0, 1, RED_AND_BLUE | 11 * STEP), SETTLED);
}

static void reads_are_open_in_single_bits(void **state G_GNUC_UNUSED) {
    OPEN(o, "at 0:1:0 read16 DISPCNT\n at 0:2:0 write16 DISPCNT 8\n at 0:3:0 read16 DISPCNT\n"
            "at 0:9:100 write16 DISPSTAT 0x0900\n at 0:9:101 read16 DISPSTAT repeat 4\n"
            "at 0:20:100 write16 DISPSTAT 0x3000\n at 0:20:101 read16 DISPSTAT");
    assert_int_equal(open_read(o, 0, time_at(0, 1, 0), 8), SETTLED);
    assert_int_equal(open_read(o, 2, time_at(0, 3, 0), 8), RULE_BUS_CGB_BIT);
    assert_int_equal(open_read(o, 2, time_at(0, 3, 0), 0x18), SETTLED);
    assert_int_equal(open_pin(o, PIN_BUS_RDATA, time_at(0, 3, 1), 8), RULE_BUS_CGB_BIT);
    assert_int_equal(open_read(o, 6, time_at(0, 9, 103), 4), RULE_TIME_MATCH_WRITE);
    assert_int_equal(open_read(o, 6, time_at(0, 9, 103), 6), SETTLED);
    assert_int_equal(open_read(o, 7, time_at(0, 9, 104), 4), SETTLED);
    assert_int_equal(open_read(o, 9, time_at(0, 20, 101), 4), SETTLED);
}

static const edge_kind *kind_named(const char *name) {
    const edge_kind *kind = edge_kinds;
    while (strcmp(kind->name, name) != 0)
        kind++;
    return kind;
}

static void only_a_write_opens_the_match_flag(void **state G_GNUC_UNUSED) {
    OPEN(o, "set16 DISPSTAT 0x0520\n at 0:9:100 write16 DISPSTAT 0x0920");
    const edge_kind *rise = kind_named("vmatch-rise"), *irq = kind_named("irq-vcount");
    assert_int_equal(open_edge(o, rise, time_at(0, 5, 0), 1), SETTLED);
    assert_int_equal(open_edge(o, rise, time_at(0, 9, 101), 3), RULE_TIME_MATCH_WRITE);
    assert_int_equal(open_edge(o, rise, time_at(0, 9, 101), -1), RULE_TIME_MATCH_WRITE);
    assert_int_equal(open_edge(o, rise, time_at(0, 9, 101), 4), SETTLED);
    assert_int_equal(open_edge(o, irq, time_at(0, 9, 102), 3), RULE_TIME_MATCH_WRITE);
    assert_int_equal(open_edge(o, irq, time_at(0, 9, 102), 0), SETTLED); /* It is missing. */
}

/* Column x of a bitmap is fetched in cycle 4x+34, and from line 160 on lies past 64 KiB. */
static void fetches_are_open_outside_the_layer(void **state G_GNUC_UNUSED) {
    OPEN(o, MODE(0x0403) "set32 BG2Y 100<<8\n at 0:9:34 read16 VRAM\n at 0:70:34 read16 VRAM\n"
                         "at 0:80:34 write16 VRAM 0");
    assert_int_equal(open_pin(o, PIN_BG_ADDR, time_at(0, 9, 34), 2), SETTLED);
    assert_int_equal(open_pin(o, PIN_BG_ADDR, time_at(0, 9, 994), 2), RULE_AFFINE_OUTSIDE);
    assert_int_equal(open_pin(o, PIN_BG_EN, time_at(0, 9, 994), 0), SETTLED);
    assert_int_equal(open_wait(o, 0, time_at(0, 9, 34)), SETTLED);
    assert_int_equal(open_wait(o, 1, time_at(0, 70, 36)), SETTLED);
    assert_int_equal(open_wait(o, 1, time_at(0, 70, 34)), RULE_AFFINE_OUTSIDE);
    assert_int_equal(open_pixel(o, 0, 71 * DOTCLOCK_WIDTH, 1), SETTLED);

    /* Only once a write has slipped may it show. */
    assert_int_equal(open_pixel(o, 0, 81 * DOTCLOCK_WIDTH, 1), SETTLED);
    assert_int_equal(open_wait(o, 2, time_at(0, 80, 34)), RULE_AFFINE_OUTSIDE);
    assert_int_equal(open_pixel(o, 0, 81 * DOTCLOCK_WIDTH, 1), RULE_AFFINE_OUTSIDE);
    assert_int_equal(open_pixel(o, 0, 83 * DOTCLOCK_WIDTH, 1), SETTLED);
}

/* BG0's map lies past the boundary, so line 0 begins with what BG2 fetched at the end of 159. */
static void the_open_bus_carries_a_doubt_into_the_next_frame(void **state G_GNUC_UNUSED) {
#define PAST_VRAM MODE(0x0501) "frames 2\n set16 BG0CNT 0x9F00\n set16 BG0HOFS 7 256\n"
    OPEN(clipped, PAST_VRAM);
    OPEN(wrapped, PAST_VRAM "set16 BG2CNT 0x3C02");
    assert_int_equal(open_pin(clipped, PIN_BG_ADDR, time_at(1, 0, 7), 2), RULE_AFFINE_OUTSIDE);
    assert_int_equal(open_pin(wrapped, PIN_BG_ADDR, time_at(1, 0, 7), 2), SETTLED);
    assert_int_equal(open_pin(wrapped, PIN_BG_ADDR, time_at(0, 0, 7), 2), RULE_AFFINE_OUTSIDE);
}

static void pokes_count_as_writes(void **state G_GNUC_UNUSED) {
    g_autoptr(scene) s = scene_of(SPRITES, "");
    g_autoptr(GArray) pokes = s->pokes = g_array_new(false, false, sizeof(scene_access));
    const scene_access shape_3 = {
        .time = time_at(0, 20, 0), .address = DOTCLOCK_OAM, .value = 0xC010};
    g_array_append_val(pokes, shape_3);
    g_autoptr(open_rules) o = open_rules_new(s, 0);
    assert_int_equal(open_pin(o, PIN_OAM_ADDR, time_at(0, 19, 70), 0), SETTLED);
    assert_int_equal(open_pin(o, PIN_OAM_ADDR, time_at(0, 20, 70), 0), RULE_SPRITE_INVALID);
}

static void the_pass_is_open_from_an_invalid_sprite_on(void **state G_GNUC_UNUSED) {
    OPEN(o, SPRITES "set16 OAM+80 0xC010 16 1");
    assert_int_equal(open_pin(o, PIN_OAM_ADDR, time_at(0, 20, 58), 0), SETTLED);
    assert_int_equal(open_pin(o, PIN_OAM_ADDR, time_at(0, 20, 70), 0), RULE_SPRITE_INVALID);
    assert_int_equal(open_pin(o, PIN_OAM_EN, time_at(0, 20, 71), 1), SETTLED);
    assert_int_equal(open_pin(o, PIN_OAM_EN, time_at(0, 20, 900), 1), SETTLED);
    assert_int_equal(open_pin(o, PIN_OAM_ADDR, time_at(0, 90, 70), 0), SETTLED);
}

static bool is_pick(picked a, dotclock_pick_trace own, const pixel_origin *pixel) {
    return a.layer == own.layer &&
           a.pixel.first == (own.direct ? pixel->colors[own.layer] : own.entry);
}

static bool is_the_models(const composition *c, const void *data, rule_id *rule) {
    const pixel_origin *pixel = data;
    const dotclock_select_trace *own = &pixel->select;
    return *rule == SETTLED && c->blank == own->blank &&
           (c->blank ||
            (is_pick(c->top, own->top, pixel) && c->effect == own->effect &&
             (c->effect != DOTCLOCK_EFFECT_ALPHA || is_pick(c->under, own->under, pixel))));
}

static bool is_another(const composition *c, const void *data, rule_id *rule) {
    *rule = SETTLED;
    return !is_the_models(c, data, rule) || c->top.pixel.count > 1 ||
           (c->effect == DOTCLOCK_EFFECT_ALPHA && c->under.pixel.count > 1);
}

/* The columns that some reading composes otherwise. All else builds on the first reading's being
 * the model's, so that is checked too. Lines may come in any order. */
static size_t count_open_columns(const scene *s, unsigned variants) {
    g_autofree player *p = player_new(s, variants);
    player_run(p, time_at(-1, DOTCLOCK_HEIGHT - 1, 0), NULL);
    open_frame *f = open_frame_new(p, 0);
    size_t count = 0;
    for (unsigned i = 0; i < DOTCLOCK_HEIGHT; i++) {
        const open_line *line = open_frame_line(f, (i + 100) % DOTCLOCK_HEIGHT);
        for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++) {
            rule_id rule;
            if (!compositions_find(line, x, is_the_models, &line->pixels[x], &rule))
                fail_msg("%s, column %u at %s", s->name, x, time_format(line->start).text);
            count += compositions_find(line, x, is_another, &line->pixels[x], &rule);
        }
    }
    open_frame_free(f);
    return count;
}

static void most_pixels_of_random_scenes_are_settled(void **state G_GNUC_UNUSED) {
    static const struct {
        level at;
        size_t seeds, percent;
    } limits[] = {{LEVEL_CYCLE, 30, 45}, {LEVEL_WAIT, 10, 10}, {LEVEL_FRAME, 10, 5}};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        size_t count = 0;
        for (uint64_t seed = 1; seed <= limits[i].seeds; seed++) {
            g_autoptr(scene) s = random_scene(seed, limits[i].at, 0, 1);
            count += count_open_columns(s, seed % 5 ? 0 : DOTCLOCK_GBATEK_SPRITE_BUDGET);
        }
        const size_t percent = 100 * count / (limits[i].seeds * DOTCLOCK_PIXELS);
        print_message("level %s: %zu%% open\n", level_names[limits[i].at], percent);
        assert_in_range(percent, 0, limits[i].percent);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(readings_are_open_and_their_neighbours_are_not),
        cmocka_unit_test(green_may_be_a_step_up_also_when_swapped),
        cmocka_unit_test(reads_are_open_in_single_bits),
        cmocka_unit_test(only_a_write_opens_the_match_flag),
        cmocka_unit_test(fetches_are_open_outside_the_layer),
        cmocka_unit_test(the_open_bus_carries_a_doubt_into_the_next_frame),
        cmocka_unit_test(pokes_count_as_writes),
        cmocka_unit_test(the_pass_is_open_from_an_invalid_sprite_on),
        cmocka_unit_test(most_pixels_of_random_scenes_are_settled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
