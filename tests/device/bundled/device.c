/* The bundled RTL as a device gives the model's capture. */
#include "device/device.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void captures_agree(void **state) {
    (void)state;
    g_autoptr(scene) s = scene_load("probe.scene", NULL);
    g_autoptr(device) d = lockstep_device_open();
    g_autoptr(capture) actual = d->run(d, s, true, NULL);
    g_autoptr(capture) expected = capture_model(s, 0, NULL);
    assert_memory_equal(capture_frame(actual, 0), capture_frame(expected, 0), sizeof(picture));
    assert_int_equal(actual->record->len, 280896);
    assert_int_equal(actual->accesses->len, 5);
    for (guint i = 0; i < 5; i++) {
        const capture_access *a = &g_array_index(actual->accesses, capture_access, i);
        const capture_access *e = &g_array_index(expected->accesses, capture_access, i);
        assert_true(a->start == e->start && a->end == e->end && a->lanes == e->lanes);
        assert_int_equal(a->lanes ? a->data : 0, e->data);
    }
    const capture_access *split = &g_array_index(actual->accesses, capture_access, 3);
    assert_int_equal(split->end, 70 * 1232 + 48);
    assert_int_equal(split->data, 0x00100000);
    assert_int_equal(actual->edges->len, expected->edges->len);
    for (guint i = 0; i < actual->edges->len; i++) {
        const capture_edge *a = &g_array_index(actual->edges, capture_edge, i);
        const capture_edge *e = &g_array_index(expected->edges, capture_edge, i);
        assert_true(a->time == e->time && a->pin == e->pin && a->value == e->value);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(captures_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
