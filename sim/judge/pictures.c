/* The frame, raster and midline levels: the pictures. */
#include "judge/causes/causes.h"

#include "base/clock.h"

#include <string.h>

typedef struct {
    comparison *comparison;
    level level; /* Of the pixels outside all checks. */
    wrong_pixels wrong;
    level *frame_levels; /* Only if pictures above the level asked for are left out. */
} picture_comparison;

/* A scene that is of the status level only for its reads has pictures of a lower one. */
static level picture_level(const scene *s) {
    return s->level == LEVEL_STATUS || s->checks->len
               ? scene_picture_level(s, 0, time_at(s->frames, 0, 0))
               : s->level;
}

/* Where a run stops in mid-frame, a core may not have sent its last few lines yet. */
static bool is_due(const picture_comparison *p, size_t pixel) {
    enum { LAG = 4 * DOTCLOCK_LINE_CYCLES };
    const comparison *c = p->comparison;
    if (p->frame_levels && p->frame_levels[pixel / DOTCLOCK_PIXELS] > c->options.level)
        return false;
    const first_wrong at = first_wrong_pixel(c, pixel);
    return comparison_judges(c, at.time) &&
           (at.actual != PIXEL_MISSING || at.time + LAG < c->actual->window.seen);
}

static bool any_due(const picture_comparison *p) {
    for (size_t pixel = p->wrong.count; pixel-- > 0;)
        if (is_due(p, pixel))
            return true;
    return false;
}

static bool find_wrong(picture_comparison *p) {
    const comparison *c = p->comparison;
    wrong_pixels *wrong = &p->wrong;
    bool any = false;
    for (size_t frame = 0; frame < c->scene->frames; frame++) {
        const uint16_t *expected = capture_frame(c->expected, frame)->pixels;
        const uint16_t *actual = capture_frame(c->actual, frame)->pixels;
        if (time_at((int64_t)frame, DOTCLOCK_HEIGHT, 0) <= c->actual->window.from ||
            memcmp(expected, actual, sizeof(picture)) == 0)
            continue;
        for (size_t i = 0; i < DOTCLOCK_PIXELS; i++) {
            pixel_state *state = &wrong->pixels[frame * DOTCLOCK_PIXELS + i];
            if (expected[i] == actual[i] || !is_due(p, frame * DOTCLOCK_PIXELS + i))
                continue;
            any = true;
            state->open =
                actual[i] & PIXEL_MISSING ? RULE_COUNT : open_pixel(c->open, frame, i, actual[i]);
            state->kind = actual[i] & PIXEL_MISSING   ? PIXEL_NO_COLOR
                          : state->open == RULE_COUNT ? PIXEL_WRONG
                                                      : PIXEL_OPEN;
            wrong->unexplained += state->kind == PIXEL_WRONG;
        }
    }
    return any;
}

/* `explained`: the causes that were found may be claimed for it. */
static void blame(picture_comparison *p, check *owner, size_t pixel, bool explained) {
    static const cause unexplained = {"pixels:unexplained", RULE_COUNT, ""};
    static const cause unwritten = {"never-written", RULE_COUNT, ""};
    static const cause unknown = {"pixels:unknown", RULE_COUNT, ""};
    comparison *c = p->comparison;
    const pixel_state state = p->wrong.pixels[pixel];
    const uint16_t actual = pixel_of(c->actual, pixel);
    const unsigned causes = explained ? state.causes : 0;
    const difference d = {SUBJECT_PIXELS,
                          p->level,
                          causes ? RULE_COUNT : state.open,
                          first_wrong_pixel(c, pixel),
                          {pixel, actual}};
    for (unsigned left = causes; left; left &= left - 1)
        comparison_count(c, owner, &p->wrong.causes[__builtin_ctz(left)], &d);
    if (!causes)
        comparison_count(c, owner,
                         state.kind != PIXEL_NO_COLOR ? &unexplained
                         : actual == PIXEL_MISSING    ? &unwritten
                                                      : &unknown,
                         &d);
}

/* Those that differ, each once and in order. It marks all as covered. */
static GArray *pixels_of_check(picture_comparison *p, const check *k) {
    GArray *list = g_array_new(false, false, sizeof(size_t));
    for (guint i = 0; i < k->parts->len; i++) {
        const check_part *part = check_part_at(k, i);
        for (size_t y = part->y; part->subject == SUBJECT_PIXELS && y < part->y + part->height;
             y++) {
            const size_t row = (size_t)part->frame * DOTCLOCK_PIXELS + y * DOTCLOCK_WIDTH;
            for (size_t pixel = row + part->x; pixel < row + part->x + part->width; pixel++) {
                pixel_state *state = &p->wrong.pixels[pixel];
                if (state->kind != PIXEL_RIGHT && !state->listed)
                    g_array_append_val(list, pixel);
                state->listed = state->covered = true;
            }
        }
    }
    for (guint i = 0; i < list->len; i++)
        p->wrong.pixels[g_array_index(list, size_t, i)].listed = false;
    return list;
}

/* A check shows one thing, so a cause that accounts for only some of its pixels is an accident. */
static void blame_check(picture_comparison *p, check *k) {
    g_autoptr(GArray) list = pixels_of_check(p, k);
    bool settled = false, whole = true;
    for (guint i = 0; i < list->len; i++) {
        const pixel_state state = p->wrong.pixels[g_array_index(list, size_t, i)];
        settled |= state.kind != PIXEL_OPEN;
        whole &= state.kind != PIXEL_WRONG || state.causes;
    }
    for (guint i = 0; k->level <= p->comparison->options.level && i < list->len; i++)
        blame(p, k, g_array_index(list, size_t, i), settled && (whole || k->needs_all));
}

/* Those that remain are judged together, at the highest of their levels. */
static void leave_out_frames(picture_comparison *p) {
    comparison *c = p->comparison;
    verdict_skip(c, p->level, skip_above(c->options.level));
    p->level = LEVEL_FRAME;
    for (uint32_t frame = 0; frame < c->scene->frames; frame++)
        if (p->frame_levels[frame] <= c->options.level)
            p->level = MAX(p->level, p->frame_levels[frame]);
}

void compare_pictures(comparison *c) {
    if (!comparison_has_pin(c, PIN_PIXEL_COLOR))
        return;
    const size_t count = (size_t)c->scene->frames * DOTCLOCK_PIXELS;
    g_autofree pixel_state *pixels = g_new0(pixel_state, count);
    const level whole = picture_level(c->scene);
    g_autofree level *frame_levels =
        whole > c->options.level && !c->scene->checks->len ? scene_frame_levels(c->scene) : NULL;
    picture_comparison p = {c, whole, {.pixels = pixels, .count = count}, frame_levels};
    if (frame_levels)
        leave_out_frames(&p);
    if (!find_wrong(&p)) {
        /* A right picture does not pass the levels above. */
        if (p.level <= LEVEL_MIDLINE && any_due(&p))
            verdict_agree(c, p.level);
        return;
    }
    if (p.wrong.unexplained && !c->options.verdicts_only)
        causes_find(c, &p.wrong);
    for (guint i = 0; i < c->scene->checks->len; i++)
        blame_check(&p, scene_check_at(c->scene, i));
    for (size_t pixel = 0; pixel < count; pixel++)
        if (pixels[pixel].kind != PIXEL_RIGHT && !pixels[pixel].covered)
            blame(&p, NULL, pixel, true);
    comparison_describe(c, SUBJECT_PIXELS, describe_pixels, NULL);
}
