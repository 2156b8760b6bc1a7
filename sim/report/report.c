#include "report/report.h"

#include "base/error.h"
#include "base/names.h"
#include "base/outfile.h"
#include "base/printable.h"
#include "report/formats.h"
#include "report/waivers.h"
#include "report/words.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *const report_file_names[FORMAT_COUNT] = {"report.json", "junit.xml", "report.html"};

bool report_same_file(const char *a, const char *b) {
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool choose_files(report *r, const report_options *options, GError **error) {
    r->folder = g_strdup(options->folder ? options->folder : "out");
    for (report_format format = 0; format < FORMAT_COUNT; format++) {
        if (options->files[format])
            r->files[format] = g_strdup(options->files[format]);
        else if (options->folder)
            r->files[format] = g_build_filename(r->folder, report_file_names[format], NULL);
        if (report_same_file(r->files[format], options->baseline))
            return fail_at(error, options->baseline, 0,
                           "this run would overwrite its own baseline; copy that elsewhere first");
        for (report_format other = 0; r->files[format] && other < format; other++)
            if (g_strcmp0(r->files[other], r->files[format]) == 0)
                return fail_at(error, r->files[format], 0, "two reports cannot share this file");
    }
    return true;
}

report *report_open(const char *command_name, const report_options *options, GError **error) {
    g_autoptr(report) r = g_new0(report, 1);
    r->run = run_new(command_name);
    r->run->strict = options->strict;
    r->verbose = options->verbose;
    if (options->level) {
        const int at = name_parse("level", level_names, options->level, error);
        if (at < 0)
            return NULL;
        r->run->level = at;
        r->run->level_asked = true;
    }
    if (!choose_files(r, options, error) ||
        (options->waivers && !(r->waivers = waivers_read(options->waivers, error))) ||
        (options->baseline &&
         !(r->baseline = baseline_read(options->baseline, command_name, error))))
        return NULL;
    r->started = g_get_monotonic_time();
    return g_steal_pointer(&r);
}

void report_free(report *r) {
    g_clear_pointer(&r->review, review_free);
    g_clear_pointer(&r->baseline, baseline_free);
    g_clear_pointer(&r->waivers, g_ptr_array_unref);
    run_free(r->run);
    for (report_format format = 0; format < FORMAT_COUNT; format++)
        g_free(r->files[format]);
    g_free(r->folder);
    g_free(r);
}

bool report_start(report *r, const char *device_name, const GPtrArray *notes, GError **error) {
    static const char *const marks[FORMAT_COUNT] = {MARK_JSON_REPORT, MARK_JUNIT_REPORT,
                                                    MARK_HTML_REPORT};
    r->run->device = printable(device_name);
    for (guint i = 0; notes && i < notes->len; i++)
        g_ptr_array_add(r->run->notes, printable(g_ptr_array_index(notes, i)));
    for (report_format format = 0; format < FORMAT_COUNT; format++)
        if (r->files[format] && !outfile_check(r->files[format], marks[format], "report", error))
            return false;
    /* If this run is killed, the last one's reports must not pass for its own. */
    for (report_format format = 0; format < FORMAT_COUNT; format++)
        if (r->files[format])
            outfile_remove(r->files[format]);
    return true;
}

char *report_scene_folder(const report *r, const char *name) {
    static const char *const evidence[] = {"expected.png", "actual.png", "diff.png",
                                           "fail.fst",     "fail.vcd",   "fail.gtkw"};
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
        baseline_apply(r->baseline, done);
    g_ptr_array_add(r->run->results, done);
}

/* A shard may have no scene of the level; the merged run is held to this. A broken run already
 * has its cause. */
static void require_checks(run_record *run) {
    if (run_is_partial(run))
        return;
    for (guint i = 0; i < run->results->len; i++) {
        const result *r = run_result(run, i);
        if (result_verdict(r, LEVEL_CYCLE) == VERDICT_ERROR)
            return;
        for (level at = run->level_asked ? run->level : 0; at <= run->level; at++)
            if (result_checked_at(r, at))
                return;
    }
    if (run->level_asked)
        run_add_problem(run, VERDICT_ERROR, "level",
                        "nothing could be checked at level %s: no scene exercises it, or the "
                        "device lacks its pins",
                        level_names[run->level]);
    else
        run_add_problem(run, VERDICT_ERROR, "level", "nothing could be checked at any level");
}

static bool write_format(const report *r, report_format format, GError **error) {
    g_autoptr(outfile) file = outfile_open(r->files[format], error);
    if (!file)
        return false;
    g_autofree char *folder = g_path_get_dirname(file->path);
    if (format == FORMAT_JSON)
        json_report_write(r->review, folder, file->stream);
    else if (format == FORMAT_JUNIT)
        junit_write(r->review, file->stream);
    else
        html_write(r->review, file->stream);
    return outfile_commit(file, error);
}

bool report_save(report *r, GError **error) {
    r->run->seconds += (double)(g_get_monotonic_time() - r->started) / G_USEC_PER_SEC;
    if (r->waivers)
        waivers_list_stale(r->waivers, r->run);
    if (r->baseline)
        baseline_compare(r->baseline, r->run);
    require_checks(r->run);
    r->review = review_new(r->run);
    for (report_format format = 0; format < FORMAT_COUNT; format++)
        if (r->files[format] && !write_format(r, format, error))
            return false;
    return true;
}

exit_status report_print(const report *r) {
    terminal_write(r->review, r->verbose, stdout);
    if (r->files[FORMAT_HTML] && file_is_plain(r->files[FORMAT_HTML])) {
        g_autofree char *page = printable_path(r->files[FORMAT_HTML]);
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
