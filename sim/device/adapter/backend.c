#include "device/adapter/backend.h"

#include "base/process.h"

GPtrArray *words_new(const char *first, ...) {
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    va_list rest;
    va_start(rest, first);
    for (const char *word = first; word; word = va_arg(rest, const char *))
        g_ptr_array_add(words, g_strdup(word));
    va_end(rest);
    return words;
}

void words_add(GPtrArray *words, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(words, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void words_extend(GPtrArray *words, const char *prefix, const GPtrArray *more) {
    for (size_t i = 0; i < more->len; i++)
        words_add(words, "%s%s", prefix, (char *)g_ptr_array_index(more, i));
}

bool words_run(GPtrArray *words, const char *folder, GError **error) {
    g_ptr_array_add(words, NULL);
    const bool ran = process_run((const char *const *)words->pdata, folder, NULL, error);
    g_ptr_array_unref(words);
    return ran;
}
