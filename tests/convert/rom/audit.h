/* Compares what a ROM does on the PPU's bus with the scenes that it was made from. Times count
 * from the start of any frame. */
#ifndef TESTS_CONVERT_ROM_AUDIT_H
#define TESTS_CONVERT_ROM_AUDIT_H

#include "scene/capture.h"

typedef struct audit audit;

/* `paths` are scenes or folders. */
audit *audit_new(const uint8_t *rom, char *const *paths);

/* An access to the PPU completed at `time`. */
void audit_access(audit *a, int64_t time, uint32_t address, dotclock_size size, bool write,
                  uint32_t value);

/* A write to internal RAM, where the ROM says what it is running. */
void audit_variable(audit *a, int64_t time, uint32_t address, uint32_t value);

/* A picture is whole. */
void audit_picture(audit *a, const uint16_t *pixels);

/* Prints the totals, and frees it. */
void audit_end(audit *a);

#endif
