/* The reader of key scripts refuses with a place, or holds only keys that exist. */
#include "convert/record/keys.h"
#include "input.h"

enum { FRAMES = 50, ALL_KEYS = 0x3FF };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_auto(input_file) file = input_file_open(data, size);
    const char *path = file.path;
    g_autoptr(GError) error = NULL;
    g_autofree uint16_t *held = keys_load(path, FRAMES, &error);
    g_assert_true(held ? !error : g_str_has_prefix(error->message, path));
    for (size_t frame = 0; held && frame < FRAMES; frame++)
        g_assert_cmpuint(held[frame], <=, ALL_KEYS);
    return 0;
}
