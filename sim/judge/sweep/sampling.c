#include "judge/sweep/sampling.h"

#include "base/clock.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    EARLIEST = -3 * DOTCLOCK_LINE_CYCLES,
    LATEST = 2 * DOTCLOCK_LINE_CYCLES,
    WORDS = (DOTCLOCK_HEIGHT + 63) / 64,
    STRAY_PERCENT = 10, /* Of a column's lines, or of the columns, so many may disagree. */
    NO_SIGN = -1,
    SETTLING_LINES = 8, /* Around a write, for any core. */
    FAR_CYCLES = DOTCLOCK_LINE_CYCLES / 2,
};

typedef struct {
    uint64_t words[WORDS]; /* A bit for each line. */
} line_set;

static void toggle(line_set *set, unsigned line) {
    set->words[line / 64] ^= UINT64_C(1) << line % 64;
}

/* The lines of a column that show either value, and those that show the second. */
typedef struct {
    line_set known, second;
    unsigned known_count, second_count;
} column;

static int sign_at(const picture *p, probe_sign sign, unsigned x, unsigned y) {
    const uint16_t *pixel = &p->pixels[y * DOTCLOCK_WIDTH + x];
    if (sign == SIGN_COLOR)
        return *pixel;
    if (sign == SIGN_STEP_ACROSS)
        return x ? *pixel != pixel[-1] : NO_SIGN;
    return y ? *pixel != pixel[-DOTCLOCK_WIDTH] : NO_SIGN;
}

static capture *draw_still(const probe *p, unsigned which) {
    g_autoptr(scene) s = probe_scene(p, which);
    return capture_model(s, 0, NULL);
}

/* Returns how many pixels could have told the values apart. */
static size_t read_columns(const experiment *e, const picture *drawn, column *columns) {
    g_autoptr(capture) first = draw_still(e->probe, 0), second = draw_still(e->probe, 1);
    size_t telling = 0;
    for (unsigned y = 0; y < DOTCLOCK_HEIGHT; y++) {
        for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++) {
            const int a = sign_at(capture_frame(first, 0), e->probe->sign, x, y);
            const int b = sign_at(capture_frame(second, 0), e->probe->sign, x, y);
            const int seen = sign_at(drawn, e->probe->sign, x, y);
            telling += a != b;
            if (a == b || (seen != a && seen != b) ||
                drawn->pixels[y * DOTCLOCK_WIDTH + x] == PIXEL_MISSING)
                continue;
            toggle(&columns[x].known, y);
            columns[x].known_count++;
            if (seen == b) {
                toggle(&columns[x].second, y);
                columns[x].second_count++;
            }
        }
    }
    return telling;
}

static bool band_shows(const experiment *e, unsigned band, unsigned which) {
    g_autoptr(capture) still = draw_still(e->probe, which);
    const unsigned top = band * CONTROL_BAND;
    for (unsigned y = top ? top + SETTLING_LINES : 0; y < top + CONTROL_BAND - SETTLING_LINES; y++)
        for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++)
            if (sign_at(&e->actual, e->probe->sign, x, y) !=
                sign_at(capture_frame(still, 0), e->probe->sign, x, y))
                return false;
    return true;
}

/* A core that ignores the write is deaf, which the experiment itself shows. */
bool sampling_is_sound(const experiment *control) {
    return band_shows(control, 0, 0) && (band_shows(control, 1, 1) || band_shows(control, 1, 0));
}

/* A range of sampling cycles that no write tells apart, and the lines that would show the second
 * value. */
typedef struct {
    cycle_range cycles;
    line_set second;
} candidate;

static GArray *list_candidates(const experiment *e) {
    g_autofree line_set *flips = g_new0(line_set, LATEST - EARLIEST + 1);
    for (unsigned y = 0; y < DOTCLOCK_HEIGHT; y++) {
        for (unsigned i = 0; i < e->lines; i++) {
            const int64_t seen_from = e->writes[i] + 1 - time_at(0, y, 0);
            if (seen_from <= LATEST)
                toggle(&flips[MAX(seen_from, EARLIEST) - EARLIEST], y);
        }
    }
    GArray *list = g_array_new(false, false, sizeof(candidate));
    candidate now = {0};
    for (int cycle = EARLIEST; cycle <= LATEST; cycle++) {
        uint64_t changed = 0;
        for (size_t w = 0; w < WORDS; w++) {
            changed |= flips[cycle - EARLIEST].words[w];
            now.second.words[w] ^= flips[cycle - EARLIEST].words[w];
        }
        now.cycles.first = cycle;
        if (changed || !list->len)
            g_array_append_val(list, now);
        g_array_index(list, candidate, list->len - 1).cycles.last = cycle;
    }
    return list;
}

