/* A streaming reader of Value Change Dumps (IEEE 1364, clause 18) and the common extensions. It
 * keeps no names and no values, so its memory does not grow with the dump. */
#ifndef SIM_DEVICE_DUMP_VCD_H
#define SIM_DEVICE_DUMP_VCD_H

#include "device/dump/tokens.h"
#include "device/dump/variable.h"

enum { VCD_DECLARED_BITS = 1 << 23, VCD_WATCHED_BITS = 1 << 16 };

typedef struct {
    token_reader words; /* Its error is the reader's. */
    char unit[16];      /* Of time, as in "10ps"; empty if the dump does not say. */
    uint64_t time;
    bool in_block; /* Between $dumpvars, or the like, and its $end. */
    bool off;      /* After $dumpoff. */
    /* Sets of identifier codes, folded to a fixed size, so they may hold a few too many. */
    uint8_t declared[VCD_DECLARED_BITS / 8], watched[VCD_WATCHED_BITS / 8];
} vcd_reader;

typedef enum {
    VCD_VALUE,
    VCD_TIME, /* Time has moved on. */
    VCD_ON,   /* The dump resumes after $dumpoff. */
    VCD_END,
    VCD_ERROR,
    VCD_NOTHING, /* Only inside the reader: the command has nothing to report. */
} vcd_event;

typedef struct {
    uint64_t code;
    token digits; /* Logic levels, leftmost first. There may be fewer than the variable has bits. */
} vcd_change;

/* Neither argument is copied or closed. */
vcd_reader *vcd_open(FILE *stream, const char *name);
void vcd_close(vcd_reader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(vcd_reader, vcd_close)

/* Reads up to $enddefinitions, and passes on each variable. */
bool vcd_header(vcd_reader *reader, void (*declare)(void *context, const variable *declared),
                void *context);

/* Asks for the changes of a variable. Those of a few others may come too. */
void vcd_watch(vcd_reader *reader, uint64_t code);

/* `change` is set for VCD_VALUE, until the next call. A dump that is visibly cut short ends in
 * VCD_ERROR. */
vcd_event vcd_next(vcd_reader *reader, vcd_change *change);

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
