#include "device/adapter/backend.h"

#include "base/error.h"
#include "base/outfile.h"
#include "device/adapter/alias.h"

#include <string.h>

#define MODEL "Vdotclock_top"

static bool verilate(const build_job *job, aliases *names, GError **error) {
    /* A core written for a vendor's tools is taken as they take it: state starts as zero, delays
     * are ignored, and warnings do not stop the build. */
    GPtrArray *words =
        words_new(job->program, "--cc", "--exe", "-O3", "--x-assign", "0", "--x-initial", "0",
                  "--no-timing", "-Wno-fatal", "-Wno-lint", "-Wno-style", "-Wno-UNOPTFLAT",
                  "-Wno-STMTDLY", "-Wno-ASSIGNDLY", "--relative-includes", "--no-MMD",
                  "--top-module", "dotclock_top", "--prefix", MODEL, "--Mdir", job->slot->scratch,
                  "-CFLAGS", "-Iinclude", "-LDFLAGS", "bench.o", "bench/verilator_main.cpp", NULL);
    for (size_t i = 0; i < job->folders->len; i++)
        words_add(words, "-I%s", alias_of(names, g_ptr_array_index(job->folders, i)));
    words_extend(words, "-D", job->adapter->defines);
    words_extend(words, "", job->adapter->flags);
    for (size_t i = 0; i < job->sources->len; i++) {
        const char *path = ((source *)g_ptr_array_index(job->sources, i))->path;
        g_autofree char *folder = g_path_get_dirname(path);
        words_add(words, "%s%s", alias_of(names, folder), strrchr(path, '/'));
    }
    g_autoptr(GError) cause = NULL;
    if (words_run(words, job->adapter->folder, &cause))
        return true;
    g_autofree char *message = aliases_undo(names, cause->message);
    return fail(error, "%s", message);
}

/* Verilator lists each file that it read on a line that starts with S, last and in quotes. */
static bool add_inputs(const build_job *job, const aliases *names, GError **error) {
    g_autofree char *path = g_build_filename(job->slot->scratch, MODEL "__verFiles.dat", NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return false;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *end = strrchr(*line, '"');
        const char *start = **line == 'S' && end ? g_strrstr_len(*line, end - *line, " \"") : NULL;
        if (!start || strstr(start, "verilator_bin")) /* Its version is in the recipe. */
            continue;
        *end = '\0';
        g_autofree char *input = aliases_undo(names, start + 2);
        g_ptr_array_add(job->inputs, g_path_is_absolute(input)
                                         ? g_steal_pointer(&input)
                                         : g_build_filename(job->adapter->folder, input, NULL));
    }
    return true;
}

static bool copy_runtime(const char *from, const char *to, GError **error) {
    g_autoptr(GDir) folder = g_dir_open(from, 0, error);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!g_pattern_match_simple("verilated*.o", name))
            continue;
        g_autofree char *original = g_build_filename(from, name, NULL);
        g_autofree char *copy = g_build_filename(to, name, NULL);
        g_autofree char *data = NULL;
        size_t size = 0;
        if (!g_file_get_contents(original, &data, &size, error) ||
            !write_file(copy, data, size, error))
            return false;
    }
    return folder != NULL;
}

/* Verilator's own library takes longer to compile than a small core, so its objects are kept in a
 * slot that all adapters with the same flags share. The direction is into the build, or out. */
static bool share_runtime(const build_job *job, bool into_build, GError **error) {
    g_autoptr(GString) recipe = g_string_new(NULL);
    g_string_printf(recipe, "runtime\n%s", job->version);
    for (size_t i = 0; i < job->adapter->flags->len; i++)
        g_string_append_printf(recipe, "\n%s", (char *)g_ptr_array_index(job->adapter->flags, i));
    g_autoptr(cache_slot) shared = cache_open(recipe->str, error);
    return shared && (into_build ? copy_runtime(shared->folder, job->slot->scratch, error)
                                 : copy_runtime(job->slot->scratch, shared->folder, error));
}

static bool make(const build_job *job, GError **error) {
    /* Every path is relative, so the makefile need not refuse a folder with a space in it. */
    GPtrArray *words = words_new("make", "-s", "-f", MODEL ".mk", "CURDIR=.", "OPT_FAST=-O2", NULL);
    words_add(words, "-j%u", g_get_num_processors());
    return words_run(words, job->slot->scratch, error);
}

static bool compile(const build_job *job, GError **error) {
    g_autofree char *built = g_build_filename(job->slot->scratch, MODEL, NULL);
    g_autofree char *kept = g_build_filename(job->slot->staging, MODEL, NULL);
    g_autoptr(aliases) names = aliases_new();
    return verilate(job, names, error) && add_inputs(job, names, error) &&
           share_runtime(job, true, error) && make(job, error) &&
           share_runtime(job, false, error) &&
           (rename(built, kept) == 0 || fail_errno(error, kept, "write"));
}

static void command(const build_job *job, GPtrArray *words) {
    words_add(words, "%s/" MODEL, job->slot->product);
}

const backend backend_verilator = {"Verilator", "verilator", compile, command};
