#include "base/picture.h"

#include "base/error.h"
#include "base/outfile.h"

#include <spng.h>
#include <stdlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { RED = 0x001F, BLUE = 0x7D80, GREY_STEP = 0x0421, MAGENTA = 0x7C1F };

picture *picture_new(void) {
    picture *blank = g_new(picture, 1);
    for (size_t i = 0; i < DOTCLOCK_PIXELS; i++)
        blank->pixels[i] = PIXEL_MISSING;
    return blank;
}

static void expand_to_rgb(const uint16_t *pixels, uint8_t *rgb) {
    for (size_t i = 0; i < DOTCLOCK_PIXELS; i++) {
        unsigned color = pixels[i];
        if (color & PIXEL_MISSING)
            color = (i % DOTCLOCK_WIDTH / 4 + i / DOTCLOCK_WIDTH / 4) % 2 ? MAGENTA : 0;
        for (size_t channel = 0; channel < 3; channel++) {
            const unsigned value = color >> 5 * channel & 31;
            rgb[3 * i + channel] = (uint8_t)(value << 3 | value >> 2);
        }
    }
}

bool picture_write(const uint16_t *pixels, const char *path, GError **error) {
    uint8_t rgb[3 * DOTCLOCK_PIXELS];
    expand_to_rgb(pixels, rgb);
    struct spng_ihdr header = {.width = DOTCLOCK_WIDTH,
                               .height = DOTCLOCK_HEIGHT,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    /* Tiled art compresses best unfiltered, and the time goes here, not into the model. */
    spng_set_option(encoder, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    spng_set_option(encoder, SPNG_IMG_COMPRESSION_LEVEL, 1);
    spng_set_ihdr(encoder, &header);
    int status = spng_encode_image(encoder, rgb, sizeof rgb, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    size_t size = 0;
    void *png = status ? NULL : spng_get_png_buffer(encoder, &size, &status);
    const bool written = png ? write_file(path, png, size, error)
                             : fail_at(error, path, 0, "%s", spng_strerror(status));
    free(png);
    spng_ctx_free(encoder);
    return written;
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
