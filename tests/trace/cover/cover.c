/* A point is hit when its case happens, and not by a case that is one cycle or one bit away. */
#include "trace/cover/coverage.h"

#include "scene/random/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

/* Every tile and bitmap pixel is opaque, the map in block 31 is all tile 0, and no sprite shows. */
#define ART                                                                                        \
    "fill16 VRAM 0x1111 0x7C00\n fill16 VRAM+0x10000 0x1111 0x4000\n fill16 OAM 0x0200 512\n"      \
    "set16 BG0CNT 0x1F00 0x1F00 0x1F00 0x1F00\n"
#define TEXT "set16 DISPCNT 0x0100\n"
#define SPRITES "set16 DISPCNT 0x1000\n"

/* The scene `common`, followed by the part that reaches the point or by one that just fails to. */
static const struct {
    const char *point, *common, *hit, *miss;
} cases[] = {
    {"time-hblank/read/drawn/1006", "at 0:5:", "1006 read8 DISPSTAT", "1006 read8 DISPSTAT+1"},
    {"time-vblank/read/227", "at 0:226:", "1231 read16 DISPSTAT", "1230 read16 DISPSTAT"},
    {"time-match-write/flag/rises", "at 0:9:50 write16 DISPSTAT ", "0x0900", "0x0A00"},
    {"time-irq/cause/hblank/pulsed", "set16 DISPSTAT ", "0x10", "0x28"},
    {"bus-register/mask/bg1cnt", "set16 BG1CNT 0x2000\n at 0:0:0 read8 ", "BG1CNT+1", "BG1CNT"},
    {"bus-wait/port/palette/read", "at 0:0:", "46 read16 PRAM", "47 read16 PRAM"},
    {"bus-split/wait/palette/high", "at 0:0:", "45 read32 PRAM", "46 read32 PRAM"},
    {"bus-mirror/access/empty/read", "at 0:170:0 read16 VRAM+0x18000\n set16 DISPCNT ", "3", "2"},
    {"enable-sample/write/38", "at 0:9:38 write16 DISPCNT ", "0x0100", "0x0010"},
    {"enable-sample/replay", TEXT "at 0:9:39 write16 DISPCNT 0x0100\n at 0:9:",
     "38 write16 DISPCNT 0", "37 write16 DISPCNT 0\n at 0:9:38 write16 DISPCNT 0x0100"},
    {"enable-obj-restart/withheld/last-line",
     SPRITES "set16 OAM 8 0 0\n at 0:9:39 write16 DISPCNT 0x1000\n at 0:9:", "38 write16 DISPCNT 0",
     "37 write16 DISPCNT 0\n at 0:9:38 write16 DISPCNT 0x1000"},
    {"text-stale/seen/4bpp", TEXT "at 0:8:1100 write16 DISPCNT 0\n at 0:9:",
     "38 write16 DISPCNT 0x0100", "30 write16 DISPCNT 0x0100"},
    {"affine-undelivered/column/bitmap",
     "set16 DISPCNT 0x0403\n at 0:8:1100 write16 DISPCNT 3\n at 0:9:", "34 write16 DISPCNT 0x0403",
     "33 write16 DISPCNT 0x0403"},
    {"mosaic-obj-window/seen", "set16 DISPCNT 0x9000\n set16 MOSAIC 0x0100\n set16 OAM ",
     "0x1800 0 0", "0x0800 0 0"},
    {"bg-mode/seen/0-bg1", "set16 DISPCNT ", "0x0200", "0x0300"},
    {"bg-open-bus/fetch/data/own", TEXT "set16 BG0CNT 0x1F0C\n set16 VRAM+0xF800 ", "512", "511"},
    {"text-tile/flip/4bpp/hflip", TEXT "set16 VRAM+0xF800+2*", "29 0x0400", "30 0x0400"},
    {"text-last-tile/cycle/1003", TEXT "set16 BG0HOFS ", "5", "4"},
    {"text-midline/resume", TEXT "at 0:9:100 write16 DISPCNT 0\n at 0:",
     "9:200 write16 DISPCNT 0x0100", "10:0 write16 DISPCNT 0x0100"},
    {"affine-step/overflow/x", "set16 DISPCNT 0x0402\n set32 BG2X ", "0x07FFFF00", "0xFFFFFF00"},
    {"affine-wrap/bitmap/5/right", "set16 DISPCNT 0x0405\n set32 BG2X ", "-79*256", "-80*256"},
    {"reference-step/hold/bg2", "set16 DISPCNT 0x0403\n at 0:", "9:1100 write16 DISPCNT 3",
     "170:0 write16 DISPCNT 3"},
    {"reference-deadline/cycle/1230", "at 0:9:1230 write32 BG2X 0\n set16 DISPCNT ", "0x0403", "3"},
    {"sprite-box/size/regular/16x8", SPRITES "set16 OAM 0x4000 ", "239 0", "240 0"},
    {"sprite-box/edge/bottom-256", SPRITES "set16 OAM ", "0x0380 0xC000 0", "0x037F 0xC000 0"},
    {"sprite-pause/resume/draw", SPRITES "set16 OAM 0 0xC000 0\n at 0:9:50 write16 DISPCNT 0\n at ",
     "0:10:37 write16 DISPCNT 0x1000", "0:10:38 write16 DISPCNT 0x1000"},
    {"sprite-priority/overlap/opaque/lower", SPRITES "set16 OAM 0 0 0x0400 0 0 ", "7 0", "8 0"},
    {"sprite-budget/end/regular/dropped",
     SPRITES "for n = 0 to 18\n set16 OAM+8*n 0 0xC000 0\n end\n set16 OAM+8*19 0 ", "0x4000 0",
     "0 0"},
    {"window-cycle/write/left/in-time",
     "set16 DISPCNT 0x2000\n set16 WIN0V 160\n at 0:9:399 write16 WIN0H ", "100<<8", "101<<8"},
    {"window-order/hides/outside/bg0", "set16 DISPCNT 0x2100\n set16 WINOUT ", "0x3E", "0x01"},
    {"mosaic-bg/size-16/horizontal", TEXT "set16 BG0CNT 0x1F40\n set16 MOSAIC ", "15", "14"},
    {"mosaic-change/overrun/bg-y", "set16 MOSAIC 0x70\n at 0:", "2:0 write16 MOSAIC 0x10",
     "1:0 write16 MOSAIC 0x10"},
    {"compose-priority/pair/bg1-bg3/reversed", "set16 DISPCNT 0x0A00\n set16 BG1CNT ", "0x1F01",
     "0x1F00"},
    {"compose-sample/write/bldalpha/in-time", "at 0:9:", "47 write16 BLDALPHA 1",
     "48 write16 BLDALPHA 1"},
    {"blend-targets/refused/second-target", TEXT "set16 BLDCNT ", "0x0041", "0x2041"},
    {"blend-arithmetic/saturates/red", "set16 PRAM 16\n set16 BLDCNT 0x2060\n set16 BLDALPHA ",
     "0x1010", "0x0F10"},
    {"green-swap/pair/plain", "set16 DISPCNT 0x0403 1\n set16 VRAM ", "0x0020", "0x1110"},
};

