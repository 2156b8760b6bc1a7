#include "judge/judge.h"

#include "base/error.h"
#include "judge/lockstep.h"

static result *above_level(const scene *s, level asked) {
    result *r = result_new(s);
    g_autofree char *summary = g_strdup_printf("not run: it is above level %s", level_names[asked]);
    result_add(r, s->level, VERDICT_SKIP, "above-level", summary);
    return r;
}

static capture *run_core(device *d, const scene *s, const judge_options *options, GError **error) {
    if (s->frames <= JUDGE_MAX_FRAMES)
        return d->run(d, s, judge_wants_record(d, s, options), error);
    fail_at(error, scene_path(s), 0, "a scene for a core of your own has at most %d frames",
            JUDGE_MAX_FRAMES);
    return NULL;
}

static result *judge_core(device *d, const scene *s, const judge_options *options) {
    const uint64_t before = d->cycles;
    g_autoptr(GError) error = NULL;
    g_autoptr(capture) actual = run_core(d, s, options, &error);
    result *r = actual ? judge_capture(d, s, actual, options, NULL) : result_new(s);
    if (!actual)
        result_add(r, s->level, VERDICT_ERROR, "broken-run", error->message);
    r->cycles = d->cycles - before;
    return r;
}

result *judge_scene(device *d, const scene *s, const judge_options *options) {
    if (!d->bundled)
        return s->level > options->level ? above_level(s, options->level)
                                         : judge_core(d, s, options);
    result *r = lockstep_judge(s, options);
    d->cycles += r->cycles;
    return r;
}
