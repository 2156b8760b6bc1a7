#include "report/json.h"

#include "base/names.h"
#include "base/outfile.h"
#include "base/printable.h"
#include "report/entry.h"
#include "report/formats.h"
#include "report/words.h"

#define FORMAT_NAME "dotclock-report"
enum { FORMAT_VERSION = 1 };

static json_t *run_head_to_json(const run_record *run) {
    return json_pack("{ss si ss ss ss ss* ss* so ss sb sb so ss* s[ii] sb sb sb sb sI sf}", //
                     "format", FORMAT_NAME,                                                 //
                     "version", FORMAT_VERSION,                                             //
                     "dotclock", run->version,                                              //
                     "command", run->command,                                               //
                     "device", run->device,                                                 //
                     "identity", run->identity,                                             //
                     "options", run->options,                                               //
                     "notes", lines_to_json(run->notes),                                    //
                     "level", level_names[run->level],                                      //
                     "level_asked", run->level_asked,                                       //
                     "strict", run->strict,                                                 //
                     "variants", set_to_json(variant_names, run->variants),                 //
                     "suite", run->suite,                                                   //
                     "shard", run->shard.number, run->shard.count,                          //
                     "narrowed", run->narrowed,                                             //
                     "merged", run->merged,                                                 //
                     "resumed", run->resumed,                                               //
                     "has_values", run->has_values,                                         //
                     "not_run", (json_int_t)run->not_run,                                   //
                     "seconds", run->seconds);
}

static bool check_format(json_t *object, GError **error) {
    if (g_strcmp0(json_string_value(json_object_get(object, "format")), FORMAT_NAME) != 0)
        return fail(error, "this is not a JSON report of dotclock");
    const json_int_t version = json_integer_value(json_object_get(object, "version"));
    return version == FORMAT_VERSION ||
           fail(error, "the report has format version %lld, and this dotclock reads version %d",
                (long long)version, FORMAT_VERSION);
}

static bool texts_from_json(json_t *object, run_record *run, GError **error) {
    const char *version = NULL, *command_name = NULL, *device = NULL;
    const char *identity = NULL, *suite = NULL, *options = NULL;
    json_t *notes = NULL;
    if (!json_take(object, error, "{ss ss ss s?s s?s s?s so}", "dotclock", &version, "command",
                   &command_name, "device", &device, "identity", &identity, "suite", &suite,
                   "options", &options, "notes", &notes))
        return false;
    g_free(run->version);
    run->version = printable(version);
    run->command = printable(command_name);
    g_free(run->device);
    run->device = printable(device);
    run->options = printable(options);
    run->identity = printable(identity);
    run->suite = printable(suite);
    return lines_from_json(notes, run->notes, error);
}

static bool options_from_json(json_t *object, run_record *run, GError **error) {
    const char *level_name = NULL;
    int asked = 0, strict = 0;
    json_int_t number = 0, count = 0, not_run = 0;
    json_t *variants = NULL;
    if (!json_take(object, error, "{ss sb sb so s[II] sI sF}", "level", &level_name, "level_asked",
                   &asked, "strict", &strict, "variants", &variants, "shard", &number, &count,
                   "not_run", &not_run, "seconds", &run->seconds))
        return false;
    if (number < 1 || number > count || count > SHARD_MAX || not_run < 0)
        return fail(error, "shard or not_run is out of range");
    run->level_asked = asked;
    run->strict = strict;
    run->shard = (shard){(unsigned)number, (unsigned)count};
    run->not_run = (uint64_t)not_run;
    return name_choose("level", level_names, level_name, &run->level, error) &&
           set_from_json(variants, variant_names, &run->variants, error);
}

typedef struct {
    const char *folder;
    GPtrArray *results;
    GError *cause; /* It waits for the head, as another version would explain it. */
} result_reader;

static void read_result(json_t *object, void *context) {
    result_reader *reader = context;
    if (reader->cause)
        return;
    result *r = result_from_json(object, reader->folder, &reader->cause);
    if (r)
        g_ptr_array_add(reader->results, r);
    else
        g_prefix_error(&reader->cause, "results[%u]: ", reader->results->len);
}

run_record *json_report_read(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(run_record) run = run_new(NULL);
    result_reader reader = {folder, run->results, NULL};
    g_autoptr(json_t) object = json_file_visit(path, "results", read_result, &reader, error);
    g_autoptr(GError) cause = reader.cause;
    if (!object)
        return NULL;
    if (!check_format(object, error) || !texts_from_json(object, run, error) ||
        !options_from_json(object, run, error) || !json_take(object, error, "{s[]}", "results") ||
        (cause && !fail(error, "%s", cause->message))) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    run->whole = json_is_true(json_object_get(object, "complete"));
    run->narrowed = json_is_true(json_object_get(object, "narrowed"));
    run->merged = json_is_true(json_object_get(object, "merged"));
    run->resumed = json_is_true(json_object_get(object, "resumed"));
    run->has_values = json_is_true(json_object_get(object, "has_values"));
    return g_steal_pointer(&run);
}

static standing standing_of(bool complete, json_int_t status) {
    return !complete                 ? STANDING_PARTIAL
           : status == STATUS_BROKEN ? STANDING_WITH_ERRORS
                                     : STANDING_SOUND;
}

standing json_standing_of(const review *v) {
    return standing_of(v->run->whole, review_status(v));
}

static void pass_over(json_t *element, void *context) {
    (void)element, (void)context;
}

