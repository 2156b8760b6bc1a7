#include "cli/report_options.h"

#include "base/printable.h"

void report_options_clear(report_options *options) {
    char *texts[] = {options->folder, options->level, options->waivers, options->baseline};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    for (report_format format = 0; format < FORMAT_COUNT; format++)
        g_free(options->files[format]);
}

GStrv report_parse(const command *self, char **argv, const GOptionEntry *own,
                   report_options *options, GError **error) {
    const GOptionEntry shared[] = {
        {"level", 0, 0, G_OPTION_ARG_STRING, &options->level,
         "Fail only up to frame, raster, status, midline, wait or cycle", "L"},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &options->strict, "Let UNSETTLED fail too", NULL},
        {"waivers", 0, 0, G_OPTION_ARG_FILENAME, &options->waivers,
         "Accept the mismatches that this file lists", "FILE"},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &options->baseline,
         "Fail only on what is new since this JSON report", "FILE"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->folder,
         "Write failures, report.html, report.json and junit.xml here", "DIR"},
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &options->files[FORMAT_HTML],
         "Write the HTML report here", "FILE"},
        {"json", 0, 0, G_OPTION_ARG_FILENAME, &options->files[FORMAT_JSON],
         "Write the JSON report here", "FILE"},
        {"junit", 0, 0, G_OPTION_ARG_FILENAME, &options->files[FORMAT_JUNIT],
         "Write the JUnit report here", "FILE"},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &options->verbose,
         "Show all notes, echoes and blocked checks", NULL},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(GOptionEntry));
    for (; own && own->long_name; own++)
        g_array_append_vals(entries, own, 1);
    g_array_append_vals(entries, shared, G_N_ELEMENTS(shared));
    return command_parse(self, argv, &g_array_index(entries, GOptionEntry, 0), error);
}

char *report_repeat_options(const char *dut, const char *variants) {
    const char *const given[][2] = {{"--dut", dut}, {"--variant", variants}};
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(given); i++) {
        g_autofree char *value = given[i][1] ? printable_word(given[i][1]) : NULL;
        if (value)
            g_string_append_printf(text, " %s %s", given[i][0], value);
    }
    return g_string_free(text, false);
}
