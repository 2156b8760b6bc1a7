/* A result as JSON: in reports, in the journal of a run, and on its way from a worker. */
#ifndef SIM_REPORT_RESULT_JSON_H
#define SIM_REPORT_RESULT_JSON_H

#include "base/json_file.h"
#include "judge/result.h"

/* The result must be printable. Its files are named relative to `folder`, so that they can move
 * with the JSON file. */
json_t *result_to_json(const result *r, const char *folder);
result *result_from_json(json_t *object, const char *folder, GError **error);

/* The same, as one line of text. */
char *result_to_line(const result *r, const char *folder);
result *result_from_line(const char *line, const char *folder, GError **error);

#endif
