#include "pins/pins.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>

const char *const pin_names[PIN_COUNT + 1] = {
#define PIN(symbol, field, bits, group, qualifier) #field,
#include "pins/pins.def"
#undef PIN
    NULL};

/* Code that looks for edges compares these pins as one run of bytes, and counts them from 0. */
_Static_assert((PINS_WITH_EDGES & (PINS_WITH_EDGES + 1)) == 0, "they come first in pins.def");
#define PIN(symbol, field, bits, group, qualifier)                                                 \
    _Static_assert(!(PINS_WITH_EDGES >> PIN_##symbol & 1) ||                                       \
                       offsetof(dotclock_pins, field) ==                                           \
                           offsetof(dotclock_pins, vcount) + PIN_##symbol,                         \
                   #field " is out of place in dotclock_pins");
#include "pins/pins.def"
#undef PIN

void pin_put(dotclock_pins *pins, pin_id pin, uint32_t value) {
    switch (pin) {
#define PIN(symbol, field, bits, group, qualifier)                                                 \
    case PIN_##symbol:                                                                             \
        pins->field = value & (UINT32_MAX >> (32 - (bits)));                                       \
        break;
#include "pins/pins.def"
#undef PIN
    default:
        break;
    }
}

pin_id pins_compare(const dotclock_pins *expected, const dotclock_pins *actual, pin_set compared) {
#define PIN(symbol, field, bits, group, qualifier)                                                 \
    if (expected->field != actual->field && compared >> PIN_##symbol & 1 &&                        \
        (expected->field ^ actual->field) & pin_care(expected, PIN_##symbol))                      \
        return PIN_##symbol;
#include "pins/pins.def"
#undef PIN
    return PIN_COUNT;
}

pin_text pin_format(pin_id pin, uint32_t value) {
    pin_text out;
    if (pin_bits(pin) == 1 || pin_bits(pin) == 8)
        snprintf(out.text, sizeof out.text, "%" PRIu32, value);
    else
        snprintf(out.text, sizeof out.text, "0x%0*" PRIX32, (int)(pin_bits(pin) + 3) / 4 & 15,
                 value);
    return out;
}
