/* Reads a suite's files before the run. Drawing their art takes long enough to hold up the workers,
 * so it is done in threads, and as many scenes as is cheap are kept for them. */
#ifndef SIM_SCENE_SUITE_FILES_H
#define SIM_SCENE_SUITE_FILES_H

#include "scene/suite.h"

/* Completes each suite_item that has a path. One that is not wanted gets only a name, and has no
 * frames. The error has a line for each bad file, or names the one of `patterns` (or NULL) that
 * matches no check. */
bool files_read(GArray *items, const suite_options *options, GStrv patterns, GError **error);

#endif
