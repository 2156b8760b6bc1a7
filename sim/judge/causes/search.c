/* Tries every change on a wrong line, which takes microseconds, and the few that fit there on the
 * whole scene. One that is no accident is adopted, and the search goes on with what is left. */
#include "judge/causes/causes.h"

#include "base/clock.h"
#include "judge/causes/change.h"

#include <string.h>

enum {
    MOST_FRUITLESS_LINES = 2,
    SCREENED_LINES = 4,
    MOST_FINALISTS = 24,
    MOST_OF_A_KIND = 3,
    MOST_RIVALS = 2, /* If more other causes give the same picture, none of them says anything. */
    FEWEST_MENDED = 8,
    /* If other pixels stay wrong, some change will mend a few by chance. It must mend so many, on
     * so many lines, and unless it is a variant, such a share of them. */
    FEWEST_MENDED_IN_PART = 32,
    FEWEST_LINES_IN_PART = 4,
    LEAST_PERCENT_IN_PART = 5,
    MENDED_PER_SPOILT = 50,
    MENDED_PERCENT = 90,
    VARIANT_MENDED_PERCENT = 50, /* There are few of them, so accidents are rare. */
    LINE_LEAD = 2 * DOTCLOCK_LINE_CYCLES,
    FRAME_LEAD = (DOTCLOCK_LINES - DOTCLOCK_HEIGHT) * DOTCLOCK_LINE_CYCLES,
};

typedef struct {
    comparison *comparison;
    wrong_pixels *wrong;
    player *origin; /* The reference, just after its set-up. */
    change adopted[MOST_CAUSES];
    unsigned count;
    changed_run *start; /* The origin with all of those, */
    capture *nearest;   /* and what that draws. */
    changed_run *scratch;
    bool *tried; /* For each line of each frame. */
} search;

/* Of the pixels that a change changes. */
typedef struct {
    size_t changed, mended, spoilt;
    size_t lines, last_line; /* With a mended one; the last of them, plus 1. */
} score;

static void score_pixels(const search *s, size_t first, size_t count, const player *p, score *sum) {
    const size_t frame = first / DOTCLOCK_PIXELS, offset = first % DOTCLOCK_PIXELS;
    const uint16_t *drawn = dotclock_frame(&p->ppu);
    const uint16_t *nearest = capture_frame(s->nearest, frame)->pixels;
    const uint16_t *actual = capture_frame(s->comparison->actual, frame)->pixels;
    const pixel_state *states = s->wrong->pixels + frame * DOTCLOCK_PIXELS;
    for (size_t i = offset; i < offset + count; i++) {
        if (drawn[i] == nearest[i] || states[i].kind > PIXEL_WRONG || actual[i] == PIXEL_MISSING)
            continue;
        sum->changed++;
        sum->mended += drawn[i] == actual[i];
        const size_t line = frame * DOTCLOCK_HEIGHT + i / DOTCLOCK_WIDTH + 1;
        if (drawn[i] == actual[i] && line != sum->last_line) {
            sum->lines++;
            sum->last_line = line;
        }
        sum->spoilt += nearest[i] == actual[i];
    }
}

static int64_t time_of_row(size_t row) {
    return time_at((int64_t)(row / DOTCLOCK_HEIGHT), row % DOTCLOCK_HEIGHT, 0);
}

static size_t screened_end(size_t row) {
    return MIN(row + SCREENED_LINES, row - row % DOTCLOCK_HEIGHT + DOTCLOCK_HEIGHT);
}

/* Many changes mend one line. Those that do go on to the next few, which tell most of them apart.
 */
static score score_row(const search *s, const change *what, const player *from, size_t row) {
    const size_t end = screened_end(row);
    score sum = {0};
    change_apply(what, from, time_of_row(end - 1) + DOTCLOCK_LINE_CYCLES, s->scratch);
    s->scratch->player.skipping = true;
    player_run(&s->scratch->player, time_of_row(row) - LINE_LEAD, NULL);
    s->scratch->player.skipping = false;
    for (size_t next = row; next < end && (next == row || sum.mended); next++) {
        player_run(&s->scratch->player, time_of_row(next) + DOTCLOCK_LINE_CYCLES, NULL);
        score_pixels(s, next * DOTCLOCK_WIDTH, DOTCLOCK_WIDTH, &s->scratch->player, &sum);
    }
    return sum;
}

