#include "cli/report_options.h"

#include "base/printable.h"

report_options report_given;

const option report_option_list[] = {
    {"level", 0, OPTION_TEXT, &report_given.level, "L",
     "Fail only up to frame, raster, status, midline, wait or cycle"},
    {"strict", 0, OPTION_FLAG, &report_given.strict, NULL, "Let UNSETTLED fail too"},
    {"waivers", 0, OPTION_PATH, &report_given.waivers, "FILE",
     "Accept the mismatches that this file lists"},
    {"baseline", 0, OPTION_PATH, &report_given.baseline, "FILE",
     "Fail only on what is new since this JSON report"},
    {"output", 'o', OPTION_PATH, &report_given.folder, "DIR",
     "Write failures, report.html, report.json and junit.xml here"},
    {"html", 0, OPTION_PATH, &report_given.files[FORMAT_HTML], "FILE",
     "Write the HTML report here"},
    {"json", 0, OPTION_PATH, &report_given.files[FORMAT_JSON], "FILE",
     "Write the JSON report here"},
    {"junit", 0, OPTION_PATH, &report_given.files[FORMAT_JUNIT], "FILE",
     "Write the JUnit report here"},
    {"verbose", 'v', OPTION_FLAG, &report_given.verbose, NULL,
     "Show all notes, echoes and blocked checks"},
    {0}};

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
