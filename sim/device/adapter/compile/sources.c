#include "device/adapter/compile/sources.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "device/adapter/compile/inputs.h"

#include <glob.h>
#include <string.h>

/* Applies one entry of the config, by its words, to a list. */
typedef bool entry_action(GPtrArray *list, const adapter *a, const char *const *words,
                          GError **error);

static bool apply(GPtrArray *list, const adapter *a, entry_kind kind, entry_action *action,
                  GError **error) {
    for (size_t i = 0; i < a->entries->len; i++) {
        const adapter_entry *entry = &g_array_index(a->entries, adapter_entry, i);
        g_autoptr(GError) cause = NULL;
        if (entry->kind == kind && !action(list, a, entry->words, &cause))
            return fail_at(error, a->path, entry->line, "%s", cause->message);
    }
    return true;
}

static void source_free(void *item) {
    source *s = item;
    g_free(s->path);
    g_free(s->original);
    if (s->text)
        g_string_free(s->text, true);
    g_free(s);
}

static source *find_source(const GPtrArray *sources, const char *path) {
    for (size_t i = 0; i < sources->len; i++) {
        source *s = g_ptr_array_index(sources, i);
        if (g_str_equal(s->path, path))
            return s;
    }
    return NULL;
}

/* A file keeps its first place, so a package can be named before the pattern that covers it. */
static source *add_source(GPtrArray *sources, const char *path, const char *library) {
    source *s = find_source(sources, path);
    if (!s) {
        s = g_new(source, 1);
        *s = (source){.path = g_canonicalize_filename(path, NULL), .library = "work"};
        g_ptr_array_add(sources, s);
    }
    if (library)
        s->library = library;
    return s;
}

static char *locate(const adapter *a, const char *name) {
    g_autofree char *at_home =
        g_str_has_prefix(name, "~/") ? g_build_filename(g_get_home_dir(), name + 2, NULL) : NULL;
    return g_canonicalize_filename(at_home ? at_home : name, a->folder);
}

/* Only * and ? are special, and only in the config's own words. */
static char *glob_pattern(const adapter *a, const char *name) {
    g_autofree char *marked = g_strdelimit(g_strdelimit(g_strdup(name), "*", '\1'), "?", '\2');
    g_autofree char *path = locate(a, marked);
    GString *pattern = g_string_new(NULL);
    for (const char *c = path; *c; c++) {
        if (strchr("*?[\\", *c))
            g_string_append_c(pattern, '\\');
        g_string_append_c(pattern, *c == '\1' ? '*' : *c == '\2' ? '?' : *c);
    }
    return g_string_free(pattern, false);
}

/* Neither simulator mixes languages, and what each says of the other's is no help. */
static bool check_extension(const adapter *a, const char *path, GError **error) {
    const bool vhdl = a->language == LANGUAGE_VHDL;
    if (!g_regex_match_simple(vhdl ? "\\.s?v$" : "\\.vhdl?$", path, G_REGEX_CASELESS, 0))
        return true;
    return fail(error, "'%s' is %s, but the wrapper is not; a core must be all in one language",
                strrchr(path, '/') + 1, vhdl ? "Verilog" : "VHDL");
}

static bool add_matches(GPtrArray *sources, const adapter *a, const char *const *words,
                        GError **error) {
    g_autofree char *pattern = glob_pattern(a, words[0]);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    g_auto(GStrv) paths = g_strdupv(found.gl_pathv);
    globfree(&found);
    bool any = false;
    for (char **path = paths; path && *path; path++) {
        if (!g_file_test(*path, G_FILE_TEST_IS_REGULAR))
            continue;
        if (!check_extension(a, *path, error))
            return false;
        add_source(sources, *path, words[1]);
        any = true;
    }
    return any || fail(error, "no file matches '%s'; paths start from the config's folder%s",
                       words[0], strchr(words[0], '\\') ? ", and are written with /" : "");
}

/* Our own sources go by their text, so that a build serves every copy of dotclock. */
static void add_text(GPtrArray *sources, const char *path, const char *library, const char *text) {
    if (!find_source(sources, path))
        add_source(sources, path, library)->text = g_string_new(text);
}

static bool add_glue(GPtrArray *sources, const adapter *a, const char *const *words,
                     GError **error) {
    g_autofree char *file = g_strconcat("glue/dotclock_glue_", words[0],
                                        a->language == LANGUAGE_VHDL ? ".vhd" : ".sv", NULL);
    g_autofree char *text = data_text(file, error);
    const char *library = g_str_equal(words[0], "altsyncram") ? "altera_mf" : NULL;
    if (text)
        add_text(sources, strchr(file, '/'), library, text);
    return text != NULL;
}

static source *named_source(const GPtrArray *sources, const adapter *a, const char *name,
                            GError **error) {
    g_autofree char *path = locate(a, name);
    source *s = find_source(sources, path);
    if (!s)
        fail(error, "'%s' is not among the sources or the files that they include", name);
    return s;
}

