/* One cycle as a row of cycles.hex or cycles.txt. */
#ifndef SIM_CONVERT_EXPORT_ROWS_H
#define SIM_CONVERT_EXPORT_ROWS_H

#include "pins/pins.h"

enum { INPUT_COUNT = 5, ROW_INDEX_BITS = 32, ROW_MAX_BYTES = 160 };

/* The bus inputs, in the order of a row. */
typedef struct {
    const char *name;
    unsigned bits;
} row_input;
extern const row_input row_inputs[INPUT_COUNT];

typedef struct {
    uint32_t index; /* Cycles since reset. */
    int64_t time;
    bool requested;
    dotclock_request request; /* All zero unless requested. */
    dotclock_pins pins;
} row;

/* Each writes a line of at most ROW_MAX_BYTES, and returns its end. */
char *row_hex(char *out, const row *r);
char *row_text(char *out, const row *r);

#endif
