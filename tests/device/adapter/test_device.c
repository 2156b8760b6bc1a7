/* The bundled RTL behind an adapter must show the model's pins in every cycle, whatever ran before.
 */
#include "base/clock.h"
#include "device/adapter/core.h"
#include "device/adapter/setup.h"
#include "scene/player.h"
#include "scene/random/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static int open_core(void **state) {
    g_autoptr(GError) error = NULL;
    *state = dut_device_open("exact/core.conf", false, &error);
    if (error)
        print_error("%s\n", error->message);
    return *state ? 0 : -1;
}

static int close_core(void **state) {
    if (*state)
        device_close(*state);
    return 0;
}

static bool is_exact(device *core, uint64_t seed) {
    g_autoptr(scene) s = random_scene(seed, LEVEL_CYCLE, 0, 1);
    g_autoptr(capture) c = core->run(core, s, true, NULL);
    if (!c || c->record->len != DOTCLOCK_FRAME_CYCLES || c->accesses->len != s->accesses->len)
        return false;
    g_autofree player *p = player_new(s, 0);
    player_run(p, 0, NULL);
    for (size_t time = 0; time < c->record->len; time++) {
        dotclock_pins expected;
        player_step(p, &expected, NULL);
        const pin_id pin =
            pins_compare(&expected, &g_array_index(c->record, dotclock_pins, time), PINS_ALL);
        if (pin != PIN_COUNT) {
            print_error("%s: %s differs at %s\n", s->name, pin_names[pin],
                        time_format((int64_t)time).text);
            return false;
        }
    }
    return picture_hash(capture_frame(c, 0)->pixels) == picture_hash(dotclock_frame(&p->ppu));
}

static void a_scene_is_the_same_alone_and_in_a_chain(void **state) {
    static const uint64_t seeds[] = {1, 2, 3, 4, 5, 6, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++)
        assert_true(is_exact(*state, seeds[i]));
}

static uint64_t cost(device *core, const scene *s) {
    uint64_t before = 0;
    for (int i = 0; i < 2; i++) { /* The first run may take snapshots. */
        before = core->cycles;
        capture_free(core->run(core, s, false, NULL));
    }
    return (core->cycles - before) / DOTCLOCK_LINE_CYCLES;
}

static void a_scene_costs_only_the_lines_that_it_needs(void **state) {
    g_autoptr(scene) s = scene_new("plain");
    assert_int_equal(cost(*state, s), 76 + DOTCLOCK_LINES);
    g_ptr_array_add(s->checks, check_new("any", RULE_BUS_BYTE, "Any."));
    assert_int_equal(cost(*state, s), 76 + 164);
    s->setup.registers[DOTCLOCK_WIN0V / 2] = 100 << 8 | 200;
    assert_int_equal(cost(*state, s), 132 + 164);
}

static void the_model_refuses_a_warm_up_that_misses_a_window(G_GNUC_UNUSED void **state) {
    g_autoptr(scene) s = scene_new("wrapped");
    s->setup.registers[DOTCLOCK_DISPCNT / 2] = DOTCLOCK_DISPCNT_WIN0;
    s->setup.registers[DOTCLOCK_WIN0H / 2] = 100;
    s->setup.registers[DOTCLOCK_WIN0V / 2] = 100 << 8 | 20;
    s->setup.registers[DOTCLOCK_WININ / 2] = 0x20;
    s->setup.registers[DOTCLOCK_BLDCNT / 2] = 0xA0;
    s->setup.registers[DOTCLOCK_BLDY / 2] = 16;
    assert_true(warm_up_suffices(s, 99));
    assert_false(warm_up_suffices(s, 100));
    assert_int_equal(warm_up_latest(s, 0), 19);
}

static void a_forked_process_leaves_our_simulation_alone(void **state) {
    assert_true(is_exact(*state, 9));
    const pid_t child = fork();
    if (child == 0)
        _exit(!is_exact(*state, 10));
    assert_true(is_exact(*state, 11));
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_is_the_same_alone_and_in_a_chain),
        cmocka_unit_test(a_scene_costs_only_the_lines_that_it_needs),
        cmocka_unit_test(the_model_refuses_a_warm_up_that_misses_a_window),
        cmocka_unit_test(a_forked_process_leaves_our_simulation_alone),
    };
    return cmocka_run_group_tests(tests, open_core, close_core);
}
