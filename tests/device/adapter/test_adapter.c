#include "base/text.h"
#include "device/adapter/compile/inputs.h"
#include "device/adapter/compile/sources.h"

#include <glib/gstdio.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

static char *folder;

static char *put(const char *name, const char *text) {
    char *path = g_build_filename(folder, name, NULL);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}

static adapter *load(const char *text, GError **error) {
    g_autofree char *path = put("core.conf", text);
    return adapter_load(path, error);
}

static const char *const files[] = {"w.sv", "w.vhd", "a.sv", "b.sv", "z pkg.sv", "core.conf"};

static int make_folder(G_GNUC_UNUSED void **state) {
    /* To a regular expression, the second bytes of these letters can be a space and a line break.
     */
    folder = g_dir_make_tmp("dotclock [*] à Å c++ XXXXXX", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        g_free(put(files[i], "one two one"));
    return 0;
}

static int remove_folder(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(folder, files[i], NULL);
        g_remove(path);
    }
    const int removed = g_rmdir(folder);
    g_free(folder);
    return removed;
}

static void a_config_reads_the_same_however_it_is_saved(G_GNUC_UNUSED void **state) {
    static const char *const texts[] = {
        "wrapper w.sv\nclock-ratio 3\ncolor rgb666\npins status bus_ready\noffset -12\nglue "
        "decode\n",
        ("\xEF\xBB\xBF# Mine\r\n\r\nWRAPPER\t\"w.sv\"  \r\n  Clock_Ratio 0x3 # fast\r\nCOLOR "
         "RGB666\r\n"
         "Pins Status\r\npins BUS_READY\r\noffset\t-12\r\nglue Decode"),
        "wrapper = w.sv\nclock-ratio=3\ncolour: rgb666\npins status, bus_ready_o\noffset = "
        "-12\nglue decode",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(adapter) a = load(texts[i], NULL);
        assert_non_null(a);
        assert_int_equal(a->clock_ratio, 3);
        assert_true(a->color.red_on_top && a->color.bits == 6);
        assert_true(a->pinned && a->offset == -12);
        assert_int_equal(a->pins, PINS_REQUIRED | PINS_POSITION | 1 << PIN_VCOUNT |
                                      1 << PIN_VBLANK | 1 << PIN_HBLANK | 1 << PIN_VMATCH |
                                      1 << PIN_BUS_READY);
        assert_true(a->supplied[RULE_BUS_BYTE] && !a->supplied[RULE_BUS_WAIT]);
    }
}

static void a_bad_config_gives_its_line_and_cause(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"", "core.conf: there is no 'wrapper FILE' line"},
        {"\nsorce a.sv", "core.conf:2: unknown setting 'sorce'"},
        {"\"\" a", ":1: unknown setting"},
        {"version 2", ":1: this dotclock reads version 1"},
        {"wrapper w.cpp", ":1: the wrapper's name must end in"},
        {"wrapper my file.sv", ":1: expected: wrapper FILE"},
        {"wrapper \"w.sv", ":1: a double quote is not closed"},
        {"wrapper \"\"", ":1: 'wrapper' has an empty word"},
        {"color bgr555\ncolor rgb555", ":2: 'color' is given twice"},
        {"color rgb565", ":1: unknown color format 'rgb565'"},
        {"clock-ratio 0", ":1: '0' is not a number from 1 to 16"},
        {"clock-ratio 2.5", ":1: '2.5' is not a number"},
        {"define A // old", ":1: '//' is not a macro's name"},
        {"define W=16#1F#", ":1: a number such as 16#1F#"},
        {"read-latency 8", ":1: '8' is not a number from 0 to 7"},
        {"offset --3", ":1: '--3' is not a number of cycles"},
        {"pins hblnak", ":1: unknown pin 'hblnak'"},
        {"glue all", ":1: unknown glue 'all'"},
        {"supplied bus-bite", ":1: unknown rule 'bus-bite'"},
        {"wrapper w.sv\npins bg_addr", "core.conf: the pin bg_addr means nothing without bg_en"},
        {"wrapper w.sv\nlibrary mem a.sv", ":2: 'library' needs a VHDL wrapper"},
        {"wrapper w.vhd\ninclude .", ":2: 'include' needs a SystemVerilog wrapper"},
        {"wrapper none.sv", ":1: no file matches 'none.sv'"},
        {"wrapper w.sv\nsource rtl\\a.sv", ":2: no file matches 'rtl\\a.sv'"},
        {"wrapper w.sv\nsource w.vhd", ":2: 'w.vhd' is VHDL, but the wrapper is not"},
        {"wrapper w.vhd\nsource a.sv", ":2: 'a.sv' is Verilog, but the wrapper is not"},
        {"wrapper w.sv\nstand-in a.sv b.sv", ":2: 'a.sv' is not among the sources"},
        {"wrapper w.sv\nstand-in w.sv c.sv", ":2: there is no file 'c.sv'"},
        {"wrapper w.sv\npatch w.sv three four", ":2: 'w.sv' does not contain \"three\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(adapter) a = load(cases[i][0], &error);
        assert_null(a ? sources_find(a, &error) : NULL);
        if (!strstr(error->message, cases[i][1]))
            fail_msg("'%s' gave: %s", cases[i][0], error->message);
    }
}

