#include "device/adapter/compile/inputs.h"

#include "base/text.h"

#include <string.h>

enum { MAX_OPTION_FILES = 100 }; /* They may name each other. */

void inputs_take(GPtrArray *inputs, char *path) {
    if (g_ptr_array_find_with_equal_func(inputs, path, g_str_equal, NULL))
        g_free(path);
    else
        g_ptr_array_add(inputs, path);
}

#define VARIABLE "\\$[({]?(\\w+)[)}]?"

static gboolean put_variable(const GMatchInfo *match, GString *out, G_GNUC_UNUSED void *unused) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_string_append(out, g_getenv(name) ? g_getenv(name) : "");
    return false;
}

static char *locate(const adapter *a, const char *name) {
    g_autoptr(GRegex) variable = g_regex_new(VARIABLE, G_REGEX_RAW, 0, NULL);
    g_autofree char *path =
        g_regex_replace_eval(variable, name, -1, 0, 0, put_variable, NULL, NULL);
    return g_canonicalize_filename(path, a->folder);
}

/* The flags, and then those in the option files that they name: a word on each line. */
static char *flags_text(const adapter *a) {
    g_autoptr(GPtrArray) words = lines_new();
    for (size_t i = 0; i < a->flags->len; i++)
        lines_add(words, "%s", (char *)a->flags->pdata[i]);
    for (size_t i = 1, files = 0; i < words->len && files < MAX_OPTION_FILES; i++) {
        if (g_ascii_strcasecmp(words->pdata[i - 1], "-f") != 0)
            continue;
        g_autofree char *path = locate(a, words->pdata[i]);
        g_autofree char *text = text_read(path, NULL);
        for (char *rest = text, *word; rest && (word = text_word(&rest));)
            lines_add(words, "%s", word);
        files++;
    }
    g_ptr_array_add(words, NULL);
    return g_strjoinv("\n", (char **)words->pdata);
}

char *inputs_environment(const adapter *a) {
    g_autofree char *flags = flags_text(a);
    g_autofree char *text =
        g_strconcat("$CXXFLAGS $CPPFLAGS $LDFLAGS $LDLIBS $LIBS $OPT $USER_CPPFLAGS $USER_LDFLAGS "
                    "$USER_LDLIBS $CPATH $CPLUS_INCLUDE_PATH $LIBRARY_PATH $VERILATOR_ROOT "
                    "$VERILATOR_TEST_FLAGS $GHDL_PREFIX $GHDL_BACKEND ",
                    flags, NULL);
    g_auto(GStrv) names = text_matches(VARIABLE, text);
    GString *values = g_string_new(NULL);
    for (char **name = names; *name; name++)
        if (g_getenv(*name))
            g_string_append_printf(values, "%s=%s\n", *name, g_getenv(*name));
    return g_string_free(values, false);
}

/* Any word may be a path, also after -I, -L or -P. So may a part of one, as in +incdir+A+B, -Wl,A,B
 * or "-LA -lB". */
static void add_flag_paths(GPtrArray *paths, const adapter *a, GFileTest kind) {
    static const char *const patterns[] = {"(?:-[ILP])?(.+)", "(?:-[ILP])?([^\n+,=]+)",
                                           "(?:-[ILP])?([^\r\n\t +,=]+)"};
    g_autofree char *flags = flags_text(a);
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_auto(GStrv) words = text_matches(patterns[i], flags);
        for (char **word = words; *word; word++) {
            g_autofree char *path = locate(a, *word);
            if (g_file_test(path, kind))
                inputs_take(paths, g_steal_pointer(&path));
        }
    }
}

void inputs_add_flag_folders(GPtrArray *folders, const adapter *a) {
    add_flag_paths(folders, a, G_FILE_TEST_IS_DIR);
}

void inputs_add_flag_files(GPtrArray *inputs, const adapter *a) {
    add_flag_paths(inputs, a, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GPtrArray) folders = lines_new();
    inputs_add_flag_folders(folders, a);
    for (size_t i = 0; i < folders->len; i++) {
        g_autoptr(GDir) folder = g_dir_open(folders->pdata[i], 0, NULL);
        for (const char *name; folder && (name = g_dir_read_name(folder));)
            if (g_str_has_suffix(name, ".cf"))
                inputs_take(inputs, g_build_filename(folders->pdata[i], name, NULL));
    }
}

void inputs_add_shadows(GPtrArray *inputs, const GPtrArray *found, const GPtrArray *folders) {
    g_autoptr(GPtrArray) names = lines_new();
    for (size_t i = 0; i < found->len; i++) {
        const char *path = found->pdata[i];
        for (size_t j = 0; j < folders->len; j++) {
            const size_t length = strlen(folders->pdata[j]);
            if (strncmp(path, folders->pdata[j], length) == 0 && path[length] == '/')
                inputs_take(names, g_strdup(path + length));
        }
    }
    /* They can be tens of thousands, too many for inputs_take(). */
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < inputs->len; i++)
        g_hash_table_add(known, g_strdup(inputs->pdata[i]));
    for (size_t i = 0; i < names->len; i++)
        for (size_t j = 0; j < folders->len; j++) {
            char *path = g_strconcat(folders->pdata[j], names->pdata[i], NULL);
            if (g_hash_table_add(known, path))
                lines_add(inputs, "%s", path);
        }
}

void inputs_add_named_data(GPtrArray *data, const GPtrArray *sources, const adapter *a) {
    static const char pattern[] =
        "(?i)(?|\\$readmem[bh]\\s*\\(\\s*\"([^\"\\n]+)\""
        "|\"([^\"\\n]+)\"\\s*,\\s*(?:\"rb?\\+?\"|read_mode)|read_mode\\s+is\\s+\"([^\"\\n]+)\")";
    for (size_t i = 0; i < sources->len; i++) {
        g_autofree char *text = text_read(sources->pdata[i], NULL);
        g_auto(GStrv) names = text ? text_matches(pattern, text) : NULL;
        for (char **name = names; name && *name; name++)
            inputs_take(data, g_canonicalize_filename(*name, a->folder));
    }
}

void inputs_add_noted(GPtrArray *inputs, const char *list) {
    g_autofree char *text = text_read(list, NULL);
    g_auto(GStrv) paths = text_matches("(?m)^(/(?!(?:proc|sys|dev|etc)/).*)", text ? text : "");
    for (char **path = paths; *path; path++)
        inputs_take(inputs, g_canonicalize_filename(*path, NULL));
}

char *inputs_digest(const GPtrArray *inputs) {
    uint8_t sum[32] = {0};
    for (size_t i = 0; i < inputs->len; i++) {
        const char *path = inputs->pdata[i];
        g_autofree char *contents = NULL;
        size_t size = 0;
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
            !g_file_get_contents(path, &contents, &size, NULL))
            continue;
        g_autoptr(GChecksum) file = g_checksum_new(G_CHECKSUM_SHA256);
        g_checksum_update(file, (const guchar *)strrchr(path, '/'), -1);
        g_checksum_update(file, (const guchar *)contents, (gssize)size);
        uint8_t hash[sizeof sum];
        g_checksum_get_digest(file, hash, &(size_t){sizeof hash});
        for (size_t j = 0; j < sizeof sum; j++)
            sum[j] += hash[j];
    }
    return g_base64_encode(sum, sizeof sum);
}
