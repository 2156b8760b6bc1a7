#include "device/adapter/backend.h"

#include "base/error.h"
#include "base/process.h"
#include "device/adapter/inputs.h"

#include <unistd.h>

static void append_list(GPtrArray *words, va_list list) {
    for (const char *word; (word = va_arg(list, const char *));)
        g_ptr_array_add(words, g_strdup(word));
}

GPtrArray *words_new(const char *first, ...) {
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    if (!first)
        return words;
    g_ptr_array_add(words, g_strdup(first));
    va_list rest;
    va_start(rest, first);
    append_list(words, rest);
    va_end(rest);
    return words;
}

void words_append(GPtrArray *words, ...) {
    va_list more;
    va_start(more, words);
    append_list(words, more);
    va_end(more);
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

static bool run(GPtrArray *words, const char *folder, char **output, GError **error) {
    g_ptr_array_add(words, NULL);
    const bool ran = process_run((const char *const *)words->pdata, folder, output, error);
    g_ptr_array_unref(words);
    return ran;
}

bool words_run(GPtrArray *words, const char *folder, GError **error) {
    return run(words, folder, NULL, error);
}

bool job_run_watched(const build_job *job, GPtrArray *words, char **output, GError **error) {
    g_autofree char *list = g_build_filename(job->slot->scratch, "reads", NULL);
    const char *others = g_getenv("LD_LIBRARY_PATH");
    GPtrArray *watched = words_new("env", "LD_PRELOAD=" READS_LIBRARY, NULL);
    words_add(watched, "LD_LIBRARY_PATH=%s%s%s", job->slot->staging, others ? ":" : "",
              others ? others : "");
    words_add(watched, "DOTCLOCK_READS=%s", list);
    g_ptr_array_extend_and_steal(watched, words);
    const bool ran = run(watched, job->adapter->folder, output, error);
    inputs_add_noted(job->inputs, list);
    return ran;
}

bool job_link(const build_job *job, const char *target, const char *name, GError **error) {
    g_autofree char *link = g_build_filename(job->slot->scratch, name, NULL);
    return symlink(target, link) == 0 || fail_errno(error, link, "write");
}
