#include "report/result_json.h"

#include "base/error.h"
#include "base/names.h"
#include "base/printable.h"

#include <string.h>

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
    g_autofree char *text = printable(relative->str);
    return json_string(text);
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

static bool plot_from_json(json_t *object, result *r, GError **error) {
    const char *x = NULL, *y = NULL;
    json_t *expected = NULL, *actual = NULL;
    if (!json_take(object, error, "{ss ss so so}", "x", &x, "y", &y, "expected", &expected,
                   "actual", &actual))
        return false;
    r->plot = plot_new(x, y);
    return points_from_json(expected, r->plot->expected, error) &&
           points_from_json(actual, r->plot->actual, error);
}

static json_t *finding_to_json(const finding *f) {
    static const char *const excuses[] = {[EXCUSE_WAIVED] = "waived", [EXCUSE_KNOWN] = "known"};
    return json_pack("{ss ss ss* ss* so* so* ss* ss*}",                                //
                     "level", level_names[f->level],                                   //
                     "verdict", verdict_names[f->verdict],                             //
                     "cause", f->cause,                                                //
                     "summary", f->summary,                                            //
                     "extent", f->extent ? json_integer((json_int_t)f->extent) : NULL, //
                     "notes", f->notes->len ? lines_to_json(f->notes) : NULL,          //
                     "excuse", excuses[f->excuse],                                     //
                     "remark", f->remark);
}

/* Excuses are not read back: each run applies its own waivers and baseline. */
static bool finding_from_json(json_t *object, result *r, GError **error) {
    const char *level_name = NULL, *verdict_name = NULL, *cause = NULL, *summary = NULL;
    json_int_t extent = 0;
    json_t *notes = NULL;
    if (!json_take(object, error, "{ss ss s?s s?s s?I s?o}", "level", &level_name, "verdict",
                   &verdict_name, "cause", &cause, "summary", &summary, "extent", &extent, "notes",
                   &notes))
        return false;
    const int at = name_parse("level", level_names, level_name, error);
    const int v = at < 0 ? -1 : name_parse("verdict", verdict_names, verdict_name, error);
    if (v < 0)
        return false;
    finding *f = result_add(r, at, v, cause, summary);
    f->extent = (uint64_t)MAX(extent, 0);
    return !notes || lines_from_json(notes, f->notes, error);
}

json_t *result_to_json(const result *r, const char *folder) {
    json_t *findings = json_array();
    for (guint i = 0; i < r->findings->len; i++)
        json_array_append_new(findings, finding_to_json(result_finding(r, i)));
    return json_pack("{ss ss* ss* so so so* so* so* so* so* ss* sI sf ss*}", //
                     "name", r->name,                                        //
                     "path", r->path,                                        //
                     "title", r->title,                                      //
                     "features", set_to_json(feature_names, r->features),    //
                     "findings", findings,                                   //
                     "expected", path_to_json(r->expected, folder),          //
                     "actual", path_to_json(r->actual, folder),              //
                     "difference", path_to_json(r->difference, folder),      //
                     "waves", path_to_json(r->waves, folder),                //
                     "plot", plot_to_json(r->plot),                          //
                     "again", r->again,                                      //
                     "cycles", (json_int_t)r->cycles,                        //
                     "seconds", r->seconds,                                  //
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
                  {"waves", &r->waves, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const char *text = NULL;
        if (!json_take(object, error, "{s?s}", fields[i].key, &text))
            return false;
        *fields[i].text = fields[i].file ? path_from_json(text, folder) : g_strdup(text);
    }
    return true;
}

result *result_from_json(json_t *object, const char *folder, GError **error) {
    const char *name = NULL;
    json_t *features = NULL, *findings = NULL, *points = NULL;
    json_int_t cycles = 0;
    double seconds = 0;
    if (!json_take(object, error, "{ss so so s?o sI sF}", "name", &name, "features", &features,
                   "findings", &findings, "plot", &points, "cycles", &cycles, "seconds", &seconds))
        return NULL;
    g_autoptr(result) r = result_named(name);
    r->cycles = (uint64_t)MAX(cycles, 0);
    r->seconds = seconds;
    if (!texts_from_json(object, folder, r, error) || !json_take(findings, error, "[]") ||
        !set_from_json(features, feature_names, &r->features, error) ||
        (points && !plot_from_json(points, r, error)))
        return NULL;
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (!finding_from_json(json_array_get(findings, i), r, error))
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
