#include "trace/cover/merge.h"
#include "base/error.h"
#include "base/outfile.h"
#include "cli/report_options.h"
#include "report/shards.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#define COVERAGE_NAME "coverage.json"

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

static exit_status merge_coverage(inputs *in, const char *require, const char *json,
                                  GPtrArray *lines, GError **error) {
    if (!spares_inputs(in->coverage, json, error))
        return STATUS_BROKEN;
    if (json && cover_is_file(json))
        outfile_remove(json); /* If this merge fails, the last one's must not pass for it. */
    g_ptr_array_add(in->coverage, NULL);
    return cover_merge((char **)in->coverage->pdata, require, json, lines, error);
}

static void add_coverage(inputs *in, const char *require, const char *json, run_record *run) {
    g_autoptr(GError) cause = NULL;
    const exit_status status = merge_coverage(in, require, json, run->coverage, &cause);
    if (cause)
        run_add_problem(run, VERDICT_ERROR, "coverage", "%s", cause->message);
    else if (status != STATUS_AGREE)
        run_add_problem(run, VERDICT_FAIL, "coverage", "is less than the %s%% required", require);
}

static exit_status print_coverage(inputs *in, const char *require, const char *json,
                                  const report_options *options, GError **error) {
    if (options->files[FORMAT_HTML] || options->files[FORMAT_JUNIT]) {
        fail(error, "--html and --junit need reports of cosim, and these files are all coverage");
        return STATUS_BROKEN;
    }
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    const exit_status status = merge_coverage(
        in, require, options->files[FORMAT_JSON] ? options->files[FORMAT_JSON] : json, lines,
        error);
    for (guint i = 0; i < lines->len; i++)
        puts(g_ptr_array_index(lines, i));
    return status;
}

static exit_status run_merge(const command *self, char **argv, GError **error) {
    g_autofree char *require = NULL;
    const GOptionEntry entries[] = {{"require", 0, 0, G_OPTION_ARG_STRING, &require,
                                     "Fail if the merged coverage is below this", "PERCENT"},
                                    G_OPTION_ENTRY_NULL};
    g_auto(report_options) options = {0};
    g_auto(GStrv) arguments = report_parse(self, argv, entries, &options, error);
    g_autoptr(report) r = arguments ? report_open("cosim", &options, error) : NULL;
    if (!r)
        return STATUS_BROKEN;
    g_auto(inputs)
        in = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    for (char **path = arguments; *path; path++)
        add_path(&in, *path);
    g_autofree char *json =
        options.folder ? g_build_filename(options.folder, COVERAGE_NAME, NULL) : NULL;
    if (!in.reports->len)
        return print_coverage(&in, require, json, &options, error);
    if (!spares_inputs(in.reports, r->files[FORMAT_JSON], error) ||
        !shards_merge(r, in.reports, error))
        return STATUS_BROKEN;
    if (in.coverage->len)
        add_coverage(&in, require, json, r->run);
    else if (require)
        run_add_problem(r->run, VERDICT_ERROR, "coverage", "is required, but no input has any");
    return report_finish(r, error);
}

const command command_merge = {.name = "merge",
                               .arguments = "REPORT...",
                               .summary =
                                   "Join the results and the coverage of shards in one report",
                               .least = 1,
                               .most = -1,
                               .run = run_merge};
