#include "base/count.h"
#include "base/outfile.h"
#include "base/pool.h"
#include "base/progress.h"
#include "cli/report_options.h"
#include "device/adapter/core.h"
#include "device/adapter/line_counts.h"
#include "report/failed.h"
#include "report/job.h"
#include "scene/digest.h"

#include <sched.h>

typedef struct {
    char *dut, *jobs, *variants, *shard, *lcov;
    gboolean fail_fast, failed;
    suite_options suite;
    report_options report;
} cosim_options;

static void cosim_options_clear(cosim_options *o) {
    char *texts[] = {o->dut, o->jobs, o->variants, o->shard, o->lcov};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    suite_options_clear(&o->suite);
    report_options_clear(&o->report);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cosim_options, cosim_options_clear)

static GStrv parse(const command *self, char **argv, cosim_options *o, GError **error) {
    const GOptionEntry entries[] = {
        {"dut", 0, 0, G_OPTION_ARG_FILENAME, &o->dut,
         "Judge the core of this adapter, not the bundled RTL", "CONFIG"},
        {"jobs", 'j', 0, G_OPTION_ARG_STRING, &o->jobs,
         "Run N scenes at once (default: one for each processor)", "N"},
        {"quick", 0, 0, G_OPTION_ARG_NONE, &o->suite.quick, "Run only the scenes marked `quick`",
         NULL},
        {"check", 0, 0, G_OPTION_ARG_STRING, &o->suite.checks,
         "Judge only these checks; * and ? are wildcards", "A,B"},
        {"failed", 0, 0, G_OPTION_ARG_NONE, &o->failed,
         "Judge only what failed last time on this core", NULL},
        {"variant", 0, 0, G_OPTION_ARG_STRING, &o->variants,
         "Let the reference follow these variants", "A,B"},
        {"fail-fast", 0, 0, G_OPTION_ARG_NONE, &o->fail_fast, "Stop at the first failure", NULL},
        {"seeds", 0, 0, G_OPTION_ARG_STRING, &o->suite.seeds, "Run random scenes instead of files",
         "A-B"},
        {"features", 0, 0, G_OPTION_ARG_STRING, &o->suite.features,
         "With --seeds: use only these features", "A,B"},
        {"frames", 0, 0, G_OPTION_ARG_STRING, &o->suite.frames,
         "With --seeds: frames in each scene (default: 1)", "N"},
        {"shard", 0, 0, G_OPTION_ARG_STRING, &o->shard, "Run only part I of N, for dotclock merge",
         "I/N"},
        {"resume", 0, 0, G_OPTION_ARG_NONE, &o->report.resume,
         "Keep the results of an earlier run whose scene and core are unchanged", NULL},
        {"line-coverage", 0, 0, G_OPTION_ARG_FILENAME, &o->lcov,
         "Write the lines of your core that ran as lcov data, and list the rest", "FILE"},
        G_OPTION_ENTRY_NULL};
    return report_parse(self, argv, entries, &o->report, error);
}

/* Those that this process may use, which under Slurm or taskset are fewer than the machine's. */
static unsigned processors(void) {
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return (unsigned)MIN(count, POOL_MAX_WORKERS);
}

static suite *choose_suite(char **arguments, const cosim_options *o, const run_record *run,
                           GError **error) {
    const suite_options *own = &o->suite;
    if (!o->failed)
        return suite_choose(arguments, own, run->level, run->shard, error);
    if (*arguments || own->quick || own->checks || own->seeds || own->features || own->frames ||
        o->shard)
        return no_result(fail(
            error, "--failed finds its own scenes, so it goes with no SCENE, --quick, --check, "
                   "--seeds or --shard"));
    g_autoptr(GArray) items = failed_read(o->dut, error);
    return items ? suite_of_items(items, own, run->shard, error) : NULL;
}

static device *open_device(const cosim_options *o, GError **error) {
    G_GNUC_UNUSED g_autoptr(progress_watch) watch =
        progress_watch_new("building and starting the core");
    return o->lcov ? dut_device_open(o->dut, true, error) : device_open(o->dut, error);
}

static bool check_line_coverage(const cosim_options *o, GError **error) {
    if (o->lcov && (!o->dut || o->report.resume))
        return fail(error, "--line-coverage needs --dut, and every scene to run, so no --resume");
    return !o->lcov || outfile_check(o->lcov, NULL, "lcov file", error);
}

static bool write_line_coverage(const device *d, const char *path, GError **error) {
    g_autoptr(outfile) lcov = outfile_open(path, error);
    g_autofree char *counts = dut_line_counts(d);
    g_autofree char *summary = lcov ? line_counts_write(counts, lcov->stream) : NULL;
    return lcov && outfile_commit(lcov, error) && fputs(summary, stdout) >= 0;
}

static void describe_run(run_record *run, const cosim_options *o, const suite *s, const device *d) {
    if (d->bundled) {
        run->level = LEVEL_CYCLE;
        run->level_asked = false;
        run->strict = true;
    }
    run->suite = digest_format(s->digest);
    run->identity = g_strdup(d->identity);
    run->options = report_repeat_options(o->dut, o->variants);
    run->narrowed = o->failed || o->suite.checks;
}

static exit_status run_cosim(const command *self, char **argv, GError **error) {
    g_auto(cosim_options) o = {0};
    g_auto(GStrv) arguments = parse(self, argv, &o, error);
    g_autoptr(report) r = arguments ? report_open(self->name, &o.report, error) : NULL;
    if (!r)
        return STATUS_BROKEN;
    o.suite.threads = processors();
    const bool valid = parse_count("-j", o.jobs, POOL_MAX_WORKERS, &o.suite.threads, error) &&
                       command_variants(o.variants, &r->run->variants, error) &&
                       shard_parse(o.shard, &r->run->shard, error) &&
                       check_line_coverage(&o, error);
    g_autoptr(suite) s = valid ? choose_suite(arguments, &o, r->run, error) : NULL;
    g_autoptr(device) d = s ? open_device(&o, error) : NULL;
    if (!d)
        return report_break(r, *error);
    describe_run(r->run, &o, s, d);
    const job_plan plan = {.suite = s,
                           .device = d,
                           .report = r,
                           .config = o.dut,
                           .workers = o.suite.threads,
                           .fail_fast = o.fail_fast,
                           .folder_asked = o.report.folder != NULL};
    const exit_status status = job_run(&plan, error);
    return !o.lcov || status == STATUS_BROKEN || write_line_coverage(d, o.lcov, error)
               ? status
               : STATUS_BROKEN;
}

const command command_cosim = {
    .name = "cosim",
    .arguments = "[SCENE...]",
    .summary = "Run scenes on the reference and on the bundled RTL or your core, and compare",
    .most = -1,
    .run = run_cosim};
