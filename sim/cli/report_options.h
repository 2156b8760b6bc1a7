/* The options of the commands that write a report. */
#ifndef SIM_CLI_REPORT_OPTIONS_H
#define SIM_CLI_REPORT_OPTIONS_H

#include "cli/command.h"
#include "report/report.h"

/* command_parse(), with those options after the command's `own`, which may be NULL. */
GStrv report_parse(const command *self, char **argv, const GOptionEntry *own,
                   report_options *options, GError **error);

#endif
