#ifndef SIM_BASE_COUNT_H
#define SIM_BASE_COUNT_H

#include "base/error.h"
#include "base/text.h"

/* Parses an option's value from 1 to `most`. NULL leaves `*count` alone. */
static inline bool parse_count(const char *option, const char *text, unsigned most, unsigned *count,
                               GError **error) {
    uint64_t value = *count;
    if (text && (!text_number(text, most, &value) || !value))
        return fail(error, "%s takes a number from 1 to %u, not '%s'", option, most, text);
    *count = (unsigned)value;
    return true;
}

#endif
