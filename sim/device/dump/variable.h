/* A signal as a dump or a simulator declares it. */
#ifndef SIM_DEVICE_DUMP_VARIABLE_H
#define SIM_DEVICE_DUMP_VARIABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { VARIABLE_MAX_BITS = 1 << 20 };

/* [left:right]; the left bit is the most significant. */
typedef struct {
    int32_t left, right;
} bit_range;

typedef struct {
    const char *name; /* With its scopes, joined by dots, and without its range. */
    bit_range range;
    bool logic;    /* Not a real, a string or an event. */
    uint64_t code; /* Variables that share it are one signal. */
} variable;

uint32_t range_width(bit_range range);

/* If the name ends in [7:0] or [3], gives that range and returns the length of what is before it.
 * Otherwise returns 0. */
size_t range_split(const char *name, bit_range *range);

/* What a character of a value stands for, std_logic's letters included. */
enum { LOGIC_LOW = 4, LOGIC_HIGH = 5, LOGIC_UNKNOWN = 6 }; /* 0 for any other character. */
extern const uint8_t logic_levels[256];

#endif
