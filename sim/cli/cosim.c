#include "base/count.h"
#include "base/pool.h"
#include "base/printable.h"
#include "cli/report_options.h"
#include "report/job.h"
#include "scene/digest.h"

#include <sched.h>

typedef struct {
    char *dut, *jobs, *variants, *shard;
    gboolean fail_fast, resume;
    suite_options suite;
    report_options report;
} cosim_options;

static void cosim_options_clear(cosim_options *o) {
    char *texts[] = {o->dut, o->jobs, o->variants, o->shard};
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
        {"resume", 0, 0, G_OPTION_ARG_NONE, &o->resume,
         "Keep the results of an earlier run whose scene and core are unchanged", NULL},
        G_OPTION_ENTRY_NULL};
    return report_parse(self, argv, entries, &o->report, error);
}

/* Those that this process may use, which under Slurm or taskset are fewer than the machine's. */
static unsigned processors(void) {
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return (unsigned)MIN(count, POOL_MAX_WORKERS);
}

static char *options_to_repeat(const cosim_options *o) {
    const char *const given[][2] = {{"--features", o->suite.features},
                                    {"--frames", o->suite.frames},
                                    {"--dut", o->dut},
                                    {"--variant", o->variants},
                                    {"--level", o->suite.seeds ? o->report.level : NULL}};
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(given); i++) {
        g_autofree char *value = given[i][1] ? printable_word(given[i][1]) : NULL;
        if (value)
            g_string_append_printf(text, " %s %s", given[i][0], value);
    }
    return g_string_free(g_string_append(text, o->report.strict ? " --strict" : ""), false);
}

static exit_status run_cosim(const command *self, char **argv, GError **error) {
    g_auto(cosim_options) o = {0};
    g_auto(GStrv) arguments = parse(self, argv, &o, error);
    g_autoptr(report) r = arguments ? report_open(self->name, &o.report, error) : NULL;
    unsigned workers = processors();
    if (!r || !parse_count("-j", o.jobs, POOL_MAX_WORKERS, &workers, error) ||
        !command_variants(o.variants, &r->run->variants, error) ||
        !shard_parse(o.shard, &r->run->shard, error))
        return STATUS_BROKEN;
    o.suite.threads = workers;
    g_autoptr(suite) s = suite_choose(arguments, &o.suite, r->run->level, r->run->shard, error);
    g_autoptr(device) d = s ? device_open(o.dut, error) : NULL;
    if (!d)
        return STATUS_BROKEN;
    if (d->bundled) {
        r->run->level = LEVEL_CYCLE;
        r->run->strict = true;
    }
    r->run->suite = digest_format(s->digest);
    r->run->identity = g_strdup(d->identity);
    g_autofree char *options = options_to_repeat(&o);
    const job_plan plan = {.suite = s,
                           .device = d,
                           .report = r,
                           .options = options,
                           .workers = workers,
                           .fail_fast = o.fail_fast,
                           .resume = o.resume,
                           .folder_asked = o.report.folder != NULL};
    return job_run(&plan, error);
}

const command command_cosim = {
    .name = "cosim",
    .arguments = "[SCENE...]",
    .summary = "Run scenes on the reference and on the bundled RTL or your core, and compare",
    .most = -1,
    .run = run_cosim};