static score score_scene(const search *s, const change *what) {
    score sum = {0};
    change_apply(what, &s->start->player, player_end(s->origin), s->scratch);
    for (size_t first = 0; first < s->wrong->count; first += DOTCLOCK_PIXELS) {
        player_run(&s->scratch->player,
                   time_at((int64_t)(first / DOTCLOCK_PIXELS), DOTCLOCK_HEIGHT, 0), NULL);
        score_pixels(s, first, DOTCLOCK_PIXELS, &s->scratch->player, &sum);
    }
    return sum;
}

static bool fits(const change *what, score sum) {
    const unsigned percent =
        what->kind == CHANGE_VARIANTS ? VARIANT_MENDED_PERCENT : MENDED_PERCENT;
    return sum.mended && sum.spoilt * MENDED_PER_SPOILT <= sum.mended &&
           100 * sum.mended >= percent * sum.changed;
}

/* The model with the adopted changes but one, and its pictures. */
static void draw_without(search *s, unsigned left_out, capture *out) {
    change_apply(&(change){.kind = CHANGE_VARIANTS}, s->origin, player_end(s->origin), s->start);
    for (unsigned i = 0; i < s->count; i++) {
        if (i == left_out)
            continue;
        changed_run *before = s->start;
        change_apply(&s->adopted[i], &before->player, player_end(s->origin), s->scratch);
        s->start = s->scratch;
        s->scratch = before;
    }
    g_autofree player *p = g_memdup2(&s->start->player, sizeof *p);
    for (guint frame = 0; frame < out->frames->len; frame++) {
        player_run(p, time_at(frame, DOTCLOCK_HEIGHT, 0), NULL);
        memcpy(capture_frame(out, frame), dotclock_frame(&p->ppu), sizeof(picture));
    }
}

static size_t unexplained_in(const search *s, size_t row) {
    size_t count = 0;
    for (size_t i = row * DOTCLOCK_WIDTH; i < (row + 1) * DOTCLOCK_WIDTH; i++)
        count += s->wrong->pixels[i].kind == PIXEL_WRONG &&
                 pixel_of(s->nearest, i) != pixel_of(s->comparison->actual, i);
    return count;
}

/* The line with the most wrong pixels that is left to try, or SIZE_MAX. It counts them all. */
static size_t worst_row(search *s) {
    size_t worst = SIZE_MAX, most = 0;
    s->wrong->unexplained = 0;
    for (size_t row = 0; row < s->wrong->count / DOTCLOCK_WIDTH; row++) {
        const size_t count = unexplained_in(s, row);
        s->wrong->unexplained += count;
        if (count > most && !s->tried[row]) {
            worst = row;
            most = count;
        }
    }
    return worst;
}

/* The wrong lines that adjoin it are likely to show the same fault. */
static void give_up_on(search *s, size_t row) {
    for (size_t up = row + 1; up-- > 0 && unexplained_in(s, up);)
        s->tried[up] = true;
    for (; row < s->wrong->count / DOTCLOCK_WIDTH && unexplained_in(s, row); row++)
        s->tried[row] = true;
}

typedef struct {
    change change;
    score score;
} finalist;

static int by_merit(const void *first, const void *second) {
    const score a = ((const finalist *)first)->score, b = ((const finalist *)second)->score;
    const int64_t gain =
        ((int64_t)b.mended - (int64_t)b.spoilt) - ((int64_t)a.mended - (int64_t)a.spoilt);
    return gain ? (gain > 0) - (gain < 0) : (a.changed > b.changed) - (a.changed < b.changed);
}

static void consider(GArray *finalists, const change *what, score sum) {
    if (fits(what, sum))
        g_array_append_vals(finalists, &(finalist){*what, sum}, 1);
}

/* A pixel may need two variants at once, so all sets of those that matter are tried, small first.
 */
