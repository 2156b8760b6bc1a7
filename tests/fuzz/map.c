/* The map reader refuses with a place, or gives a map whose names can be looked up and sampled. */
#include "device/dump/sampler.h"
#include "input.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const variable variables[] = {
    {"TOP.a", {0, 0}, true, 0}, {"b", {1, 0}, true, 1},      {"s.c", {31, 0}, true, 2},
    {"s.d", {0, 7}, true, 3},   {"e[1]", {3, 0}, true, 4},   {"f", {1, 1}, true, 5},
    {"f", {0, 0}, true, 6},     {"g", {63, 0}, false, 7},    {"h", {99, -4}, true, 8},
    {"twice", {0, 0}, true, 9}, {"twice", {0, 0}, true, 10},
};

static void connect(const signal_map *map, GError **error) {
    g_autoptr(catalog) signals = catalog_new(map);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        catalog_declare(signals, &variables[i]);
    g_autofree sampler *s = sampler_new(map, signals, NULL, error);
    for (size_t i = 0; s && i < G_N_ELEMENTS(variables); i++)
        g_assert_true(sampler_change(s, variables[i].code, "1", 1));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_auto(input_file) file = input_file_open(data, size);
    const char *path = file.path;
    g_autoptr(GError) error = NULL;
    g_autoptr(signal_map) map = map_load(path, &error);
    if (map)
        connect(map, &error);
    g_assert_true(error ? g_str_has_prefix(error->message, path) : map != NULL);
    return 0;
}
