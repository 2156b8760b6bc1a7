/* The VCD reader and the sampler, on the rules of IEEE 1364 clause 18 that dumps rarely show. */
#include "device/dump/vcd.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* What the map's name `term` holds after a dump with this declaration and these changes. */
static logic_value value_after(const char *declaration, const char *changes, const char *term) {
    g_autofree char *text = g_strdup_printf("%s $enddefinitions $end\n%s\n", declaration, changes);
    FILE *stream = fmemopen(text, strlen(text), "r");
    g_autoptr(vcd_reader) reader = vcd_open(stream, "test");
    g_autofree signal_map *map = g_new0(signal_map, 1);
    map->path = "map";
    map->roles[PIN_BUS_RLANES] = (map_role){1, 1, {{.name = (char *)term}}};
    g_autoptr(follower) f = follower_new(NULL, NULL);
    g_autoptr(GError) error = NULL;
    assert_true(vcd_connect(reader, map, f, &error));
    assert_true(vcd_feed(reader, &error));
    fclose(stream);
    return reader->sampler->now[PIN_BUS_RLANES];
}

static void reads_values_as_the_standard_says(void **state) {
    (void)state;
    static const char plain[] = "$var reg 4 ! v $end";
    static const struct {
        const char *declaration, *changes, *term;
        logic_value expected;
    } cases[] = {
        {plain, "", "v", {0, 0xF}},
        {plain, "b10 !", "v", {0x2, 0}},
        {plain, "bX10 !", "v", {0x2, 0xC}},
        {plain, "bZX0 !", "v", {0, 0xE}},
        {plain, "b0X10 !", "v", {0x2, 0x4}},
        {plain, "bHL-W !", "v", {0x8, 0x3}},
        {plain, "b1 !", "v[0:3]", {0x8, 0}},
        {"$var reg 4 ! v [0:3] $end", "b1000 !", "v", {0x8, 0}},
        {"$var reg 8 ! v [0:7] $end", "b10010000 !", "v[0:3]", {0x9, 0}},
        {"$var reg 8 ! v [9:2] $end", "b1100 !", "v[6:3]", {0x6, 0}},
        {"$var reg 4 ! v [1:-2] $end", "b11 !", "v", {0x3, 0}},
        {"$var reg 70 ! v $end", "bx1 !", "v[69:66]", {0, 0xF}},
        {"$var integer 32 ! v $end", "b101 !", "v[3:0]", {0x5, 0}},
        {"$var reg 4 ! v[1] $end $var reg 4 # v[2] $end", "b1 ! b10 #", "v[2]", {0x2, 0}},
        {"$var reg 4 ! v $end $var reg 4 # V $end", "b1 ! b10 #", "V", {0x2, 0}},
        {"$var reg 4 ! w $end $var reg 4 ! v $end", "b11 !", "v", {0x3, 0}},
        {"$var reg 4 $end v $end", "b11 $end", "v", {0x3, 0}},
        {"$var reg 4 #1 v $end $var reg 4 b v2 $end", "b11 #1 b1 b", "v", {0x3, 0}},
        {"$scope begin g[0] $end $var reg 4 ! v $end", "b1 !", "g[0].v", {0x1, 0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const logic_value value =
            value_after(cases[i].declaration, cases[i].changes, cases[i].term);
        if (value.bits != cases[i].expected.bits || value.unknown != cases[i].expected.unknown)
            fail_msg("%s, %s: %X with %X unknown", cases[i].declaration, cases[i].changes,
                     value.bits, value.unknown);
    }
}

static void a_change_may_straddle_any_refill(void **state) {
    (void)state;
    enum { CHUNK = 1 << 16, AROUND = 80 };
    for (size_t padding = CHUNK - AROUND; padding < CHUNK; padding++) {
        g_autofree char *spaces = g_strnfill(padding, ' ');
        g_autofree char *changes = g_strconcat(spaces, "b1001  long", spaces, "b1 other", NULL);
        const logic_value value =
            value_after("$var reg 4 long v $end $var reg 4 other w $end", changes, "v");
        assert_int_equal(value.bits, 0x9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_values_as_the_standard_says),
                                       cmocka_unit_test(a_change_may_straddle_any_refill)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
