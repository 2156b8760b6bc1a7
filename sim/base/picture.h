/* Frames, and their PNG files. */
#ifndef SIM_BASE_PICTURE_H
#define SIM_BASE_PICTURE_H

#include "dotclock/dotclock.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* In place of a colour: the device never wrote this pixel. PNG files show a chequerboard. */
enum { PIXEL_MISSING = 0x8000 };
/* It wrote X or Z. This has the bit of PIXEL_MISSING too. */
enum { PIXEL_UNKNOWN = 0x8001 };

typedef struct {
    uint16_t pixels[DOTCLOCK_PIXELS];
} picture;

/* With all of its pixels missing. Free it with g_free(). */
picture *picture_new(void);

/* Stores the pixel that a cycle's pins show, if they show one on the screen. */
static inline void picture_take_pixel(picture *frame, const dotclock_pins *pins) {
    if (pins->pixel_valid && pins->pixel_x < DOTCLOCK_WIDTH && pins->pixel_y < DOTCLOCK_HEIGHT)
        frame->pixels[pins->pixel_y * DOTCLOCK_WIDTH + pins->pixel_x] = pins->pixel_color;
}

/* These take 240x160 pixels, so also dotclock_frame(). */
bool picture_write(const uint16_t *pixels, const char *path, GError **error);
uint64_t picture_hash(const uint16_t *pixels);

/* Red where the two differ, blue where `actual` is missing, and dim grey where they agree. */
void picture_difference(const uint16_t *expected, const uint16_t *actual, picture *out);

/* FOLDER/STEM-0000.png and onward. */
char *picture_series_path(const char *folder, const char *stem, uint32_t frame);

/* outfile_check() for the first `frames` of them. */
bool picture_series_check(const char *folder, const char *stem, uint32_t frames, GError **error);

/* Removes dotclock's own from `first` on. Left by a longer run, they would pass for this one's. */
void picture_series_trim(const char *folder, const char *stem, uint32_t first);

#endif
