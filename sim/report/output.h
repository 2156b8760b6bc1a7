/* The files of a report. From the start of a run they are its own, so that no earlier verdict can
 * pass for its verdict. Yet a complete JSON report may be a baseline, so it is kept until there is
 * one as good:
 *
 *     --json F    F stays as it is, and a lesser report goes to F.unfinished, which merge heeds.
 *     -o DIR      DIR/report.json is always the newest, and the better one is report.json.old.
 */
#ifndef SIM_REPORT_OUTPUT_H
#define SIM_REPORT_OUTPUT_H

#include "report/json.h"
#include "report/review.h"

typedef enum { FORMAT_JSON, FORMAT_JUNIT, FORMAT_HTML, FORMAT_COUNT } report_format;

/* Their names in the folder of -o. */
extern const char *const report_file_names[FORMAT_COUNT];

typedef struct {
    char *files[FORMAT_COUNT]; /* NULL for a report that is not wanted. */
    char *unfinished;          /* The spares beside a JSON report that can be rewritten, or NULL. */
    char *old;     /* Beside one that --json named, this would be the user's own copy. */
    standing kept; /* Of the earlier JSON report. */
    bool diverted; /* The last that was written went to `unfinished`. */
} outputs;

/* `named` are the values of --json and the like, and `folder` that of -o; any may be NULL. */
bool outputs_choose(outputs *o, char *const named[FORMAT_COUNT], const char *folder,
                    GError **error);
void outputs_clear(outputs *o);

/* Whether `path` is the JSON report or one of its spares. */
bool outputs_include(const outputs *o, const char *path);

/* Of result: those of the earlier JSON reports, back to the last run that started afresh. If no
 * such run is unfinished, they are `unbroken`. Call it before outputs_claim(). */
GPtrArray *outputs_earlier_results(const outputs *o, bool *unbroken);

/* Keeps the earlier JSON report, and writes that of a run which has not finished. */
bool outputs_claim(outputs *o, const review *unfinished, GError **error);

/* Writes all that it can, and fails with the first error. */
bool outputs_write(outputs *o, const review *v, GError **error);

/* Fails if a later run set out to replace the JSON report at `path`, and has not. */
bool output_is_current(const char *path, GError **error);

/* Whether both paths, of which either may be NULL, lead to one file that exists. */
bool report_same_file(const char *a, const char *b);

#endif
