/* The options of the commands that write a report. */
#ifndef SIM_CLI_REPORT_OPTIONS_H
#define SIM_CLI_REPORT_OPTIONS_H

#include "cli/command.h"
#include "report/report.h"

extern const option report_option_list[];
extern report_options report_given; /* Their values. */

/* " --dut X --variant V" for a command that repeats a part of the run. Either may be NULL. */
char *report_repeat_options(const char *dut, const char *variants);

#endif
