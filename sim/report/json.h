/* The JSON report, which --baseline, --resume and merge read back. docs/cosim.md has its format. */
#ifndef SIM_REPORT_JSON_H
#define SIM_REPORT_JSON_H

#include "report/result_json.h"
#include "report/run.h"

run_record *json_report_read(const char *path, GError **error);

#endif
