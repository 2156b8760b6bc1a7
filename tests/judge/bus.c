/* The status, wait and cycle levels. */
#include "judge/verdicts.h"

#include "base/clock.h"

enum {
    BG0 = DOTCLOCK_DISPCNT_BG0,
    DISPSTAT = DOTCLOCK_IO + DOTCLOCK_DISPSTAT,
    ALL_IRQS = 0x38,
    BUS_AND_PIXELS = 1 << PIN_BUS_RDATA | 1 << PIN_PIXEL_VALID | 1 << PIN_PIXEL_COLOR,
};

static scene *irq_scene(unsigned match_line) {
    scene *s = noisy_scene(BG0);
    set_io(s, DOTCLOCK_DISPSTAT, match_line << 8 | ALL_IRQS);
    return s;
}

static void add_reads(scene *s, int64_t time, uint32_t address, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        scene_add_read(s, (uint32_t)time, DOTCLOCK_HALF, address);
}

static int by_time(const void *a, const void *b) {
    return (int)(((const capture_edge *)a)->time - ((const capture_edge *)b)->time);
}

/* Moves the edges of the pin `address`. A still frame repeats, so they wrap around. */
static void move_edges(const fake *self, capture *c) {
    for (guint i = 0; i < c->edges->len; i++) {
        capture_edge *edge = &g_array_index(c->edges, capture_edge, i);
        if (edge->pin == self->address)
            edge->time =
                (edge->time + self->amount + DOTCLOCK_FRAME_CYCLES) % DOTCLOCK_FRAME_CYCLES;
    }
    g_array_sort(c->edges, by_time);
}

static void assert_moved(scene *s, pin_id pin, int cycles, const char *expected) {
    fake core = fake_core();
    core.finish = move_edges;
    core.address = pin;
    core.amount = cycles;
    assert_judged(&core, s, LEVEL_STATUS, expected);
}

TEST(edges_are_reported_as_signed_offsets_also_across_the_ends_of_the_run) {
    g_autoptr(scene) s = irq_scene(0);
    assert_moved(s, PIN_HBLANK, 2,
                 "PASS frame, FAIL status edge:hblank-rise:+2, FAIL status edge:hblank-fall:+2");
    assert_moved(s, PIN_VMATCH, -1,
                 "PASS frame, FAIL status edge:vmatch-rise:-1, FAIL status edge:vmatch-fall:-1");
    assert_moved(s, PIN_DMA_VIDEO, 1006, "PASS frame, FAIL status edge:dma-video:+1006");
    assert_moved(s, PIN_IRQ_VCOUNT, -2, "PASS frame, FAIL status edge:irq-vcount:-2");
    assert_moved(s, PIN_DMA_VBLANK, DOTCLOCK_LINE_CYCLES,
                 "PASS frame, FAIL status edge:dma-vblank:+1232");
}

TEST(an_offset_is_also_counted_from_hblank) {
    fake core = fake_core();
    core.finish = move_edges;
    core.address = PIN_HBLANK;
    core.amount = 1;
    g_autoptr(scene) s = irq_scene(5);
    g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_STATUS});
    assert_says(r, "HBLANK rises 1 cycle late");
    assert_says(r, "counted from the rise of HBLANK, VCOUNT changes 1 cycle early");
    assert_int_equal(result_finding(r, 1)->extent, DOTCLOCK_LINES);
}

static void swap_requests(const fake *self G_GNUC_UNUSED, const player *p G_GNUC_UNUSED,
                          const dotclock_trace *trace G_GNUC_UNUSED, dotclock_pins *pins) {
    pins->dma_hblank = pins->hblank;
    pins->irq_hblank &= !pins->vblank;
    pins->vmatch = 1;
}

TEST(missing_and_extra_edges_and_stuck_flags_fail) {
    fake core = fake_core();
    core.after = swap_requests;
    g_autoptr(scene) s = irq_scene(UINT8_MAX);
    assert_judged(&core, s, LEVEL_STATUS,
                  "PASS frame, FAIL status edge:vmatch:stuck, FAIL status edge:irq-hblank:missing, "
                  "FAIL status edge:dma-hblank:extra");
}

TEST(pins_that_the_adapter_lacks_are_skipped) {
    fake core = fake_core();
    core.device.pins = BUS_AND_PIXELS;
    g_autoptr(scene) s = irq_scene(5);
    assert_judged(&core, s, LEVEL_CYCLE,
                  "PASS frame, SKIP status no-pins:status, SKIP cycle no-pins:cycle");
    add_reads(s, time_at(0, 5, 0), DISPSTAT, 1);
    assert_judged(&core, s, LEVEL_STATUS, "PASS frame, SKIP status no-pins:status, PASS status");
    s->rules[RULE_TIME_IRQ] = true;
    assert_judged(&core, s, LEVEL_STATUS, "PASS frame, SKIP status no-pins:status");
}