static void screen_variants(const search *s, const player *from, size_t row, GArray *finalists) {
    change what = {.kind = CHANGE_VARIANTS};
    unsigned matter = 0;
    for (unsigned variant = 1; variant < 1U << DOTCLOCK_VARIANTS; variant <<= 1) {
        what.amount = (int)variant;
        const score sum =
            from->ppu.variants & variant ? (score){0} : score_row(s, &what, from, row);
        matter |= sum.changed ? variant : 0;
        consider(finalists, &what, sum);
    }
    for (unsigned set = 1; set <= matter; set++) {
        what.amount = (int)set;
        if (!(set & ~matter) && set & (set - 1))
            consider(finalists, &what, score_row(s, &what, from, row));
    }
}

static GArray *screen(const search *s, size_t row) {
    const int64_t time = time_of_row(row);
    g_autofree player *far = g_memdup2(&s->start->player, sizeof *far);
    player_run(far, time_at(time_split(time).frame, 0, 0) - FRAME_LEAD, NULL);
    g_autofree player *near = g_memdup2(far, sizeof *far);
    player_run(near, time - LINE_LEAD, NULL);
    GArray *finalists = g_array_new(false, false, sizeof(finalist));
    screen_variants(s, far, row, finalists);
    /* No change to a field or a write could do better than a variant that mends these lines whole.
     */
    size_t wrong = 0;
    for (size_t next = row; next < screened_end(row); next++)
        wrong += unexplained_in(s, next);
    for (guint i = 0; i < finalists->len; i++)
        if (g_array_index(finalists, finalist, i).score.mended == wrong)
            return finalists;
    g_autoptr(GArray) changes = changes_for(s->comparison->scene, time);
    for (guint i = 0; i < changes->len; i++) {
        const change *what = &g_array_index(changes, change, i);
        if (change_bites(what, what->lasting ? far : near, time + DOTCLOCK_LINE_CYCLES))
            consider(finalists, what, score_row(s, what, what->lasting ? far : near, row));
    }
    return finalists;
}

/* Words the best one's explanation, with its rivals. False if it has too many. */
static bool word_winner(finalist *ranked, size_t count) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_autoptr(GString) words = g_string_new(NULL);
    for (size_t i = 0; i < count && by_merit(ranked, &ranked[i]) == 0; i++) {
        cause *why = &ranked[i].change.cause;
        if (g_ptr_array_find_with_equal_func(keys, why->key, g_str_equal, NULL))
            continue;
        g_ptr_array_add(keys, why->key);
        g_string_append_printf(words, "%s%s", i ? ", or as if " : "", why->explanation);
    }
    const score sum = ranked->score;
    g_snprintf(ranked->change.cause.explanation, sizeof ranked->change.cause.explanation,
               "Here it behaves %sas if %s.", sum.mended == sum.changed ? "exactly " : "",
               words->str);
    return keys->len <= 1 + MOST_RIVALS;
}

/* Many a change hides a layer, and so mends the pixels where the core lacks it for any reason. */
static bool only_hides(const search *s, score sum) {
    for (unsigned bit = DOTCLOCK_DISPCNT_BG0; bit <= DOTCLOCK_DISPCNT_OBJ; bit <<= 1) {
        const change off = {.kind = CHANGE_CLEAR,
                            .amount = (int)bit,
                            .address = DOTCLOCK_IO + DOTCLOCK_DISPCNT,
                            .count = 1,
                            .mask = bit};
        if (change_bites(&off, &s->start->player, INT64_MAX) &&
            100 * score_scene(s, &off).mended >= MENDED_PERCENT * sum.mended)
            return true;
    }
    return false;
}

static bool is_enough(const search *s, const change *what, score sum) {
    if (sum.mended == s->wrong->unexplained)
        return sum.mended >= FEWEST_MENDED;
    return sum.mended >= FEWEST_MENDED_IN_PART &&
           (what->kind == CHANGE_VARIANTS ||
            (sum.lines >= FEWEST_LINES_IN_PART &&
             100 * sum.mended >= LEAST_PERCENT_IN_PART * s->wrong->unexplained));
}

