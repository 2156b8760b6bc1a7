/* A script of the keys to hold in each frame: lines such as "120-125 start a". */
#ifndef SIM_CONVERT_RECORD_KEYS_H
#define SIM_CONVERT_RECORD_KEYS_H

#include <glib.h>
#include <stdint.h>

/* For each of the first `frames` frames, the held keys as the bits of KEYINPUT, set when held. A
 * NULL path holds none. Free it with g_free(). */
uint16_t *keys_load(const char *path, uint32_t frames, GError **error);

#endif
