/* Each pass and each showing makes all earlier writes again, so a ROM that is full must be given
 * up at once: to finish a long scene first would take minutes and gigabytes. */
#include "convert/rom/exam/exam.h"

#include <setjmp.h>
#include <stdarg.h>
#include <unistd.h>

#include <cmocka.h>

#define WRITES "frames 8\n at 0:0:20 write16 BLDY 1 repeat 7000 every 308\n"

/* The bytes that a scene's exam adds to a ROM that has this many. */
static guint growth(const char *text, guint size) {
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    assert_true(g_file_set_contents(path, text, -1, NULL));
    g_autoptr(image) rom = image_new();
    g_byte_array_set_size(rom->bytes, size);
    exam *x = exam_new(rom, path, false, NULL);
    unlink(path);
    assert_non_null(x);
    exam_free(x);
    return rom->bytes->len - size;
}

static void a_full_rom_is_given_up(void **state G_GNUC_UNUSED) {
    static const char *const scenes[] = {
        WRITES, /* A showing for each frame. */
        WRITES "check waits bus-wait \"Waits.\"\n waits 0:0:0 7:227:0\n",
        WRITES "for n = 1 to 4\n check edge-{n} time-hblank \"Edges.\"\n"
               "edges 7:n:0 7:n:1231 hblank-rise\n end\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++)
        assert_in_range(growth(scenes[i], CARTRIDGE_BYTES), 1, growth(scenes[i], 0) / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_full_rom_is_given_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
