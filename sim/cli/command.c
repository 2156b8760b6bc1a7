#include "cli/command.h"

#include "base/cleanup.h"
#include "base/names.h"

#include <locale.h>

char **command_words;

/* GLib does not take a short option joined to its number, as in -j4. */
static GStrv split_numbers(char **argv) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (bool ended = false; *argv; argv++) {
        const char *word = *argv;
        ended |= g_str_equal(word, "--");
        if (!ended && word[0] == '-' && g_ascii_isalpha(word[1]) && g_ascii_isdigit(word[2]))
            g_strv_builder_add_many(words, (char[]){'-', word[1], 0}, word + 2, NULL);
        else
            g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}

/* GLib keeps only the last of an option's values, so paths and lists are collected in `values`. */
static void add_option(GOptionContext *context, const option *o, GStrv *values) {
    static const GOptionArg kinds[] = {[OPTION_FLAG] = G_OPTION_ARG_NONE,
                                       [OPTION_INTEGER] = G_OPTION_ARG_INT,
                                       [OPTION_TEXT] = G_OPTION_ARG_STRING,
                                       [OPTION_PATH] = G_OPTION_ARG_FILENAME_ARRAY,
                                       [OPTION_LIST] = G_OPTION_ARG_FILENAME_ARRAY};
    void *place = kinds[o->kind] == G_OPTION_ARG_FILENAME_ARRAY ? values : o->value;
    const GOptionEntry entries[] = {
        {o->name, o->letter, 0, kinds[o->kind], place, o->help, o->value_name},
        G_OPTION_ENTRY_NULL};
    g_option_context_add_main_entries(context, entries, NULL);
}

static bool deliver_values(const option *o, GStrv values, GError **error) {
    if (o->kind == OPTION_PATH && values[1])
        return fail(error, "--%s is given twice", o->name);
    if (o->kind == OPTION_PATH && !*values[0])
        return fail(error, "--%s has an empty name", o->name);
    *(char **)o->value = g_strjoinv(",", values);
    return true;
}

/* Returns the other arguments. */
static GStrv parse_options(const command *self, char **argv, GError **error) {
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, self->summary);
    g_auto(GStrv) rest = NULL;
    add_option(context,
               &(option){G_OPTION_REMAINING, .kind = OPTION_LIST, .value_name = self->arguments},
               &rest);
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    for (const option *o = self->options; o->name; o++)
        g_ptr_array_add(options, (void *)o);
    for (const option *o = self->shared_options; o && o->name; o++)
        g_ptr_array_add(options, (void *)o);
    g_autofree GStrv *values = g_new0(GStrv, options->len);
    for (guint i = 0; i < options->len; i++)
        add_option(context, options->pdata[i], &values[i]);

    g_auto(GStrv) words = split_numbers(argv);
    bool ok = g_option_context_parse_strv(context, &words, error);
    for (guint i = 0; i < options->len; i++) {
        ok = ok && (!values[i] || deliver_values(options->pdata[i], values[i], error));
        g_strfreev(values[i]);
    }
    return !ok ? NULL : rest ? g_steal_pointer(&rest) : g_new0(char *, 1);
}

static exit_status start(const command *self, char **argv, GError **error) {
    g_autofree char *program = g_strconcat("dotclock ", self->name, NULL);
    g_set_prgname(program);
    g_autoptr(GError) cause = NULL;
    g_auto(GStrv) arguments = parse_options(self, argv, &cause);
    if (!arguments)
        fail(error, "%s: %s; see %s --help", program, cause->message, program);
    else if (g_strv_length(arguments) < self->least || g_strv_length(arguments) > self->most)
        fail(error, "usage: %s [OPTION...] %s; see %s --help", program, self->arguments, program);
    else if (self->judge)
        return self->judge(arguments, error);
    else if (self->run(arguments, error))
        return STATUS_AGREE;
    return STATUS_BROKEN;
}

int command_main(const command *self, char **argv) {
    setlocale(LC_CTYPE, "C.UTF-8"); /* GLib's messages and options are then UTF-8, like ours. */
    cleanup_install();
    command_words = argv;
    g_autoptr(GError) error = NULL;
    const exit_status status = start(self, argv, &error);
    return command_finish(status, error);
}

int command_finish(exit_status status, const GError *error) {
    g_autoptr(GError) unwritten = NULL;
    if (fflush(stdout) != 0 || ferror(stdout))
        fail_errno(&unwritten, "standard output", "write");
    error = error ? error : unwritten;
    if (error)
        fprintf(stderr, "%s\n", error->message);
    return error ? STATUS_BROKEN : (int)status;
}

bool command_variants(const char *list, unsigned *variants, GError **error) {
    *variants = 0;
    return name_add_list("variant", variant_names, list, variants, error);
}

bool command_frame(const scene *s, int frame, GError **error) {
    return (frame >= -1 && frame < (int)s->frames) ||
           fail_at(error, scene_path(s), 0, "there is no frame %d: the last is %u", frame,
                   s->frames - 1);
}
