/* Any text is refused with a place, or replayed, explained and worded without a crash. The first
 * byte chooses the level. */
#include "judge/dump_findings.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Each role is a slice of one of a few short names, so that small inputs get past the header. */
static const signal_map *fixed_map(void) {
    static signal_map map = {.path = "dump.map", .pins = PINS_ALL};
    if (map.images)
        return &map;
    map.images = g_array_new(false, false, sizeof(map_image));
    map.start = CANVAS_DONE_LINE * DOTCLOCK_LINE_CYCLES - 8; /* A frame ends soon after reset. */
    for (unsigned role = 0; role < ROLE_COUNT; role++) {
        const char *name = role == ROLE_CLOCK       ? "c"
                           : role == INPUT_RESET    ? "r"
                           : role == INPUT_BUS_ADDR ? "a"
                           : role < PIN_COUNT       ? "o"
                                                    : "i";
        if (role != INPUT_BUS_SIZE && role != INPUT_ENABLE)
            map.roles[role] = (map_role){
                1, 1, {{.name = g_strdup_printf("%s[%u:0]", name, role_bits(role) - 1)}}};
    }
    return &map;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2)
        return -1;
    FILE *stream = fmemopen((void *)(data + 1), size - 1, "r");
    g_autoptr(vcd_reader) reader = vcd_open(stream, "dump");
    g_autoptr(GError) error = NULL;
    g_autoptr(replay) r = replay_new(reader, fixed_map(), data[0] % LEVEL_COUNT, &error);
    if (r && replay_run(r, &error)) {
        g_autoptr(result) outcome = result_named("dump");
        checker_finish(&r->checker, 0);
        findings_add_failures(r, outcome);
        findings_add_passes(r, outcome);
    } else {
        g_assert_true(g_str_has_prefix(error->message, "dump"));
    }
    fclose(stream);
    return 0;
}
