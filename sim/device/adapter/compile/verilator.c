#include "device/adapter/compile/backend.h"

#include "base/error.h"
#include "device/adapter/compile/alias.h"
#include "device/adapter/compile/inputs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MODEL "Vdotclock_top"

/* Of C++. Past that, parsing Verilator's headers again costs little. */
enum { UNIT_BYTES = 3 << 20 };

static char *scratch_path(const build_job *job, const char *name) {
    return g_build_filename(job->slot->scratch, name, NULL);
}

/* A core written for a vendor's tools is taken as they take it: state starts as zero, delays are
 * ignored, and warnings do not stop the build. */
static GPtrArray *arguments(const build_job *job, GHashTable *aliases) {
    GPtrArray *words = lines_new();
    lines_add(words, "%s", job->program);
    words_add(words, "--cc --exe -O3 --x-assign 0 --x-initial 0 --no-timing --assert -Wno-fatal "
                     "-Wno-lint -Wno-style -Wno-UNOPTFLAT -Wno-STMTDLY -Wno-ASSIGNDLY "
                     "-Wno-BLKANDNBLK -Wno-PROCASSWIRE --relative-includes --no-MMD "
                     "--top-module dotclock_top --prefix " MODEL " --Mdir");
    lines_add(words, "%s", job->slot->scratch);
    if (job->adapter->instrument == INSTRUMENT_TRACE)
        words_add(words, "--trace --trace-structs --trace-max-array 256");
    /* Verilator 5.006 would move a branch's counter ahead of the assignments that it tests. */
    if (job->adapter->instrument == INSTRUMENT_COVERAGE)
        words_add(words, "--coverage-line -fno-split -fno-reorder");
    for (size_t i = 0; i < job->folders->len; i++)
        lines_add(words, "-I%s", alias_of(aliases, g_ptr_array_index(job->folders, i)));
    words_extend(words, "-D", job->adapter->defines);
    words_extend(words, "", job->adapter->flags);
    for (size_t i = 0; i < job->sources->len; i++) {
        const source *s = g_ptr_array_index(job->sources, i);
        g_autofree char *folder = g_path_get_dirname(s->path);
        if (!s->included)
            lines_add(words, "%s%s", alias_of(aliases, folder), strrchr(s->path, '/'));
    }
    return words;
}

/* The text with the user's own paths, in place of aliases and of patched copies. */
static char *with_real_paths(const build_job *job, GHashTable *aliases, const char *text) {
    g_autofree char *undone = aliases_undo(aliases, text);
    GString *real = g_string_new(undone);
    for (size_t i = 0; i < job->sources->len; i++) {
        const source *s = g_ptr_array_index(job->sources, i);
        if (s->original && !strpbrk(s->original, "\"\\%"))
            g_string_replace(real, s->path, s->original, 0);
    }
    return g_string_free(real, false);
}

static bool verilate(const build_job *job, GHashTable *aliases, GError **error) {
    g_autoptr(GError) cause = NULL;
    if (words_run(arguments(job, aliases), job->adapter->folder, &cause))
        return true;
    /* Some versions must unroll a loop that fills an array. Unrolling all slows other cores. */
    if (strstr(cause->message, "BLKLOOPINIT")) {
        g_clear_error(&cause);
        GPtrArray *words = arguments(job, aliases);
        words_add(words, "--unroll-count 65536 --unroll-stmts 1000000");
        if (words_run(words, job->adapter->folder, &cause))
            return true;
    }
    g_autofree char *message = with_real_paths(job, aliases, cause->message);
    return fail(error, "%s", message);
}

/* Verilator lists each file that it read on a line that starts with S, last and in quotes. Its own
 * program is among them, but the recipe has that one's version. */
static bool add_verilog_inputs(const build_job *job, GHashTable *aliases, GError **error) {
    g_autofree char *path = scratch_path(job, MODEL "__verFiles.dat");
    g_autofree char *text = text_read(path, error);
    if (!text)
        return false;
    g_autofree char *list = aliases_undo(aliases, text);
    g_auto(GStrv) files = text_matches("(?m)^S(?!.*verilator_bin).* \"(.*)\"$", list);
    for (char **file = files; *file; file++)
        inputs_take(job->inputs, g_path_is_absolute(*file)
                                     ? g_strdup(*file)
                                     : g_build_filename(job->adapter->folder, *file, NULL));
    return true;
}

