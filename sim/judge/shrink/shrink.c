/* A core is slow and the model is not. So the model proposes: it finds the parts that the
 * reference needs at the first wrong pixel, and the core only has to confirm that guess. */
#include "judge/shrink/shrink.h"

#include "base/clock.h"
#include "base/error.h"
#include "judge/shrink/parts.h"
#include "scene/player.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { ALL_KINDS = (1 << PART_KINDS) - 1, NEIGHBOURHOOD = DOTCLOCK_LINE_CYCLES };

typedef struct {
    device *device;
    const shrink_options *options;
    shrunk *best;
    first_wrong spot; /* In the best scene. */
    bool in_picture;
    uint64_t last_frame; /* The value of best->frames that must not be passed. */

    scene *whole;     /* What the parts refer to. */
    unsigned columns; /* How much of the spot's line a guess must keep: 1 or all. */
    uint16_t kept_row[DOTCLOCK_WIDTH];
} shrinker;

void shrunk_clear(shrunk *s) {
    g_clear_pointer(&s->scene, scene_free);
    g_clear_pointer(&s->verdicts, result_free);
    g_clear_pointer(&s->first_cause, g_free);
}

static unsigned variants_of(const shrinker *k) {
    return k->options->judge.variants | device_variants(k->device);
}

/* The model's line at the spot. */
static void draw_row(const shrinker *k, const scene *s, int64_t time, uint16_t *row) {
    const moment at = time_split(time);
    g_autofree player *p = player_new(s, variants_of(k));
    player_run(p, time_at(at.frame, at.line + 1, 0), NULL);
    memcpy(row, dotclock_frame(&p->ppu) + at.line * DOTCLOCK_WIDTH, DOTCLOCK_WIDTH * sizeof *row);
}

/* NULL if the run breaks. */
static result *run(shrinker *k, const scene *s, GError **error) {
    const judge_options *options = &k->options->judge;
    k->best->runs++;
    k->best->frames += s->frames;
    g_autoptr(capture) actual =
        k->device->run(k->device, s, judge_wants_record(k->device, s, options), error);
    return actual ? judge_capture(k->device, s, actual, options) : NULL;
}

static void adopt(shrinker *k, scene *s, result *verdicts, const finding *f, first_wrong spot) {
    g_clear_pointer(&k->best->scene, scene_free);
    g_clear_pointer(&k->best->verdicts, result_free);
    k->best->scene = s;
    k->best->verdicts = verdicts;
    k->best->finding = f;
    k->spot = spot;
}

static bool has_output(const finding *f, wrong_output wanted) {
    for (guint i = 0; i < f->wrong->len; i++)
        if (memcmp(&g_array_index(f->wrong, wrong_output, i), &wanted, sizeof wanted) == 0)
            return true;
    return false;
}

/* The mismatch is the same if an experiment or a measurement gives it the same cause, or if the
 * same output is wrong with the same values. A cause that only describes would let it drift. */
static const finding *find_again(const shrinker *k, const scene *s, const result *verdicts,
                                 first_wrong *spot) {
    const finding *old = k->best->finding;
    const moment at = time_split(spot->time);
    const wrong_output pixel = {
        (uint64_t)at.frame * DOTCLOCK_PIXELS + at.line * DOTCLOCK_WIDTH + spot->x, spot->actual};
    uint16_t row[DOTCLOCK_WIDTH] = {0};
    if (k->in_picture)
        draw_row(k, s, spot->time, row);
    const finding *same_pixel = NULL;
    for (guint i = 0; i < verdicts->findings->len; i++) {
        const finding *f = result_finding(verdicts, i);
        if (f->verdict != old->verdict || f->subject != old->subject)
            continue;
        const bool same_values = !k->in_picture && f->first.expected == spot->expected &&
                                 f->first.actual == spot->actual;
        if (strcmp(f->cause, k->best->first_cause) == 0 && (f->explanation || same_values)) {
            *spot = f->first;
            return f;
        }
        if (k->in_picture && row[spot->x] == spot->expected && has_output(f, pixel))
            same_pixel = f;
    }
    return same_pixel;
}

/* Takes the scene, and adopts it if the device still shows the mismatch. `time` is the spot's. */
static bool confirm_at(shrinker *k, scene *candidate, int64_t time) {
    g_autoptr(scene) s = candidate;
    if (k->best->frames + s->frames > k->last_frame) {
        k->best->minimal = false;
        return false;
    }
    g_autoptr(result) verdicts = run(k, s, NULL);
    first_wrong spot = k->spot;
    spot.time = time;
    const finding *again = verdicts ? find_again(k, s, verdicts, &spot) : NULL;
    if (again)
        adopt(k, g_steal_pointer(&s), g_steal_pointer(&verdicts), again, spot);
    return again != NULL;
}

static bool core_agrees(shrinker *k, const GArray *kept) {
    return confirm_at(k, parts_assemble(k->whole, kept), k->spot.time);
}

static bool model_agrees(shrinker *k, const GArray *kept) {
    if (!k->in_picture)
        return true;
    g_autoptr(scene) s = parts_assemble(k->whole, kept);
    uint16_t row[DOTCLOCK_WIDTH];
    draw_row(k, s, k->spot.time, row);
    const size_t first = k->columns == 1 ? k->spot.x : 0;
    return memcmp(row + first, k->kept_row + first, k->columns * sizeof *row) == 0;
}

