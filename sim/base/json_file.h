/* What the JSON formats share, beyond Jansson. */
#ifndef SIM_BASE_JSON_FILE_H
#define SIM_BASE_JSON_FILE_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { JSON_ONE_LINE = JSON_REAL_PRECISION(6) }; /* Flags for json_dump*(). */

/* Reads a file that holds one JSON object. An error is "file:line: cause". */
json_t *json_file_load(const char *path, GError **error);

typedef void json_visitor(json_t *element, void *context);

/* The same, but the array at `key` comes back empty: its elements go to `visit` one by one. As a
 * tree, a long one would take ten times the size of its text. */
json_t *json_file_visit(const char *path, const char *key, json_visitor *visit, void *context,
                        GError **error);

/* json_unpack(), failing with its complaint. */
bool json_take(json_t *value, GError **error, const char *format, ...);

/* Between a GPtrArray of lines and an array of strings. */
json_t *lines_to_json(const GPtrArray *lines);
bool lines_from_json(json_t *array, GPtrArray *lines, GError **error);

/* Between a set whose bit n is called names[n] and an array of those names. */
json_t *set_to_json(const char *const *names, uint32_t set);
bool set_from_json(json_t *array, const char *const *names, uint32_t *set, GError **error);

#endif
