/* The letters on the ROM's screens. There are only capitals. */
#ifndef SIM_CONVERT_ROM_CODE_FONT_H
#define SIM_CONVERT_ROM_CODE_FONT_H

#include <stdint.h>

enum { GLYPH_WIDTH = 5, GLYPH_HEIGHT = 7, CELL_WIDTH = 6, CELL_HEIGHT = 9 };
enum { GLYPHS = 128, GLYPH_SHIFT = 3 };

typedef struct {
    uint8_t rows[GLYPHS][1 << GLYPH_SHIFT]; /* By ASCII code. Bit 0 is the left column. */
} glyph_table;

glyph_table font_glyphs(void);

#endif
