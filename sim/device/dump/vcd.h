/* A streaming reader of Value Change Dumps (IEEE 1364, clause 18) and the common extensions. It
 * keeps no names and no values, so its memory does not grow with the dump. */
#ifndef SIM_DEVICE_DUMP_VCD_H
#define SIM_DEVICE_DUMP_VCD_H

#include "device/dump/sampler.h"
#include "device/dump/tokens.h"

enum { VCD_DECLARED_BITS = 1 << 23 };

typedef struct {
    token_reader words;
    sampler *sampler; /* Takes the changes. */
    char unit[16];    /* Of time, as in "10ps"; empty if the dump does not say. */
    uint64_t time;
    bool in_block; /* Between $dumpvars, or the like, and its $end. */
    bool off;      /* After $dumpoff. */
    /* The set of identifier codes, folded to a fixed size, so it may hold a few too many. */
    uint8_t declared[VCD_DECLARED_BITS / 8];
} vcd_reader;

/* Neither argument is copied or closed. */
vcd_reader *vcd_open(FILE *stream, const char *name);
void vcd_close(vcd_reader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(vcd_reader, vcd_close)

/* Gives the follower the map's settings, and finds the map's signals in the dump's header. */
bool vcd_connect(vcd_reader *reader, const signal_map *map, follower *f, GError **error);

/* Feeds that follower until the dump ends or the follower breaks. An error is one of the dump's
 * text, as when it is visibly cut short. */
bool vcd_feed(vcd_reader *reader, GError **error);

/* "60450 ns", or "#60450" if the dump has no unit. */
token_text vcd_time_format(const vcd_reader *reader, uint64_t time);

/* For the two halves of the reader. */

/* Identifiers of up to seven characters, far more than any simulator needs, cannot collide. */
static inline uint64_t vcd_code(token identifier) {
    uint64_t code = 0;
    for (size_t i = identifier.length; i-- > 0;)
        code = code * 227 + (unsigned char)identifier.text[i] - ' ';
    return code;
}

bool vcd_truncated(vcd_reader *reader, const char *where);
bool vcd_skip_section(vcd_reader *reader);

#endif
