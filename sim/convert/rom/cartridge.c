/* The header that a console's BIOS checks before it starts a cartridge. */
#include "base/error.h"
#include "convert/rom/image.h"

#include <stdio.h>
#include <string.h>

enum {
    LOGO = 0x04,
    TITLE = 0xA0,
    GAME_CODE = 0xAC,
    MARK = 0xB2,
    CHECK = 0xBD,
    MARK_VALUE = 0x96,
    CHECK_BIAS = 0x19,
};

static bool copy_logo(uint8_t *header, const char *path, GError **error) {
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return fail_errno(error, path, "read");
    uint8_t other[CHECK];
    const bool whole = fread(other, sizeof other, 1, stream) == 1;
    fclose(stream);
    if (!whole || other[MARK] != MARK_VALUE || other[LOGO] == 0)
        return fail_at(error, path, 0, "not a GBA ROM with a logo in its header");
    memcpy(header + LOGO, other + LOGO, TITLE - LOGO);
    return true;
}

bool image_fill_header(image *rom, const char *title, const char *logo, GError **error) {
    static const char codes[MARK - GAME_CODE + 1] = "DCLK00"; /* Of the game and the maker. */
    uint8_t *header = rom->bytes->data;
    for (size_t i = 0; i < GAME_CODE - TITLE && title[i]; i++)
        header[TITLE + i] = g_ascii_isalnum(title[i]) ? g_ascii_toupper(title[i]) : ' ';
    memcpy(header + GAME_CODE, codes, MARK - GAME_CODE);
    header[MARK] = MARK_VALUE;
    unsigned sum = CHECK_BIAS;
    for (size_t i = TITLE; i < CHECK; i++)
        sum += header[i];
    header[CHECK] = (uint8_t)-sum;
    return !logo || copy_logo(header, logo, error);
}
