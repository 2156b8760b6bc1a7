#include "device/adapter/build.h"

#include "base/error.h"
#include "base/outfile.h"
#include "base/paths.h"
#include "base/process.h"
#include "device/adapter/backend.h"
#include "device/adapter/data.h"

#include <string.h>
#include <unistd.h>

static bool add_bench(GPtrArray *words, GError **error) {
    static const char *const names[] = {
        "bench/bench.c",          "bench-include/bench.h",
        "bench/ghdl_calls.c",     "bench/verilator_main.cpp",
        "bench-include/pins.def", "bench-include/dotclock/dotclock.h"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        char *text = data_text(names[i], error);
        if (!text)
            return false;
        g_ptr_array_add(words, text);
    }
    return true;
}

/* A new header can hide one that the last build read from a later folder. */
static void add_hdl_names(GPtrArray *words, const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_regex_match_simple("\\.(s?vh?|h|inc)$", name, G_REGEX_CASELESS, 0))
            words_add(words, "holds %s", name);
}

/* All that decides the product, but for the contents of the user's files. */
static char *recipe_text(const build_job *job, GError **error) {
    g_autoptr(GPtrArray) words =
        words_new(DOTCLOCK_VERSION, job->program, job->version, job->adapter->folder, NULL);
    if (!add_bench(words, error))
        return NULL;
    for (size_t i = 0; i < job->folders->len; i++) {
        words_add(words, "folder %s", (char *)g_ptr_array_index(job->folders, i));
        add_hdl_names(words, g_ptr_array_index(job->folders, i));
    }
    words_extend(words, "define ", job->adapter->defines);
    words_extend(words, "flag ", job->adapter->flags);
    for (size_t i = 0; i < job->sources->len; i++) {
        const source *s = g_ptr_array_index(job->sources, i);
        words_add(words, "source %s %s\n%s", s->library, s->path, s->text ? s->text->str : "");
    }
    g_ptr_array_add(words, NULL);
    return g_strjoinv("\n", (char **)words->pdata);
}

/* Puts patched and generated sources in the slot. They are part of its recipe, so never change. */
static bool write_texts(build_job *job, GError **error) {
    for (size_t i = 0; i < job->sources->len; i++) {
        source *s = g_ptr_array_index(job->sources, i);
        if (!s->text)
            continue;
        g_autofree char *original = s->path;
        g_autofree char *name = g_path_get_basename(original);
        s->path = g_strdup_printf("%s/source-%zu/%s", job->slot->folder, i, name);
        if (access(original, F_OK) == 0) /* What it includes is still beside the original. */
            g_ptr_array_add(job->folders, g_path_get_dirname(original));
        if (access(s->path, F_OK) != 0 && !write_file(s->path, s->text->str, s->text->len, error))
            return false;
    }
    return true;
}

static bool link_data(const build_job *job, const char *data, const char *name, GError **error) {
    g_autofree char *target = data_path(data);
    g_autofree char *link = g_build_filename(job->slot->scratch, name, NULL);
    return symlink(target, link) == 0 || fail_errno(error, link, "write");
}

static bool compile_bench(const build_job *job, GError **error) {
    return link_data(job, "bench", "bench", error) &&
           link_data(job, "bench-include", "include", error) &&
           words_run(words_new("cc", "-O2", "-fPIC", "-Iinclude", "-c", "bench/bench.c", NULL),
                     job->slot->scratch, error);
}

static bool compile(build_job *job, const backend *tool, GError **error) {
    const adapter *a = job->adapter;
    g_printerr("Building %s with %s...\n", a->name, tool->name);
    g_autoptr(GError) cause = NULL;
    if (write_texts(job, &cause) && cache_begin(job->slot, &cause) && compile_bench(job, &cause) &&
        tool->compile(job, &cause) && cache_store(job->slot, job->inputs, &cause))
        return true;
    const bool in_top = g_regex_match_simple(
        "^(%Error.*dotclock_top\\.sv|.*dotclock_top\\.vhd):", cause->message, G_REGEX_MULTILINE, 0);
    return fail_at(error, a->path, 0, "the adapter does not build: %s%s", cause->message,
                   in_top ? "\nThe wrapper must be named dotclock_adapter. It needs the ports "
                            "that every wrapper has, and one for each pin that the config lists."
                          : "");
}

static build *describe(const build_job *job, const backend *tool) {
    GPtrArray *words = words_new(NULL, NULL);
    tool->command(job, words);
    words_extend(words, "", job->adapter->run_flags);
    g_ptr_array_add(words, NULL);

    const char *others = g_getenv("LD_LIBRARY_PATH");
    g_autofree char *libraries = g_strjoin(":", job->slot->product, others, NULL);
    g_auto(GStrv) version = g_strsplit_set(job->version, " \n", 3);
    build *b = g_new(build, 1);
    *b = (build){.argv = (GStrv)g_ptr_array_free(words, false),
                 .environment =
                     g_environ_setenv(g_get_environ(), "LD_LIBRARY_PATH", libraries, true),
                 .tool = g_strjoin(" ", tool->name, version[0] ? version[1] : NULL, NULL),
                 .digest = g_strdup(job->slot->digest)};
    return b;
}

build *build_adapter(const adapter *a, GError **error) {
    const backend *tool = a->language == LANGUAGE_VHDL ? &backend_ghdl : &backend_verilator;
    const char *program = a->program ? a->program : tool->program;
    g_autoptr(GPtrArray) sources = sources_find(a, error);
    g_autoptr(GPtrArray) folders = sources ? sources_folders(a, error) : NULL;
    g_autofree char *version = NULL;
    if (!folders ||
        !process_run((const char *[]){program, "--version", NULL}, NULL, &version, error))
        return NULL;

    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    build_job job = {a, program, version, sources, folders, inputs, NULL};
    g_autofree char *recipe = recipe_text(&job, error);
    g_autoptr(cache_slot) slot = job.slot = recipe ? cache_open(recipe, error) : NULL;
    return slot && (slot->product || compile(&job, tool, error)) ? describe(&job, tool) : NULL;
}

void build_free(build *b) {
    g_strfreev(b->argv);
    g_strfreev(b->environment);
    g_free(b->tool);
    g_free(b->digest);
    g_free(b);
}
