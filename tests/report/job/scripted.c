/* A device and a judge that follow a script, which is given as --dut. Each line is a pattern for
 * scene names and then one of these. A check that no line gives a finding passes, and so does a
 * scene with neither, at level frame.
 *
 *     VERDICT LEVEL|CHECK [CAUSE [EXTENT [SUMMARY]]]    The outputs 0 to EXTENT - 1 are wrong.
 *     value N | from N | noise | explain TEXT | rule ID    Of the finding before it.
 *     crash | exit | plot
 *     hang FILE     If FILE exists: start a child and a file, put the pids in FILE.pids, and wait.
 *
 * Each scene that runs adds its name and the worker's pid to ./ran, if that exists. */
#include "base/names.h"
#include "base/outfile.h"
#include "base/picture.h"
#include "base/process.h"
#include "base/text.h"
#include "judge/judge.h"

#include <fnmatch.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

device *scripted_open(const char *config, GError **error) __asm__("__wrap_device_open");
void scripted_close(device *d) __asm__("__wrap_device_close");
result *scripted_judge(device *d, const scene *s,
                       const judge_options *options) __asm__("__wrap_judge_scene");

static char *script;

device *scripted_open(const char *config, GError **error) {
    if (!g_file_get_contents(config, &script, NULL, error))
        return NULL;
    device *d = g_new0(device, 1);
    d->name = g_strdup(config);
    d->identity = g_compute_checksum_for_string(G_CHECKSUM_MD5, script, -1);
    return d;
}

void scripted_close(device *d) {
    g_free(d->name);
    g_free(d->identity);
    g_free(d);
}

static void hang(const char *flag, const char *folder) {
    if (!g_file_test(flag, G_FILE_TEST_EXISTS))
        return;
    process child;
    process_start(&child, (const char *[]){"sleep", "600", NULL}, NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "fail.fst", NULL);
    g_autoptr(outfile) unfinished = outfile_open(path, NULL);
    fputs("half", unfinished->stream);
    g_autofree char *pids = g_strdup_printf("%d %d\n", getpid(), child.pid);
    g_autofree char *pids_path = g_strconcat(flag, ".pids", NULL);
    write_file(pids_path, pids, strlen(pids), NULL);
    process_wait(&child);
}

static void add_plot(result *r) {
    r->plot = plot_new("write <cycle>", "first changed column");
    for (int32_t x = 0; x < 100; x += 10) {
        g_array_append_vals(r->plot->expected, &(plot_point){x, x / 4}, 1);
        g_array_append_vals(r->plot->actual, &(plot_point){x, x / 4 + 1}, 1);
    }
}

static void add_pictures(result *r, const char *folder) {
    g_autofree picture *blank = picture_new();
    char **paths[] = {&r->expected, &r->actual, &r->difference};
    const char *names[] = {"expected.png", "actual.png", "diff.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        *paths[i] = g_build_filename(folder, names[i], NULL);
        picture_write(blank->pixels, *paths[i], NULL);
    }
    r->waves = g_build_filename(folder, "fail.gtkw", NULL);
}

static void add_finding(const scene *s, result *r, verdict v, char *rest) {
    const char *where = text_word(&rest);
    check *c = scene_find_check(s, where);
    const char *cause = text_word(&rest);
    const char *extent = text_word(&rest);
    const char *escaped = text_word(&rest);
    g_autofree char *summary = escaped  ? g_strcompress(escaped)
                               : extent ? g_strconcat(extent, " pixels differ", NULL)
                                        : NULL;
    finding *f = c ? result_add_for(r, c, v, cause, summary)
                   : result_add(r, name_index(level_names, where), v, cause, summary);
    if (extent && text_number(extent, UINT32_MAX, &f->extent) && f->extent)
        lines_add(f->notes, "first in %s", r->name);
    for (uint64_t place = 0; place < f->extent; place++)
        g_array_append_vals(f->wrong, &(wrong_output){place, 0}, 1);
    f->subject = f->level == LEVEL_STATUS ? SUBJECT_EDGES : SUBJECT_PIXELS;
    f->color = c && v == VERDICT_FAIL ? "red" : NULL;
}

static void amend_finding(finding *f, const char *action, const char *word) {
    uint64_t number = 0;
    if (g_str_equal(action, "explain"))
        f->explanation = g_strdup(word);
    else if (g_str_equal(action, "rule"))
        f->rule = name_index(rule_names, word);
    else
        text_number(word ? word : "0", UINT64_MAX, &number);
    g_autoptr(GRand) noise = g_rand_new_with_seed(1);
    for (guint i = 0; i < f->wrong->len; i++) {
        wrong_output *output = &g_array_index(f->wrong, wrong_output, i);
        output->place += g_str_equal(action, "from") ? number : 0;
        output->value += g_str_equal(action, "noise")   ? g_rand_int(noise)
                         : g_str_equal(action, "value") ? number
                                                        : 0;
    }
}

static void pass_the_rest(const scene *s, result *r) {
    for (guint i = 0; i < s->checks->len; i++) {
        guint j = 0;
        while (j < r->findings->len && result_finding(r, j)->check != scene_check_at(s, i))
            j++;
        if (j == r->findings->len)
            result_add_for(r, scene_check_at(s, i), VERDICT_PASS, NULL, NULL);
    }
    if (!r->findings->len)
        result_add(r, LEVEL_FRAME, VERDICT_PASS, NULL, NULL);
}

static void follow(const scene *s, char *rest, result *r, const char *folder) {
    const char *action = text_word(&rest);
    if (strcmp(action, "crash") == 0)
        raise(SIGKILL);
    else if (strcmp(action, "exit") == 0)
        exit(EXIT_SUCCESS);
    else if (strcmp(action, "hang") == 0)
        hang(text_word(&rest), folder);
    else if (strcmp(action, "plot") == 0)
        add_plot(r);
    else if (name_index(verdict_names, action) < 0)
        amend_finding(result_finding(r, r->findings->len - 1), action, text_word(&rest));
    else
        add_finding(s, r, name_index(verdict_names, action), rest);
}

static void log_scene(const scene *s) {
    FILE *log = g_file_test("ran", G_FILE_TEST_EXISTS) ? fopen("ran", "ae") : NULL;
    if (log) {
        fprintf(log, "%s %d\n", s->name, getpid());
        fclose(log);
    }
}

result *scripted_judge(device *d, const scene *s, const judge_options *options) {
    (void)d;
    log_scene(s);
    result *r = result_new(s);
    r->cycles = (uint64_t)s->frames * DOTCLOCK_FRAME_CYCLES;
    g_auto(GStrv) lines = g_strsplit(script, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *rest = *line;
        const char *pattern = text_word(&rest);
        if (pattern && fnmatch(pattern, s->name, 0) == 0)
            follow(s, rest, r, options->folder);
    }
    pass_the_rest(s, r);
    if (result_verdict(r, LEVEL_CYCLE) == VERDICT_FAIL)
        add_pictures(r, options->folder);
    return r;
}