static bool stand_in(GPtrArray *sources, const adapter *a, const char *const *words,
                     GError **error) {
    source *s = named_source(sources, a, words[0], error);
    if (!s)
        return false;
    g_autofree char *path = locate(a, words[1]);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, "there is no file '%s'", words[1]);
    source *listed = find_source(sources, path);
    if (listed && listed != s)
        g_ptr_array_remove(sources, listed);
    g_free(s->path);
    s->path = g_steal_pointer(&path);
    return true;
}

static bool load_text(source *s, GError **error) {
    g_autofree char *text = s->text ? NULL : text_read(s->path, error);
    if (text)
        s->text = g_string_new(text);
    return s->text != NULL;
}

static bool patch(GPtrArray *sources, const adapter *a, const char *const *words, GError **error) {
    source *s = named_source(sources, a, words[0], error);
    if (!s || !load_text(s, error))
        return false;
    return g_string_replace(s->text, words[1], words[2], 0) > 0 ||
           fail(error, "'%s' does not contain \"%s\"", words[0], words[1]);
}

/* Where Verilator finds an included file, or NULL. */
static char *find_included(const GPtrArray *folders, const char *includer, const char *name) {
    g_autofree char *beside = g_path_get_dirname(includer);
    for (size_t i = 0; i <= folders->len; i++) {
        g_autofree char *path =
            g_canonicalize_filename(name, i < folders->len ? folders->pdata[i] : beside);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* Adds the files that a source includes. Where one is compiled from a copy, so is the source, with
 * the name that reaches that copy. Returns whether that changed the source. */
static bool follow_includes(GPtrArray *sources, source *s, const GPtrArray *folders) {
    g_autofree char *text = s->text ? g_strdup(s->text->str) : text_read(s->path, NULL);
    g_auto(GStrv) names = text_matches("`include\\s*(\"[^\"\\n]+\")", text ? text : "");
    bool changed = false;
    for (char **quoted = names; *quoted; quoted++) {
        g_autofree char *name = g_strndup(*quoted + 1, strlen(*quoted) - 2);
        g_autofree char *path = find_included(folders, s->path, name);
        source *header = path ? find_source(sources, path) : NULL;
        guint index = 0;
        if (path && !header)
            add_source(sources, path, NULL)->included = true;
        if (!header || !header->text || !load_text(s, NULL))
            continue;
        g_ptr_array_find(sources, header, &index);
        g_autofree char *copy = source_copy_name(header, index);
        g_autofree char *instead = g_strdup_printf("\"%s\"", copy);
        changed |= g_string_replace(s->text, *quoted, instead, 0) > 0;
    }
    return changed;
}

char *source_copy_name(const source *s, size_t index) {
    return g_strdup_printf("source-%zu%s", index, strrchr(s->path, '/'));
}

static bool has_patch(const adapter *a) {
    for (size_t i = 0; i < a->entries->len; i++)
        if (g_array_index(a->entries, adapter_entry, i).kind == ENTRY_PATCH)
            return true;
    return false;
}

/* Before the patches, this finds the headers that they may name. After them, it leads to the
 * copies. */
static void find_headers(GPtrArray *sources, const adapter *a) {
    g_autoptr(GPtrArray) folders = sources_folders(a, NULL);
    if (!folders || a->language != LANGUAGE_SV || !has_patch(a))
        return;
    inputs_add_flag_folders(folders, a);
    g_ptr_array_add(folders, g_strdup(a->folder));
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < sources->len; i++)
            changed |= follow_includes(sources, g_ptr_array_index(sources, i), folders);
    }
}

GPtrArray *sources_find(const adapter *a, GError **error) {
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(source_free);
    if (!apply(sources, a, ENTRY_GLUE, add_glue, error) ||
        !apply(sources, a, ENTRY_SOURCE, add_matches, error) ||
        !apply(sources, a, ENTRY_STAND_IN, stand_in, error))
        return NULL;
    find_headers(sources, a);
    g_autofree char *top = apply(sources, a, ENTRY_PATCH, patch, error) ? top_text(a, error) : NULL;
    if (!top)
        return NULL;
    find_headers(sources, a);
    add_text(sources, a->language == LANGUAGE_VHDL ? "/dotclock_top.vhd" : "/dotclock_top.sv", NULL,
             top);
    return g_steal_pointer(&sources);
}

static bool add_folder(GPtrArray *folders, const adapter *a, const char *const *words,
                       GError **error) {
    char *path = locate(a, words[0]);
    g_ptr_array_add(folders, path);
    return g_file_test(path, G_FILE_TEST_IS_DIR) ||
           fail(error, "there is no folder '%s'", words[0]);
}

GPtrArray *sources_folders(const adapter *a, GError **error) {
    g_autoptr(GPtrArray) folders = lines_new();
    return apply(folders, a, ENTRY_INCLUDE, add_folder, error) ? g_steal_pointer(&folders) : NULL;
}
