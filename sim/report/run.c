#include "report/run.h"

#include "base/printable.h"

static void problem_free(void *data) {
    run_problem *problem = data;
    g_free(problem->name);
    g_free(problem->text);
    g_free(problem);
}

run_record *run_new(const char *command_name) {
    run_record *run = g_new(run_record, 1);
    *run = (run_record){.command = g_strdup(command_name),
                        .version = g_strdup(DOTCLOCK_VERSION),
                        .device = g_strdup(""),
                        .has_values = true,
                        .notes = lines_new(),
                        .remarks = lines_new(),
                        .coverage = lines_new(),
                        .level = LEVEL_CYCLE,
                        .shard = {1, 1},
                        .whole = true,
                        .results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free),
                        .problems = g_ptr_array_new_with_free_func(problem_free)};
    return run;
}

void run_free(run_record *run) {
    char *texts[] = {run->command, run->version, run->device, run->identity,
                     run->suite,   run->options, run->unmet};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_ptr_array_unref(run->notes);
    g_ptr_array_unref(run->results);
    g_ptr_array_unref(run->problems);
    g_ptr_array_unref(run->remarks);
    g_ptr_array_unref(run->coverage);
    g_free(run);
}

void run_add_problem(run_record *run, verdict v, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    run_problem *problem = g_new(run_problem, 1);
    *problem = (run_problem){v, printable(name), printable(text)};
    g_ptr_array_add(run->problems, problem);
}
