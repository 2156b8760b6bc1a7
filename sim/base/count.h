#ifndef SIM_BASE_COUNT_H
#define SIM_BASE_COUNT_H

#include "base/error.h"
#include "base/text.h"

/* Parses an option's value from `least` to `most`. NULL leaves `*value` alone. */
static inline bool parse_number(const char *name, const char *text, uint64_t least, uint64_t most,
                                uint64_t *value, GError **error) {
    return !text || (text_number(text, most, value) && *value >= least) ||
           fail(error, "%s takes a number from %s to %s, not '%s'", name, count_format(least).text,
                count_format(most).text, text);
}

/* The same from 1. */
static inline bool parse_count(const char *name, const char *text, unsigned most, unsigned *count,
                               GError **error) {
    uint64_t value = *count;
    const bool valid = parse_number(name, text, 1, most, &value, error);
    *count = (unsigned)value;
    return valid;
}

#endif
