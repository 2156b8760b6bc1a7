/* One cycle as a row of cycles.hex or cycles.txt. */
#ifndef SIM_CONVERT_EXPORT_ROWS_H
#define SIM_CONVERT_EXPORT_ROWS_H

#include "base/clock.h"
#include "pins/pins.h"

enum { ROW_INPUTS = 5, ROW_INDEX_BITS = 32, ROW_MAX_BYTES = 160 };

/* The bus inputs, in the order of a row. */
typedef struct {
    const char *name;
    unsigned bits;
} row_input;
extern const row_input row_inputs[ROW_INPUTS];

typedef struct {
    uint32_t index; /* Cycles since reset. */
    moment at;
    uint32_t inputs[ROW_INPUTS];
    dotclock_pins pins;
} row;

/* Each writes a line of at most ROW_MAX_BYTES, and returns its end. */
char *row_hex(char *restrict out, const row *r);
char *row_text(char *restrict out, const row *r);

#endif
