#include "report/result_json.h"

#include "base/names.h"
#include "base/printable.h"
#include "report/wrong.h"

#include <string.h>

static json_t *text_to_json(const char *text) {
    g_autofree char *clean = printable(text);
    return json_string(clean);
}

static json_t *path_to_json(const char *path, const char *folder) {
    if (!path)
        return NULL;
    g_autofree char *to = g_canonicalize_filename(path, NULL);
    g_autofree char *base = g_canonicalize_filename(folder, NULL);
    g_autofree char *from = g_build_filename(base, "/", NULL);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    g_autoptr(GString) relative = g_string_new(to + shared);
    for (const char *rest = from + shared; (rest = strchr(rest, '/')); rest++)
        g_string_prepend(relative, "../");
    return text_to_json(relative->str);
}

static char *path_from_json(const char *path, const char *folder) {
    if (!path || !g_str_has_prefix(path, "../"))
        return path ? g_build_filename(folder, path, NULL) : NULL;
    g_autofree char *base = g_canonicalize_filename(folder, NULL);
    return g_canonicalize_filename(path, base);
}

static json_t *points_to_json(const GArray *points) {
    json_t *array = json_array();
    for (guint i = 0; i < points->len; i++) {
        const plot_point point = g_array_index(points, plot_point, i);
        json_array_append_new(array, json_pack("[ii]", point.x, point.y));
    }
    return array;
}

static bool points_from_json(json_t *array, GArray *points, GError **error) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        plot_point point;
        if (!json_take(json_array_get(array, i), error, "[ii]", &point.x, &point.y))
            return false;
        g_array_append_val(points, point);
    }
    return json_take(array, error, "[]");
}

static json_t *plot_to_json(const plot *p) {
    return p ? json_pack("{ss ss so so}", "x", p->x_label, "y", p->y_label, "expected",
                         points_to_json(p->expected), "actual", points_to_json(p->actual))
             : NULL;
}

static json_t *check_to_json(const check *c) {
    if (!c)
        return NULL;
    return json_pack("{so so ss so* so so* ss}",                     //
                     "name", text_to_json(c->name),                  //
                     "sentence", text_to_json(c->sentence),          //
                     "rule", rule_names[c->rule],                    //
                     "family", text_to_json(c->family),              //
                     "needs", lines_to_json(c->needs),               //
                     "needs_all", c->needs_all ? json_true() : NULL, //
                     "level", level_names[c->level]);
}

/* As in the judge, the findings of one check point to the same one, which is in `by_name`. */
static bool check_from_json(json_t *object, GHashTable *by_name, finding *f, GError **error) {
    const char *name = NULL, *sentence = NULL, *rule_name = NULL, *family = NULL;
    const char *level_name = NULL;
    json_t *needs = NULL;
    int needs_all = 0;
    if (!json_take(object, error, "{ss ss ss s?s so s?b ss}", "name", &name, "sentence", &sentence,
                   "rule", &rule_name, "family", &family, "needs", &needs, "needs_all", &needs_all,
                   "level", &level_name))
        return false;
    g_autofree char *clean_name = printable(name);
    g_autofree char *clean_sentence = printable(sentence);
    check *c = g_hash_table_lookup(by_name, clean_name);
    f->check = c ? check_ref(c) : check_new(clean_name, RULE_COUNT, clean_sentence);
    if (c)
        return true;
    g_hash_table_insert(by_name, f->check->name, f->check);
    f->check->family = printable(family);
    f->check->needs_all = needs_all;
    return name_choose("rule", rule_names, rule_name, &f->check->rule, error) &&
           name_choose("level", level_names, level_name, &f->check->level, error) &&
           lines_from_json(needs, f->check->needs, error);
}

static json_t *first_to_json(const first_wrong *first) {
    return json_pack("{sI sI sI si si}", "time", (json_int_t)first->time, "expected",
                     (json_int_t)first->expected, "actual", (json_int_t)first->actual, "x",
                     first->x, "y", first->y);
}

static json_t *finding_to_json(const finding *f) {
    static const char *const excuses[] = {NULL, "waived", "known", "lost"};
    const bool differs = finding_differs(f);
    g_autofree char *packed = wrong_text(f);
    return json_pack("{ss ss so* ss* ss* ss* ss* ss* so* so* so* ss* ss* ss* ss*}",    //
                     "level", level_names[f->level],                                   //
                     "verdict", verdict_names[f->verdict],                             //
                     "check", check_to_json(f->check),                                 //
                     "subject", differs ? subject_names[f->subject] : NULL,            //
                     "rule", rule_names[f->rule],                                      //
                     "cause", f->cause,                                                //
                     "summary", f->summary,                                            //
                     "explanation", f->explanation,                                    //
                     "extent", f->extent ? json_integer((json_int_t)f->extent) : NULL, //
                     "first", differs ? first_to_json(&f->first) : NULL,               //
                     "notes", f->notes->len ? lines_to_json(f->notes) : NULL,          //
                     "color", f->color,                                                //
                     "excuse", excuses[f->excuse],                                     //
                     "remark", f->remark,                                              //
                     "wrong", packed);
}

