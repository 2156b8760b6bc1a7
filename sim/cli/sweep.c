#include "judge/sweep/sweep.h"
#include "base/printable.h"
#include "cli/report_options.h"
#include "judge/sweep/probes.h"

static void append_option(GString *text, const char *option, const char *value) {
    g_autofree char *word = value ? printable_word(value) : NULL;
    if (word)
        g_string_append_printf(text, " %s %s", option, word);
}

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
    g_autoptr(device) d = chosen ? device_open(dut, error) : NULL;
    if (!d || !report_start(r, d->name, d->notes, error))
        return STATUS_BROKEN;
    r->run->strict |= d->bundled;

    g_autoptr(GString) repeated = g_string_new(NULL);
    append_option(repeated, "--dut", dut);
    append_option(repeated, "--variant", variants);
    g_autoptr(GPtrArray) results = sweep(d, chosen, r->run->variants);
    for (guint i = 0; i < results->len; i++) {
        result *done = g_ptr_array_index(results, i);
        done->again = g_strconcat("dotclock sweep ", done->name, repeated->str, NULL);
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
