/* GTKWave's save file: the groups, the colours, the marker and the zoom. */
#ifndef SIM_TRACE_WAVES_SAVE_H
#define SIM_TRACE_WAVES_SAVE_H

#include "trace/waves/signals.h"

#include <stdio.h>

/* `marked` is the pin that differs at the marker, whose group comes first, or PIN_COUNT. */
void save_write(FILE *out, const wave_signals *signals, const char *dump, waves_range range,
                pin_id marked);

#endif
