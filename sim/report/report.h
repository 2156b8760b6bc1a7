/* Turns results into the terminal, JUnit, JSON and HTML reports and an exit status. A command uses
 * it in this order:
 *
 *     g_autoptr(report) r = report_open("cosim", &report_given, error);
 *     ... read the rest of the input, open the device; if that fails, report_break() ...
 *     report_start(r, d->name, d->notes);
 *     report_add(r, result);  ... for each ...
 *     return report_finish(r, error);
 */
#ifndef SIM_REPORT_REPORT_H
#define SIM_REPORT_REPORT_H

#include "base/error.h"
#include "report/baseline.h"
#include "report/output.h"

/* -o, --level, --strict, --waivers, --baseline, --json, --junit, --html and --verbose. */
typedef struct {
    char *folder, *level, *waivers, *baseline;
    char *files[FORMAT_COUNT];
    gboolean strict, verbose;
    gboolean resume; /* Keep the results of the reports that this run replaces. */
} report_options;

typedef struct {
    run_record *run; /* Judge at run->level, which is LEVEL_CYCLE unless one was asked for. */
    char *folder;    /* For the files of failures: that of -o, or "out". */
    outputs outputs;
    GPtrArray *earlier; /* Of result, with `resume`. */
    GPtrArray *waivers;
    baseline *baseline; /* Or NULL. */
    review *review;     /* Once it is saved. */
    bool verbose;
    int64_t started;
} report;

/* Writes the reports of a run that has not finished, and reads the waivers and the baseline. Call
 * it before anything else that can fail. */
report *report_open(const char *command_name, const report_options *options, GError **error);
void report_free(report *r);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(report, report_free)

/* Puts the cause, if there is one, in the reports of a run that ends before it judges anything. */
exit_status report_break(report *r, const GError *cause);

/* Names what is judged, with `notes` (or NULL) for the head. */
void report_start(report *r, const char *device_name, const GPtrArray *notes);

/* The folder for the pictures and waves of `name`. It is not made, and what an earlier failure
 * left there is removed. */
char *report_scene_folder(const report *r, const char *name);

/* Takes the result, and applies the waivers and the baseline to it. Their names must differ, and
 * they are shown in this order. */
void report_add(report *r, result *done);

/* From report_start() to the last report_add(), out of the JSON reports of a run's shards. One that
 * is missing, unfinished, unreadable, repeated or from another run becomes an ERROR of the run. It
 * fails only if it can read none. An earlier merge counts only if it is among the `named`. */
bool shards_merge(report *r, const GPtrArray *paths, char *const *named, GError **error);

/* Writes the files, and then prints the terminal report even if that failed. */
exit_status report_finish(report *r, GError **error);

/* Its two halves, for a command that has something to do between them. */
bool report_save(report *r, GError **error);
exit_status report_print(const report *r);

#endif