static size_t index_of(const char *name) {
    size_t i = 0;
    while (i < cover_point_count() && strcmp(cover_point_at(i)->name, name) != 0)
        i++;
    return i;
}

static coverage *cover_text(const char *common, const char *rest) {
    g_autofree char *text = g_strconcat(ART, common, rest, "\n", NULL);
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    assert_true(g_file_set_contents_full(path, text, -1, 0, 0600, NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(scene) s = scene_load(path, &error);
    unlink(path);
    coverage *c = coverage_new("", (shard){1, 1});
    if (!s || !coverage_watch(c, s, "case", 0, &error))
        fail_msg("%s%s: %s", common, rest, error->message);
    return c;
}

static void points_tell_their_case_from_its_neighbour(void **state G_GNUC_UNUSED) {
    unsigned wrong = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const size_t point = index_of(cases[i].point);
        assert_in_range(point, 0, cover_point_count() - 1);
        g_autoptr(coverage) hit = cover_text(cases[i].common, cases[i].hit);
        g_autoptr(coverage) miss = cover_text(cases[i].common, cases[i].miss);
        if (!hit->tallies[point].hits || miss->tallies[point].hits) {
            print_error("%s: %s\n", cases[i].point,
                        miss->tallies[point].hits ? "too wide" : "deaf");
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void every_rule_has_points_with_names_of_their_own(void **state G_GNUC_UNUSED) {
    rule_id next = 0;
    for (size_t i = 0; i < cover_point_count(); i++) {
        assert_int_equal(index_of(cover_point_at(i)->name), i);
        next += cover_point_at(i)->rule == next;
        assert_int_equal(cover_point_at(i)->rule, next - 1);
    }
    assert_int_equal(next, RULE_COUNT);
}

/* An empty scene only lets time pass, however much it claims to test. */
static void declarations_reach_nothing(void **state G_GNUC_UNUSED) {
    g_autoptr(scene) s = scene_new("empty");
    memset(s->rules, true, sizeof s->rules);
    s->features = (1U << FEATURE_COUNT) - 1;
    g_autoptr(coverage) c = coverage_new("", (shard){1, 1});
    assert_true(coverage_watch(c, s, s->name, 0, NULL));
    for (size_t i = 0; i < cover_point_count(); i++)
        if (c->tallies[i].hits && cover_point_at(i)->rule > RULE_TIME_DMA)
            fail_msg("%s", cover_point_at(i)->name);
    assert_int_equal(c->tallies[index_of("time-dma/request/hblank")].hits, DOTCLOCK_HEIGHT);
    assert_int_equal(c->tallies[index_of("time-dma/request/video")].time, 2 * 1232 + 2);
}

static void random_scenes_reach_nearly_everything(void **state G_GNUC_UNUSED) {
    g_autoptr(coverage) c = coverage_new("", (shard){1, 1});
    for (uint64_t seed = 1; seed <= 60; seed++) {
        g_autoptr(scene) s = random_scene(seed, LEVEL_CYCLE, 0, 1);
        assert_true(coverage_watch(c, s, s->name, seed, NULL));
    }
    assert_in_range(coverage_reached(c), cover_point_count() * 95 / 100, cover_point_count());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_tell_their_case_from_its_neighbour),
        cmocka_unit_test(every_rule_has_points_with_names_of_their_own),
        cmocka_unit_test(declarations_reach_nothing),
        cmocka_unit_test(random_scenes_reach_nearly_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
