/* The JSON report, which --baseline, --resume and merge read back. docs/cosim.md has its format. */
#ifndef SIM_REPORT_JSON_H
#define SIM_REPORT_JSON_H

#include "report/result_json.h"
#include "report/review.h"

run_record *json_report_read(const char *path, GError **error);

/* How much a report is worth keeping. */
typedef enum { STANDING_PARTIAL, STANDING_WITH_ERRORS, STANDING_SOUND } standing;
standing json_standing_of(const review *v);

/* The least for what is not a report. */
standing json_report_standing(const char *path);

#endif
