#include "base/error.h"
#include "base/printable.h"
#include "cli/report_options.h"
#include "device/dump/dump.h"
#include "device/dump/vcd.h"
#include "judge/stream.h"

#include <inttypes.h>

static struct { const char *map, *span, *skip; } given;

static const option options[] = {
    {"map", 0, OPTION_PATH, &given.map, "FILE", "The names of the PPU's signals"},
    {"span", 0, OPTION_TEXT, &given.span, "LENGTH",
     "How long the run was, such as 2frames; a shorter dump is truncated"},
    {"skip", 0, OPTION_TEXT, &given.skip, "LENGTH", "Judge nothing for this long after a reset"},
    {0}};

static signal_map *choose_map(GError **error) {
    if (!given.map)
        return no_result(fail(
            error, "dotclock check needs --map FILE, which names the PPU's signals in the dump"));
    g_autoptr(signal_map) map = map_load(given.map, error);
    const bool valid = map && (!given.span || map_parse_span(given.span, &map->span, error)) &&
                       (!given.skip || map_parse_span(given.skip, &map->skip, error));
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
static bool follow_whole(vcd_reader *reader, dump *source, uint64_t span, GError **error) {
    follower *f = reader->sampler->follower;
    vcd_feed(reader, error);
    const bool read = dump_finish(source, error);
    follower_finish(f, span);
    if (!read || f->broken)
        return read && fail_at(error, source->name, 0, "%s", f->broken->message);
    return span ||
           fail_at(error, source->name, 0,
                   "a dump has no end mark, so only a span shows that it is whole; it holds "
                   "%" PRIu64 " cycles, and if that is all of the run, add --span %" PRIu64
                   "cycles",
                   f->followed, f->followed);
}

static void note_first_mismatch(const stream *judged, const vcd_reader *reader,
                                const signal_map *map) {
    const finding *first = judged->first;
    lines_add(first->notes, "in the dump: just before the edge at %s",
              vcd_time_format(reader, judged->stamp).text);
    if (*judged->unknown_memories)
        lines_add(first->notes, "parts of these memories were never loaded or written:%s",
                  judged->unknown_memories);
    /* Reset, too, then seems to end a cycle late. */
    const bool early =
        judged->follower->offset == map->start + 1 || g_str_has_suffix(first->cause, ":-1");
    if (early && !map->inputs_with_edge)
        lines_add(
            first->notes,
            "the PPU seems a cycle early; if the bench sets its inputs in the same step as it "
            "raises the clock, that is the bench's timing: add 'inputs with-edge' to the map");
}

/* Only a whole dump may pass anything, and an excused mismatch must not hide its flaw. */
static void add_flaw(const stream *judged, const GError *flaw, bool may_excuse, bool has_span) {
    result *out = judged->result;
    for (guint i = out->findings->len; i-- > 0;)
        if (result_finding(out, i)->verdict <= VERDICT_PASS)
            g_ptr_array_remove_index(out->findings, i);
    if (result_verdict(out, LEVEL_CYCLE) != VERDICT_FAIL || may_excuse || judged->follower->hung)
        result_add(out, judged->options.level, VERDICT_ERROR, "dump", flaw->message);
    else if (judged->first && (has_span || judged->follower->broken))
        lines_add(judged->first->notes, "later: %s", flaw->message);
}

static exit_status judge(char **arguments, GError **error) {
    g_autoptr(report) reports = report_open("check", &report_given, error);
    g_autoptr(signal_map) map = reports ? choose_map(error) : NULL;
    g_autoptr(dump) source = map ? dump_open(arguments[0], error) : NULL;
    if (!source)
        return reports ? report_break(reports, *error) : STATUS_BROKEN;
    g_autofree char *name = g_path_get_basename(source->name);
    g_strdelimit(name, ".", '-'); /* It names a folder, which may be beside the dump. */
    g_autoptr(stream) judged = stream_new(name, reports->run->level);
    g_autoptr(vcd_reader) reader = vcd_open(source->stream, source->name);
    if (!vcd_connect(reader, map, judged->follower, error)) {
        dump_finish(source, error);
        return report_break(reports, *error);
    }
    report_start(reports, source->name, NULL);
    g_autofree char *folder = report_scene_folder(reports, name);
    judged->options.folder = folder;
    reports->run->variants = map->variants;

    g_autoptr(GError) flaw = NULL;
    follow_whole(reader, source, map->span, &flaw);
    if (judged->first)
        note_first_mismatch(judged, reader, map);
    if (flaw)
        add_flaw(judged, flaw, report_given.waivers || report_given.baseline, map->span);
    stream_describe(judged, reports->run->notes);
    if (judged->output_error)
        run_add_problem(reports->run, VERDICT_ERROR, "output", "%s", judged->output_error->message);
    judged->result->again = command_line(command_words);
    judged->result->cycles = judged->follower->followed;
    report_add(reports, g_steal_pointer(&judged->result));
    return report_finish(reports, error);
}

static const char summary[] = "Judge a VCD or FST from another simulator";
const command command_check = {"check", "DUMP --map FILE",  summary,       1, 1,
                               options, report_option_list, .judge = judge};
