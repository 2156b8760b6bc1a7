/* Script for pages of text in mode 3, and for the keys that lead from one to the next. */
#ifndef SIM_CONVERT_ROM_MENU_SCREEN_H
#define SIM_CONVERT_ROM_MENU_SCREEN_H

#include "convert/rom/code/font.h"
#include "convert/rom/image.h"

enum { COLUMNS = DOTCLOCK_WIDTH / CELL_WIDTH - 1, ROWS = DOTCLOCK_HEIGHT / CELL_HEIGHT };
enum { SECOND = 60 }; /* In frames. */

typedef enum {
    INK_PAPER = 0x1C41,
    INK_TEXT = 0x7FFF,
    INK_DIM = 0x5A94,
    INK_TITLE = 0x1BBF,
    INK_GOOD = 0x2FEB,
    INK_BAD = 0x295F,
    INK_MARK = 0x7C1F,
} ink;

/* Where the keys lead. */
typedef struct {
    label left, right, up, down, a, b;
} links;

/* Blanks the screen and clears it, and prints a title and a last row. */
void screen_begin(image *rom, const char *title, const char *help);
void screen_show(image *rom);

void screen_fill(image *rom, int x, int y, int width, int height, ink colour);
void screen_clear_rows(image *rom, unsigned row, unsigned count);

/* Characters that the console has at an address. */
void screen_field(image *rom, unsigned row, unsigned column, ink colour, uint32_t address,
                  size_t count);

/* It is cut off at the screen's edge. */
void screen_print(image *rom, unsigned row, unsigned column, ink colour, const char *text);

/* Breaks it into at most `most` rows. */
GStrv screen_wrap(const char *text, unsigned most);

/* Returns the row after it. */
unsigned screen_paragraph(image *rom, unsigned row, ink colour, const char *text, unsigned most);

/* Follows the key that ended the last wait, if any did. */
void screen_follow(image *rom, const links *to);

/* Goes there if no key has ever been pressed. */
void screen_unattended(image *rom, label to);

/* Shows the page until a key is pressed. If none ever was, it goes on after so many frames. */
void screen_hold(image *rom, const links *to, unsigned frames, label unattended);

#endif
