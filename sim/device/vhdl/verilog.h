/* Logic as Verilog. Each expression has its node's width whatever stands around it. */
#ifndef SIM_DEVICE_VHDL_VERILOG_H
#define SIM_DEVICE_VHDL_VERILOG_H

#include "device/vhdl/logic.h"

/* Its name if it is `defined_in` something, or else how it is worked out. Names begin with an
 * underscore, which no VHDL name does, and which keeps them out of waveforms. */
void verilog_value(GString *out, const node *n);

/* The same, but a register is itself and never a copy of its old value. */
void verilog_target(GString *out, const node *n);

/* Appends `format`, with the value of the next node in the place of each @. */
void verilog_format(GString *out, const char *format, ...);

/* Whether it takes no work, so that it may be written out at every use. */
bool verilog_is_free(const node *n);

/* printer.c: appends all that the roots depend on, as the body of a module, after which
 * verilog_value() can give each of them. Inputs are only declared. With `by_line`, every `if` of
 * the source stays one, at its line. */
void print_logic(GString *out, logic *l, GPtrArray *roots, bool by_line);

#endif
