/* The command line of `dotclock record`, which both it and the recorder's own program read. */
#ifndef SIM_CLI_RECORD_H
#define SIM_CLI_RECORD_H

#include "cli/command.h"
#include "convert/record/recording.h"

extern const command command_record;

/* What the options ask for, once they have their values. */
const record_options *record_request(const char *rom, GError **error);

#endif
