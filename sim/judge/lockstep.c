/* Lockstep: every pin of the bundled RTL against the model's, in every cycle from reset on. */
#include "judge/judge.h"

#include "base/clock.h"
#include "device/bundled/driver.h"
#include "judge/evidence.h"

#include <string.h>

enum { CHUNK = DOTCLOCK_LINE_CYCLES / 4 }; /* Both sides' pins then stay in the first cache. */

static mismatch compare(player *model, bench *b, uint32_t cycles) {
    dotclock_pins expected[CHUNK];
    dotclock_pins actual[CHUNK];
    const int64_t start = model->now;
    player_run(model, start + cycles, expected);
    bench_run(b, cycles, actual);
    if (memcmp(expected, actual, cycles * sizeof *actual) != 0) {
        for (uint32_t i = 0; i < cycles; i++) {
            const pin_id pin = pins_compare(&expected[i], &actual[i], PINS_ALL);
            if (pin != PIN_COUNT)
                return (mismatch){start + i, pin, pin_get(&expected[i], pin),
                                  pin_get(&actual[i], pin)};
        }
    }
    return (mismatch){.pin = PIN_COUNT};
}

/* It goes a cycle past the end, where the data of a last read shows. */
static bool find_mismatch(result *r, player *model, mismatch *found, GError **error) {
    g_autoptr(bench) b = bench_new(model->scene, error);
    if (!b)
        return false;
    *found = (mismatch){.pin = PIN_COUNT};
    while (model->now < player_end(model) && found->pin == PIN_COUNT)
        *found = compare(model, b, CHUNK);
    const bool ok = found->pin != PIN_COUNT || player_finished(model, error);
    if (found->pin == PIN_COUNT)
        *found = compare(model, b, 1);
    r->cycles += b->cycles;
    return ok;
}

/* Both sides' pictures of the frame in which `time` falls. */
static bool write_pictures(result *r, const player *start, int64_t time, const char *folder,
                           GError **error) {
    const int64_t frame = time_split(MIN(time, player_end(start) - 1)).frame;
    g_autofree player *model = g_memdup2(start, sizeof *start);
    player_run(model, time_at(frame + 1, 0, 0), NULL);
    g_autoptr(bench) b = bench_new(start->scene, error);
    if (!b)
        return false;
    g_autofree picture *actual = picture_new();
    while (b->driver->now < model->now) {
        dotclock_pins pins;
        bench_run(b, 1, &pins);
        if (b->driver->now > time_at(frame, 0, 0))
            picture_take_pixel(actual, &pins);
    }
    return evidence_pictures(r, folder, frame, dotclock_frame(&model->ppu), actual->pixels, error);
}

static bool write_waves(result *r, const player *start, int64_t time, const char *folder,
                        GError **error) {
    g_autoptr(bench) b = bench_new(start->scene, error);
    if (!b)
        return false;
    const waves_device rtl_side = bench_waves(b);
    return evidence_waves(r, folder, start, waves_around(time, start->now, player_end(start) + 1),
                          &rtl_side, error);
}

/* A failure is run again for its evidence, so that a pass pays nothing for any. */
static bool judge(result *r, const scene *s, const judge_options *options, GError **error) {
    g_autofree player *model = player_new(s, options->variants);
    mismatch found;
    if (!find_mismatch(r, model, &found, error))
        return false;
    if (found.pin == PIN_COUNT) {
        result_add(r, LEVEL_CYCLE, VERDICT_PASS, NULL, NULL);
        return true;
    }
    g_autofree player *start = player_new(s, options->variants);
    g_autofree char *cause = g_strconcat("pin:", pin_names[found.pin], NULL);
    finding *f = result_add(r, LEVEL_CYCLE, VERDICT_FAIL, cause, NULL);
    f->subject = SUBJECT_PINS;
    f->first = (first_wrong){found.time, found.expected, found.actual, 0, 0};
    evidence_describe(f, start, found, "the RTL");
    return !options->folder || (write_pictures(r, start, found.time, options->folder, error) &&
                                write_waves(r, start, found.time, options->folder, error));
}

result *lockstep_judge(const scene *s, const judge_options *options) {
    result *r = result_new(s);
    g_autoptr(GError) error = NULL;
    if (!judge(r, s, options, &error))
        result_add(r, LEVEL_CYCLE, VERDICT_ERROR, "broken-run", error->message);
    return r;
}
