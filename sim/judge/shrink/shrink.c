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
    judge_spot spot;     /* In the best scene. */
    char *cause;         /* The original one. */
    uint64_t last_frame; /* The value of best->frames that must not be passed. */

    scene *whole;     /* What the parts refer to. */
    unsigned columns; /* How much of the spot's line a guess must keep: 1 or all. */
    uint16_t kept_row[DOTCLOCK_WIDTH];
} shrinker;

void shrunk_clear(shrunk *s) {
    g_clear_pointer(&s->scene, scene_free);
    g_clear_pointer(&s->verdicts, result_free);
}

static size_t spot_pixel(const judge_spot *spot) {
    const moment at = time_split(spot->time);
    return at.line * DOTCLOCK_WIDTH + (at.cycle - DOTCLOCK_CYCLE_SELECT) / 4;
}

/* The model's line at the spot. */
static void draw_row(const shrinker *k, const scene *s, int64_t time, uint16_t *row) {
    const moment at = time_split(time);
    g_autofree player *p = player_new(s, k->options->judge.variants);
    player_run(p, time_at(at.frame, at.line + 1, 0), NULL);
    memcpy(row, dotclock_frame(&p->ppu) + at.line * DOTCLOCK_WIDTH, DOTCLOCK_WIDTH * sizeof *row);
}

static capture *run(shrinker *k, const scene *s, GError **error) {
    k->best->runs++;
    k->best->frames += s->frames;
    return k->device->run(k->device, s, judge_wants_record(k->device, s, &k->options->judge),
                          error);
}

static void adopt(shrinker *k, scene *s, result *verdicts, const judge_spot *spot) {
    shrunk_clear(k->best);
    k->best->scene = s;
    k->best->verdicts = verdicts;
    k->best->finding = spot->finding;
    k->spot = *spot;
}

/* A cause is named by contrast, so it can turn more general as other layers go. A pixel that is
 * still wrong in just the same way shows the same mismatch all the same. */
static const judge_spot *find_again(const shrinker *k, const scene *s, const capture *actual,
                                    GArray *spots, int64_t time) {
    for (guint i = 0; i < spots->len; i++)
        if (strcmp(g_array_index(spots, judge_spot, i).finding->cause, k->cause) == 0)
            return &g_array_index(spots, judge_spot, i);
    const judge_spot *plainest = judge_plainest(spots);
    if (!k->spot.in_picture || !plainest || !plainest->in_picture)
        return NULL;
    uint16_t row[DOTCLOCK_WIDTH];
    draw_row(k, s, time, row);
    const size_t pixel = spot_pixel(&k->spot);
    const bool same =
        row[pixel % DOTCLOCK_WIDTH] == k->spot.expected &&
        capture_frame(actual, time_split(time).frame)->pixels[pixel] == k->spot.actual;
    return same && plainest->finding->verdict == k->best->finding->verdict ? plainest : NULL;
}

static bool can_afford(const shrinker *k, const scene *s) {
    return k->best->frames + s->frames <= k->last_frame;
}

/* Takes the scene, and adopts it if the device still shows the mismatch. `time` is the spot's. */
static bool confirm_at(shrinker *k, scene *candidate, int64_t time) {
    g_autoptr(scene) s = candidate;
    if (!can_afford(k, s)) {
        k->best->minimal = false;
        return false;
    }
    g_autoptr(capture) actual = run(k, s, NULL);
    if (!actual)
        return false;
    g_autoptr(GArray) spots = g_array_new(false, false, sizeof(judge_spot));
    g_autoptr(result) verdicts = judge_capture(k->device, s, actual, &k->options->judge, spots);
    const judge_spot *again = find_again(k, s, actual, spots, time);
    if (again)
        adopt(k, g_steal_pointer(&s), g_steal_pointer(&verdicts), again);
    return again != NULL;
}

static bool core_agrees(shrinker *k, const GArray *kept) {
    return confirm_at(k, parts_assemble(k->whole, kept), k->spot.time);
}

static bool model_agrees(shrinker *k, const GArray *kept) {
    if (!k->spot.in_picture)
        return true;
    g_autoptr(scene) s = parts_assemble(k->whole, kept);
    uint16_t row[DOTCLOCK_WIDTH];
    draw_row(k, s, k->spot.time, row);
    const size_t first = k->columns == 1 ? spot_pixel(&k->spot) % DOTCLOCK_WIDTH : 0;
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
    g_autoptr(capture) actual = run(k, s, error);
    if (!actual)
        return false;
    g_autoptr(GArray) spots = g_array_new(false, false, sizeof(judge_spot));
    g_autoptr(result) verdicts = judge_capture(k->device, s, actual, &k->options->judge, spots);
    for (guint i = 0; i < verdicts->findings->len; i++)
        if (result_finding(verdicts, i)->verdict == VERDICT_ERROR)
            return fail(error, "%s", result_finding(verdicts, i)->summary);
    const char *wanted = k->options->cause;
    for (guint i = spots->len; wanted && i-- > 0;)
        if (fnmatch(wanted, g_array_index(spots, judge_spot, i).finding->cause, FNM_CASEFOLD) != 0)
            g_array_remove_index(spots, i);
    const judge_spot *spot = judge_plainest(spots);
    if (!spot)
        return fail_at(error, scene_path(s), 0, "nothing to shrink: it shows no mismatch%s%s",
                       wanted ? " with the cause " : "", wanted ? wanted : "");
    k->cause = g_strdup(spot->finding->cause);
    adopt(k, scene_copy(s), g_steal_pointer(&verdicts), spot);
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
    confirm_at(&k, scene_without_unread(out->scene, options->judge.variants), k.spot.time);
    scene_free(k.whole);
    g_free(k.cause);
    return true;
}
