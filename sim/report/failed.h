/* What failed last time on a core, for --failed. It is kept in the user's cache folder, so it needs
 * no option and leaves no file among the user's. */
#ifndef SIM_REPORT_FAILED_H
#define SIM_REPORT_FAILED_H

#include "report/run.h"
#include "scene/suite.h"

/* Of suite_item, for suite_of_items(). `config` is the core's, or NULL for the bundled RTL. Having
 * nothing to run is an error. */
GArray *failed_read(const char *config, GError **error);

/* `finished` has a result or NULL for each item. A whole run of several scenes starts the list
 * afresh, and any other only brings its own checks up to date. */
void failed_update(const char *config, const suite *s, result *const *finished,
                   const run_record *run);

#endif