static void sources_keep_their_order_and_take_their_changes(G_GNUC_UNUSED void **state) {
    g_autoptr(adapter) a = load("wrapper w.sv\nsource \"z pkg.sv\" *.sv\nstand-in a.sv b.sv\n"
                                "patch \"z pkg.sv\" \"one\" \"1 #\"\npatch \"z pkg.sv\" two \"\"",
                                NULL);
    g_autoptr(GPtrArray) sources = sources_find(a, NULL);
    static const char *const names[] = {"/z pkg.sv", "/b.sv", "/w.sv", "/dotclock_top.sv"};
    assert_int_equal(sources->len, G_N_ELEMENTS(names));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_true(g_str_has_suffix(((source *)g_ptr_array_index(sources, i))->path, names[i]));
    assert_string_equal(((source *)g_ptr_array_index(sources, 0))->text->str, "1 #  1 #");
}

static void inputs_are_found_whatever_their_paths_hold(G_GNUC_UNUSED void **state) {
    g_autofree char *nested = g_strdup_printf("-f \"%s/z pkg.sv\"\r\n", folder);
    g_autofree char *options = put("a.sv", nested);
    g_free(put("z pkg.sv", "+incdir+none+b.sv"));
    g_autofree char *config =
        g_strdup_printf("wrapper w.sv\nflags \"-I%s\" -f \"%s\"", folder, options);
    g_autoptr(adapter) a = load(config, NULL);
    g_autoptr(GPtrArray) found = lines_new();
    inputs_add_flag_folders(found, a);
    assert_true(g_ptr_array_find_with_equal_func(found, folder, g_str_equal, NULL));
    g_ptr_array_set_size(found, 0);
    inputs_add_flag_files(found, a);
    assert_int_equal(found->len, 3);

    g_autofree char *list = put("b.sv", options);
    g_ptr_array_set_size(found, 0);
    inputs_add_noted(found, list);
    assert_string_equal(found->pdata[0], options);
}

static void a_config_that_the_first_release_wrote_opens_whole(G_GNUC_UNUSED void **state) {
    g_autoptr(adapter) a = adapter_load("version-1.conf", NULL);
    assert_non_null(a);
    assert_string_equal(a->name, "my core");
    assert_int_equal(a->entries->len, 3);
    assert_true(a->clock_ratio == 3 && a->read_latency == 1 && !a->stream);
    assert_true(a->color.red_on_top && a->color.bits == 6 && a->supplied[RULE_BUS_MIRROR]);
    assert_int_equal(a->pins, PINS_REQUIRED | PINS_POSITION | PINS_STATUS | PINS_REQUESTS |
                                  1 << PIN_BUS_READY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_config_reads_the_same_however_it_is_saved),
        cmocka_unit_test(a_bad_config_gives_its_line_and_cause),
        cmocka_unit_test(sources_keep_their_order_and_take_their_changes),
        cmocka_unit_test(inputs_are_found_whatever_their_paths_hold),
        cmocka_unit_test(a_config_that_the_first_release_wrote_opens_whole),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
