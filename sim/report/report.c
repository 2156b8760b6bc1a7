#include "report/report.h"

#include "base/names.h"
#include "base/outfile.h"
#include "base/printable.h"
#include "report/formats.h"
#include "report/waivers.h"
#include "report/words.h"

#include <string.h>
#include <unistd.h>

static bool write_unfinished(report *r, bool first, const char *cause, GError **error) {
    g_autoptr(run_record) run = run_new(r->run->command);
    run->whole = false;
    run->resumed = r->run->resumed;
    run_add_problem(run, VERDICT_ERROR, "run", "%.*s", (int)strcspn(cause, "\n"), cause);
    g_autoptr(review) v = review_new(run);
    return (first ? outputs_claim : outputs_write)(&r->outputs, v, error);
}

exit_status report_break(report *r, const GError *cause) {
    if (cause)
        write_unfinished(r, false, cause->message, NULL);
    return STATUS_BROKEN;
}

static bool read_options(report *r, const report_options *options, GError **error) {
    r->run->level_asked = options->level;
    r->run->strict = options->strict;
    return name_choose("level", level_names, options->level, &r->run->level, error) &&
           (!options->waivers || (r->waivers = waivers_read(options->waivers, error))) &&
           (!options->baseline ||
            (r->baseline = baseline_read(options->baseline, r->run->command, error)));
}

report *report_open(const char *command_name, const report_options *options, GError **error) {
    g_autoptr(report) r = g_new(report, 1);
    *r = (report){.run = run_new(command_name),
                  .folder = g_strdup(options->folder ? options->folder : "out"),
                  .verbose = options->verbose,
                  .started = g_get_monotonic_time()};
    if (!outputs_choose(&r->outputs, options->files, options->folder, error))
        return NULL;
    if (outputs_include(&r->outputs, options->baseline))
        return no_result(
            fail_at(error, options->baseline, 0,
                    "this run would overwrite its own baseline; copy that elsewhere first"));
    if (options->resume)
        r->earlier = outputs_earlier_results(&r->outputs, &r->run->resumed);
    if (!write_unfinished(r, true, "has not finished: it is still going, or it broke or was killed",
                          error))
        return NULL;
    if (read_options(r, options, error))
        return g_steal_pointer(&r);
    report_break(r, *error);
    return NULL;
}

void report_free(report *r) {
    g_clear_pointer(&r->review, review_free);
    g_clear_pointer(&r->baseline, baseline_free);
    g_clear_pointer(&r->waivers, g_ptr_array_unref);
    g_clear_pointer(&r->earlier, g_ptr_array_unref);
    run_free(r->run);
    outputs_clear(&r->outputs);
    g_free(r->folder);
    g_free(r);
}

void report_start(report *r, const char *device_name, const GPtrArray *notes) {
    g_free(r->run->device);
    r->run->device = printable(device_name);
    for (guint i = 0; notes && i < notes->len; i++)
        g_ptr_array_add(r->run->notes, printable(g_ptr_array_index(notes, i)));
}

char *report_scene_folder(const report *r, const char *name) {
    static const char *const evidence[] = {"expected.png", "actual.png", "diff.png", "fail.fst",
                                           "fail.vcd",     "fail.gtkw",  "core.log"};
    char *folder = g_build_filename(r->folder, name, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(evidence); i++) {
        g_autofree char *path = g_build_filename(folder, evidence[i], NULL);
        outfile_remove(path);
    }
    rmdir(folder); /* Unless the user keeps something else there. */
    return folder;
}

void report_add(report *r, result *done) {
    result_make_printable(done);
    if (r->waivers)
        waivers_apply(r->waivers, done);
    if (r->baseline)
        baseline_apply(r->baseline, r->run, done);
    g_ptr_array_add(r->run->results, done);
}

/* Why nothing was checked at the run's level. */
static const char *reason_unchecked(const run_record *run) {
    for (guint i = 0; i < run->results->len; i++) {
        const result *r = run_result(run, i);
        for (guint j = 0; j < r->findings->len; j++) {
            const finding *f = result_finding(r, j);
            if (f->verdict == VERDICT_SKIP && (f->level == run->level || !run->level_asked))
                return finding_text(f);
        }
    }
    return "none of these scenes exercises it";
}

/* A shard may have no scene of the level; the merged run is held to this. A broken run already
 * has its cause. */
static void require_checks(run_record *run) {
    int highest = -1;
    bool all_pass = true;
    for (guint i = 0; i < run->results->len; i++) {
        const result *r = run_result(run, i);
        if (result_verdict(r, LEVEL_CYCLE) == VERDICT_ERROR)
            return;
        all_pass &= result_verdict(r, run->level) <= VERDICT_PASS;
        for (int at = highest + 1; at <= (int)run->level; at++)
            highest = result_checked_at(r, at) ? at : highest;
    }
    const bool any_will_do = !run->level_asked || run->narrowed;
    if (run_is_partial(run) || highest >= (any_will_do ? 0 : (int)run->level))
        return;
    g_autofree char *below =
        highest >= 0 && all_pass
            ? g_strdup_printf("all passes up to level %s, but ", level_names[highest])
            : g_strdup("");
    run->unmet = g_strdup_printf("%snothing could be checked at %s%s", below,
                                 any_will_do ? "any level" : "level ",
                                 any_will_do ? "" : level_names[run->level]);
    run_add_problem(run, VERDICT_ERROR, "level", "%s: %s", run->unmet, reason_unchecked(run));
}

bool report_save(report *r, GError **error) {
    r->run->seconds += (double)(g_get_monotonic_time() - r->started) / G_USEC_PER_SEC;
    if (r->waivers) {
        waivers_spread(r->run);
        waivers_list_stale(r->waivers, r->run);
    }
    if (r->baseline)
        baseline_compare(r->baseline, r->run);
    require_checks(r->run);
    r->review = review_new(r->run);
    if (!r->run->whole && review_status(r->review) == STATUS_AGREE) {
        run_add_problem(r->run, VERDICT_ERROR, "run", "stopped at a failure that is waived");
        review_free(r->review);
        r->review = review_new(r->run);
    }
    return outputs_write(&r->outputs, r->review, error);
}

exit_status report_print(const report *r) {
    const outputs *o = &r->outputs;
    terminal_write(r->review, r->verbose, stdout);
    if (o->diverted) {
        g_autofree char *kept = printable_path(o->files[FORMAT_JSON]);
        g_autofree char *own = printable_path(o->unfinished);
        printf("%s is kept from an earlier run; this run's report is %s\n", kept, own);
    }
    if (o->files[FORMAT_HTML] && file_is_plain(o->files[FORMAT_HTML])) {
        g_autofree char *page = printable_path(o->files[FORMAT_HTML]);
        printf("report: %s\n", page);
    }
    g_autofree char *closing = words_closing(r->review);
    puts(closing);
    return review_status(r->review);
}

exit_status report_finish(report *r, GError **error) {
    const bool saved = report_save(r, error);
    const exit_status status = report_print(r);
    return saved ? status : STATUS_BROKEN;
}
