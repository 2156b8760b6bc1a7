#include "report/job.h"

#include "base/cleanup.h"
#include "base/names.h"
#include "base/outfile.h"
#include "base/pool.h"
#include "base/printable.h"
#include "base/progress.h"
#include "judge/judge.h"
#include "report/failed.h"
#include "report/journal.h"
#include "report/waivers.h"
#include "report/words.h"
#include "scene/digest.h"

#include <inttypes.h>

typedef struct {
    const job_plan *plan;
    run_record *run;
    uint64_t setting;  /* A digest of all but the scene that bears on a verdict. */
    journal *journal;  /* Or NULL. */
    result **finished; /* For each item of the suite; the run owns them. */
    progress progress;
} job;

static void job_clear(job *j) {
    g_clear_pointer(&j->journal, journal_free);
    g_free(j->finished);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(job, job_clear)

static char *item_key(const job *j, const suite_item *item) {
    return digest_format(suite_item_digest(j->setting, item));
}

static void append_recipe(GString *command, const suite_item *item) {
    g_string_append_printf(command, " --seeds %" PRIu64, item->seed);
    if (item->recipe.features)
        names_append(g_string_append(command, " --features "), feature_names, item->recipe.features,
                     ",");
    if (item->recipe.frames > 1)
        g_string_append_printf(command, " --frames %u", item->recipe.frames);
    if (item->recipe.level != LEVEL_CYCLE)
        g_string_append_printf(command, " --level %s", level_names[item->recipe.level]);
}

static char *item_command(const job *j, const suite_item *item) {
    GString *command = g_string_new("dotclock cosim");
    g_autofree char *path = item->path ? printable_path(item->path) : NULL;
    if (path)
        g_string_append_printf(command, " %s", path);
    else
        append_recipe(command, item);
    g_string_append(command, j->run->options);
    return g_string_free(g_string_append(command, run_strict_option(j->run)), false);
}

static result *broken_result(const suite_item *item, const char *cause, const char *summary) {
    result *r = result_named(item->name);
    r->path = g_strdup(item->path);
    result_add(r, LEVEL_FRAME, VERDICT_ERROR, cause, summary);
    return r;
}

/* So that `shrink`, `waves` and `explain` can take it. */
static void save_random_scene(const scene *s, const char *path, result *r) {
    g_autoptr(GError) cause = NULL;
    g_clear_pointer(&r->path, g_free);
    if (!result_plainest(r, NULL))
        return;
    if (scene_save(s, path, &cause))
        r->path = g_strdup(path);
    else
        result_add(r, s->level, VERDICT_ERROR, "output", cause->message);
}

/* The scene is judged whole, so that a check's verdict does not depend on which others are asked
 * for. An ERROR stays, and so does the bundled RTL's mismatch, which belongs to no check. */
static void keep_wanted(const suite_item *item, bool bundled, result *r) {
    if (!item->checks || !result_has_checks(r))
        return;
    for (guint i = r->findings->len; i-- > 0;) {
        const finding *f = result_finding(r, i);
        if (f->check ? !suite_item_wants(item, f->check->name)
                     : !bundled && f->verdict != VERDICT_ERROR)
            g_ptr_array_remove_index(r->findings, i);
    }
}

static result *judge_item(const job *j, const suite_item *item) {
    g_autofree char *saved =
        g_strdup_printf("%s/%s/%s.scene", j->plan->report->folder, item->name, item->name);
    if (!item->path)
        outfile_remove(saved);
    g_autofree char *folder = report_scene_folder(j->plan->report, item->name);
    g_autoptr(GError) cause = NULL;
    g_autoptr(scene) s = suite_load(item, &cause);
    if (!s)
        return broken_result(item, "scene", cause->message);
    const judge_options options = {
        .level = j->run->level, .variants = j->run->variants, .folder = folder};
    result *r = judge_scene(j->plan->device, s, &options);
    g_free(r->name);
    r->name = g_strdup(item->name);
    keep_wanted(item, j->plan->device->bundled, r);
    if (!item->path)
        save_random_scene(s, saved, r);
    return r;
}

static char *work(void *context, unsigned task) {
    const job *j = context;
    const int64_t started = g_get_monotonic_time();
    g_autoptr(result) r = judge_item(j, suite_item_at(j->plan->suite, task));
    r->seconds = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
    result_make_printable(r);
    return result_to_line(r, j->plan->report->folder);
}

static result *result_of_event(const job *j, const pool_event *event) {
    const suite_item *item = suite_item_at(j->plan->suite, event->task);
    if (event->kind == POOL_DEATH) {
        g_autofree char *summary = g_strconcat("the worker that ran it ", event->text, NULL);
        return broken_result(item, "worker", summary);
    }
    g_autoptr(GError) cause = NULL;
    result *r = result_from_line(event->text, j->plan->report->folder, &cause);
    return r ? r : broken_result(item, "worker", cause->message);
}

/* --fail-fast must not stop at what a waived check blocks. */
static bool fails(const job *j, const result *r) {
    if (j->plan->fail_fast && j->plan->report->waivers &&
        outcome_fails(j->run, result_outcome(j->run, r)))
        waivers_spread(j->run);
    return outcome_fails(j->run, result_outcome(j->run, r));
}

static bool finish_item(job *j, unsigned index, result *r, GError **error) {
    const suite_item *item = suite_item_at(j->plan->suite, index);
    g_free(r->again);
    g_free(r->key);
    r->again = item_command(j, item);
    r->key = item_key(j, item);
    report_add(j->plan->report, r);
    j->finished[index] = r;
    return !j->journal || journal_add(j->journal, r, error);
}

/* An ERROR may have come from whatever ended that attempt, so its scene runs again. */
static bool resume(job *j, GError **error) {
    GPtrArray *earlier = j->plan->report->earlier;
    g_autoptr(GHashTable) by_key =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)result_free);
    journal_read(j->journal, earlier);
    while (earlier->len) {
        result *r = g_ptr_array_steal_index(earlier, earlier->len - 1);
        if (r->key && result_verdict(r, LEVEL_CYCLE) != VERDICT_ERROR)
            g_hash_table_replace(by_key, r->key, r);
        else
            result_free(r);
    }
    for (guint i = 0; i < j->plan->suite->items->len; i++) {
        g_autofree char *key = item_key(j, suite_item_at(j->plan->suite, i));
        void *r = NULL;
        if (g_hash_table_steal_extended(by_key, key, NULL, &r) && !finish_item(j, i, r, error))
            return false;
    }
    return true;
}

