#include "convert/export/rows.h"

const row_input row_inputs[ROW_INPUTS] = {
    {"bus_req", 1}, {"bus_we", 1}, {"bus_size", 2}, {"bus_addr", 28}, {"bus_wdata", 32}};

static const char hex_digits[] = "0123456789ABCDEF";

/* Joins fields into one hex number, the first on top. */
typedef struct {
    char *out;
    uint64_t held;
    unsigned count; /* Of the held bits that are not written yet. */
} packer;

static inline void pack(packer *p, uint32_t value, unsigned bits) {
    p->held = p->held << bits | value;
    for (p->count += bits; p->count >= 4; p->count -= 4)
        *p->out++ = hex_digits[p->held >> (p->count - 4) & 15];
}

char *row_hex(char *restrict out, const row *r) {
    packer p = {.out = out};
    pack(&p, r->index, ROW_INDEX_BITS);
    for (int i = 0; i < ROW_INPUTS; i++)
        pack(&p, r->inputs[i], row_inputs[i].bits);
#define PIN(symbol, field, bits, group, qualifier) pack(&p, r->pins.field, bits);
#include "pins/pins.def"
#undef PIN
#define PIN(symbol, field, bits, group, qualifier) pack(&p, pin_care(&r->pins, PIN_##symbol), bits);
#include "pins/pins.def"
#undef PIN
    *p.out++ = '\n';
    return p.out;
}

static char *put_decimal(char *out, unsigned value) {
    char digits[10];
    int count = 0;
    do
        digits[count++] = (char)('0' + value % 10);
    while (value /= 10);
    while (count)
        *out++ = digits[--count];
    *out++ = ' ';
    return out;
}

/* pin_care() never splits a hex digit. */
static inline char *put_column(char *out, uint32_t value, uint32_t care, unsigned bits) {
    for (int shift = (int)(bits - 1) & ~3; shift >= 0; shift -= 4)
        *out++ = care >> shift & 15 ? hex_digits[value >> shift & 15] : 'X';
    *out++ = ' ';
    return out;
}

char *row_text(char *restrict out, const row *r) {
    if (r->at.frame < 0)
        *out++ = '-';
    out = put_decimal(out, (unsigned)(r->at.frame < 0 ? -r->at.frame : r->at.frame));
    out = put_decimal(out, r->at.line);
    out = put_decimal(out, r->at.cycle);
    for (int i = 0; i < ROW_INPUTS; i++)
        out = put_column(out, r->inputs[i], UINT32_MAX, row_inputs[i].bits);
#define PIN(symbol, field, bits, group, qualifier)                                                 \
    out = put_column(out, r->pins.field, pin_care(&r->pins, PIN_##symbol), bits);
#include "pins/pins.def"
#undef PIN
    out[-1] = '\n';
    return out;
}
