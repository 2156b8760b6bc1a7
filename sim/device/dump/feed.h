/* Feeds a VCD to a follower. */
#ifndef SIM_DEVICE_DUMP_FEED_H
#define SIM_DEVICE_DUMP_FEED_H

#include "device/dump/sampler.h"
#include "device/dump/vcd.h"

/* Gives the follower the map's settings, reads the dump's header and finds the map's signals in it.
 * Free the result with g_free(). */
sampler *feed_connect(vcd_reader *reader, const signal_map *map, follower *f, GError **error);

/* Reads until the dump ends or the follower breaks. An error is one of the dump's text. */
bool feed_run(vcd_reader *reader, sampler *s, GError **error);

#endif
