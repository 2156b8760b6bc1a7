#include "device/adapter/compile/backend.h"

#include "base/error.h"
#include "base/process.h"
#include "device/adapter/compile/inputs.h"

#include <unistd.h>

GPtrArray *words_add(GPtrArray *words, const char *fixed) {
    g_auto(GStrv) each = g_strsplit(fixed, " ", -1);
    for (char **word = each; *word; word++)
        lines_add(words, "%s", *word);
    return words;
}

GPtrArray *words_extend(GPtrArray *words, const char *prefix, const GPtrArray *more) {
    for (size_t i = 0; i < more->len; i++)
        lines_add(words, "%s%s", prefix, (char *)more->pdata[i]);
    return words;
}

static bool run(GPtrArray *words, process_options where, char **output, GError **error) {
    g_ptr_array_add(words, NULL);
    const bool ran = process_run((const char *const *)words->pdata, &where, output, error);
    g_ptr_array_unref(words);
    return ran;
}

bool words_run(GPtrArray *words, const char *folder, GError **error) {
    return run(words, (process_options){.folder = folder}, NULL, error);
}

GStrv watched_environment(const char *product, const char *list) {
    g_autofree char *libraries = g_strjoin(":", product, g_getenv("LD_LIBRARY_PATH"), NULL);
    GStrv environment = g_environ_setenv(g_get_environ(), "LD_LIBRARY_PATH", libraries, true);
    environment = g_environ_setenv(environment, "LD_PRELOAD", READS_LIBRARY, true);
    return g_environ_setenv(environment, "DOTCLOCK_READS", list, true);
}

bool job_run_watched(const build_job *job, GPtrArray *words, char **output, GError **error) {
    g_autofree char *list = g_build_filename(job->slot->scratch, "reads", NULL);
    g_auto(GStrv) environment = watched_environment(job->slot->staging, list);
    const process_options where = {.folder = job->adapter->folder,
                                   .environment = (const char *const *)environment};
    const bool ran = run(words, where, output, error);
    inputs_add_noted(job->inputs, list);
    return ran;
}

bool job_link(const build_job *job, const char *target, const char *name, GError **error) {
    g_autofree char *link = g_build_filename(job->slot->scratch, name, NULL);
    return symlink(target, link) == 0 || fail_errno(error, link, "write");
}
