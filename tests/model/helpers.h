/* One PPU for the test in progress. Cycle numbers in these tests are literals, not the model's
 * constants, so that a wrong constant shows. */
#ifndef TESTS_MODEL_HELPERS_H
#define TESTS_MODEL_HELPERS_H

#include "dotclock/dotclock.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

extern dotclock_ppu ppu;
extern dotclock_pins line_pins[1232];

/* Powers on with all sprites hidden. */
void power_on(unsigned variants);
void set(unsigned offset, unsigned value);
void fill(uint32_t address, unsigned value, unsigned halfwords);
void set_sprite(unsigned entry, unsigned attr0, unsigned attr1, unsigned attr2);

/* Runs a whole frame, so that the enables have arrived. */
void warm_up(void);

/* Runs until that cycle is the next. */
void run_to(unsigned line, unsigned cycle);

/* Runs on to a line, and through it into line_pins. */
void watch_line(unsigned line);

/* Finishes the picture in progress, and returns a pixel of it. */
unsigned pixel(unsigned x, unsigned y);

dotclock_reply bus_write(dotclock_size size, uint32_t address, uint32_t value);
dotclock_reply bus_read(dotclock_size size, uint32_t address);

int timing_tests(void);
int fetch_tests(void);
int bus_tests(void);
int variant_tests(void);
int enable_tests(void);
int host_tests(void);
int span_tests(void);

#endif
