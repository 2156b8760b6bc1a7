#include "judge/sweep/sweep.h"
#include "base/progress.h"
#include "cli/report_options.h"
#include "judge/sweep/probes.h"

static struct { const char *dut, *variants; } given;

static const option options[] = {
    {"dut", 0, OPTION_PATH, &given.dut, "CONFIG",
     "Measure the core of this adapter, not the bundled RTL"},
    {"variant", 0, OPTION_LIST, &given.variants, "A,B", "Let the reference follow these variants"},
    {0}};

static exit_status judge(char **names, GError **error) {
    g_autoptr(report) r = report_open("sweep", &report_given, error);
    if (!r)
        return STATUS_BROKEN;
    g_autoptr(GPtrArray) chosen = command_variants(given.variants, &r->run->variants, error)
                                      ? probes_named(names, error)
                                      : NULL;
    G_GNUC_UNUSED g_autoptr(progress_watch) watch = progress_watch_new("measuring the core");
    g_autoptr(device) d = chosen ? device_open(given.dut, error) : NULL;
    if (!d)
        return report_break(r, *error);
    report_start(r, d->name, d->notes);
    r->run->strict |= d->bundled;

    g_autofree char *repeated = report_repeat_options(given.dut, given.variants);
    g_autoptr(GPtrArray) results = sweep(d, chosen, r->run->variants);
    for (guint i = 0; i < results->len; i++) {
        result *done = g_ptr_array_index(results, i);
        done->again = g_strconcat("dotclock sweep ", done->name, repeated, NULL);
        report_add(r, done);
    }
    return report_finish(r, error);
}

static const char summary[] = "Find when a core takes a write to each register and memory";
const command command_sweep = {"sweep", "[REGISTER...]",    summary,       0, ANY_NUMBER,
                               options, report_option_list, .judge = judge};
