/* The command line of `dotclock record`, which both it and the recorder's own program read. */
#ifndef SIM_CLI_RECORD_OPTIONS_H
#define SIM_CLI_RECORD_OPTIONS_H

#include "cli/command.h"
#include "convert/record/recording.h"

#include <stdint.h>

enum { RECORD_MAX_SKIP = 216000 }; /* An hour. */

extern const command command_record;

/* argv[0] is not looked at. */
record_options *record_options_parse(char **argv, GError **error);
void record_options_free(record_options *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(record_options, record_options_free)

#endif
