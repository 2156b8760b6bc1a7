/* The pins by name, and the comparison of one cycle of them. */
#ifndef SIM_PINS_PINS_H
#define SIM_PINS_PINS_H

#include "dotclock/dotclock.h"

typedef enum {
#define PIN(symbol, field, bits, group, qualifier) PIN_##symbol,
#include "pins/pins.def"
#undef PIN
    PIN_COUNT
} pin_id;

typedef uint32_t pin_set; /* Bit n is pin n. */

enum { PIN_GROUP_status, PIN_GROUP_requests, PIN_GROUP_fetches, PIN_GROUP_bus, PIN_GROUP_pixels };
enum {
    PINS_ALL = (1 << PIN_COUNT) - 1,
#define PIN(symbol, field, bits, group, qualifier)                                                 \
    (PIN_GROUP_##group == PIN_GROUP_status) << PIN_##symbol |
    PINS_STATUS =
#include "pins/pins.def"
#undef PIN
        0,
#define PIN(symbol, field, bits, group, qualifier)                                                 \
    (PIN_GROUP_##group == PIN_GROUP_requests) << PIN_##symbol |
    PINS_REQUESTS =
#include "pins/pins.def"
#undef PIN
        0,
#define PIN(symbol, field, bits, group, qualifier)                                                 \
    (PIN_GROUP_##group == PIN_GROUP_fetches) << PIN_##symbol |
    PINS_FETCHES =
#include "pins/pins.def"
#undef PIN
        0,
    PINS_WITH_EDGES = PINS_STATUS | PINS_REQUESTS,
};

extern const char *const pin_names[PIN_COUNT + 1]; /* Ends in NULL. */

/* What follows is inline, so that for a pin that is known it comes down to a field or a number. */
static const struct {
    const char *group;
    unsigned bits;
    pin_id qualifier;
} pin_table[PIN_COUNT] = {
#define PIN(symbol, field, bits, group, qualifier) {#group, bits, PIN_##qualifier},
#include "pins/pins.def"
#undef PIN
};

static inline unsigned pin_bits(pin_id pin) {
    return pin_table[pin].bits;
}

static inline const char *pin_group(pin_id pin) {
    return pin_table[pin].group;
}

static inline pin_id pin_qualifier(pin_id pin) {
    return pin_table[pin].qualifier;
}

static inline uint32_t pin_get(const dotclock_pins *pins, pin_id pin) {
    switch (pin) {
#define PIN(symbol, field, bits, group, qualifier)                                                 \
    case PIN_##symbol:                                                                             \
        return pins->field;
#include "pins/pins.def"
#undef PIN
    default:
        return 0;
    }
}

void pin_put(dotclock_pins *pins, pin_id pin, uint32_t value);

/* The bits of a pin that mean something in a cycle in which the reference shows `expected`. */
static inline uint32_t pin_care(const dotclock_pins *expected, pin_id pin) {
    if (pin == PIN_BUS_RDATA)
        return (expected->bus_rlanes * 0x00204081U & 0x01010101U) * 0xFF; /* A byte per bit. */
    const bool cared = pin_qualifier(pin) == pin || pin_get(expected, pin_qualifier(pin));
    return cared ? UINT32_MAX >> (32 - pin_bits(pin)) : 0;
}

/* The first of the `compared` pins that differs in a bit that means something, or PIN_COUNT. */
pin_id pins_compare(const dotclock_pins *expected, const dotclock_pins *actual, pin_set compared);

typedef struct {
    char text[16];
} pin_text;
pin_text pin_format(pin_id pin, uint32_t value); /* 1, 159 or 0x7C1F. */

/* The first cycle in which a device and the reference differ. */
typedef struct {
    int64_t time;
    pin_id pin; /* PIN_COUNT if there is none. */
    uint32_t expected, actual;
} mismatch;

#endif
