/* Names that users type. A list of names ends in NULL, and letter case never matters. */
#ifndef SIM_BASE_NAMES_H
#define SIM_BASE_NAMES_H

#include "base/error.h"

#include <stdint.h>

extern const char *const variant_names[]; /* In the order of their bits. */

/* Or -1. */
int name_index(const char *const *names, const char *name);

/* How many letters must be added, dropped or changed to turn one name into the other. */
size_t name_distance(const char *a, const char *b);

/* Fails with "unknown KIND 'name'", and then the nearest name, or all of them if they are few. */
bool name_unknown(const char *kind, const char *const *names, const char *name, GError **error);

/* name_index(), failing like that. */
int name_parse(const char *kind, const char *const *names, const char *name, GError **error);

/* The same into `*index`, which may be an enum's. A NULL name leaves that alone. */
bool name_choose(const char *kind, const char *const *names, const char *name, unsigned *index,
                 GError **error);

/* Adds bit n to `*set` for names[n]: for one name, or for each in a list with commas or NULL. */
bool name_add(const char *kind, const char *const *names, const char *name, uint32_t *set,
              GError **error);
bool name_add_list(const char *kind, const char *const *names, const char *list, uint32_t *set,
                   GError **error);

/* The same for names with spaces or commas between them. */
bool name_add_words(const char *kind, const char *const *names, const char *words, uint32_t *set,
                    GError **error);

/* The reverse: appends names[n] for each bit n of `set`. */
void names_append(GString *text, const char *const *names, uint32_t set, const char *between);

#endif
