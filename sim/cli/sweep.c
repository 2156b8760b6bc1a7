#include "judge/sweep/sweep.h"
#include "base/progress.h"
#include "cli/report_options.h"
#include "judge/sweep/probes.h"

static exit_status run_sweep(const command *self, char **argv, GError **error) {
    g_autofree char *dut = NULL, *variants = NULL;
    g_auto(report_options) options = {0};
    const GOptionEntry entries[] = {{"dut", 0, 0, G_OPTION_ARG_FILENAME, &dut,
                                     "Measure the core of this adapter, not the bundled RTL",
                                     "CONFIG"},
                                    {"variant", 0, 0, G_OPTION_ARG_STRING, &variants,
                                     "Let the reference follow these variants", "A,B"},
                                    G_OPTION_ENTRY_NULL};
    g_auto(GStrv) names = report_parse(self, argv, entries, &options, error);
    g_autoptr(report) r = names ? report_open(self->name, &options, error) : NULL;
    if (!r || !command_variants(variants, &r->run->variants, error))
        return STATUS_BROKEN;
    g_autoptr(GPtrArray) chosen = probes_named(names, error);
    G_GNUC_UNUSED g_autoptr(progress_watch) watch = progress_watch_new("measuring the core");
    g_autoptr(device) d = chosen ? device_open(dut, error) : NULL;
    if (!d)
        return report_break(r, *error);
    report_start(r, d->name, d->notes);
    r->run->strict |= d->bundled;

    g_autofree char *repeated = report_repeat_options(dut, variants);
    g_autoptr(GPtrArray) results = sweep(d, chosen, r->run->variants);
    for (guint i = 0; i < results->len; i++) {
        result *done = g_ptr_array_index(results, i);
        done->again = g_strconcat("dotclock sweep ", done->name, repeated, NULL);
        report_add(r, done);
    }
    return report_finish(r, error);
}

const command command_sweep = {.name = "sweep",
                               .arguments = "[REGISTER...]",
                               .summary =
                                   "Find when a core takes a write to each register and memory",
                               .most = -1,
                               .run = run_sweep};
