/* Any text is refused with a place, or replayed, explained and worded without a crash. The first
 * byte chooses the level. */
#include "device/dump/vcd.h"
#include "judge/stream.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Each role is a slice of one of a few short names, so that small inputs get past the header. */
static const signal_map *fixed_map(void) {
    static signal_map map = {.path = "dump.map", .pins = PINS_ALL};
    if (map.start)
        return &map;
    map.start = SEGMENT_FROM - 8; /* A picture ends soon after reset. */
    for (unsigned role = 0; role < ROLE_COUNT; role++) {
        const char *name = role == ROLE_CLOCK       ? "c"
                           : role == INPUT_RESET    ? "r"
                           : role == INPUT_BUS_ADDR ? "a"
                           : role < PIN_COUNT       ? "o"
                                                    : "i";
        if (role != INPUT_BUS_SIZE && role != INPUT_ENABLE)
            map.roles[role] = (map_role){
                1, 1, {{.name = g_strdup_printf("%s[%u:0]", name, signal_bits(role) - 1)}}};
    }
    return &map;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2)
        return -1;
    FILE *text = fmemopen((void *)(data + 1), size - 1, "r");
    g_autoptr(vcd_reader) reader = vcd_open(text, "dump");
    g_autoptr(GError) error = NULL;
    g_autoptr(stream) judged = stream_new("dump", data[0] % LEVEL_COUNT);
    if (vcd_connect(reader, fixed_map(), judged->follower, &error) && vcd_feed(reader, &error)) {
        follower_finish(judged->follower, 0);
    } else {
        g_assert_true(g_str_has_prefix(error->message, "dump"));
    }
    fclose(text);
    return 0;
}
