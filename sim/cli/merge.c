#include "base/text.h"
#include "cli/report_options.h"
#include "trace/cover/coverage.h"

#include <glob.h>
#include <stdio.h>

#define COVERAGE_NAME "coverage.json"

static const char *require;

static const option options[] = {
    {"require", 0, OPTION_TEXT, &require, "PERCENT", "Fail if the merged coverage is below this"},
    {0}};

typedef struct {
    GPtrArray *reports, *coverage; /* Of paths. */
} inputs;

static void inputs_clear(inputs *in) {
    g_ptr_array_unref(in->reports);
    g_ptr_array_unref(in->coverage);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(inputs, inputs_clear)

static void add_file(inputs *in, const char *path) {
    g_ptr_array_add(cover_is_file(path) ? in->coverage : in->reports, g_strdup(path));
}

static bool add_matches(inputs *in, const char *folder, const char *pattern) {
    g_autoptr(GString) whole = g_string_new(NULL);
    for (const char *c = folder; *c; c++)
        g_string_append_printf(whole, *c == '/' ? "%c" : "\\%c", *c);
    g_string_append_printf(whole, g_str_has_suffix(folder, "/") ? "%s" : "/%s", pattern);
    glob_t found;
    const bool any = glob(whole->str, 0, NULL, &found) == 0;
    for (size_t i = 0; any && i < found.gl_pathc; i++)
        add_file(in, found.gl_pathv[i]);
    globfree(&found);
    return any;
}

/* Subfolders come first, since the folder above the shards often holds an earlier merge. A path
 * with nothing in it goes in as a report, to be found missing. */
static void add_path(inputs *in, const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        add_file(in, path);
    } else if (!add_matches(in, path, "*/*.json") && !add_matches(in, path, "*.json")) {
        g_autofree char *expected = g_build_filename(path, report_file_names[FORMAT_JSON], NULL);
        add_file(in, expected);
    }
}

static bool spares_inputs(const GPtrArray *paths, const char *output, GError **error) {
    for (guint i = 0; i < paths->len; i++)
        if (report_same_file(g_ptr_array_index(paths, i), output))
            return fail_at(error, output, 0, "the merge would overwrite one of its own inputs");
    return true;
}

static bool claim_coverage(const inputs *in, const char *json, GError **error) {
    if (!spares_inputs(in->coverage, json, error))
        return false;
    cover_retire_file(json);
    return true;
}

static exit_status merge_coverage(inputs *in, const char *json, GPtrArray *lines, GError **error) {
    g_ptr_array_add(in->coverage, NULL);
    return cover_merge((char **)in->coverage->pdata, require, json, lines, error);
}

/* At a level above the run's, the coverage takes in scenes that were not judged. */
static bool is_of_run(const char *path, const run_record *run, GError **error) {
    g_autoptr(coverage) c = coverage_read(path, error);
    for (level at = 0; c && run->suite && at <= run->level; at++) {
        g_autofree char *digest = coverage_digest(g_ascii_strtoull(run->suite, NULL, 16), at);
        if (g_str_equal(digest, c->suite))
            return true;
    }
    return c && fail_at(error, path, 0,
                        "this is the coverage of other scenes than cosim ran; give cover the same "
                        "scenes and --level");
}

static void add_coverage(inputs *in, const char *json, run_record *run) {
    g_autoptr(GError) cause = NULL;
    const exit_status status = is_of_run(in->coverage->pdata[0], run, &cause)
                                   ? merge_coverage(in, json, run->coverage, &cause)
                                   : STATUS_BROKEN;
    if (cause)
        run_add_problem(run, VERDICT_ERROR, "coverage", "%s", cause->message);
    else if (status != STATUS_AGREE)
        run_add_problem(run, VERDICT_FAIL, "coverage", "is less than the %s%% required", require);
}

static exit_status print_coverage(inputs *in, const char *json, GError **error) {
    g_autoptr(GPtrArray) lines = lines_new();
    const exit_status status =
        claim_coverage(in, json, error) ? merge_coverage(in, json, lines, error) : STATUS_BROKEN;
    for (guint i = 0; i < lines->len; i++)
        puts(g_ptr_array_index(lines, i));
    return status;
}

/* A folder that holds only coverage may be all that is left of a run whose shards broke. */
static bool means_only_coverage(char **arguments) {
    for (; *arguments; arguments++)
        if (!cover_is_file(*arguments))
            return false;
    return !report_given.files[FORMAT_HTML] && !report_given.files[FORMAT_JUNIT] &&
           !report_given.waivers && !report_given.baseline && !report_given.level &&
           !report_given.strict;
}

/* That file in the folder of -o, if there is one. */
static char *in_folder(const char *name) {
    return report_given.folder ? g_build_filename(report_given.folder, name, NULL) : NULL;
}

static exit_status judge(char **arguments, GError **error) {
    g_auto(inputs) in = {lines_new(), lines_new()};
    for (char **path = arguments; *path; path++)
        add_path(&in, *path);
    const char *json = report_given.files[FORMAT_JSON];
    g_autofree char *sum = in_folder(COVERAGE_NAME);
    if (means_only_coverage(arguments))
        return print_coverage(&in, json ? json : sum, error);
    g_autofree char *usual_json = in_folder(report_file_names[FORMAT_JSON]);
    if (!spares_inputs(in.reports, json ? json : usual_json, error) ||
        !claim_coverage(&in, sum, error))
        return STATUS_BROKEN;
    g_autoptr(report) r = report_open("cosim", &report_given, error);
    if (!r)
        return STATUS_BROKEN;
    if (!in.reports->len)
        fail(error, "there is coverage here, but no report of cosim; to merge coverage alone, name "
                    "its files and give no option for reports");
    if (*error || !shards_merge(r, in.reports, arguments, error))
        return report_break(r, *error);
    if (in.coverage->len)
        add_coverage(&in, sum, r->run);
    else if (require)
        run_add_problem(r->run, VERDICT_ERROR, "coverage", "is required, but no input has any");
    return report_finish(r, error);
}

static const char summary[] = "Join the results and the coverage of shards in one report";
const command command_merge = {"merge", "REPORT...",        summary,       1, ANY_NUMBER,
                               options, report_option_list, .judge = judge};
