/* Turns results into the terminal, JUnit, JSON and HTML reports and an exit status. A command uses
 * it in this order:
 *
 *     g_auto(report_options) options = {0};
 *     g_auto(GStrv) arguments = report_parse(self, argv, own_options, &options, error);
 *     g_autoptr(report) r = report_open(self->name, &options, error);
 *     ... check the rest of the input, open the device ...
 *     report_start(r, d->name, d->notes, error);
 *     report_add(r, result);  ... for each ...
 *     return report_finish(r, error);
 */
#ifndef SIM_REPORT_REPORT_H
#define SIM_REPORT_REPORT_H

#include "base/error.h"
#include "report/baseline.h"
#include "report/review.h"

typedef enum { FORMAT_JSON, FORMAT_JUNIT, FORMAT_HTML, FORMAT_COUNT } report_format;

/* Their names in the folder of -o. */
extern const char *const report_file_names[FORMAT_COUNT];

/* -o, --level, --strict, --waivers, --baseline, --json, --junit, --html and --verbose. */
typedef struct {
    char *folder, *level, *waivers, *baseline;
    char *files[FORMAT_COUNT];
    gboolean strict, verbose;
} report_options;

void report_options_clear(report_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(report_options, report_options_clear)

typedef struct {
    run_record *run; /* Judge at run->level, which is LEVEL_CYCLE unless one was asked for. */
    char *folder;    /* For the files of failures: that of -o, or "out". */
    char *files[FORMAT_COUNT]; /* NULL for a report that is not wanted. */
    GPtrArray *waivers;
    baseline *baseline; /* Or NULL. */
    review *review;     /* Once it is saved. */
    bool verbose;
    int64_t started;
} report;

/* Reads the waivers and the baseline, and writes nothing. */
report *report_open(const char *command_name, const report_options *options, GError **error);
void report_free(report *r);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(report, report_free)

/* Names what is judged, with `notes` (or NULL) for the head. Checks that the reports can be
 * written, and removes those of an earlier run, so call it once the input is known to be good. */
bool report_start(report *r, const char *device_name, const GPtrArray *notes, GError **error);

/* Whether both paths, of which either may be NULL, lead to one file that exists. */
bool report_same_file(const char *a, const char *b);

/* The folder for the pictures and waves of `name`. It is not made, and what an earlier failure
 * left there is removed. */
char *report_scene_folder(const report *r, const char *name);

/* Takes the result, and applies the waivers and the baseline to it. Their names must differ, and
 * they are shown in this order. */
void report_add(report *r, result *done);

/* Writes the files, and then prints the terminal report even if that failed. */
exit_status report_finish(report *r, GError **error);

/* Its two halves, for a command that has something to do between them. */
bool report_save(report *r, GError **error);
exit_status report_print(const report *r);

#endif
