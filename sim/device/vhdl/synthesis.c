#include "device/vhdl/converted.h"

#include "base/error.h"
#include "device/vhdl/convert.h"
#include "device/vhdl/mend.h"

#include <string.h>

#define WRAPPER "dotclock_adapter"
#define LATCH_REFUSED "use --latches"
#define ADVICE                                                                                     \
    "docs/vhdl.md says what can be converted. With 'vhdl native' in the config, GHDL simulates "   \
    "the core as it is, but far more slowly."

typedef struct {
    const build_job *job;
    const GPtrArray *command;
    bool latches, memories;
    GError *latch_refusal; /* GHDL 2.0's, if it is asked again with latches. */
} synthesis;

/* -de keeps an indexed write as one cell, and -dm leaves every memory a plain register. */
static bool dump(const synthesis *s, char **printed, GError **error) {
    GPtrArray *words =
        words_add(words_extend(lines_new(), "", s->command), "--out=dump -de --no-assert-cover");
    if (s->latches)
        words_add(words, "--latches");
    if (!s->memories)
        words_add(words, "-dm");
    return job_run_watched(s->job, words_add(words, WRAPPER), printed, error);
}

/* Without the exit status, and without the warnings, which would bury the error. */
static bool fail_as_ghdl(const GError *cause, GError **error) {
    g_autoptr(GRegex) remark = g_regex_new("\\A.*|(?m)^.*:(warning|note): .*\\n(.*\\n *\\^\\n)?",
                                           G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
    g_autofree char *errors = g_regex_replace_literal(remark, cause->message, -1, 0, "", 0, NULL);
    g_autoptr(GString) text = g_string_new(errors);
    g_string_replace(text, LATCH_REFUSED, "only a later GHDL converts it", 0);
    return fail(error, "GHDL cannot synthesise it:%s\n" ADVICE, text->str);
}

static bool dump_somehow(synthesis *s, char **printed, GError **error) {
    g_autoptr(GError) cause = NULL;
    if (dump(s, printed, &cause))
        return true;
    if (s->memories && strstr(cause->message, "netlists-memories.adb")) {
        g_printerr("GHDL crashed in its search for RAMs, so arrays stay registers. Large ones will "
                   "be slow.\n");
        s->memories = false;
    } else if (!s->latches && strstr(cause->message, LATCH_REFUSED)) {
        s->latches = true;
        s->latch_refusal = g_steal_pointer(&cause);
    } else {
        return fail_as_ghdl(cause, error);
    }
    return dump_somehow(s, printed, error);
}

static bool convert(const synthesis *s, const GArray *files, char *printed, GError **error) {
    g_autoptr(GHashTable) renames = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < files->len; i++) {
        const vhdl_file *file = &g_array_index(files, vhdl_file, i);
        g_hash_table_insert(renames, file->path, (char *)vhdl_file_original(file));
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(netlist) n = netlist_read(printed, renames, &cause);
    /* GHDL 2.0 keeps a latch on a port, but puts an X in the place of one on a signal. */
    if (n && s->latch_refusal && netlist_has_unknown_signal(n))
        return fail_as_ghdl(s->latch_refusal, error);
    g_autofree char *fast = NULL, *named = NULL;
    if (!n || !vhdl_convert(n, WRAPPER, &fast, &named, &cause))
        return fail(error, "%s\n" ADVICE, cause->message);
    const char *staging = s->job->slot->staging;
    g_autofree char *first = cache_put(staging, CONVERTED_FAST, fast, error);
    g_autofree char *second = first ? cache_put(staging, CONVERTED_NAMED, named, error) : NULL;
    return second != NULL;
}

bool vhdl_synthesise(const build_job *job, const GPtrArray *command, const GArray *files,
                     GError **error) {
    synthesis s = {job, command, !g_str_has_prefix(job->version, "GHDL 2."), true, NULL};
    g_autofree char *printed = NULL;
    const bool done = dump_somehow(&s, &printed, error) && convert(&s, files, printed, error);
    g_clear_error(&s.latch_refusal);
    if (done)
        lines_add(job->inputs, "/proc/self/exe"); /* It is the converter. */
    return done;
}