static bool is_credible(const search *s, finalist *ranked, size_t count) {
    return ranked->change.kind == CHANGE_VARIANTS ||
           (word_winner(ranked, count) &&
            (ranked->score.mended == s->wrong->unexplained || !only_hides(s, ranked->score)));
}

static void adopt(search *s, const change *what) {
    for (unsigned index = 0; what->kind == CHANGE_VARIANTS && index < DOTCLOCK_VARIANTS; index++)
        if (what->amount >> index & 1 && s->count < MOST_CAUSES)
            s->adopted[s->count++] = (change){
                .kind = CHANGE_VARIANTS, .amount = 1 << index, .cause = cause_of_variant(index)};
    if (what->kind != CHANGE_VARIANTS)
        s->adopted[s->count++] = *what;
    else
        s->comparison->found |= (unsigned)what->amount;
    draw_without(s, MOST_CAUSES, s->nearest);
}

static bool explain_row(search *s, size_t row) {
    g_autoptr(GArray) finalists = screen(s, row);
    g_array_sort(finalists, by_merit); /* It is stable, so the likeliest of equals stays first. */
    g_autoptr(GArray) ranked = g_array_new(false, false, sizeof(finalist));
    for (guint i = 0, tried = 0; i < finalists->len && tried < MOST_FINALISTS; i++) {
        const change *what = &g_array_index(finalists, finalist, i).change;
        unsigned alike = 0;
        for (guint j = 0; j < i && what->kind != CHANGE_VARIANTS; j++)
            alike += g_str_equal(g_array_index(finalists, finalist, j).change.cause.key,
                                 what->cause.key);
        if (alike >= MOST_OF_A_KIND)
            continue;
        tried++;
        const score sum = score_scene(s, what);
        if (is_enough(s, what, sum))
            consider(ranked, what, sum);
    }
    g_array_sort(ranked, by_merit);
    finalist *best = (finalist *)ranked->data;
    if (!ranked->len || !is_credible(s, best, ranked->len))
        return false;
    adopt(s, &best->change);
    return true;
}

/* A pixel has each cause without which it would be wrong again. If any would do, the first. */
static void share_out(search *s) {
    const capture *actual = s->comparison->actual;
    g_autoptr(capture) without = capture_new(s->nearest->frames->len, false);
    for (unsigned k = s->count; k-- > 0;) {
        s->wrong->causes[k] = s->adopted[k].cause;
        if (s->count > 1)
            draw_without(s, k, without);
        for (size_t i = 0; i < s->wrong->count; i++) {
            pixel_state *state = &s->wrong->pixels[i];
            if (state->kind != PIXEL_RIGHT && pixel_of(s->nearest, i) == pixel_of(actual, i) &&
                ((k == 0 && !state->causes) || pixel_of(without, i) != pixel_of(actual, i)))
                state->causes |= 1U << k;
        }
    }
}

void causes_find(comparison *c, wrong_pixels *wrong) {
    g_autofree player *origin = player_new(c->scene, c->options.variants);
    player_run(origin, origin->now + DOTCLOCK_CYCLE_FIRST_FETCH, NULL);
    g_autoptr(capture) nearest = capture_new(c->scene->frames, false);
    g_autofree bool *tried = g_new0(bool, wrong->count / DOTCLOCK_WIDTH);
    search s = {.comparison = c,
                .wrong = wrong,
                .origin = origin,
                .start = changed_run_new(),
                .nearest = nearest,
                .scratch = changed_run_new(),
                .tried = tried};
    draw_without(&s, MOST_CAUSES, nearest);
    unsigned fruitless = 0;
    for (size_t row; (row = worst_row(&s)) != SIZE_MAX && fruitless < MOST_FRUITLESS_LINES &&
                     s.count < MOST_CAUSES;) {
        if (!explain_row(&s, row)) {
            give_up_on(&s, row);
            fruitless++;
        }
    }
    /* A layer that is scrolled too far also brings the right pixels in at the edge. */
    if ((!wrong->unexplained && s.count == 1) || !causes_find_shift(c, wrong))
        share_out(&s);
    changed_run_free(s.start);
    changed_run_free(s.scratch);
}