/* Reads of HBLANK give what the read `amount` before did. */
static void lag_hblank(const fake *self, capture *c) {
    capture_access *reads = (capture_access *)c->accesses->data;
    for (int i = (int)c->accesses->len - 1; i >= self->amount; i--)
        reads[i].data = (reads[i].data & ~2U) | (reads[i - self->amount].data & 2);
}

TEST(reads_alone_measure_a_flag) {
    fake core = fake_core();
    core.device.pins = BUS_AND_PIXELS;
    core.finish = lag_hblank;
    core.amount = 3;
    g_autoptr(scene) s = irq_scene(5);
    add_reads(s, time_at(0, 9, 990), DISPSTAT, 40);
    assert_judged(&core, s, LEVEL_STATUS,
                  "PASS frame, FAIL status read:hblank-rise:+3, SKIP status no-pins:status");
    core.device.pins = PINS_ALL;
    assert_judged(&core, s, LEVEL_STATUS, "PASS frame, FAIL status read:hblank-rise:+3");
}

static void clear_hblank(const fake *self G_GNUC_UNUSED, capture *c) {
    for (guint i = 0; i < c->accesses->len; i++)
        g_array_index(c->accesses, capture_access, i).data &= ~2U;
}

TEST(a_flag_that_never_reads_high_is_not_called_late) {
    fake core = fake_core();
    core.finish = clear_hblank;
    g_autoptr(scene) s = irq_scene(5);
    add_reads(s, time_at(0, 9, 990), DISPSTAT, 140);
    assert_judged(&core, s, LEVEL_STATUS, "PASS frame, FAIL status read:hblank:stuck");
}

/* One read may be an accident, and those near an edge fit a late flag as well. */
TEST(a_flag_is_not_called_stuck_on_little_evidence) {
    static const unsigned cycle_and_count[][2] = {{1006, 1}, {1120, 1}, {990, 40}};
    fake core = fake_core();
    core.finish = clear_hblank;
    for (size_t i = 0; i < G_N_ELEMENTS(cycle_and_count); i++) {
        g_autoptr(scene) s = irq_scene(5);
        add_reads(s, time_at(0, 9, cycle_and_count[i][0]), DISPSTAT, cycle_and_count[i][1]);
        g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_STATUS});
        assert_findings(r, "PASS frame, FAIL status read:DISPSTAT");
        assert_null(result_finding(r, 1)->explanation);
    }
}

static void scatter_hblank(const fake *self G_GNUC_UNUSED, capture *c) {
    for (guint i = 0; i < c->edges->len; i++) {
        capture_edge *edge = &g_array_index(c->edges, capture_edge, i);
        if (edge->pin == PIN_HBLANK && edge->value)
            edge->time += edge->time / DOTCLOCK_LINE_CYCLES % 12;
    }
}

TEST(edges_with_many_offsets_are_not_given_one) {
    fake core = fake_core();
    core.finish = scatter_hblank;
    g_autoptr(scene) s = irq_scene(0);
    g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_STATUS});
    assert_says(r, "HBLANK rises at other wrong times: 152 edges");
}

static void flip_data(const fake *self, capture *c) {
    g_array_index(c->accesses, capture_access, self->address).data ^= self->amount;
}

TEST(read_data_is_compared_on_the_driven_lanes) {
    fake core = fake_core();
    core.finish = flip_data;
    core.amount = 0x2000;
    g_autoptr(scene) s = noisy_scene(BG0);
    const uint32_t addresses[] = {DOTCLOCK_IO + DOTCLOCK_BG0CNT, DOTCLOCK_VRAM,
                                  DOTCLOCK_IO + DOTCLOCK_BG0HOFS};
    const char *const expected[] = {"PASS frame, FAIL status read:BG0CNT",
                                    "PASS frame, FAIL status read:VRAM", "PASS frame, PASS status"};
    for (size_t i = 0; i < G_N_ELEMENTS(addresses); i++)
        add_reads(s, time_at(0, 170, 0), addresses[i], 1);
    for (core.address = 0; core.address < G_N_ELEMENTS(addresses); core.address++)
        assert_judged(&core, s, LEVEL_STATUS, expected[core.address]);
    core.finish = NULL;
    core.device.supplied[RULE_BUS_REGISTER] = true;
    assert_judged(&core, s, LEVEL_STATUS, "PASS frame, SKIP status supplied:bus-register");
}

/* The status reads at its end cross H-blank in other cycles if the palette never waits. */
static scene *waiting_scene(void) {
    scene *s = noisy_scene(BG0);
    add_reads(s, time_at(0, 9, 900), DOTCLOCK_PRAM, 60);
    add_reads(s, time_at(0, 9, 900), DISPSTAT, 60);
    return s;
}