static bool fit_column(const column *c, const GArray *candidates, cycle_range *out) {
    unsigned fewest = UINT_MAX;
    for (guint i = 0; i < candidates->len; i++) {
        const candidate *each = &g_array_index(candidates, candidate, i);
        unsigned strays = 0;
        for (size_t w = 0; w < WORDS; w++)
            strays += __builtin_popcountll((each->second.words[w] ^ c->second.words[w]) &
                                           c->known.words[w]);
        if (strays < fewest)
            *out = each->cycles;
        else if (strays == fewest && out->last + 1 == each->cycles.first)
            out->last = each->cycles.last;
        fewest = MIN(fewest, strays);
    }
    return 100 * fewest <= STRAY_PERCENT * c->known_count;
}

static double middle(cycle_range r) {
    return (r.first + r.last) / 2.0;
}

/* Least squares. */
static void fit_pace(sampling *s) {
    double n = 0, sx = 0, sy = 0, sxx = 0, sxy = 0;
    for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++) {
        if (!s->known[x])
            continue;
        n++;
        sx += x;
        sy += middle(s->columns[x]);
        sxx += (double)x * x;
        sxy += x * middle(s->columns[x]);
    }
    s->pace = n > 1 ? (n * sxy - sx * sy) / (n * sxx - sx * sx) : 0;
    s->start = (sy - s->pace * sx) / n;
}

/* The values alternate, so a column that is simply wrong seems to sample a whole line off. */
static bool keeps_pace(const sampling *s) {
    for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++)
        if (s->known[x] && fabs(middle(s->columns[x]) - s->start - s->pace * x) > FAR_CYCLES)
            return false;
    return true;
}

/* Whether nearly all of the `fitted` columns have the same cycles. */
static bool find_once(sampling *s, unsigned fitted) {
    for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++) {
        unsigned alike = 0;
        for (unsigned other = 0; s->known[x] && other < DOTCLOCK_WIDTH; other++)
            alike += s->known[other] && s->columns[other].first == s->columns[x].first;
        if (100 * alike >= (100 - STRAY_PERCENT) * fitted) {
            s->once = s->columns[x];
            return true;
        }
    }
    return false;
}

void sampling_measure(const experiment *e, const picture *drawn, sampling *out) {
    g_autofree column *columns = g_new0(column, DOTCLOCK_WIDTH);
    g_autoptr(GArray) candidates = list_candidates(e);
    const size_t telling = read_columns(e, drawn, columns);
    size_t known = 0;
    unsigned readable = 0, changing = 0, fitted = 0;
    *out = (sampling){0};
    for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++) {
        const column *c = &columns[x];
        known += c->known_count;
        if (2 * c->known_count < e->lines)
            continue;
        readable++;
        changing += c->second_count && c->second_count < c->known_count;
        out->known[x] = fit_column(c, candidates, &out->columns[x]);
        fitted += out->known[x];
    }
    if (2 * known < telling || !readable) {
        out->shape = SHAPE_GARBLED;
    } else if (2 * fitted < readable) {
        out->shape = changing ? SHAPE_ERRATIC : SHAPE_DEAF;
    } else {
        fit_pace(out);
        out->shape = find_once(out, fitted) ? SHAPE_ONCE
                     : keeps_pace(out)      ? SHAPE_PACED
                                            : SHAPE_ERRATIC;
    }
}

static int first_changed(const sampling *s, int cycle) {
    for (int line = -1; line <= -EARLIEST / DOTCLOCK_LINE_CYCLES; line++)
        for (int x = 0; x < DOTCLOCK_WIDTH; x++)
            if (s->known[x] && s->columns[x].first + line * DOTCLOCK_LINE_CYCLES > cycle)
                return line * DOTCLOCK_WIDTH + x;
    return INT_MAX;
}

static int by_x(const void *a, const void *b) {
    return ((const plot_point *)a)->x - ((const plot_point *)b)->x;
}

void sampling_plot(const experiment *e, const sampling *s, GArray *points) {
    for (unsigned line = 0; line < e->lines; line++) {
        const int cycle = (int)time_split(e->writes[line]).cycle;
        const plot_point point = {cycle, first_changed(s, cycle)};
        if (point.y != INT_MAX)
            g_array_append_val(points, point);
    }
    g_array_sort(points, by_x);
}
