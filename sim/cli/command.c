#include "cli/command.h"

#include "base/error.h"
#include "base/names.h"

/* GLib does not take a short option joined to its number, as in -j4. */
static GStrv split_numbers(char **argv) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (; *argv; argv++) {
        const char *word = *argv;
        if (word[0] == '-' && g_ascii_isalpha(word[1]) && g_ascii_isdigit(word[2]))
            g_strv_builder_add_many(words, (char[]){'-', word[1], 0}, word + 2, NULL);
        else
            g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}

/* GLib keeps only the last of an option's values. These two kinds must not lose one: a file, and a
 * list of names. */
static bool is_list(const GOptionEntry *entry) {
    return g_strv_contains((const char *[]){"variant", "features", "check", NULL},
                           entry->long_name);
}

static void collect_values(GOptionContext *context, const GOptionEntry *entry, GStrv *values) {
    GOptionEntry entries[] = {*entry, G_OPTION_ENTRY_NULL};
    if (entry->arg == G_OPTION_ARG_FILENAME || is_list(entry)) {
        entries[0].arg = G_OPTION_ARG_FILENAME_ARRAY;
        entries[0].arg_data = values;
    }
    g_option_context_add_main_entries(context, entries, NULL);
}

/* Takes the values. */
static void deliver_values(const GOptionEntry *entry, GStrv values, GError **error) {
    g_auto(GStrv) given = values;
    if (!given || *error)
        return;
    if (!is_list(entry) && given[1])
        fail(error, "--%s is given twice", entry->long_name);
    else if (!is_list(entry) && !*given[0])
        fail(error, "--%s has an empty name", entry->long_name);
    else
        *(char **)entry->arg_data = g_strjoinv(",", given);
}

GStrv command_parse(const command *self, char **argv, const GOptionEntry *options, GError **error) {
    g_autofree char *program = g_strconcat("dotclock ", self->name, NULL);
    g_set_prgname(program);
    g_auto(GStrv) rest = NULL;
    const GOptionEntry remaining[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rest, NULL, self->arguments},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, self->summary);
    g_option_context_add_main_entries(context, remaining, NULL);
    size_t known = 0;
    while (options && options[known].long_name)
        known++;
    g_autofree GStrv *values = g_new0(GStrv, known);
    for (size_t i = 0; i < known; i++)
        collect_values(context, &options[i], &values[i]);

    g_auto(GStrv) words = split_numbers(argv);
    g_autoptr(GError) cause = NULL;
    g_option_context_parse_strv(context, &words, &cause);
    for (size_t i = 0; i < known; i++)
        deliver_values(&options[i], values[i], &cause);
    if (cause)
        return no_result(fail(error, "%s: %s; see %s --help", program, cause->message, program));
    const int count = rest ? (int)g_strv_length(rest) : 0;
    if (count < self->least || (self->most >= 0 && count > self->most))
        return no_result(fail(error, "usage: %s [OPTION...] %s; see %s --help", program,
                              self->arguments, program));
    return rest ? g_steal_pointer(&rest) : g_new0(char *, 1);
}

bool command_variants(const char *list, unsigned *variants, GError **error) {
    const char *names[DOTCLOCK_VARIANTS + 1];
    for (unsigned i = 0; i <= DOTCLOCK_VARIANTS; i++)
        names[i] = dotclock_variant_name(i);
    *variants = 0;
    return name_add_list("variant", names, list, variants, error);
}

bool command_frame(const scene *s, int frame, GError **error) {
    return (frame >= -1 && frame < (int)s->frames) ||
           fail_at(error, scene_path(s), 0, "there is no frame %d: the last is %u", frame,
                   s->frames - 1);
}
