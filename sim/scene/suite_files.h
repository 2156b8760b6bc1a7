/* Reads a suite's files before the run. Drawing their art takes long enough to hold up the workers,
 * so it is done in threads, and as many scenes as is cheap are kept for them. */
#ifndef SIM_SCENE_SUITE_FILES_H
#define SIM_SCENE_SUITE_FILES_H

#include "scene/suite.h"

/* Appends a suite_item for each path, once. The error has a line for each bad file. */
bool files_read(const GPtrArray *paths, const suite_options *options, GArray *items,
                GError **error);

#endif
