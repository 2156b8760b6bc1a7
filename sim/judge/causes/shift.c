/* A picture that is right, but in the wrong place. */
#include "judge/causes/causes.h"

#include "judge/wording.h"

enum { MOST_COLUMNS = 8, MOST_LINES = 2, FEWEST_MENDED = 64, STRAYS_PER_MILLE = 5 };

typedef struct {
    int x, y; /* Right and down. */
} shift;

/* Whether a pixel is the reference's from `by` away, or has come in from outside the screen. */
static bool follows(const comparison *c, size_t pixel, shift by, bool *inside) {
    const int x = (int)(pixel % DOTCLOCK_WIDTH) - by.x;
    const int y = (int)(pixel % DOTCLOCK_PIXELS / DOTCLOCK_WIDTH) - by.y;
    *inside = x >= 0 && x < DOTCLOCK_WIDTH && y >= 0 && y < DOTCLOCK_HEIGHT;
    return !*inside || pixel_of(c->actual, pixel) == PIXEL_MISSING ||
           pixel_of(c->actual, pixel) ==
               pixel_of(c->expected, pixel - by.y * DOTCLOCK_WIDTH - by.x);
}

static bool fits(const comparison *c, const wrong_pixels *wrong, shift by, size_t differing) {
    size_t mended = 0, strays = 0;
    for (size_t pixel = 0; pixel < wrong->count; pixel++) {
        bool inside;
        if (follows(c, pixel, by, &inside))
            mended += inside && wrong->pixels[pixel].kind == PIXEL_WRONG;
        else if (1000 * ++strays > STRAYS_PER_MILLE * differing)
            return false;
    }
    return mended >= FEWEST_MENDED;
}

static cause cause_of_shift(shift by) {
    g_autoptr(GString) key = g_string_new("shift:picture"), words = g_string_new(NULL);
    if (by.x) {
        g_string_append_printf(key, ":x%+d", by.x);
        g_string_append_printf(words, "%s to the %s%s", phrase_count(abs(by.x), "pixel").text,
                               by.x > 0 ? "right" : "left", by.y ? " and " : "");
    }
    if (by.y) {
        g_string_append_printf(key, ":y%+d", by.y);
        g_string_append_printf(words, "%s too %s", phrase_count(abs(by.y), "line").text,
                               by.y > 0 ? "low" : "high");
    }
    return cause_explained(
        cause_new(RULE_COUNT, "%s", key->str),
        "This whole picture is right, but %s. If all are, see whether the adapter's "
        "pixel_color_o goes with its pixel_valid_o, pixel_x_o and pixel_y_o.",
        words->str);
}

static void adopt(const comparison *c, wrong_pixels *wrong, shift by) {
    wrong->causes[0] = cause_of_shift(by);
    wrong->unexplained = 0;
    for (size_t pixel = 0; pixel < wrong->count; pixel++) {
        bool inside;
        pixel_state *state = &wrong->pixels[pixel];
        state->causes = state->kind != PIXEL_RIGHT && follows(c, pixel, by, &inside) &&
                        !(inside && state->kind == PIXEL_NO_COLOR);
        wrong->unexplained += state->kind == PIXEL_WRONG && !state->causes;
    }
}

/* Art repeats, so the shortest shift that fits is meant. */
bool causes_find_shift(const comparison *c, wrong_pixels *wrong) {
    size_t differing = 0;
    for (size_t pixel = 0; pixel < wrong->count; pixel++)
        differing += wrong->pixels[pixel].kind != PIXEL_RIGHT;
    for (int length = 1; length <= MOST_COLUMNS && differing >= FEWEST_MENDED; length++) {
        for (int y = -MIN(length, MOST_LINES); y <= MIN(length, MOST_LINES); y++) {
            const int across = length - abs(y);
            for (int x = -across; x <= across; x += MAX(2 * across, 1)) {
                if (fits(c, wrong, (shift){x, y}, differing)) {
                    adopt(c, wrong, (shift){x, y});
                    return true;
                }
            }
        }
    }
    return false;
}