/* Excuses are not read back: each run applies its own waivers and baseline. */
static bool finding_from_json(json_t *object, GHashTable *checks, result *r, GError **error) {
    const char *level_name = NULL, *verdict_name = NULL, *subject_name = NULL, *rule_name = NULL;
    const char *cause = NULL, *summary = NULL, *explanation = NULL, *color = NULL, *packed = NULL;
    json_int_t extent = 0, time = 0;
    json_t *own_check = NULL, *notes = NULL;
    first_wrong first = {0};
    if (!json_take(object, error,
                   "{ss ss s?o s?s s?s s?s s?s s?s s?I s?{sI si si si si} s?o s?s s?s}", "level",
                   &level_name, "verdict", &verdict_name, "check", &own_check, "subject",
                   &subject_name, "rule", &rule_name, "cause", &cause, "summary", &summary,
                   "explanation", &explanation, "extent", &extent, "first", "time", &time,
                   "expected", &first.expected, "actual", &first.actual, "x", &first.x, "y",
                   &first.y, "notes", &notes, "color", &color, "wrong", &packed))
        return false;
    g_autofree char *clean_color = printable(color);
    finding *f = result_add(r, LEVEL_FRAME, VERDICT_SKIP, cause, summary);
    f->explanation = g_strdup(explanation);
    f->extent = (uint64_t)MAX(extent, 0);
    f->first = first;
    f->first.time = time;
    f->color = g_intern_string(clean_color);
    f->packed = g_strdup(packed);
    return name_choose("level", level_names, level_name, &f->level, error) &&
           name_choose("verdict", verdict_names, verdict_name, &f->verdict, error) &&
           name_choose("rule", rule_names, rule_name, &f->rule, error) &&
           name_choose("subject", subject_names, subject_name, &f->subject, error) &&
           (!notes || lines_from_json(notes, f->notes, error)) &&
           (!own_check || check_from_json(own_check, checks, f, error));
}

json_t *result_to_json(const result *r, const char *folder) {
    json_t *findings = json_array();
    for (guint i = 0; i < r->findings->len; i++)
        json_array_append_new(findings, finding_to_json(result_finding(r, i)));
    return json_pack("{ss ss* ss* so so so* so* so* so* so* so* ss* sI sf ss*}", //
                     "name", r->name,                                            //
                     "path", r->path,                                            //
                     "title", r->title,                                          //
                     "features", set_to_json(feature_names, r->features),        //
                     "findings", findings,                                       //
                     "expected", path_to_json(r->expected, folder),              //
                     "actual", path_to_json(r->actual, folder),                  //
                     "difference", path_to_json(r->difference, folder),          //
                     "waves", path_to_json(r->waves, folder),                    //
                     "log", path_to_json(r->log, folder),                        //
                     "plot", plot_to_json(r->plot),                              //
                     "again", r->again,                                          //
                     "cycles", (json_int_t)r->cycles,                            //
                     "seconds", r->seconds,                                      //
                     "key", r->key);
}

static bool texts_from_json(json_t *object, const char *folder, result *r, GError **error) {
    const struct {
        const char *key;
        char **text;
        bool file;
    } fields[] = {{"path", &r->path, false},
                  {"title", &r->title, false},
                  {"again", &r->again, false},
                  {"key", &r->key, false},
                  {"expected", &r->expected, true},
                  {"actual", &r->actual, true},
                  {"difference", &r->difference, true},
                  {"waves", &r->waves, true},
                  {"log", &r->log, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const char *text = NULL;
        if (!json_take(object, error, "{s?s}", fields[i].key, &text))
            return false;
        *fields[i].text = fields[i].file ? path_from_json(text, folder) : g_strdup(text);
    }
    return true;
}

result *result_from_json(json_t *object, const char *folder, GError **error) {
    const char *name = NULL, *x = NULL, *y = NULL;
    json_t *features = NULL, *findings = NULL, *expected = NULL, *actual = NULL;
    json_int_t cycles = 0;
    double seconds = 0;
    if (!json_take(object, error, "{ss so so s?{ss ss so so} sI sF}", "name", &name, "features",
                   &features, "findings", &findings, "plot", "x", &x, "y", &y, "expected",
                   &expected, "actual", &actual, "cycles", &cycles, "seconds", &seconds))
        return NULL;
    g_autoptr(result) r = result_named(name);
    r->cycles = (uint64_t)MAX(cycles, 0);
    r->seconds = seconds;
    r->plot = x ? plot_new(x, y) : NULL;
    if (!texts_from_json(object, folder, r, error) || !json_take(findings, error, "[]") ||
        !set_from_json(features, feature_names, &r->features, error) ||
        (r->plot && !(points_from_json(expected, r->plot->expected, error) &&
                      points_from_json(actual, r->plot->actual, error))))
        return NULL;
    g_autoptr(GHashTable) checks = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (!finding_from_json(json_array_get(findings, i), checks, r, error))
            return NULL;
    result_make_printable(r);
    return g_steal_pointer(&r);
}

char *result_to_line(const result *r, const char *folder) {
    g_autoptr(json_t) object = result_to_json(r, folder);
    return json_dumps(object, JSON_ONE_LINE);
}

result *result_from_line(const char *line, const char *folder, GError **error) {
    g_autoptr(json_t) object = json_loads(line, 0, NULL);
    return result_from_json(object, folder, error);
}
