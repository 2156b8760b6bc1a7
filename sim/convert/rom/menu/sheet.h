/* The verdicts, as lines of text in external RAM and then in SRAM: see docs/cartridge.md. */
#ifndef SIM_CONVERT_ROM_MENU_SHEET_H
#define SIM_CONVERT_ROM_MENU_SHEET_H

#include "convert/rom/exam/exam.h"

/* A check has one. A probe has one for each observation. */
typedef struct {
    const exam *exam;
    const check *check;
    const observation *only;
} sheet_line;

static inline const sheet_line *sheet_line_at(const GArray *lines, guint index) {
    return &g_array_index(lines, sheet_line, index);
}

enum { SHEET_MAX_LINES = SRAM_BYTES / LINE_BYTES - 1 };

/* The first line's fields. */
enum { HEAD_STATE = 12, HEAD_COUNTS = 17, HEAD_COUNT_BYTES = 10 };

static inline uint32_t sheet_address(guint line) {
    return EWRAM + (line + 1) * LINE_BYTES;
}

/* Of its sheet_mark. */
static inline uint32_t sheet_mark_address(guint line) {
    return EWRAM + SRAM_BYTES + 4 * line;
}

/* Of the name and number of the checks that have this mark. */
static inline uint32_t sheet_count_address(sheet_mark mark) {
    return EWRAM + HEAD_COUNTS + (mark - MARK_PASS) * HEAD_COUNT_BYTES;
}

/* The lines of these exams, in order. */
GArray *sheet_lines(const GPtrArray *exams);

/* Script that takes away all verdicts, and gives the sheet a state of four letters. */
void sheet_clear(image *rom, const GArray *lines, const char *state);

/* Script that runs every pass and saves the verdicts. A lock that fails leads to `unlocked`. */
void sheet_fill(image *rom, const GPtrArray *exams, const GArray *lines, label unlocked);

#endif
