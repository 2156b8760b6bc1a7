#include "convert/rom/menu/screen.h"

#include <string.h>

enum { MARGIN = 4, BITMAP_MODE = 3, ONE = 0x100 };

static uint32_t pixel_address(unsigned x, unsigned y) {
    return DOTCLOCK_VRAM + 2 * (y * DOTCLOCK_WIDTH + x);
}

void screen_fill(image *rom, int x, int y, int width, int height, ink colour) {
    const int left = MAX(x, 0), right = MIN(x + width, DOTCLOCK_WIDTH);
    const int top = MAX(y, 0), bottom = MIN(y + height, DOTCLOCK_HEIGHT);
    if (left < right && top < bottom)
        script_do(rom, DO_FILL, pixel_address(left, top), colour, right - left, bottom - top);
}

void screen_clear_rows(image *rom, unsigned row, unsigned count) {
    screen_fill(rom, 0, (int)row * CELL_HEIGHT, DOTCLOCK_WIDTH,
                (int)count * CELL_HEIGHT + 2 * MARGIN, INK_PAPER);
}

void screen_begin(image *rom, const char *title, const char *help) {
    script_blank(rom);
    screen_clear_rows(rom, 0, ROWS);
    screen_show(rom);
    screen_print(rom, 0, 0, INK_TITLE, title);
    screen_print(rom, ROWS - 1, 0, INK_DIM, help);
}

void screen_show(image *rom) {
    script_set(rom, DOTCLOCK_IO + DOTCLOCK_BG2PA, ONE);
    script_set(rom, DOTCLOCK_IO + DOTCLOCK_BG2PC, ONE << 16);
    script_set(rom, DOTCLOCK_IO + DOTCLOCK_DISPCNT,
               BITMAP_MODE | DOTCLOCK_DISPCNT_BG0 << DOTCLOCK_BG2);
}

void screen_field(image *rom, unsigned row, unsigned column, ink colour, uint32_t address,
                  size_t count) {
    script_do(rom, DO_TEXT, pixel_address(MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT),
              colour, address, MIN(count, COLUMNS - column));
}

void screen_print(image *rom, unsigned row, unsigned column, ink colour, const char *text) {
    g_autofree char *plain = g_str_to_ascii(text, "C");
    if (*plain)
        screen_field(rom, row, column, colour, image_share(rom, plain, strlen(plain)),
                     strlen(plain));
}

GStrv screen_wrap(const char *text, unsigned most) {
    g_autofree char *plain = g_str_to_ascii(text, "C");
    g_autoptr(GStrvBuilder) rows = g_strv_builder_new();
    for (const char *rest = plain; *rest && most-- > 0; rest += strspn(rest, " ")) {
        const char *space = strlen(rest) > COLUMNS ? memrchr(rest, ' ', COLUMNS + 1) : NULL;
        g_autofree char *row =
            g_strndup(rest, space && space > rest ? (size_t)(space - rest) : COLUMNS);
        g_strv_builder_add(rows, row);
        rest += strlen(row);
    }
    return g_strv_builder_end(rows);
}

unsigned screen_paragraph(image *rom, unsigned row, ink colour, const char *text, unsigned most) {
    g_auto(GStrv) rows = screen_wrap(text, most);
    for (char **next = rows; *next; next++)
        screen_print(rom, row++, 0, colour, *next);
    return row;
}

void screen_follow(image *rom, const links *to) {
    const struct {
        uint32_t key;
        label place;
    } keys[] = {{KEY_LEFT, to->left}, {KEY_RIGHT, to->right}, {KEY_UP, to->up},
                {KEY_DOWN, to->down}, {KEY_A, to->a},         {KEY_B, to->b}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        script_branch(rom, DO_IF, VAR_PRESSED, keys[i].key, keys[i].place);
}

void screen_unattended(image *rom, label to) {
    script_branch(rom, DO_IF, VAR_TOUCHED, 0, to);
}

void screen_hold(image *rom, const links *to, unsigned frames, label unattended) {
    const label again = script_here(rom);
    script_do(rom, DO_WAIT, frames, KEY_ANY, 0, 0);
    screen_follow(rom, to);
    screen_unattended(rom, unattended);
    script_jump(rom, again);
}
