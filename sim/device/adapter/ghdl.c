#include "device/adapter/backend.h"
#include "device/adapter/bench.h"

#include "base/error.h"
#include "device/vhdl/convert.h"
#include "device/vhdl/converted.h"
#include "device/vhdl/mend.h"

#include <string.h>
#include <unistd.h>

#define TOP "dotclock_top"
#define WRAPPER "dotclock_adapter"

enum { MAX_MENDS = 50 }; /* Each is of all that GHDL has found so far. */

/* The mcode back end compiles in memory at each start. The others link a program. */
static bool links_program(const build_job *job) {
    return !strstr(job->version, "mcode") && !strstr(job->version, "JIT");
}

static GPtrArray *ghdl(const build_job *job, const char *action, const char *libraries) {
    /* -fsynopsys and -frelaxed allow what vendors' tools allow. */
    GPtrArray *words =
        words_new(job->program, action, "--std=08", "-fsynopsys", "-frelaxed", "-Wno-hide", NULL);
    words_add(words, "--workdir=%s", libraries);
    words_add(words, "-P%s", libraries);
    words_extend(words, "", job->adapter->flags);
    return words;
}

/* Tells GHDL which units a library's files have, so that it can work out the order itself. */
static bool import(const build_job *job, const GArray *files, const char *library, GError **error) {
    GPtrArray *words = ghdl(job, "-i", job->slot->staging);
    words_add(words, "--work=%s", library);
    for (size_t i = 0; i < files->len; i++) {
        const vhdl_file *file = &g_array_index(files, vhdl_file, i);
        if (g_str_equal(file->source->library, library))
            words_add(words, "%s", file->path);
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
    if (links_program(job))
        words_add(words, "-O2");
    words_add(words, TOP);
    return words_run(words, job->slot->staging, error);
}

/* -de keeps an indexed write as one cell. The warnings would bury an error. */
static bool synthesise(const build_job *job, char **printed, GError **error) {
    GPtrArray *words = ghdl(job, "--synth", job->slot->staging);
    words_append(words, "--out=dump", "-de", "--latches", "--no-assert-cover", WRAPPER, NULL);
    g_autoptr(GError) cause = NULL;
    if (job_run_watched(job, words, printed, &cause))
        return true;
    g_autoptr(GRegex) remark =
        g_regex_new("(?m)^.*:(warning|note): .*\\n(.*\\n *\\^\\n)?", G_REGEX_RAW, 0, NULL);
    g_autofree char *errors = g_regex_replace_literal(remark, cause->message, -1, 0, "", 0, NULL);
    const char *ending = strchr(errors, '\n'); /* Of `env`, through which it was run. */
    return fail(error, "GHDL cannot synthesise it:%s\n" CONVERSION_ADVICE,
                ending ? ending : errors);
}

static bool keep(const build_job *job, const char *name, char *text, GError **error) {
    g_autofree char *path = g_build_filename(job->slot->staging, name, NULL);
    const bool kept = g_file_set_contents(path, text, -1, error);
    g_free(text);
    return kept;
}

static bool convert(const build_job *job, const GArray *files, char *printed, GError **error) {
    g_autoptr(GHashTable) renames = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < files->len; i++) {
        const vhdl_file *file = &g_array_index(files, vhdl_file, i);
        g_hash_table_insert(renames, file->path, (char *)vhdl_file_original(file));
    }
    g_ptr_array_add(job->inputs, g_strdup("/proc/self/exe")); /* It is the converter. */
    g_autoptr(GError) cause = NULL;
    g_autoptr(netlist) n = netlist_read(printed, renames, &cause);
    vhdl_conversion verilog;
    if (!n || !vhdl_convert(n, WRAPPER, &verilog, &cause))
        return fail(error, "%s\n" CONVERSION_ADVICE, cause->message);
    const bool fast = keep(job, CONVERTED_FAST, verilog.fast, error);
    return keep(job, CONVERTED_NAMED, verilog.named, fast ? error : NULL) && fast;
}

static bool compile(const build_job *job, GError **error) {
    GPtrArray *link = words_new("cc", "-O2", "-fPIC", "-shared", "-Iinclude", "bench.o",
                                "bench/ghdl_calls.c", "-o", NULL);
    words_add(link, "%s/libdotclock_bench.so", job->slot->staging);
    if (!words_run(link, job->slot->scratch, error))
        return false;
    g_autoptr(GArray) files = vhdl_files_new(job->sources);
    for (size_t i = 0; i < files->len; i++)
        words_add(job->inputs, "%s", g_array_index(files, vhdl_file, i).path);
    for (unsigned mends = 0;; mends++) {
        g_autoptr(GError) cause = NULL;
        g_autofree char *printed = NULL;
        if (make(job, files, &cause) &&
            (!job->adapter->converts || synthesise(job, &printed, &cause)))
            return !printed || convert(job, files, printed, error);
        if (mends == MAX_MENDS || !vhdl_mend(files, cause->message, job->slot->folder)) {
            g_autofree char *message = vhdl_explain(files, cause->message);
            return fail(error, "%s", message);
        }
    }
}

static void command(const build_job *job, GPtrArray *words) {
    if (links_program(job)) {
        words_add(words, "%s/" TOP, job->slot->product);
    } else {
        g_ptr_array_extend_and_steal(words, ghdl(job, "-r", job->slot->product));
        if (strstr(job->version, "static elaboration")) /* Which runs four times as slowly. */
            words_add(words, "--elab-jit");
        words_add(words, TOP);
    }
    if (job->adapter->instrument == INSTRUMENT_TRACE)
        words_add(words, "--vcd=/proc/self/fd/%d", BENCH_TRACE_FD);
    words_add(words, "--ieee-asserts=disable");
    words_add(words, "--max-stack-alloc=0"); /* A memory is a large variable. */
}

const backend backend_ghdl = {"GHDL", "ghdl", compile, command};
