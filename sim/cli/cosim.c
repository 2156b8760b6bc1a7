#include "base/count.h"
#include "base/outfile.h"
#include "base/pool.h"
#include "base/progress.h"
#include "cli/report_options.h"
#include "device/adapter/core.h"
#include "report/failed.h"
#include "report/job.h"
#include "scene/digest.h"

#include <sched.h>

static struct {
    const char *dut, *jobs, *variants, *shard, *lcov;
    gboolean fail_fast, failed;
    suite_options suite;
} given;

static const option options[] = {
    {"dut", 0, OPTION_PATH, &given.dut, "CONFIG",
     "Judge the core of this adapter, not the bundled RTL"},
    {"jobs", 'j', OPTION_TEXT, &given.jobs, "N",
     "Run N scenes at once (default: one for each processor)"},
    {"quick", 0, OPTION_FLAG, &given.suite.quick, NULL, "Run only the scenes marked `quick`"},
    {"check", 0, OPTION_LIST, &given.suite.checks, "A,B",
     "Judge only these checks; * and ? are wildcards"},
    {"failed", 0, OPTION_FLAG, &given.failed, NULL,
     "Judge only what failed last time on this core"},
    {"variant", 0, OPTION_LIST, &given.variants, "A,B", "Let the reference follow these variants"},
    {"fail-fast", 0, OPTION_FLAG, &given.fail_fast, NULL, "Stop at the first failure"},
    {"seeds", 0, OPTION_TEXT, &given.suite.seeds, "A-B", "Run random scenes instead of files"},
    {"features", 0, OPTION_LIST, &given.suite.features, "A,B",
     "With --seeds: use only these features"},
    {"frames", 0, OPTION_TEXT, &given.suite.frames, "N",
     "With --seeds: frames in each scene (default: 1)"},
    {"shard", 0, OPTION_TEXT, &given.shard, "I/N", "Run only part I of N, for dotclock merge"},
    {"resume", 0, OPTION_FLAG, &report_given.resume, NULL,
     "Keep the results of an earlier run whose scene and core are unchanged"},
    {"line-coverage", 0, OPTION_PATH, &given.lcov, "FILE",
     "Write the lines of your core that ran as lcov data, and list the rest"},
    {0}};

/* Those that this process may use, which under Slurm or taskset are fewer than the machine's. */
static unsigned processors(void) {
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return (unsigned)MIN(count, POOL_MAX_WORKERS);
}

static suite *choose_suite(char **arguments, const run_record *run, GError **error) {
    const suite_options *own = &given.suite;
    if (!given.failed)
        return suite_choose(arguments, own, run->level, run->shard, error);
    if (*arguments || own->quick || own->checks || own->seeds || own->features || own->frames ||
        given.shard)
        return no_result(fail(
            error, "--failed finds its own scenes, so it goes with no SCENE, --quick, --check, "
                   "--seeds or --shard"));
    g_autoptr(GArray) items = failed_read(given.dut, error);
    return items ? suite_of_items(items, own, run->shard, error) : NULL;
}

static device *open_device(GError **error) {
    G_GNUC_UNUSED g_autoptr(progress_watch) watch =
        progress_watch_new("building and starting the core");
    return given.lcov ? dut_device_open(given.dut, true, error) : device_open(given.dut, error);
}

static bool check_line_coverage(GError **error) {
    if (given.lcov && (!given.dut || report_given.resume))
        return fail(error, "--line-coverage needs --dut, and every scene to run, so no --resume");
    return !given.lcov || outfile_check(given.lcov, NULL, "lcov file", error);
}

static bool write_line_coverage(const device *d, const char *path, GError **error) {
    g_autoptr(outfile) lcov = outfile_open(path, error);
    g_autofree char *summary = lcov ? dut_write_line_counts(d, lcov->stream) : NULL;
    return lcov && outfile_commit(lcov, error) && fputs(summary, stdout) >= 0;
}

static void describe_run(run_record *run, const suite *s, const device *d) {
    if (d->bundled) {
        run->level = LEVEL_CYCLE;
        run->level_asked = false;
        run->strict = true;
    }
    run->suite = digest_format(s->digest);
    run->identity = g_strdup(d->identity);
    run->options = report_repeat_options(given.dut, given.variants);
    run->narrowed = given.failed || given.suite.checks;
}

static exit_status judge(char **arguments, GError **error) {
    g_autoptr(report) r = report_open("cosim", &report_given, error);
    if (!r)
        return STATUS_BROKEN;
    given.suite.threads = processors();
    const bool valid =
        parse_count("-j", given.jobs, POOL_MAX_WORKERS, &given.suite.threads, error) &&
        command_variants(given.variants, &r->run->variants, error) &&
        shard_parse(given.shard, &r->run->shard, error) && check_line_coverage(error);
    g_autoptr(suite) s = valid ? choose_suite(arguments, r->run, error) : NULL;
    g_autoptr(device) d = s ? open_device(error) : NULL;
    if (!d)
        return report_break(r, *error);
    describe_run(r->run, s, d);
    const job_plan plan = {.suite = s,
                           .device = d,
                           .report = r,
                           .config = given.dut,
                           .workers = given.suite.threads,
                           .fail_fast = given.fail_fast,
                           .folder_asked = report_given.folder != NULL};
    const exit_status status = job_run(&plan, error);
    return !given.lcov || status == STATUS_BROKEN || write_line_coverage(d, given.lcov, error)
               ? status
               : STATUS_BROKEN;
}

static const char summary[] =
    "Run scenes on the reference and on the bundled RTL or your core, and compare";
const command command_cosim = {"cosim", "[SCENE...]",       summary,       0, ANY_NUMBER,
                               options, report_option_list, .judge = judge};
