/* A line of the data is C 'KEY' COUNT, for one block or branch in one instance. The key's fields
 * are each \1 NAME \2 VALUE. One build always writes the same keys in the same order. */
#include "device/adapter/line_counts.h"

#include "base/error.h"
#include "base/printable.h"
#include "base/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static GStrv read_lines(int file) {
    const size_t size = (size_t)MAX(lseek(file, 0, SEEK_END), 0);
    g_autofree char *text = g_malloc(size + 1);
    text[MAX(pread(file, text, size, 0), 0)] = '\0';
    return g_strsplit(text, "\n", -1);
}

static uint64_t count_of(const char *line) {
    return *line == 'C' ? g_ascii_strtoull(strrchr(line, ' '), NULL, 10) : 0;
}

bool line_counts_add(int sum, int more, GError **error) {
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    fcntl(sum, F_SETLKW, &lock);
    g_auto(GStrv) old = read_lines(sum), added = read_lines(more);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; added[i]; i++)
        if (*added[i] == 'C')
            g_string_append_printf(text, "%.*s %" PRIu64 "\n",
                                   (int)(strrchr(added[i], ' ') - added[i]), added[i],
                                   count_of(added[i]) + (*old ? count_of(old[i]) : 0));
        else if (added[i + 1])
            g_string_append_printf(text, "%s\n", added[i]);
    const bool written = pwrite(sum, text->str, text->len, 0) == (ssize_t)text->len;
    lock.l_type = F_UNLCK;
    fcntl(sum, F_SETLK, &lock);
    return written || fail(error, "there is no room for the line counts");
}

static char *field(const char *key, const char *name) {
    g_autofree char *start = g_strconcat("\1", name, "\2", NULL);
    const char *value = strstr(key, start);
    value = value ? value + strlen(start) : "";
    return g_strndup(value, strcspn(value, "\1"));
}

static bool is_ours(const char *path) {
    return strstr(path, "/dotclock_glue_") || strstr(path, "/dotclock_top.") ||
           g_str_has_suffix(path, "/verilated_std.sv");
}

/* The count of each block, by its key without the instance. */
static GHashTable *sum_instances(int sum) {
    GHashTable *blocks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) lines = read_lines(sum);
    for (char **line = lines; *line; line++) {
        g_autofree char *file = field(*line, "f"), *at = field(*line, "l");
        g_autofree char *column = field(*line, "n"), *kind = field(*line, "o");
        g_autofree char *span = field(*line, "S");
        g_strdelimit(file, (char[]){LINE_COUNTS_SPACE, 0}, ' ');
        if (!*span || !g_file_test(file, G_FILE_TEST_EXISTS) || is_ours(file))
            continue;
        char *key = g_strjoin("\n", file, span, at, column, kind, NULL);
        const size_t before = GPOINTER_TO_SIZE(g_hash_table_lookup(blocks, key));
        g_hash_table_insert(blocks, key, GSIZE_TO_POINTER(before + count_of(*line)));
    }
    return blocks;
}

/* A line with several blocks has the count of the rarest. `lines` holds that plus 1, or 0. */
static void add_block(GArray *lines, const char *span, uint64_t count) {
    for (char *rest = (char *)span; *rest; rest += *rest == ',') {
        const unsigned first = (unsigned)strtoul(rest, &rest, 10);
        const unsigned last = *rest == '-' ? (unsigned)strtoul(rest + 1, &rest, 10) : first;
        g_array_set_size(lines, MAX(lines->len, last + 2));
        for (uint64_t *line = &g_array_index(lines, uint64_t, first), *end = line + (last - first);
             line <= end; line++)
            *line = *line ? MIN(*line, count + 1) : count + 1;
    }
}

/* `read` keeps each file's lines by its path. */
static GStrv source_lines(GHashTable *read, const char *path) {
    if (!g_hash_table_contains(read, path)) {
        g_autofree char *text = text_read(path, NULL);
        g_hash_table_insert(read, g_strdup(path), g_strsplit(text ? text : "", "\n", -1));
    }
    return g_hash_table_lookup(read, path);
}

/* Verilator counts a block at its end, which one that jumps out never reaches. */
static bool jumps_out(GStrv lines, const char *span) {
    const char *last = span + strlen(span);
    while (last > span && g_ascii_isdigit(last[-1]))
        last--;
    const size_t end = MIN(strtoul(last, NULL, 10), g_strv_length(lines));
    for (size_t line = MAX(strtoul(span, NULL, 10), 1); line <= end; line++)
        if (g_regex_match_simple("^((?!//).)*\\b(return|break|continue|disable)\\b",
                                 lines[line - 1], G_REGEX_RAW, 0))
            return true;
    return false;
}

typedef struct {
    FILE *lcov;
    GString *missed;
    size_t found, hit;
} tally;

static gboolean write_source(void *path, void *array, void *context) {
    tally *all = context;
    const uint64_t *lines = (const uint64_t *)((GArray *)array)->data;
    g_autofree char *name = printable_path(path);
    size_t found = 0, hit = 0;
    fprintf(all->lcov, "SF:%s\n", (char *)path);
    for (unsigned line = 1; line < ((GArray *)array)->len; line++) {
        if (lines[line])
            fprintf(all->lcov, "DA:%u,%" PRIu64 "\n", line, lines[line] - 1);
        if (lines[line] == 1 && found == hit)
            g_string_append_printf(all->missed, "  %s: %u", name, line);
        else if (lines[line] == 1 && lines[line - 1] != 1)
            g_string_append_printf(all->missed, ", %u", line);
        else if (lines[line] == 1 && lines[line + 1] != 1)
            g_string_append_printf(all->missed, "-%u", line);
        found += lines[line] > 0;
        hit += lines[line] > 1;
    }
    fprintf(all->lcov, "LF:%zu\nLH:%zu\nend_of_record\n", found, hit);
    g_string_append(all->missed, found > hit ? "\n" : "");
    all->found += found;
    all->hit += hit;
    return false;
}

static int compare_paths(const void *a, const void *b, G_GNUC_UNUSED void *unused) {
    return strcmp(a, b);
}

char *line_counts_write(int sum, FILE *lcov) {
    g_autoptr(GHashTable) blocks = sum_instances(sum);
    g_autoptr(GTree) files =
        g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) sources =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    GHashTableIter each;
    g_hash_table_iter_init(&each, blocks);
    for (void *key, *count; g_hash_table_iter_next(&each, &key, &count);) {
        g_auto(GStrv) parts = g_strsplit(key, "\n", -1);
        if (!count && jumps_out(source_lines(sources, parts[0]), parts[1]))
            continue;
        if (!g_tree_lookup(files, parts[0]))
            g_tree_insert(files, g_strdup(parts[0]), g_array_new(false, true, sizeof(uint64_t)));
        add_block(g_tree_lookup(files, parts[0]), parts[1], GPOINTER_TO_SIZE(count));
    }
    g_autoptr(GString) missed = g_string_new(NULL);
    tally all = {lcov, missed, 0, 0};
    g_tree_foreach(files, write_source, &all);
    return g_strdup_printf("line coverage: %s of %s lines ran%s\n%s", count_format(all.hit).text,
                           count_format(all.found).text, missed->len ? "; no scene reached:" : "",
                           missed->str);
}
