#include "device/dump/signals.h"

#include "scene/address.h"

#include <stddef.h>

const char *const memory_names[MEMORY_COUNT + 1] = {"PRAM", "VRAM", "OAM", NULL};

uint32_t memory_address(memory_id memory) {
    return address_named(memory_names[memory])->address;
}

uint32_t memory_bytes(memory_id memory) {
    return address_named(memory_names[memory])->bytes;
}

static const struct {
    const char *name;
    unsigned bits;
} inputs[SIGNAL_COUNT] = {
    [INPUT_RESET] = {"reset", 1},          [INPUT_ENABLE] = {"enable", 1},
    [INPUT_BUS_REQ] = {"bus_req", 1},      [INPUT_BUS_WE] = {"bus_we", 1},
    [INPUT_BUS_SIZE] = {"bus_size", 2},    [INPUT_BUS_ADDR] = {"bus_addr", 28},
    [INPUT_BUS_WDATA] = {"bus_wdata", 32},
};

const char *signal_name(unsigned signal) {
    return signal < PIN_COUNT ? pin_names[signal] : inputs[signal].name;
}

unsigned signal_bits(unsigned signal) {
    return signal < PIN_COUNT ? pin_bits(signal) : inputs[signal].bits;
}
