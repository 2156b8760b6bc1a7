#include "device/dump/variable.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_INDEX = 1 << 29 };

const uint8_t logic_levels[256] = {
    ['0'] = LOGIC_LOW,     ['l'] = LOGIC_LOW,     ['L'] = LOGIC_LOW,     ['1'] = LOGIC_HIGH,
    ['h'] = LOGIC_HIGH,    ['H'] = LOGIC_HIGH,    ['x'] = LOGIC_UNKNOWN, ['X'] = LOGIC_UNKNOWN,
    ['z'] = LOGIC_UNKNOWN, ['Z'] = LOGIC_UNKNOWN, ['u'] = LOGIC_UNKNOWN, ['U'] = LOGIC_UNKNOWN,
    ['w'] = LOGIC_UNKNOWN, ['W'] = LOGIC_UNKNOWN, ['-'] = LOGIC_UNKNOWN,
};

uint32_t range_width(bit_range range) {
    return (uint32_t)abs(range.left - range.right) + 1;
}

static bool take_index(const char **text, int32_t *index) {
    char *end = NULL;
    const gint64 value = g_ascii_strtoll(*text, &end, 10);
    const bool valid = end != *text && value > -MAX_INDEX && value < MAX_INDEX;
    *text = end;
    *index = valid ? (int32_t)value : 0;
    return valid;
}

size_t range_split(const char *name, bit_range *range) {
    const char *bracket = strrchr(name, '[');
    if (!bracket)
        return 0;
    const char *at = bracket + 1;
    if (!take_index(&at, &range->left))
        return 0;
    range->right = range->left;
    if (*at == ':') {
        at++;
        if (!take_index(&at, &range->right))
            return 0;
    }
    return strcmp(at, "]") == 0 ? (size_t)(bracket - name) : 0;
}
