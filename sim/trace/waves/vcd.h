/* Writes signals as a VCD file, in picoseconds since reset. */
#ifndef SIM_TRACE_WAVES_VCD_H
#define SIM_TRACE_WAVES_VCD_H

#include "trace/waves/signals.h"

#include <stdio.h>

/* When one of the equal `parts` of a cycle begins. */
int64_t vcd_picoseconds(int64_t time, unsigned part, unsigned parts);

/* Plays the cycles of `range`, from the model's next one. Returns the first pin that differs at
 * its marker, or PIN_COUNT. */
pin_id vcd_write(FILE *out, wave_signals *signals, player *model, waves_range range);

#endif
