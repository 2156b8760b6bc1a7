#include "device/adapter/bench.h"
#include "device/adapter/compile/backend.h"

#include "base/error.h"
#include "device/vhdl/converted.h"
#include "device/vhdl/mend.h"

#include <string.h>
#include <unistd.h>

#define TOP "dotclock_top"

enum { MAX_MENDS = 50 }; /* Each is of all that GHDL has found so far. */

/* The mcode back end compiles in memory at each start. The others link a program. */
static bool links_program(const build_job *job) {
    return !strstr(job->version, "mcode") && !strstr(job->version, "JIT");
}

static GPtrArray *ghdl(const build_job *job, const char *action, const char *libraries) {
    GPtrArray *words = lines_new();
    lines_add(words, "%s", job->program);
    words_add(words, action);
    /* -fsynopsys and -frelaxed allow what vendors' tools allow. */
    words_add(words, "--std=08 -fsynopsys -frelaxed -Wno-hide");
    lines_add(words, "--workdir=%s", libraries);
    lines_add(words, "-P%s", libraries);
    return words_extend(words, "", job->adapter->flags);
}

/* Tells GHDL which units a library's files have, so that it can work out the order itself. */
static bool import(const build_job *job, const GArray *files, const char *library, GError **error) {
    GPtrArray *words = ghdl(job, "-i", job->slot->staging);
    lines_add(words, "--work=%s", library);
    for (size_t i = 0; i < files->len; i++) {
        const vhdl_file *file = &g_array_index(files, vhdl_file, i);
        if (g_str_equal(file->source->library, library))
            lines_add(words, "%s", file->path);
    }
    g_autofree char *stale = g_strdup_printf("%s/%s-obj08.cf", job->slot->staging, library);
    unlink(stale);
    return words_run(words, job->slot->staging, error);
}

static bool make(const build_job *job, const GArray *files, GError **error) {
    g_autoptr(GHashTable) imported = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < files->len; i++) {
        const char *library = g_array_index(files, vhdl_file, i).source->library;
        if (g_hash_table_add(imported, (char *)library) && !import(job, files, library, error))
            return false;
    }
    GPtrArray *words = ghdl(job, "-m", job->slot->staging);
    words_add(words, links_program(job) ? "-O2 " TOP : TOP);
    return words_run(words, job->slot->staging, error);
}

static bool compile(const build_job *job, GError **error) {
    GPtrArray *link =
        words_add(lines_new(), "cc -O2 -fPIC -shared -Iinclude bench.o bench/ghdl_calls.c -o");
    lines_add(link, "%s/libdotclock_bench.so", job->slot->staging);
    if (!words_run(link, job->slot->scratch, error))
        return false;
    g_autoptr(GArray) files = vhdl_files_new(job->sources);
    for (size_t i = 0; i < files->len; i++)
        lines_add(job->inputs, "%s", g_array_index(files, vhdl_file, i).path);
    g_autoptr(GPtrArray) synthesis = ghdl(job, "--synth", job->slot->scratch);
    for (unsigned mends = 0;; mends++) {
        g_autoptr(GError) cause = NULL;
        if (make(job, files, &cause) &&
            (!job->adapter->converts || vhdl_synthesise(job, synthesis, files, &cause)))
            return true;
        if (mends == MAX_MENDS || !vhdl_mend(files, cause->message, job->slot->folder)) {
            g_autofree char *message = vhdl_explain(files, cause->message);
            return fail(error, "%s", message);
        }
    }
}

static GPtrArray *command(const build_job *job) {
    GPtrArray *words = links_program(job) ? lines_new() : ghdl(job, "-r", job->slot->product);
    if (links_program(job))
        lines_add(words, "%s/" TOP, job->slot->product);
    else /* Static elaboration runs four times as slowly. */
        words_add(words, strstr(job->version, "static elaboration") ? "--elab-jit " TOP : TOP);
    if (job->adapter->instrument == INSTRUMENT_TRACE)
        lines_add(words, "--vcd=/proc/self/fd/%d", BENCH_TRACE_FD);
    /* A memory is a large variable. */
    return words_add(words, "--ieee-asserts=disable --max-stack-alloc=0");
}

const backend backend_ghdl = {"GHDL", "ghdl", compile, command};
