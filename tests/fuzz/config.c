#include "device/adapter/compile/sources.h"
#include "input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* It stops short of sources_find(), whose patterns would walk this machine's folders. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_auto(input_file) file = input_file_open(data, size);
    const char *path = file.path;
    g_autoptr(GError) error = NULL;
    g_autoptr(adapter) a = adapter_load(path, &error);
    g_assert_true(a ? !error : g_str_has_prefix(error->message, path));
    if (a)
        g_free(top_text(a, NULL));
    return 0;
}
