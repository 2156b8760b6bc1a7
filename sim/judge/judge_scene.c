/* Runs a scene on a device for the judge. */
#include "judge/judge.h"

#include "base/error.h"
#include "base/outfile.h"
#include "judge/comparison.h"

static void add_for_each_check(result *r, const scene *s, verdict v, const char *key,
                               const char *summary) {
    for (guint i = 0; i < s->checks->len; i++)
        result_add_for(r, scene_check_at(s, i), v, key, summary);
}

static result *above_level(const scene *s, level asked) {
    result *r = result_new(s);
    const cause why = skip_above(asked);
    add_for_each_check(r, s, VERDICT_SKIP, why.key, why.explanation);
    if (!s->checks->len)
        result_add(r, s->level, VERDICT_SKIP, why.key, why.explanation);
    return r;
}

static capture *run_core(device *d, const scene *s, const judge_options *options, GError **error) {
    if (s->frames > JUDGE_MAX_FRAMES)
        return no_result(fail_at(error, scene_path(s), 0,
                                 "a scene for a core of your own has at most %d frames",
                                 JUDGE_MAX_FRAMES));
    return d->run(d, s, judge_wants_record(d, s, options), error);
}

static void keep_log(result *r, const char *folder, const char *printed) {
    g_autofree char *path = g_build_filename(folder, "core.log", NULL);
    g_autoptr(GError) error = NULL;
    if (write_file(path, printed, strlen(printed), &error))
        r->log = g_steal_pointer(&path);
    else
        g_printerr("%s\n", error->message); /* No verdict rests on it. */
}

static result *judge_core(device *d, const scene *s, const judge_options *options) {
    const uint64_t before = d->cycles;
    g_autoptr(GError) error = NULL;
    g_autoptr(capture) actual = run_core(d, s, options, &error);
    result *r = actual ? judge_capture(d, s, actual, options) : result_new(s);
    if (!actual) {
        result_add(r, s->level, VERDICT_ERROR, "broken-run", error->message);
        add_for_each_check(r, s, VERDICT_SKIP, "broken-run", "not judged: the run broke");
    }
    if (d->printed && options->folder)
        keep_log(r, options->folder, d->printed);
    r->cycles = d->cycles - before;
    return r;
}

/* Where every pin agrees in every cycle, so does every check. */
static result *judge_bundled(device *d, const scene *s, const judge_options *options) {
    result *r = lockstep_judge(s, options);
    d->cycles += r->cycles;
    if (result_verdict(r, LEVEL_CYCLE) != VERDICT_PASS) {
        add_for_each_check(r, s, VERDICT_SKIP, "lockstep",
                           "not judged: lockstep stops at the first pin that differs");
    } else if (s->checks->len) {
        g_ptr_array_set_size(r->findings, 0);
        add_for_each_check(r, s, VERDICT_PASS, NULL, NULL);
    }
    return r;
}

result *judge_scene(device *d, const scene *s, const judge_options *options) {
    if (d->bundled)
        return judge_bundled(d, s, options);
    return scene_lowest_level(s) > options->level ? above_level(s, options->level)
                                                  : judge_core(d, s, options);
}
