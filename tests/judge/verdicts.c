#include "judge/verdicts.h"

#include <string.h>

result *judged(fake *core, scene *s, judge_options options) {
    scene_sort(s);
    scene_classify(s);
    g_autoptr(capture) actual =
        core->device.run(&core->device, s, judge_wants_record(&core->device, s, &options), NULL);
    return judge_capture(&core->device, s, actual, &options);
}

result *judged_pictures(fake *core, scene *s) {
    result *r = judged(core, s, (judge_options){.level = LEVEL_MIDLINE});
    for (guint i = r->findings->len; i-- > 0;)
        if (result_finding(r, i)->level == LEVEL_STATUS)
            g_ptr_array_remove_index(r->findings, i);
    return r;
}

void assert_findings(const result *r, const char *expected) {
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < r->findings->len; i++) {
        const finding *f = result_finding(r, i);
        g_string_append_printf(found, "%s%s %s%s%s", i ? ", " : "", verdict_names[f->verdict],
                               f->check ? f->check->name : level_names[f->level],
                               f->cause ? " " : "", f->cause ? f->cause : "");
    }
    assert_string_equal(found->str, expected);
}

void assert_judged(fake *core, scene *s, level up_to, const char *expected) {
    g_autoptr(result) r = judged(core, s, (judge_options){.level = up_to});
    assert_findings(r, expected);
}

void assert_says(const result *r, const char *text) {
    g_autoptr(GString) said = g_string_new(NULL);
    for (guint i = 0; i < r->findings->len; i++) {
        const finding *f = result_finding(r, i);
        g_string_append_printf(said, "%s\n%s\n", f->summary ? f->summary : "",
                               f->explanation ? f->explanation : "");
        for (guint j = 0; j < f->notes->len; j++)
            g_string_append_printf(said, "%s\n", (char *)g_ptr_array_index(f->notes, j));
    }
    if (!strstr(said->str, text))
        fail_msg("no '%s' in:\n%s", text, said->str);
}