static bool prepare(job *j, GError **error) {
    const job_plan *plan = j->plan;
    if (!digest_program(&j->setting, error))
        return false;
    j->setting = digest_text(digest_text(j->setting, plan->device->name), j->run->identity);
    j->setting = digest_number(digest_number(j->setting, j->run->level), j->run->variants);
    uint64_t digest = digest_number(digest_text(0, j->run->options), j->run->level);
    for (guint i = 0; i < plan->suite->items->len; i++)
        digest = digest_text(digest, suite_item_at(plan->suite, i)->name);
    /* A run that was given no folder must still work where nothing can be written. */
    const bool needed = plan->folder_asked || plan->report->earlier;
    j->journal = journal_open(plan->report->folder, digest, needed ? error : NULL);
    if ((needed && !j->journal) || (plan->report->earlier && !resume(j, error)))
        return false;
    report_start(plan->report, plan->device->name, plan->device->notes);
    if (j->run->results->len)
        lines_add(j->run->remarks, "resumed: %s of %s scenes were already done",
                  count_format(j->run->results->len).text,
                  count_format(plan->suite->items->len).text);
    return true;
}

static int longest_first(const void *first, const void *second, void *items) {
    return (int)suite_item_at(items, *(const unsigned *)second)->frames -
           (int)suite_item_at(items, *(const unsigned *)first)->frames;
}

