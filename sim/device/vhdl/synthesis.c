#include "device/vhdl/converted.h"

#include "base/error.h"
#include "device/vhdl/convert.h"
#include "device/vhdl/copies.h"
#include "device/vhdl/repair.h"

#include <string.h>

#define WRAPPER "dotclock_adapter"
#define ADVICE                                                                                     \
    "docs/vhdl.md says what can be converted. With 'vhdl native' in the config, GHDL simulates "   \
    "the core as it is, but far more slowly."
#define SLICE_REFUSED "cannot extract same variable part for dynamic slice"
#define SLICE_ADVICE "work out the start of this slice first, in an integer variable or signal"
#define CHOICE_ADVICE                                                                              \
    "\nIn a converted core, a choice cannot come from to_integer, resize or a vector's "           \
    "arithmetic with an integer. Write its value."

typedef struct {
    const build_job *job;
    const GPtrArray *command;
    const vhdl_copies *copies;
} synthesis;

/* -de keeps an indexed write as one cell, and -dm leaves every memory a plain register. */
static bool dump(const synthesis *s, bool memories, char **printed, GError **error) {
    GPtrArray *words = words_add(words_extend(lines_new(), "", s->command),
                                 "--out=dump -de --no-assert-cover --latches");
    if (!memories)
        words_add(words, "-dm");
    words_add(words_extend(words, "", s->copies->words), "--work=work -e " WRAPPER);
    return job_run_watched(s->job, words, printed, error);
}

static void restore_path(void *copy, void *path, void *text) {
    g_string_replace(text, copy, path, 0);
}

/* Without the exit status, and without the warnings, which would bury the error. */
static bool fail_as_ghdl(const synthesis *s, const GError *cause, GError **error) {
    g_autoptr(GRegex) remark = g_regex_new("\\A.*|(?m)^.*:(warning|note): .*\\n(.*\\n *\\^\\n)?",
                                           G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
    g_autofree char *errors = g_regex_replace_literal(remark, cause->message, -1, 0, "", 0, NULL);
    g_autoptr(GString) text = g_string_new(errors);
    g_hash_table_foreach(s->copies->sources, restore_path, text);
    g_string_replace(text, SLICE_REFUSED, SLICE_ADVICE, 0);
    if (g_regex_match_simple("choice.*locally static|static choice", text->str, G_REGEX_RAW, 0))
        g_string_append(text, CHOICE_ADVICE);
    return fail(error, "GHDL cannot synthesise it:%s\n" ADVICE, text->str);
}

static bool refuse(const GError *cause, GError **error) {
    return fail(error, "%s\n" ADVICE, cause->message);
}

/* Synthesis drops a choice that has a '-'. That is right but for a matching case. */
static bool keeps_choices(const synthesis *s, const char *printed, GError **error) {
    g_auto(GStrv) places = text_matches("(?m)^(.*:\\d+):\\d+:warning: choice with meta-v", printed);
    for (char **place = places; *place; place++) {
        char *line = strrchr(*place, ':');
        *line++ = '\0';
        g_autofree char *text = text_read(*place, NULL);
        if (text &&
            g_regex_match_simple("(?im)^(?:(?!--).)*\\b(case|select)\\s*\\?", text, G_REGEX_RAW, 0))
            return fail_at(error, g_hash_table_lookup(s->copies->notes.renames, *place),
                           strtoul(line, NULL, 10),
                           "GHDL's synthesis drops this choice of a case?. Write an if with ?= or "
                           "std_match");
    }
    return true;
}

static netlist *synthesise(const synthesis *s, bool memories, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autofree char *printed = NULL;
    if (dump(s, memories, &printed, &cause)) {
        netlist *n = keeps_choices(s, printed, &cause)
                         ? netlist_read(printed, &s->copies->notes, &cause)
                         : NULL;
        return n ? n : no_result(refuse(cause, error));
    }
    if (!memories || !strstr(cause->message, " : netlists"))
        return no_result(fail_as_ghdl(s, cause, error));
    netlist *n = synthesise(s, false, error);
    if (n)
        g_printerr("GHDL crashed in its search for RAMs, so arrays stay registers. Large ones will "
                   "be slow.\n");
    return n;
}

static bool convert(const synthesis *s, GError **error) {
    g_autoptr(netlist) n = synthesise(s, true, error);
    g_autoptr(netlist) plain = NULL;
    if (!n || (repair_doubts_memories(n) && !(plain = synthesise(s, false, error))))
        return false;
    g_autoptr(GError) cause = NULL;
    g_autofree char *fast = NULL, *named = NULL;
    if (!repair_netlist(n, plain, &cause) || !vhdl_convert(n, WRAPPER, &fast, &named, &cause))
        return refuse(cause, error);
    const char *staging = s->job->slot->staging;
    g_autofree char *first = cache_put(staging, CONVERTED_FAST, fast, error);
    g_autofree char *second = first ? cache_put(staging, CONVERTED_NAMED, named, error) : NULL;
    return second != NULL;
}

bool vhdl_synthesise(const build_job *job, const GPtrArray *command, const GArray *files,
                     GError **error) {
    g_autoptr(vhdl_copies) copies = vhdl_copies_new(job, files, error);
    if (!copies || !convert(&(synthesis){job, command, copies}, error))
        return false;
    lines_add(job->inputs, "/proc/self/exe"); /* It is the converter. */
    return true;
}
