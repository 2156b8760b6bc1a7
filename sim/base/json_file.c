#include "base/json_file.h"

#include "base/error.h"
#include "base/names.h"
#include "base/printable.h"

#include <stdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    const char *next, *end;
    json_error_t cause;
    const char *key;
    json_visitor *visit;
    void *context;
} parser;

static bool take(parser *p, char sign) {
    p->next += strspn(p->next, " \t\r\n");
    const bool found = *p->next == sign;
    p->next += found;
    return found;
}

static bool expect(parser *p, char sign) {
    if (take(p, sign))
        return true;
    g_snprintf(p->cause.text, sizeof p->cause.text, "'%c' expected", sign);
    return false;
}

static json_t *take_value(parser *p) {
    json_t *value =
        json_loadb(p->next, (size_t)(p->end - p->next),
                   JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &p->cause);
    p->next += p->cause.position;
    return value;
}

static json_t *visit_elements(parser *p) {
    if (take(p, ']'))
        return json_array();
    do {
        g_autoptr(json_t) element = take_value(p);
        if (!element)
            return NULL;
        p->visit(element, p->context);
    } while (take(p, ','));
    return expect(p, ']') ? json_array() : NULL;
}

static bool take_member(parser *p, json_t *object) {
    g_autoptr(json_t) key = take_value(p);
    if (!key || !expect(p, ':'))
        return false;
    const char *name = json_string_value(key);
    if (!name || json_object_get(object, name)) {
        g_strlcpy(p->cause.text, "a key is repeated, or is not a string", sizeof p->cause.text);
        return false;
    }
    json_t *value =
        g_strcmp0(name, p->key) == 0 && take(p, '[') ? visit_elements(p) : take_value(p);
    return json_object_set_new(object, name, value) == 0;
}

static bool take_file(parser *p, json_t *object) {
    if (g_str_has_prefix(p->next, BYTE_ORDER_MARK))
        p->next += strlen(BYTE_ORDER_MARK);
    if (!expect(p, '{'))
        return false;
    do {
        if (!take_member(p, object))
            return false;
    } while (take(p, ','));
    if (!expect(p, '}'))
        return false;
    g_strlcpy(p->cause.text, "there is more after its end", sizeof p->cause.text);
    return p->next + strspn(p->next, " \t\r\n") == p->end;
}

/* It stops at a NUL, which JSON never has, so that a wrong file is refused at once. */
static char *read_text(const char *path, size_t *size, GError **error) {
    FILE *in = fopen(path, "rbe");
    if (!in)
        return no_result(fail_errno(error, path, "open"));
    g_autofree char *text = NULL;
    const ssize_t count = getdelim(&text, &(size_t){0}, '\0', in);
    const bool good = (count > 0 ? !ferror(in) : feof(in)) || fail_errno(error, path, "read");
    fclose(in);
    *size = MAX(count, 0);
    return !good ? NULL : *size ? g_steal_pointer(&text) : g_strdup("");
}

json_t *json_file_visit(const char *path, const char *key, json_visitor *visit, void *context,
                        GError **error) {
    size_t size = 0;
    g_autofree char *text = read_text(path, &size, error);
    if (!text)
        return NULL;
    parser p = {.next = text, .end = text + size, .key = key, .visit = visit, .context = context};
    g_autoptr(json_t) object = json_object();
    if (take_file(&p, object))
        return g_steal_pointer(&object);
    size_t line = 1;
    for (const char *c = text; c < p.next; c++)
        line += *c == '\n';
    g_autofree char *cause = printable(p.cause.text);
    return no_result(fail_at(error, path, line, "not a whole JSON file: %s", cause));
}

json_t *json_file_load(const char *path, GError **error) {
    return json_file_visit(path, NULL, NULL, NULL, error);
}

bool json_take(json_t *value, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_error_t cause;
    const int status = json_vunpack_ex(value, &cause, 0, format, arguments);
    va_end(arguments);
    return status == 0 || fail(error, "%s", cause.text);
}

json_t *lines_to_json(const GPtrArray *lines) {
    json_t *array = json_array();
    for (guint i = 0; i < lines->len; i++)
        json_array_append_new(array, json_string(g_ptr_array_index(lines, i)));
    return array;
}

bool lines_from_json(json_t *array, GPtrArray *lines, GError **error) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *line = NULL;
        if (!json_take(json_array_get(array, i), error, "s", &line))
            return false;
        g_ptr_array_add(lines, printable(line));
    }
    return json_take(array, error, "[]");
}

json_t *set_to_json(const char *const *names, uint32_t set) {
    json_t *array = json_array();
    for (unsigned i = 0; names[i]; i++)
        if (set >> i & 1)
            json_array_append_new(array, json_string(names[i]));
    return array;
}

bool set_from_json(json_t *array, const char *const *names, uint32_t *set, GError **error) {
    g_autoptr(GPtrArray) given = g_ptr_array_new_with_free_func(g_free);
    if (!lines_from_json(array, given, error))
        return false;
    for (guint i = 0; i < given->len; i++)
        if (!name_add("name", names, g_ptr_array_index(given, i), set, error))
            return false;
    return true;
}
