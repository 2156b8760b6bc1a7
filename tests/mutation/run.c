/* mutation-run: tries each planted mutant, and reports what the suite caught. */
#include "base/cleanup.h"
#include "base/error.h"
#include "base/pool.h"
#include "base/text.h"
#include "cli/command.h"
#include "mutation/fate.h"

#include <string.h>

enum { REQUIRED_PERCENT = 98 };

static const char *const fate_names[FATE_COUNT] = {"caught", "MISSED", "open", "set aside",
                                                   "broken"};

typedef struct {
    GPtrArray *suite;
    ledger *known;
    GStrv summaries; /* Of mutant n at n - 1. */
    GPtrArray *lines[FATE_COUNT];
} campaign;

static void campaign_clear(campaign *c) {
    g_clear_pointer(&c->suite, g_ptr_array_unref);
    g_clear_pointer(&c->known, ledger_free);
    g_strfreev(c->summaries);
    for (fate f = 0; f < FATE_COUNT; f++)
        g_ptr_array_unref(c->lines[f]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(campaign, campaign_clear)

/* The answer is the fate as one digit, and then its detail. */
static char *work(void *context, unsigned mutant) {
    g_autofree char *detail = NULL;
    const campaign *c = context;
    const fate f = fate_of(mutant, c->suite, c->known, &detail);
    return g_strdelimit(g_strdup_printf("%d%s", f, detail), "\n", ' ');
}

/* Without the control, a suite that failed on anything would catch every mutant. */
static bool note(campaign *c, const pool_event *event, GError **error) {
    const bool answered = event->kind == POOL_ANSWER;
    const fate f = answered ? (fate)(event->text[0] - '0') : FATE_BROKEN;
    const char *detail = event->text + answered;
    if (event->task == 0)
        return f == FATE_SET_ASIDE || fail(error, "the RTL fails with no mutant: %s", detail);
    char *line = g_strdup_printf("%-9s %3u  %s\n                 %s", fate_names[f], event->task,
                                 c->summaries[event->task - 1], detail);
    g_ptr_array_add(c->lines[f], line);
    puts(line);
    fflush(stdout);
    return true;
}

static bool run_all(campaign *c, GArray *mutants, unsigned workers, GError **error) {
    const int interrupt = interrupt_hold();
    if (interrupt < 0)
        return fail_errno(error, "signals", "hold");
    pool *p = pool_new(workers, mutants, work, c, interrupt);
    pool_event event = {.kind = POOL_TICK};
    bool ok = true;
    while (ok && event.kind != POOL_DONE && event.kind != POOL_INTERRUPT)
        ok = pool_next(p, &event, error) && (event.kind > POOL_DEATH || note(c, &event, error));
    pool_free(p);
    interrupt_release(interrupt);
    return ok;
}

static exit_status summarize(const campaign *c) {
    const unsigned caught = c->lines[FATE_CAUGHT]->len, missed = c->lines[FATE_MISSED]->len;
    const unsigned aside = c->lines[FATE_SET_ASIDE]->len, broken = c->lines[FATE_BROKEN]->len;
    const unsigned open = c->lines[FATE_OPEN]->len;
    puts("\nNot caught:");
    for (fate f = FATE_MISSED; f < FATE_COUNT; f++)
        for (guint i = 0; i < c->lines[f]->len; i++)
            puts(c->lines[f]->pdata[i]);
    printf("\n%u mutants on %u scenes: %u caught, %u missed, %u open, %u set aside, %u broken\n",
           caught + missed + open + aside + broken, c->suite->len, caught, missed, open, aside,
           broken);
    printf("Caught %u of the %u that are caught or missed; %d%% is required\n", caught,
           caught + missed, REQUIRED_PERCENT);
    return caught && 100 * caught >= REQUIRED_PERCENT * (caught + missed) ? STATUS_AGREE
                                                                          : STATUS_MISMATCH;
}

/* The control, and then those of `only`, or all. */
static GArray *choose(const char *only, unsigned planted, GError **error) {
    g_autoptr(GArray) mutants = g_array_new(false, false, sizeof(unsigned));
    for (unsigned n = 0; n <= (only ? 0 : planted); n++)
        g_array_append_val(mutants, n);
    g_auto(GStrv) words = g_strsplit(only ? only : "", ",", -1);
    for (char **word = words; *word; word++) {
        uint64_t n = 0;
        if (!text_number(*word, planted, &n)) {
            fail(error, "--only takes numbers up to %u, not '%s'", planted, *word);
            return NULL;
        }
        g_array_append_vals(mutants, &(unsigned){n}, 1);
    }
    return g_steal_pointer(&mutants);
}

static const char *wanted;
static int jobs;

static const option options[] = {{"only", 0, OPTION_TEXT, &wanted, "A,B", "Try only these mutants"},
                                 {"jobs", 'j', OPTION_INTEGER, &jobs, "N", "Try N at once"},
                                 {0}};

static exit_status judge(char **arguments, GError **error) {
    g_autofree char *list = NULL;
    if (!g_file_get_contents(arguments[0], &list, NULL, error))
        return STATUS_BROKEN;
    g_auto(campaign) c = {.summaries = g_strsplit(g_strchomp(list), "\n", -1)};
    for (fate f = 0; f < FATE_COUNT; f++)
        c.lines[f] = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) mutants = choose(wanted, g_strv_length(c.summaries), error);
    c.suite = mutants ? load_suite(arguments + 1, error) : NULL;
    g_autofree char *ledger_path = g_strconcat(arguments[0], ".ledger", NULL);
    c.known = c.suite ? ledger_open(ledger_path, error) : NULL;
    if (!c.known || !run_all(&c, mutants, CLAMP(jobs, 1, POOL_MAX_WORKERS), error))
        return STATUS_BROKEN;
    return summarize(&c);
}

int main(int argc G_GNUC_UNUSED, char **argv) {
    static const command self = {
        "mutation", "MUTANTS.TXT SCENE...", "Try the mutants", 2, ANY_NUMBER,
        options,    .judge = judge};
    jobs = (int)g_get_num_processors();
    return command_main(&self, argv);
}
