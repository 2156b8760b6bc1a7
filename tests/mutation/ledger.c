#include "mutation/ledger.h"

#include "base/error.h"
#include "scene/digest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct ledger {
    uint64_t program;
    FILE *stream;
    GHashTable *lines; /* By key. */
};

static char *key_of(const ledger *l, unsigned mutant, const scene *s) {
    return digest_format(digest_scene(digest_number(l->program, mutant), s));
}

/* An entry is "key<tab>line<tab>". One that was cut short lacks the last tab. */
static void read_entries(ledger *l) {
    char *entry = NULL;
    for (size_t size = 0; getline(&entry, &size, l->stream) >= 0;) {
        g_auto(GStrv) fields = g_strsplit(entry, "\t", -1);
        if (g_strv_length(fields) == 3)
            g_hash_table_insert(l->lines, g_strdup(fields[0]), g_strdup(fields[1]));
    }
    free(entry);
}

ledger *ledger_open(const char *path, GError **error) {
    uint64_t program = 0;
    if (!digest_program(&program, error))
        return NULL;
    FILE *stream = fopen(path, "a+be");
    if (!stream) {
        fail_errno(error, path, "write");
        return NULL;
    }
    ledger *l = g_new(ledger, 1);
    *l = (ledger){program, stream, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    read_entries(l);
    return l;
}

void ledger_free(ledger *l) {
    fclose(l->stream);
    g_hash_table_unref(l->lines);
    g_free(l);
}

const char *ledger_find(const ledger *l, unsigned mutant, const scene *s) {
    g_autofree char *key = key_of(l, mutant, s);
    return g_hash_table_lookup(l->lines, key);
}

void ledger_add(const ledger *l, unsigned mutant, const scene *s, const char *line) {
    g_autofree char *key = key_of(l, mutant, s);
    fprintf(l->stream, "\n%s\t%s\t", key, line);
    fflush(l->stream);
}
