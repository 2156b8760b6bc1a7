#include "base/error.h"
#include "base/printable.h"
#include "cli/report_options.h"
#include "device/dump/dump.h"
#include "judge/dump_findings.h"

#include <inttypes.h>

typedef struct {
    char *map, *span, *skip;
} check_options;

static void check_options_clear(check_options *options) {
    g_free(options->map);
    g_free(options->span);
    g_free(options->skip);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(check_options, check_options_clear)

static signal_map *choose_map(const check_options *options, GError **error) {
    if (!options->map) {
        fail(error, "dotclock check needs --map FILE, which names the PPU's signals in the dump");
        return NULL;
    }
    g_autoptr(signal_map) map = map_load(options->map, error);
    const bool valid = map &&
                       (!options->span || map_parse_span(options->span, &map->span, error)) &&
                       (!options->skip || map_parse_span(options->skip, &map->skip, error));
    return valid ? g_steal_pointer(&map) : NULL;
}

static char *command_line(char **argv) {
    GString *line = g_string_new("dotclock");
    for (; *argv; argv++) {
        g_autofree char *word = printable_word(*argv);
        g_string_append_printf(line, " %s", word);
    }
    return g_string_free(line, false);
}

/* Fails with the reason why the dump cannot pass, whatever it shows. */
static bool replay_whole(replay *r, dump *source, GError **error) {
    checker *c = &r->checker;
    replay_run(r, error);
    if (!dump_finish(source, error))
        return false;
    checker_finish(c, r->map->span);
    if (c->broken)
        return fail_at(error, source->name, 0, "%s", c->message);
    return r->map->span ||
           fail_at(error, source->name, 0,
                   "a dump has no end mark, so only a span shows that it is whole; it holds "
                   "%" PRIu64 " cycles, and if that is all of the run, add --span %" PRIu64
                   "cycles",
                   c->followed, c->followed);
}

static void judge(replay *r, dump *source, bool may_excuse) {
    g_autoptr(GError) flaw = NULL;
    const bool whole = replay_whole(r, source, &flaw);
    result *out = r->outcome;
    out->cycles = r->checker.followed;
    findings_add_failures(r, out);
    if (whole)
        findings_add_passes(r, out);
    else if (!out->findings->len || may_excuse) /* An excused mismatch must not hide the flaw. */
        result_add(out, r->level, VERDICT_ERROR, "dump", flaw->message);
    else if (r->map->span || r->checker.broken)
        finding_note(result_finding(out, 0), "later: %s", flaw->message);
}

static exit_status run(const command *self, char **argv, GError **error) {
    g_auto(check_options) own = {0};
    const GOptionEntry entries[] = {
        {"map", 0, 0, G_OPTION_ARG_FILENAME, &own.map, "The names of the PPU's signals", "FILE"},
        {"span", 0, 0, G_OPTION_ARG_STRING, &own.span,
         "How long the run was, such as 2frames; a shorter dump is truncated", "LENGTH"},
        {"skip", 0, 0, G_OPTION_ARG_STRING, &own.skip, "Judge nothing for this long after a reset",
         "LENGTH"},
        G_OPTION_ENTRY_NULL};
    g_auto(report_options) options = {0};
    g_auto(GStrv) arguments = report_parse(self, argv, entries, &options, error);
    g_autoptr(report) reports = arguments ? report_open(self->name, &options, error) : NULL;
    g_autoptr(signal_map) map = reports ? choose_map(&own, error) : NULL;
    g_autoptr(dump) source = map ? dump_open(arguments[0], error) : NULL;
    if (!source)
        return STATUS_BROKEN;
    g_autoptr(vcd_reader) reader = vcd_open(source->stream, source->name);
    g_autoptr(replay) r = replay_new(reader, map, reports->run->level, error);
    if (!r) {
        dump_finish(source, error);
        return STATUS_BROKEN;
    }
    report_start(reports, source->name, NULL);

    g_autofree char *name = g_path_get_basename(source->name);
    g_strdelimit(name, ".", '-'); /* It names a folder, which may be beside the dump. */
    g_autofree char *folder = report_scene_folder(reports, name);
    reports->run->variants = map->variants;
    r->folder = folder;
    r->outcome = result_named(name);
    r->outcome->again = command_line(argv);
    judge(r, source, options.waivers || options.baseline);
    findings_describe_extent(r, reports->run->notes);
    if (r->evidence_error)
        run_add_problem(reports->run, VERDICT_ERROR, "output", "%s", r->evidence_error->message);
    report_add(reports, r->outcome);
    return report_finish(reports, error);
}

const command command_check = {
    "check", "DUMP --map FILE", "Judge a VCD or FST from another simulator", 1, 1, run};
