/* Listens to what the emulated CPU and DMA write to the PPU. A process has only one tap. */
#ifndef SIM_CONVERT_RECORD_TAP_H
#define SIM_CONVERT_RECORD_TAP_H

#include "convert/record/emulator.h"

/* The address is aligned, and is the PPU's. `changes` is false if the palette, VRAM or OAM holds
 * that value already. */
typedef void tap_listener(void *context, dotclock_size size, uint32_t address, uint32_t value,
                          bool changes);

void tap_install(emulator *e, tap_listener *listener, void *context);

#endif
