#include "report/journal.h"

#include "base/error.h"
#include "report/result_json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

struct journal {
    char *folder, *path;
    FILE *stream;
    bool made_folder;
};

journal *journal_open(const char *folder, uint64_t run, GError **error) {
    g_autofree char *path = g_strdup_printf("%s/unfinished-%016" PRIx64 ".jsonl", folder, run);
    const bool missing = !g_file_test(folder, G_FILE_TEST_EXISTS);
    FILE *stream = g_mkdir_with_parents(folder, 0777) == 0 ? fopen(path, "a+be") : NULL;
    if (!stream)
        return no_result(fail_errno(error, folder, "write in this folder"));
    journal *j = g_new(journal, 1);
    *j = (journal){g_strdup(folder), g_steal_pointer(&path), stream, missing};
    return j;
}

/* The newline comes first, to close a line that an earlier attempt left cut short. */
bool journal_add(journal *j, const result *r, GError **error) {
    g_autofree char *line = result_to_line(r, j->folder);
    fprintf(j->stream, "\n%s", line);
    return (fflush(j->stream) == 0 && !ferror(j->stream)) || fail_errno(error, j->path, "write");
}

void journal_read(journal *j, GPtrArray *results) {
    char *line = NULL;
    rewind(j->stream);
    for (size_t size = 0; getline(&line, &size, j->stream) >= 0;) {
        result *r = result_from_line(line, j->folder, NULL);
        if (r)
            g_ptr_array_add(results, r);
    }
    free(line);
}

void journal_remove(journal *j) {
    unlink(j->path);
    if (j->made_folder)
        rmdir(j->folder);
}

void journal_free(journal *j) {
    if (lseek(fileno(j->stream), 0, SEEK_END) == 0)
        journal_remove(j);
    fclose(j->stream);
    g_free(j->folder);
    g_free(j->path);
    g_free(j);
}
