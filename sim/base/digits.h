/* Numbers into text, where there are millions and printf() would take most of the time. */
#ifndef SIM_BASE_DIGITS_H
#define SIM_BASE_DIGITS_H

#include <stdint.h>

/* Writes `prefix`, at least `width` digits and a NUL, and returns the place of that. */
static inline char *digits_append(char *out, const char *prefix, uint64_t value, unsigned base,
                                  unsigned width) {
    while (*prefix)
        *out++ = *prefix++;
    char *end = out + 1;
    for (uint64_t rest = value / base; end < out + width || rest; rest /= base)
        end++;
    for (char *digit = end; digit > out; value /= base)
        *--digit = "0123456789ABCDEF"[value % base];
    *end = '\0';
    return end;
}

#endif
