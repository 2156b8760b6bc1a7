#include "device/dump/signals.h"

#include <stddef.h>

const char *const memory_names[MEMORY_COUNT + 1] = {"PRAM", "VRAM", "OAM", NULL};

static const struct {
    const char *name;
    unsigned bits;
} inputs[ROLE_COUNT] = {
    [INPUT_RESET] = {"reset", 1},          [INPUT_ENABLE] = {"enable", 1},
    [INPUT_BUS_REQ] = {"bus_req", 1},      [INPUT_BUS_WE] = {"bus_we", 1},
    [INPUT_BUS_SIZE] = {"bus_size", 2},    [INPUT_BUS_ADDR] = {"bus_addr", 28},
    [INPUT_BUS_WDATA] = {"bus_wdata", 32}, [ROLE_BUS_BE] = {"bus_be", 4},
    [ROLE_CLOCK] = {"clock", 1},
};

const char *signal_name(unsigned role) {
    return role < PIN_COUNT ? pin_names[role] : inputs[role].name;
}

unsigned signal_bits(unsigned role) {
    return role < PIN_COUNT ? pin_bits(role) : inputs[role].bits;
}
