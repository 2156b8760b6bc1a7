#include "device/adapter/backend.h"

#include <string.h>

#define TOP "dotclock_top"

/* The mcode back end compiles in memory at each start. The others link a program. */
static bool links_program(const build_job *job) {
    return !strstr(job->version, "mcode") && !strstr(job->version, "JIT");
}

static void add_options(GPtrArray *words, const build_job *job, const char *libraries) {
    words_add(words, "--std=08");
    words_add(words, "-fsynopsys"); /* What vendors' tools allow. */
    words_add(words, "-frelaxed");
    words_add(words, "--workdir=%s", libraries);
    words_add(words, "-P%s", libraries);
    words_extend(words, "", job->adapter->flags);
}

/* Tells GHDL which units a file has, so that it can work out the order itself. */
static bool import(const build_job *job, const source *s, GError **error) {
    GPtrArray *words = words_new(job->program, "-i", NULL);
    add_options(words, job, job->slot->staging);
    words_add(words, "--work=%s", s->library);
    words_add(words, "%s", s->path);
    g_ptr_array_add(job->inputs, g_strdup(s->path));
    return words_run(words, job->slot->staging, error);
}

static bool compile(const build_job *job, GError **error) {
    GPtrArray *link = words_new("cc", "-O2", "-fPIC", "-shared", "-Iinclude", "bench.o",
                                "bench/ghdl_calls.c", "-o", NULL);
    words_add(link, "%s/libdotclock_bench.so", job->slot->staging);
    if (!words_run(link, job->slot->scratch, error))
        return false;
    for (size_t i = 0; i < job->sources->len; i++)
        if (!import(job, g_ptr_array_index(job->sources, i), error))
            return false;
    GPtrArray *make = words_new(job->program, "-m", "-Wno-hide", NULL);
    if (links_program(job))
        words_add(make, "-O2");
    add_options(make, job, job->slot->staging);
    words_add(make, TOP);
    return words_run(make, job->slot->staging, error);
}

static void command(const build_job *job, GPtrArray *words) {
    if (links_program(job)) {
        words_add(words, "%s/" TOP, job->slot->product);
    } else {
        words_add(words, "%s", job->program);
        words_add(words, "-r");
        words_add(words, "-Wno-hide");
        add_options(words, job, job->slot->product);
        words_add(words, TOP);
    }
    words_add(words, "--ieee-asserts=disable");
    words_add(words, "--max-stack-alloc=0"); /* A memory is a large variable. */
}

const backend backend_ghdl = {"GHDL", "ghdl", compile, command};
