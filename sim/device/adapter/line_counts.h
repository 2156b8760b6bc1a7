/* How often each line of a core ran: Verilator's coverage data, summed over scenes. */
#ifndef SIM_DEVICE_ADAPTER_LINE_COUNTS_H
#define SIM_DEVICE_ADAPTER_LINE_COUNTS_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* Stands for a space in a `line directive, where Verilator would end the path. */
enum { LINE_COUNTS_SPACE = '|' };

/* Adds the file open as `more` to the one open as `sum`, which other processes add to as well. */
bool line_counts_add(int sum, int more, GError **error);

/* Writes a sum as lcov data. Returns a summary, with the lines that never ran. */
char *line_counts_write(int sum, FILE *lcov);

#endif
