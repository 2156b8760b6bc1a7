#include "base/error.h"
#include "base/paths.h"
#include "cli/record_options.h"

#include <errno.h>
#include <unistd.h>

/* This process becomes the recorder, so there is no child to look after. */
static exit_status run(const command *self G_GNUC_UNUSED, char **argv, GError **error) {
    g_autoptr(record_options) options = record_options_parse(argv, error);
    if (!options)
        return STATUS_BROKEN;
    g_autofree char *recorder = program_path("dotclock-record");
    argv[0] = recorder;
    execv(recorder, argv);
    if (errno == ENOENT)
        fail(error,
             "this copy of dotclock was built without the recorder (%s): install libmgba-dev, then "
             "configure and build again",
             recorder);
    else
        fail_errno(error, recorder, "run");
    return STATUS_BROKEN;
}

const command command_record = {
    "record", "ROM", "Run a ROM in mGBA, and write its frames as a scene", 1, 1, run};
