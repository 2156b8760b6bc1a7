/* The options of the commands that write a report. */
#ifndef SIM_CLI_REPORT_OPTIONS_H
#define SIM_CLI_REPORT_OPTIONS_H

#include "cli/command.h"
#include "report/report.h"

/* command_parse(), with those options after the command's `own`, which may be NULL. */
GStrv report_parse(const command *self, char **argv, const GOptionEntry *own,
                   report_options *options, GError **error);

/* " --dut X --variant V" for a command that repeats a part of the run. Either may be NULL. */
char *report_repeat_options(const char *dut, const char *variants);

#endif
