#include "convert/record/keys.h"

#include "base/error.h"
#include "base/names.h"
#include "base/text.h"

enum { KEYS = 10 };
static const char *const key_names[KEYS + 1] = {"a",  "b",    "select", "start", "right", "left",
                                                "up", "down", "r",      "l",     NULL};

/* For each key, the frame after the longest hold that begins in a frame. */
typedef uint32_t releases[KEYS];

static bool parse_line(char *line, releases *holds, uint32_t frames, GError **error) {
    uint64_t first = 0, last = 0;
    const char *range = text_word(&line);
    if (!text_range(range, INT32_MAX, &first, &last))
        return fail(error, "expected a frame, or a range such as 120-125, not '%s'", range);
    if (first > last)
        return fail(error, "the range %s ends before it begins", range);
    g_strdelimit(line, "+,", ' ');
    const char *name = text_word(&line);
    if (!name)
        return fail(error, "expected the keys to hold after the frames");
    for (; name; name = text_word(&line)) {
        const int key = name_parse("key", key_names, name, error);
        if (key < 0)
            return false;
        if (first < frames)
            holds[first][key] = MAX(holds[first][key], (uint32_t)last + 1);
    }
    return true;
}

static bool parse_file(const char *path, releases *holds, uint32_t frames, GError **error) {
    g_autoptr(text_reader) text = text_open(path, error);
    if (!text)
        return false;
    for (char *line; (line = text_next(text, error));)
        if (!parse_line(line, holds, frames, error)) {
            g_prefix_error(error, "%s:%zu: ", path, text->line);
            return false;
        }
    return !*error;
}

uint16_t *keys_load(const char *path, uint32_t frames, GError **error) {
    g_autofree releases *holds = g_new0(releases, frames);
    if (path && !parse_file(path, holds, frames, error))
        return NULL;
    uint16_t *held = g_new0(uint16_t, frames);
    releases until = {0};
    for (uint32_t frame = 0; frame < frames; frame++)
        for (unsigned key = 0; key < KEYS; key++) {
            until[key] = MAX(until[key], holds[frame][key]);
            held[frame] |= (frame < until[key]) << key;
        }
    return held;
}
