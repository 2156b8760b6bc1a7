/* Runs a suite on a device, in workers, and brings the results to a report. */
#ifndef SIM_REPORT_JOB_H
#define SIM_REPORT_JOB_H

#include "device/device.h"
#include "report/report.h"
#include "scene/suite.h"

typedef struct {
    const suite *suite;
    device *device;
    report *report;
    const char *config; /* Of the core, or NULL. */
    unsigned workers;
    bool fail_fast;
    bool folder_asked; /* The report's folder is not merely the default. */
} job_plan;

/* From report_start() to the printed report. After Ctrl-C it reports, and does not return. */
exit_status job_run(const job_plan *plan, GError **error);

#endif