/* A long scene that started last would leave the other workers idle. */
static GArray *list_tasks(job *j) {
    const suite *s = j->plan->suite;
    GArray *tasks = g_array_new(false, false, sizeof(unsigned));
    uint64_t frames = 0;
    for (unsigned i = 0; i < s->items->len; i++) {
        if (!j->finished[i]) {
            g_array_append_val(tasks, i);
            frames += suite_item_at(s, i)->frames;
        }
    }
    if (j->plan->workers > 1 && !j->plan->fail_fast)
        g_array_sort_with_data(tasks, longest_first, (void *)s);
    j->progress = progress_begin(tasks->len, frames);
    return tasks;
}

static bool take_answer(job *j, const pool_event *event, GError **error) {
    result *r = result_of_event(j, event);
    const bool kept = finish_item(j, event->task, r, error);
    j->progress.scenes_done++;
    j->progress.frames_done += suite_item_at(j->plan->suite, event->task)->frames;
    if (fails(j, r)) {
        j->progress.failed++;
        j->progress.last_failure = r->name;
    }
    return kept;
}

static bool run_tasks(job *j, int interrupt, GError **error) {
    g_autoptr(GArray) tasks = list_tasks(j);
    g_autoptr(pool) p = pool_new(j->plan->workers, tasks, work, j, interrupt);
    for (pool_event event; !(j->plan->fail_fast && j->progress.failed);) {
        progress_draw(&j->progress);
        if (!pool_next(p, &event, error))
            return false;
        if (event.kind == POOL_DONE)
            break;
        if (event.kind == POOL_INTERRUPT)
            return fail(error, "interrupted; the same command with --resume runs what is left");
        if (event.kind != POOL_TICK && !take_answer(j, &event, error))
            return false;
    }
    return true;
}

/* The report must not depend on which worker was quicker. */
static void restore_order(job *j) {
    const guint count = j->plan->suite->items->len;
    for (guint i = 0, placed = 0; i < count; i++)
        if (j->finished[i])
            j->run->results->pdata[placed++] = j->finished[i];
    j->run->not_run = count - j->run->results->len;
    j->run->whole = j->run->not_run == 0;
}

static void add_totals(job *j) {
    const result *first = NULL;
    guint logs = 0;
    for (guint i = 0; i < j->run->results->len; i++)
        if (run_result(j->run, i)->log && logs++ == 0)
            first = run_result(j->run, i);
    g_autofree char *path = first ? printable_path(first->log) : NULL;
    if (first)
        lines_add(j->run->remarks, "the core printed in %s: see %s%s",
                  phrase_count(logs, "scene").text, path, logs > 1 ? " and the like" : "");
    if (j->run->results->len) /* This process ran only the self-check. */
        run_result(j->run, 0)->cycles += j->plan->device->cycles;
}

exit_status job_run(const job_plan *plan, GError **error) {
    g_auto(job) j = {.plan = plan,
                     .run = plan->report->run,
                     .finished = g_new0(result *, plan->suite->items->len)};
    if (!prepare(&j, error))
        return report_break(plan->report, *error);
    const int interrupt = interrupt_hold();
    if (interrupt < 0) {
        fail_errno(error, "cosim", "watch for signals");
        return STATUS_BROKEN;
    }
    g_autoptr(GError) stop = NULL;
    if (!run_tasks(&j, interrupt, &stop))
        run_add_problem(j.run, VERDICT_ERROR, "run", "%s", stop->message);
    progress_end(&j.progress);
    restore_order(&j);
    add_totals(&j);
    const bool saved = report_save(plan->report, error);
    failed_update(plan->config, plan->suite, j.finished, j.run);
    if (j.journal && saved && !stop)
        journal_remove(j.journal);
    g_clear_pointer(&j.journal, journal_free);
    const exit_status status = report_print(plan->report);
    fflush(stdout);
    interrupt_release(interrupt);
    return saved ? status : STATUS_BROKEN;
}