TEST(no_wait_states_fail_the_wait_level_alone) {
    fake core = fake_core();
    core.variants = DOTCLOCK_NO_WAIT_STATES;
    g_autoptr(scene) s = waiting_scene();
    assert_judged(&core, s, LEVEL_CYCLE,
                  "PASS status, FAIL wait variant:no-wait-states, FAIL cycle "
                  "variant:no-wait-states");
    core.device.supplied[RULE_BUS_WAIT] = true;
    assert_judged(&core, s, LEVEL_WAIT, "PASS status, SKIP wait supplied:bus-wait");
}

TEST(without_bus_ready_the_wait_level_is_not_passed) {
    fake core = fake_core();
    core.device.pins &= ~(1U << PIN_BUS_READY);
    g_autoptr(scene) s = waiting_scene();
    assert_judged(&core, s, LEVEL_WAIT, "PASS status, SKIP wait no-pins:wait");
    core.variants = DOTCLOCK_NO_WAIT_STATES; /* The writes then land on other pixels. */
    for (uint32_t i = 0; i < 100; i++)
        scene_add_write(s, time_at(0, 20, 100), DOTCLOCK_HALF, DOTCLOCK_PRAM, i);
    assert_judged(&core, s, LEVEL_WAIT, "PASS status, SKIP wait no-pins:wait");
}

static void hold_first(const fake *self G_GNUC_UNUSED, capture *c) {
    g_array_index(c->accesses, capture_access, 0).end++;
}

static void drop_last(const fake *self G_GNUC_UNUSED, capture *c) {
    g_array_set_size(c->accesses, c->accesses->len - 1);
}

TEST(other_waits_and_unfinished_accesses_fail) {
    fake core = fake_core();
    g_autoptr(scene) s = waiting_scene();
    core.finish = hold_first;
    assert_judged(&core, s, LEVEL_WAIT, "PASS status, FAIL wait wait:PRAM:longer");
    core.finish = drop_last;
    assert_judged(&core, s, LEVEL_WAIT, "SKIP status unfinished, FAIL wait wait:unfinished");
}

static void stray_fetch(const fake *self G_GNUC_UNUSED, const player *p,
                        const dotclock_trace *trace G_GNUC_UNUSED, dotclock_pins *pins) {
    pins->oam_en |= p->now - 1 == time_at(0, 200, 77);
}

static void two_strays(const fake *self, const player *p, const dotclock_trace *trace,
                       dotclock_pins *pins) {
    stray_fetch(self, p, trace, pins);
    pins->dma_vblank |= pins->vcount == DOTCLOCK_HEIGHT;
}

TEST(one_wrong_pin_does_not_hide_another) {
    fake core = fake_core();
    core.after = two_strays;
    g_autoptr(scene) s = noisy_scene(BG0);
    g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_CYCLE});
    assert_findings(r, "PASS frame, PASS status, FAIL cycle pin:dma_vblank, FAIL cycle pin:oam_en");
    assert_says(r, "it differs in 1,231 cycles");
}

TEST(the_cycle_level_finds_one_pin_in_one_cycle) {
    fake core = fake_core();
    core.after = stray_fetch;
    g_autoptr(scene) s = noisy_scene(BG0);
    g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_CYCLE});
    assert_findings(r, "PASS frame, PASS status, FAIL cycle pin:oam_en");
    assert_says(r, "line 200, cycle 77");
    s->frames = JUDGE_MAX_RECORDED_FRAMES + 1;
    core.after = NULL;
    assert_judged(&core, s, LEVEL_CYCLE, "PASS frame, PASS status, SKIP cycle too-long");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_are_reported_as_signed_offsets_also_across_the_ends_of_the_run),
        cmocka_unit_test(an_offset_is_also_counted_from_hblank),
        cmocka_unit_test(missing_and_extra_edges_and_stuck_flags_fail),
        cmocka_unit_test(pins_that_the_adapter_lacks_are_skipped),
        cmocka_unit_test(reads_alone_measure_a_flag),
        cmocka_unit_test(a_flag_that_never_reads_high_is_not_called_late),
        cmocka_unit_test(a_flag_is_not_called_stuck_on_little_evidence),
        cmocka_unit_test(edges_with_many_offsets_are_not_given_one),
        cmocka_unit_test(read_data_is_compared_on_the_driven_lanes),
        cmocka_unit_test(no_wait_states_fail_the_wait_level_alone),
        cmocka_unit_test(without_bus_ready_the_wait_level_is_not_passed),
        cmocka_unit_test(other_waits_and_unfinished_accesses_fail),
        cmocka_unit_test(one_wrong_pin_does_not_hide_another),
        cmocka_unit_test(the_cycle_level_finds_one_pin_in_one_cycle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