/* The paths in the scratch folder that match. */
static GStrv scratch_files(const build_job *job, const char *pattern) {
    g_autoptr(GDir) folder = g_dir_open(job->slot->scratch, 0, NULL);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = scratch_path(job, name);
        if (g_pattern_match_simple(pattern, name))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

/* A file that make named, if it is the user's: not generated, and not the toolchain's. */
static char *users_file(const build_job *job, const char *name) {
    if (g_str_has_prefix(name, "project/"))
        return g_build_filename(job->adapter->folder, strchr(name, '/'), NULL);
    g_autofree char *path = scratch_path(job, name);
    if (g_str_has_prefix(name, "../"))
        return realpath(path, NULL);
    return g_regex_match_simple("^/(?!(usr/)?lib|.*/(lib/gcc|sysroot)/)", name, G_REGEX_RAW, 0)
               ? g_strdup(name)
               : NULL;
}

/* The user's C++, its headers and libraries, from the rules that the compiler and linker wrote. */
static void add_cpp_inputs(const build_job *job) {
    g_auto(GStrv) lists = scratch_files(job, "*.d");
    for (char **list = lists; *list; list++) {
        g_autofree char *text = text_read(*list, NULL);
        g_auto(GStrv) words =
            g_regex_split_simple("(?<!\\\\) +|:?\\\\?\\n", text ? text : "", G_REGEX_RAW, 0);
        for (char **word = words; *word; word++) {
            g_autoptr(GString) name = g_string_new(*word);
            g_string_replace(name, "\\ ", " ", 0);
            char *path = users_file(job, name->str);
            if (path)
                inputs_take(job->inputs, path);
        }
    }
}

/* Verilator 5.006 stops alike for a failed assertion and for $fatal, so the source must tell. */
static gboolean keep_if_fatal(const GMatchInfo *match, GString *out, void *folder) {
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_autofree char *path = g_canonicalize_filename(parts[1], folder);
    g_autofree char *text = text_read(path, NULL);
    const char *line = text;
    for (uint64_t left = g_ascii_strtoull(parts[2], NULL, 10); line && left > 1; left--)
        line = (line = strchr(line, '\n')) ? line + 1 : NULL;
    if (!line || g_regex_match_simple("^[^\\n]*\\$(fatal|stop)", line, G_REGEX_RAW, 0))
        g_string_append(out, parts[0]);
    return false;
}

/* A failed assertion prints, and the scene goes on. In a traced build, a core's $dumpvars would
 * write a whole run into the user's folder. */
static char *without_interruptions(const build_job *job, GString *text) {
    g_autoptr(GRegex) stop =
        g_regex_new("VL_STOP_MT\\(\"([^\"]*)\", (\\d+),[^;]*", G_REGEX_RAW, 0, NULL);
    g_string_replace(text, "vlSymsp->_traceDumpOpen();", "", 0);
    return g_regex_replace_eval(stop, text->str, -1, 0, 0, keep_if_fatal,
                                (void *)job->adapter->folder, NULL);
}

static bool write_unit(const build_job *job, GHashTable *aliases, unsigned number, GString *text,
                       GError **error) {
    g_autofree char *path = g_strdup_printf("%s/unit-%u.cpp", job->slot->scratch, number);
    g_autofree char *calm = without_interruptions(job, text);
    g_autofree char *real = with_real_paths(job, aliases, calm);
    g_string_truncate(text, 0);
    return g_file_set_contents_full(path, real, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

/* Each of Verilator's dozens of files would spend more time in its headers than in itself, so they
 * are joined. What runs only at the start comes last, and is not optimised. */
static bool join_units(const build_job *job, GHashTable *aliases, GError **error) {
    g_autoptr(GString) fast = g_string_new("#include \"verilator_main.cpp\"\n");
    g_autoptr(GString) slow = g_string_new("#pragma GCC optimize(\"O0\")\n");
    g_auto(GStrv) paths = scratch_files(job, MODEL "*.cpp");
    unsigned units = 0;
    for (char **path = paths; *path; path++) {
        g_autofree char *text = text_read(*path, error);
        if (!text)
            return false;
        const bool once = g_regex_match_simple("__(Slow|Syms)\\.cpp$", *path, G_REGEX_RAW, 0);
        g_string_append(once ? slow : fast, text);
        if (fast->len > UNIT_BYTES && !write_unit(job, aliases, units++, fast, error))
            return false;
    }
    return write_unit(job, aliases, units, g_string_append(fast, slow->str), error);
}

static bool make(const build_job *job, GError **error) {
    g_autofree char *recipe = g_strconcat("shared\n", job->version, job->compiler, NULL);
    g_autoptr(cache_slot) shared = cache_open(recipe, error);
    if (!shared || !job_link(job, shared->folder, "shared", error) ||
        !job_link(job, job->adapter->folder, "project", error))
        return false;
    g_clear_pointer(&shared, cache_close); /* Its files appear whole, so builds need not queue. */
    /* Every path is relative, so the makefile need not refuse a folder with a space in it. */
    GPtrArray *words = words_add(
        lines_new(), "env -u MAKEFLAGS make -s -f bench/verilator.mk CURDIR=. simulation");
    lines_add(words, "LEVEL=%s", job->adapter->instrument == INSTRUMENT_TRACE ? "-Og" : "-O2");
    lines_add(words, "-j%u", g_get_num_processors());
    return words_run(words, job->slot->scratch, error);
}

static bool compile(const build_job *job, GError **error) {
    g_autofree char *built = scratch_path(job, "simulation");
    g_autofree char *kept = g_build_filename(job->slot->staging, "simulation", NULL);
    g_autoptr(GHashTable) aliases = aliases_new();
    if (!verilate(job, aliases, error) || !add_verilog_inputs(job, aliases, error) ||
        !join_units(job, aliases, error) || !make(job, error))
        return false;
    add_cpp_inputs(job);
    return rename(built, kept) == 0 || fail_errno(error, kept, "write");
}

static GPtrArray *command(const build_job *job) {
    GPtrArray *words = lines_new();
    lines_add(words, "%s/simulation", job->slot->product);
    return words;
}

const backend backend_verilator = {"Verilator", "verilator", compile, command};
