/* What is sampled at a clock edge of a dump or a live simulation. */
#ifndef SIM_DEVICE_DUMP_SIGNALS_H
#define SIM_DEVICE_DUMP_SIGNALS_H

#include "pins/pins.h"
#include "scene/address.h"

/* A signal is a pin_id or one of these. The HDL packages repeat the order. */
enum {
    INPUT_RESET = PIN_COUNT,
    INPUT_ENABLE,
    INPUT_BUS_REQ,
    INPUT_BUS_WE,
    INPUT_BUS_SIZE,
    INPUT_BUS_ADDR,
    INPUT_BUS_WDATA,
    SIGNAL_COUNT
};

/* What a map can name: a signal, or one of these, which only the sampler sees. */
enum { ROLE_BUS_BE = SIGNAL_COUNT, ROLE_CLOCK, ROLE_COUNT };

const char *signal_name(unsigned role);
unsigned signal_bits(unsigned role);

typedef struct {
    uint32_t bits;
    uint32_t unknown; /* Those that are X or Z. They are 0 in `bits`. */
} logic_value;

typedef enum { MEMORY_PRAM, MEMORY_VRAM, MEMORY_OAM, MEMORY_COUNT } memory_id;
extern const char *const memory_names[MEMORY_COUNT + 1]; /* Ends in NULL. */

static inline const named_address *memory_at(memory_id memory) {
    return address_named(memory_names[memory]);
}

#endif
