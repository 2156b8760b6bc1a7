#include "base/picture.h"

#include "base/error.h"
#include "base/outfile.h"

#include <stdlib.h>
#include <zlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { RED = 0x001F, BLUE = 0x7D80, GREY_STEP = 0x0421, MAGENTA = 0x7C1F };
enum { PNG_BITS = 8, PNG_RGB = 2 };

picture *picture_new(void) {
    picture *blank = g_new(picture, 1);
    for (size_t i = 0; i < DOTCLOCK_PIXELS; i++)
        blank->pixels[i] = PIXEL_MISSING;
    return blank;
}

/* Each row starts with its PNG filter, which is none: tiled art compresses best so. */
static void expand_to_rows(const uint16_t *pixels, uint8_t *out) {
    for (size_t y = 0; y < DOTCLOCK_HEIGHT; y++) {
        *out++ = 0;
        for (size_t x = 0; x < DOTCLOCK_WIDTH; x++) {
            unsigned color = *pixels++;
            if (color & PIXEL_MISSING)
                color = (x / 4 + y / 4) % 2 ? MAGENTA : 0;
            for (size_t channel = 0; channel < 3; channel++) {
                const unsigned value = color >> 5 * channel & 31;
                *out++ = (uint8_t)(value << 3 | value >> 2);
            }
        }
    }
}

static void put_chunk(FILE *out, const char type[4], const uint8_t *data, uint32_t size) {
    const uLong crc = crc32(crc32(0, (const Bytef *)type, 4), data, size);
    fwrite(&(uint32_t){g_htonl(size)}, 4, 1, out);
    fwrite(type, 4, 1, out);
    fwrite(data, 1, size, out);
    fwrite(&(uint32_t){g_htonl((uint32_t)crc)}, 4, 1, out);
}

bool picture_write(const uint16_t *pixels, const char *path, GError **error) {
    static const uint8_t header[13] = {
        [3] = DOTCLOCK_WIDTH, [7] = DOTCLOCK_HEIGHT, [8] = PNG_BITS, [9] = PNG_RGB};
    uint8_t rows[DOTCLOCK_HEIGHT + 3 * DOTCLOCK_PIXELS];
    expand_to_rows(pixels, rows);
    uLongf size = compressBound(sizeof rows);
    g_autofree uint8_t *packed = g_malloc(size);
    if (compress2(packed, &size, rows, sizeof rows, Z_BEST_SPEED) != Z_OK)
        return fail_at(error, path, 0, "out of memory");
    g_autoptr(outfile) file = outfile_open(path, error);
    if (!file)
        return false;
    fputs("\x89PNG\r\n\x1A\n", file->stream);
    put_chunk(file->stream, "IHDR", header, sizeof header);
    put_chunk(file->stream, "IDAT", packed, (uint32_t)size);
    put_chunk(file->stream, "IEND", packed, 0);
    return outfile_commit(file, error);
}

uint64_t picture_hash(const uint16_t *pixels) {
    return XXH3_64bits(pixels, sizeof(picture));
}

void picture_difference(const uint16_t *expected, const uint16_t *actual, picture *out) {
    for (size_t i = 0; i < DOTCLOCK_PIXELS; i++) {
        const unsigned color = expected[i];
        const unsigned grey = ((color & 31) + (color >> 5 & 31) + (color >> 10 & 31)) / 8;
        const unsigned wrong = actual[i] & PIXEL_MISSING ? BLUE : RED;
        out->pixels[i] = (uint16_t)(actual[i] == color ? grey * GREY_STEP : wrong);
    }
}

char *picture_series_path(const char *folder, const char *stem, uint32_t frame) {
    return g_strdup_printf("%s/%s-%04u.png", folder, stem, (unsigned)frame);
}

bool picture_series_check(const char *folder, const char *stem, uint32_t frames, GError **error) {
    for (uint32_t frame = 0; frame < frames; frame++) {
        g_autofree char *path = picture_series_path(folder, stem, frame);
        if (!outfile_check(path, NULL, "picture", error))
            return false;
    }
    return true;
}

void picture_series_trim(const char *folder, const char *stem, uint32_t first) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autofree char *start = g_strconcat(stem, "-", NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_prefix(name, start))
            continue;
        const uint32_t frame = (uint32_t)strtoul(name + strlen(start), NULL, 10);
        g_autofree char *path = picture_series_path(folder, stem, frame);
        if (frame >= first)
            outfile_remove(path);
    }
}
