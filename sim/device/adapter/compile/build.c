#include "device/adapter/compile/build.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "device/adapter/compile/backend.h"
#include "device/adapter/compile/inputs.h"
#include "device/vhdl/converted.h"

#include <unistd.h>

static const char *const bench_files[] = {
    "bench/bench.c",          "bench-include/bench.h",
    "bench/note_reads.c",     "bench/verilator.mk",
    "bench/ghdl_calls.c",     "bench/verilator_main.cpp",
    "bench-include/pins.def", "bench-include/dotclock/dotclock.h"};

/* All that decides the product, but for the contents of the user's files. */
static char *recipe_text(const build_job *job, GError **error) {
    const adapter *a = job->adapter;
    g_autoptr(GPtrArray) words = lines_new();
    lines_add(words, DOTCLOCK_VERSION "\n%s\n%s\n%s\n%s\ninstrument %d, converts %d", job->program,
              job->version, job->compiler, a->folder, a->instrument, a->converts);
    g_ptr_array_add(words, inputs_environment(a));
    for (size_t i = 0; i < G_N_ELEMENTS(bench_files); i++) {
        char *text = data_text(bench_files[i], error);
        if (!text)
            return NULL;
        g_ptr_array_add(words, text);
    }
    words_extend(words, "folder ", job->folders);
    words_extend(words, "define ", a->defines);
    words_extend(words, "flag ", a->flags);
    for (size_t i = 0; i < job->sources->len; i++) {
        const source *s = g_ptr_array_index(job->sources, i);
        lines_add(words, "source %s %s\n%s", s->library, s->path, s->text ? s->text->str : "");
    }
    g_ptr_array_add(words, NULL);
    return g_strjoinv("\n", (char **)words->pdata);
}

/* Puts patched and generated sources in the slot. They are part of its recipe, so never change. */
static bool write_texts(build_job *job, GError **error) {
    g_ptr_array_add(job->folders, g_strdup(job->slot->folder));
    for (size_t i = 0; i < job->sources->len; i++) {
        source *s = g_ptr_array_index(job->sources, i);
        if (!s->text)
            continue;
        g_autofree char *name = source_copy_name(s, i);
        if (access(s->path, F_OK) == 0) { /* What it includes is still beside the original. */
            s->original = g_strdup(s->path);
            g_ptr_array_add(job->folders, g_path_get_dirname(s->path));
        }
        g_free(s->path);
        s->path = cache_put(job->slot->folder, name, s->text->str, error);
        if (!s->path)
            return false;
    }
    return true;
}

static bool compile_bench(const build_job *job, GError **error) {
    g_autofree char *bench = data_path("bench");
    g_autofree char *include = data_path("bench-include");
    const char *scratch = job->slot->scratch;
    if (!job_link(job, bench, "bench", error) || !job_link(job, include, "include", error) ||
        !words_run(words_add(lines_new(), "cc -O2 -fPIC -Iinclude -c bench/bench.c"), scratch,
                   error))
        return false;
    GPtrArray *words = words_add(lines_new(), "cc -fPIC -shared bench/note_reads.c -ldl -o");
    lines_add(words, "%s/" READS_LIBRARY, job->slot->staging);
    return words_run(words, scratch, error);
}

/* To what the tools read, this adds what could change what they read. */
static bool complete_inputs(const build_job *job, GError **error) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GPtrArray) folders = words_extend(lines_new(), "", job->folders);
    inputs_add_flag_folders(folders, job->adapter);
    inputs_take(folders, g_strdup(job->adapter->folder));
    for (size_t i = 0; i < job->inputs->len; i++) {
        g_autofree char *path = g_canonicalize_filename(job->inputs->pdata[i], NULL);
        inputs_take(folders, g_path_get_dirname(job->inputs->pdata[i]));
        bool listed = false;
        for (size_t j = 0; j < job->sources->len; j++) {
            const source *s = g_ptr_array_index(job->sources, j);
            if (g_strcmp0(s->original, path) == 0)
                return fail(error, "%s is included in a way that its patch cannot follow", path);
            listed |= !s->included && g_str_equal(s->path, path);
        }
        if (!listed)
            g_ptr_array_add(found, job->inputs->pdata[i]);
    }
    inputs_add_shadows(job->inputs, found, folders);
    inputs_add_flag_files(job->inputs, job->adapter);
    return true;
}

static bool compile(build_job *job, const backend *tool, GError **error) {
    static const char *const purposes[] = {"", ", for tracing", ", for coverage"};
    const adapter *a = job->adapter;
    g_printerr("Building %s with %s%s...\n", a->name, tool->name, purposes[a->instrument]);
    g_autoptr(GError) cause = NULL;
    if (write_texts(job, &cause) && cache_begin(job->slot, &cause) && compile_bench(job, &cause) &&
        tool->compile(job, &cause) && complete_inputs(job, &cause) &&
        cache_store(job->slot, job->inputs, &cause))
        return true;
    g_autofree char *hint = hint_for_build(cause->message);
    return fail_at(error, a->path, 0, "the adapter does not build: %s%s", cause->message, hint);
}

static build *describe(const build_job *job, const backend *tool) {
    GPtrArray *words = words_extend(tool->command(job), "", job->adapter->run_flags);
    g_ptr_array_add(words, NULL);
    g_auto(GStrv) version = g_strsplit_set(job->version, " \n", 3);
    g_autofree char *variables = inputs_environment(job->adapter);
    build *b = g_new(build, 1);
    *b = (build){.argv = (GStrv)g_ptr_array_free(words, false),
                 .tool = g_strjoin(" ", tool->name, version[0] ? version[1] : NULL, NULL),
                 .notes = g_build_filename(job->slot->product, job->adapter->digest, NULL),
                 .data = lines_new()};
    b->digest = g_strconcat(b->tool, variables, job->slot->digest, NULL);
    b->reads = g_strconcat(b->notes, ".reads", NULL);
    b->environment = watched_environment(job->slot->product, b->reads);
    inputs_add_named_data(b->data, job->slot->inputs, job->adapter);
    return b;
}

build *build_simulator(const adapter *a, GError **error) {
    const backend *tool = a->language == LANGUAGE_VHDL ? &backend_ghdl : &backend_verilator;
    const char *program = a->program ? a->program : tool->program;
    g_autoptr(GPtrArray) sources = sources_find(a, error);
    g_autoptr(GPtrArray) folders = sources ? sources_folders(a, error) : NULL;
    g_autofree char *version = NULL;
    g_autofree char *compiler = NULL;
    if (!folders ||
        !process_run((const char *[]){program, "--version", NULL}, NULL, &version, error) ||
        !process_run((const char *[]){"cc", "--version", NULL}, NULL, &compiler, error))
        return NULL;

    g_autoptr(GPtrArray) inputs = lines_new();
    build_job job = {a, program, version, compiler, sources, folders, inputs, NULL};
    g_autofree char *recipe = recipe_text(&job, error);
    g_autoptr(cache_slot) slot = job.slot = recipe ? cache_open(recipe, error) : NULL;
    return slot && (slot->product || compile(&job, tool, error)) ? describe(&job, tool) : NULL;
}

build *build_adapter(const adapter *a, GError **error) {
    return a->converts ? converted_build(a, error) : build_simulator(a, error);
}

void build_free(build *b) {
    g_strfreev(b->argv);
    g_strfreev(b->environment);
    g_free(b->tool);
    g_free(b->remark);
    g_free(b->digest);
    g_free(b->notes);
    g_free(b->reads);
    g_ptr_array_unref(b->data);
    g_free(b);
}
