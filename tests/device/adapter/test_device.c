/* The bundled RTL behind an adapter must show the model's pins in every cycle, whatever ran before.
 */
#include "base/clock.h"
#include "device/adapter/core.h"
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
    *state = dut_device_open("exact/core.conf", &error);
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

static void a_scene_costs_one_more_frame(void **state) {
    device *core = *state;
    assert_true(is_exact(core, 7));
    const uint64_t before = core->cycles;
    assert_true(is_exact(core, 8));
    assert_int_equal(core->cycles - before, 2 * DOTCLOCK_FRAME_CYCLES + 1);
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
        cmocka_unit_test(a_scene_costs_one_more_frame),
        cmocka_unit_test(a_forked_process_leaves_our_simulation_alone),
    };
    return cmocka_run_group_tests(tests, open_core, close_core);
}
