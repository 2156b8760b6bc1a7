/* mutation-plant SEED COUNT FOLDER FILE...: writes copies of the files with a sample of their
 * mutants behind mutation::selected, and mutants.txt, whose line n describes mutant n. */
#include "base/error.h"
#include "base/outfile.h"
#include "base/text.h"
#include "mutation/mutants.h"
#include "scene/random/rng.h"

#include <string.h>

enum { LEAST_IN_A_FILE = 3 };

static mutant *mutant_at(GArray *mutants, size_t index) {
    return &g_array_index(mutants, mutant, index);
}

/* Evenly, but that each file first gets a few. They are then numbered in the order of the files. */
static void sample(GArray *mutants, uint64_t seed, uint64_t count) {
    rng r = {seed};
    g_autofree mutant **deck = g_new0(mutant *, mutants->len);
    for (unsigned i = 0; i < mutants->len; i++) {
        const unsigned place = rng_below(&r, i + 1);
        deck[i] = deck[place];
        deck[place] = mutant_at(mutants, i);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < mutants->len && count > 0; i++) {
        const unsigned earlier = GPOINTER_TO_UINT(g_hash_table_lookup(seen, deck[i]->file));
        g_hash_table_insert(seen, (void *)deck[i]->file, GUINT_TO_POINTER(earlier + 1));
        deck[i]->number = earlier < LEAST_IN_A_FILE;
        count -= deck[i]->number;
    }
    for (unsigned i = 0; i < mutants->len && count > 0; i++) {
        count -= !deck[i]->number;
        deck[i]->number = 1;
    }
    for (unsigned i = 0, next = 1; i < mutants->len; i++)
        if (mutant_at(mutants, i)->number)
            mutant_at(mutants, i)->number = next++;
}

/* ?: has the lowest precedence and hands the context's width on, so the original keeps its
 * meaning as the last arm. */
static bool write_copy(const source *file, GArray *mutants, const char *folder, GError **error) {
    g_autoptr(GString) copy = g_string_new(NULL);
    unsigned copied = 0;
    for (unsigned i = 0; i < mutants->len; i++) {
        const mutant *m = mutant_at(mutants, i);
        if (m->file != file || !m->number)
            continue;
        const unsigned site = token_at(file, m->site.first)->start;
        g_string_append_len(copy, file->text + copied, site - copied);
        g_string_append_printf(copy, "mutation::selected == %u ? (%s) : ", m->number,
                               m->expression);
        copied = site;
    }
    g_string_append(copy, file->text + copied);
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    return write_file(path, copy->str, copy->len, error);
}

static bool write_list(GArray *mutants, const char *folder, GError **error) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned i = 0; i < mutants->len; i++)
        if (mutant_at(mutants, i)->number)
            g_string_append_printf(list, "%s\n", mutant_at(mutants, i)->summary);
    g_autofree char *path = g_build_filename(folder, "mutants.txt", NULL);
    return write_file(path, list->str, list->len, error);
}

static bool plant(int argc, char **argv, GError **error) {
    uint64_t seed = 0, count = 0;
    if (argc < 5 || !text_number(argv[1], UINT64_MAX, &seed) ||
        !text_number(argv[2], UINT32_MAX, &count))
        return fail(error, "usage: mutation-plant SEED COUNT FOLDER FILE...");
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(source_free);
    g_autoptr(GArray) mutants = g_array_new(false, false, sizeof(mutant));
    g_array_set_clear_func(mutants, mutant_clear);
    for (char **path = argv + 4; *path; path++) {
        source *file = source_read(*path, error);
        if (!file)
            return false;
        g_ptr_array_add(files, file);
        mutants_find(file, mutants);
    }
    sample(mutants, seed, count);
    for (unsigned i = 0; i < files->len; i++)
        if (!write_copy(files->pdata[i], mutants, argv[3], error))
            return false;
    printf("Seed %s picks %u of %u mutants\n", argv[1], (unsigned)MIN(count, mutants->len),
           mutants->len);
    return write_list(mutants, argv[3], error);
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    if (plant(argc, argv, &error))
        return 0;
    fprintf(stderr, "%s\n", error->message);
    return 2;
}