typedef bool (*test)(shrinker *k, const GArray *kept);

/* Takes out ever shorter runs of the parts from `first` to before `end`, while the test holds. */
static void reduce(shrinker *k, GArray *kept, guint first, guint end, test holds) {
    for (guint length = end - first; length; length = length == 1 ? 0 : (length + 1) / 2) {
        for (guint at = first; at < end && (holds == model_agrees || k->best->minimal);) {
            const guint taken = MIN(length, end - at);
            g_autoptr(GArray) rest = g_array_remove_range(g_array_copy(kept), at, taken);
            if (holds(k, rest)) {
                g_array_remove_range(kept, at, taken);
                end -= taken;
            } else {
                at += taken;
            }
        }
    }
}

/* A core that takes a write at the wrong time needs one that the reference does not. */
static bool is_pinned(const shrinker *k, part p) {
    if (p.kind != PART_ACCESS || k->columns == 1)
        return false;
    return llabs(scene_access_at(k->whole, p.index)->time - k->spot.time) <= NEIGHBOURHOOD;
}

/* Reduces each stretch of parts of one of the `kinds`. */
static void reduce_kinds(shrinker *k, GArray *kept, unsigned kinds, test holds) {
    for (guint first = 0; first < kept->len;) {
        const part_kind kind = g_array_index(kept, part, first).kind;
        guint end = first;
        while (end < kept->len && kinds >> kind & 1 &&
               g_array_index(kept, part, end).kind == kind &&
               (holds == core_agrees || !is_pinned(k, g_array_index(kept, part, end))))
            end++;
        const guint after = kept->len - MAX(end, first + 1);
        reduce(k, kept, first, end, holds);
        first = kept->len - after;
    }
}

static GArray *take_apart(shrinker *k) {
    scene_free(k->whole);
    k->whole = scene_copy(k->best->scene);
    return parts_list(k->whole);
}

static bool guess(shrinker *k, unsigned kinds, unsigned columns) {
    g_autoptr(GArray) kept = take_apart(k);
    const guint before = kept->len;
    k->columns = columns;
    draw_row(k, k->whole, k->spot.time, k->kept_row);
    reduce_kinds(k, kept, kinds, model_agrees);
    return kept->len == before || core_agrees(k, kept);
}

static void cut_frames(shrinker *k) {
    const scene *s = k->best->scene;
    const int64_t frame = time_split(k->spot.time).frame;
    if (frame && confirm_at(k, scene_cut(s, frame, true), k->spot.time - time_at(frame, 0, 0)))
        return;
    if (frame + 1 < s->frames)
        confirm_at(k, scene_cut(s, frame, false), k->spot.time);
}

static void cut_parts(shrinker *k) {
    if (!guess(k, ALL_KINDS, 1) && !guess(k, ALL_KINDS, DOTCLOCK_WIDTH))
        for (part_kind kind = 0; kind < PART_KINDS; kind++)
            guess(k, 1U << kind, DOTCLOCK_WIDTH);
    /* Few enables and registers are left by now, but a fault may need many sprites. */
    g_autoptr(GArray) kept = take_apart(k);
    reduce_kinds(k, kept, ALL_KINDS & ~(1U << PART_SPRITE), core_agrees);
    reduce_kinds(k, kept, 1U << PART_SPRITE, core_agrees);
}

static bool choose_mismatch(shrinker *k, const scene *s, GError **error) {
    g_autoptr(result) verdicts = run(k, s, error);
    if (!verdicts)
        return false;
    const char *cause = k->options->cause, *name = k->options->check;
    for (guint i = verdicts->findings->len; i-- > 0;) {
        const finding *f = result_finding(verdicts, i);
        if (f->verdict == VERDICT_ERROR)
            return fail(error, "%s", f->summary);
        if (cause && (!f->cause || fnmatch(cause, f->cause, FNM_CASEFOLD) != 0))
            g_ptr_array_remove_index(verdicts->findings, i);
    }
    const finding *f = result_plainest(verdicts, name);
    if (!f)
        return fail_at(error, scene_path(s), 0, "nothing to shrink: it shows no mismatch%s%s%s%s",
                       name ? " in the check " : "", name ? name : "",
                       cause ? " with the cause " : "", cause ? cause : "");
    k->best->first_cause = g_strdup(f->cause);
    k->in_picture = f->subject == SUBJECT_PIXELS;
    scene *plain = scene_copy(s);
    g_ptr_array_set_size(plain->checks, 0); /* They would no longer hold. */
    adopt(k, plain, g_steal_pointer(&verdicts), f, f->first);
    return true;
}

bool shrink(device *d, const scene *s, const shrink_options *options, shrunk *out, GError **error) {
    shrinker k = {.device = d, .options = options, .best = out};
    *out = (shrunk){.minimal = true};
    if (s->frames > JUDGE_MAX_FRAMES)
        return fail_at(error, scene_path(s), 0, "a scene to shrink has at most %d frames",
                       JUDGE_MAX_FRAMES);
    if (!choose_mismatch(&k, s, error))
        return false;
    k.last_frame = out->frames + options->frames - 1; /* One is kept for the memories. */
    cut_frames(&k);
    cut_parts(&k);
    k.last_frame++;
    confirm_at(&k, scene_without_unread(out->scene, variants_of(&k)), k.spot.time);
    scene_free(k.whole);
    return true;
}