standing json_report_standing(const char *path) {
    g_autoptr(json_t) object = file_is_plain(path) && file_has_mark(path, MARK_JSON_REPORT)
                                   ? json_file_visit(path, "results", pass_over, NULL, NULL)
                                   : NULL;
    return standing_of(json_is_true(json_object_get(object, "complete")),
                       json_integer_value(json_object_get(object, "status")));
}

static json_t *score_card_to_json(const review *v) {
    json_t *card = json_object();
    for (unsigned row = 0; row < ROW_COUNT; row++) {
        if (!review_has_row(v, row))
            continue;
        json_t *cells = json_object();
        json_object_set_new(card, words_row(row), cells);
        for (level at = 0; at < LEVEL_COUNT; at++) {
            const score *cell = &v->card[row][at];
            if (cell->checked || cell->skipped)
                json_object_set_new(cells, level_names[at],
                                    json_pack("{si si ss}", "passed", cell->passed, "checked",
                                              cell->checked, "worst", outcome_names[cell->worst]));
        }
    }
    return card;
}

static json_t *names_to_json(const fault *entry, role which) {
    g_autoptr(GArray) distinct = entry_members(entry, which, &entry->lead);
    json_t *names = json_array();
    for (guint i = 0; i < distinct->len; i++)
        json_array_append_new(names, json_string(sighting_name(sighting_at(distinct, i))));
    return names;
}

static json_t *entry_to_json(const run_record *run, const fault *entry) {
    const finding *f = entry->lead.finding;
    const bool ruled = f->rule != RULE_COUNT;
    g_autofree char *grade = ruled ? g_strdup_printf("%c", rule_grade(f->rule)) : NULL;
    g_autoptr(entry_words) words = entry_words_new(run, entry, DETAIL_BRIEF);
    return json_pack("{ss ss* ss ss ss* ss* ss ss ss ss* ss* ss* so so so ss* ss*}", //
                     "rule", ruled ? rule_names[f->rule] : "unexplained",            //
                     "grade", grade,                                                 //
                     "headline", words->headline,                                    //
                     "summary", finding_text(f),                                     //
                     "explanation", f->explanation,                                  //
                     "check", f->check ? f->check->name : NULL,                      //
                     "scene", entry->lead.result->name,                              //
                     "level", level_names[f->level],                                 //
                     "verdict", verdict_names[f->verdict],                           //
                     "cause", f->cause,                                              //
                     "color", f->color,                                              //
                     "remark", f->remark,                                            //
                     "echoes", names_to_json(entry, ROLE_ECHO),                      //
                     "related", names_to_json(entry, ROLE_RELATED),                  //
                     "blocked", names_to_json(entry, ROLE_BLOCKED),                  //
                     "again", words->again,                                          //
                     "look", words->look);
}

static json_t *summary_to_json(const review *v) {
    g_autofree char *opening = words_opening(v);
    json_t *problems = json_array();
    for (guint i = 0; i < v->run->problems->len; i++) {
        const run_problem *problem = run_problem_at(v->run, i);
        json_array_append_new(problems,
                              json_pack("{ss ss ss}", "verdict", verdict_names[problem->verdict],
                                        "name", problem->name, "text", problem->text));
    }
    return json_pack("{sb si ss si si si si si so so so so*}",  //
                     "complete", v->run->whole,                 //
                     "status", review_status(v),                //
                     "summary", opening,                        //
                     "passed", v->passed,                       //
                     "failed", v->failed,                       //
                     "blocked", v->blocked,                     //
                     "errors", v->errors,                       //
                     "skipped", v->skipped,                     //
                     "score_card", score_card_to_json(v),       //
                     "problems", problems,                      //
                     "remarks", lines_to_json(v->run->remarks), //
                     "coverage", v->run->coverage->len ? lines_to_json(v->run->coverage) : NULL);
}

static void write_section(const review *v, section part, FILE *out) {
    static const char *const keys[SECTION_ERRORS] = {"faults", "open", "waived", "known",
                                                     "above_level"};
    fprintf(out, " \"%s\": [", keys[part]);
    for (guint i = 0; i < v->sections[part]->len; i++) {
        g_autoptr(json_t) object = entry_to_json(v->run, review_entry(v, part, i));
        fputs(i ? ",\n  " : "\n  ", out);
        json_dumpf(object, out, JSON_ONE_LINE);
    }
    fputs(v->sections[part]->len ? "\n ],\n" : "],\n", out);
}

/* A line for each key, entry and result, so that a baseline gives readable diffs, and a long run is
 * never in memory as JSON all at once. */
void json_report_write(const review *v, const char *folder, FILE *out) {
    g_autoptr(json_t) head = run_head_to_json(v->run);
    json_object_update_new(head, summary_to_json(v));
    const char *key = NULL;
    json_t *value = NULL;
    fputs("{\n", out);
    json_object_foreach(head, key, value) {
        fprintf(out, " \"%s\": ", key);
        json_dumpf(value, out, JSON_ONE_LINE | JSON_ENCODE_ANY);
        fputs(",\n", out);
    }
    for (section part = 0; part < SECTION_ERRORS; part++)
        write_section(v, part, out);
    fputs(" \"results\": [", out);
    for (guint i = 0; i < v->run->results->len; i++) {
        const result *r = run_result(v->run, i);
        g_autoptr(json_t) object = result_to_json(r, folder);
        json_object_set_new(object, "outcome",
                            json_string(outcome_names[result_outcome(v->run, r)]));
        fputs(i ? ",\n  " : "\n  ", out);
        json_dumpf(object, out, JSON_ONE_LINE);
    }
    fputs("\n ]\n}\n", out);
}
