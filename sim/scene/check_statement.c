/* Runs the statements that describe checks. Their names and sentences may hold {EXPRESSION} and
 * {EXPRESSION, FIRST, SECOND...}, so that a loop or a macro can make many. */
#include "scene/statement.h"

#include "base/error.h"
#include "base/names.h"
#include "base/text.h"

#include <string.h>

enum { MAX_CHECKS = 2000, MAX_PARTS = 1000, MAX_NAME = 80, LAST_OPERANDS = 7 };

/* The comma that ends the expression of a {...}, or its closing brace. */
static const char *end_of_expression(const char *text) {
    for (int depth = 0; *text != '}' && (*text != ',' || depth); text++)
        depth += (*text == '(') - (*text == ')');
    return text;
}

static bool append_choice(GString *out, const char *list, size_t size, int64_t index,
                          GError **error) {
    g_autofree char *text = g_strndup(list, size);
    g_auto(GStrv) choices = g_strsplit(text, ",", -1);
    if (index < 0 || index >= g_strv_length(choices))
        return fail(error, "there is no choice %" PRId64 " in {...,%s}", index, text);
    g_string_append(out, g_strstrip(choices[index]));
    return true;
}

static char *fill_in(executor *run, const char *text, const expression *next, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *open; (open = strchr(text, '{')); next = next->next) {
        const char *comma = end_of_expression(open), *close = strchr(comma, '}');
        int64_t value = 0;
        if (!executor_value(run, next, &value, error))
            return NULL;
        g_string_append_len(out, text, open - text);
        if (comma == close)
            g_string_append_printf(out, "%" PRId64, value);
        else if (!append_choice(out, comma + 1, close - comma - 1, value, error))
            return NULL;
        text = close + 1;
    }
    return g_strconcat(out->str, text, NULL);
}

/* Names are kept in lower case. They go into commands and file names unquoted. */
static char *take_name(char **words, GError **error) {
    char *name = text_word(words);
    if (!name)
        return no_result(fail_expected(error, "a check's name", ""));
    g_autofree char *folded = g_ascii_strdown(name, -1);
    if (strlen(folded) <= MAX_NAME && g_ascii_isalnum(*folded) &&
        !folded[strspn(folded, G_CSET_a_2_z G_CSET_DIGITS "-_")])
        return g_steal_pointer(&folded);
    return no_result(fail(error,
                          "a check's name is up to %d letters, digits, '-' and '_', not '%s'",
                          MAX_NAME, name));
}

static bool begin_check(executor *run, char *words, GError **error) {
    scene *s = run->scene;
    g_autofree char *name = take_name(&words, error);
    const char *id = name ? text_word(&words) : NULL;
    if (!id)
        return name && fail_expected(error, "a rule's ID", "");
    const int rule = name_parse("rule", rule_names, id, error);
    if (rule < 0)
        return false;
    const char *sentence = text_word(&words);
    if (!sentence || !*sentence || text_word(&words))
        return fail(error, "a check ends with its sentence, in double quotes");
    if (scene_find_check(s, name) || g_str_equal(name, "all"))
        return fail(error, "the name '%s' is already in use", name);
    if (s->checks->len == MAX_CHECKS)
        return fail(error, "the scene has over %s checks", count_format(MAX_CHECKS).text);
    g_ptr_array_add(s->checks, check_new(name, rule, sentence));
    g_array_append_val(run->check_sources, run->source);
    s->rules[rule] = true;
    return true;
}

static bool add_needs(check *c, char *words, GError **error) {
    do {
        g_autofree char *name = take_name(&words, error);
        if (!name)
            return false;
        if (g_str_equal(name, c->name))
            return fail(error, "a check cannot need itself");
        if (c->needs->len == MAX_PARTS)
            return fail(error, "the check has over %s needs", count_format(MAX_PARTS).text);
        if (g_str_equal(name, "all"))
            c->needs_all = true;
        else
            g_ptr_array_add(c->needs, g_steal_pointer(&name));
    } while (*skip_spaces(words));
    return true;
}

static bool set_family(check *c, char *words, GError **error) {
    g_free(c->family);
    c->family = take_name(&words, error);
    return c->family && (!*skip_spaces(words) || fail(error, "a check has one family"));
}

static bool parse_signals(check_part *part, char *words, GError **error) {
    const char *edges[EDGE_KINDS + 1] = {0};
    for (size_t k = 0; k < EDGE_KINDS; k++)
        edges[k] = edge_kinds[k].name;
    const bool of_edges = part->subject == SUBJECT_EDGES;
    part->mask = 0;
    for (const char *word; (word = text_word(&words));)
        if (!name_add(of_edges ? "edge" : "pin", of_edges ? edges : pin_names, word, &part->mask,
                      error))
            return false;
    return part->mask || fail_expected(error, of_edges ? "an edge's name" : "a pin's name", "");
}

static bool make_rectangle(check_part *part, const int64_t *v, GError **error) {
    enum { X, Y, WIDTH, HEIGHT, FRAME };
    *part = (check_part){SUBJECT_PIXELS, v[FRAME], v[X], v[Y], v[WIDTH], v[HEIGHT], 0, 0, 0};
    return executor_range("x", v[X], 0, DOTCLOCK_WIDTH - 1, error) &&
           executor_range("y", v[Y], 0, DOTCLOCK_HEIGHT - 1, error) &&
           executor_range("the width", v[WIDTH], 1, DOTCLOCK_WIDTH - v[X], error) &&
           executor_range("the height", v[HEIGHT], 1, DOTCLOCK_HEIGHT - v[Y], error) &&
           executor_range("frame", v[FRAME], 0, SCENE_MAX_FRAMES - 1, error);
}

static bool make_period(check_part *part, const int64_t *v, size_t count, GError **error) {
    enum { FROM = 0, TO = 3, BITS = 6 };
    if (!executor_time(v + FROM, &part->from, error) || !executor_time(v + TO, &part->to, error))
        return false;
    part->mask = count > BITS ? (uint32_t)v[BITS] : UINT32_MAX;
    return (count <= BITS || executor_range("the mask", v[BITS], 1, UINT32_MAX, error)) &&
           (part->from <= part->to || fail(error, "the period ends before it begins"));
}

bool check_statement_execute(executor *run, const statement *st, GError **error) {
    int64_t v[LAST_OPERANDS] = {0};
    const expression *next = st->operands;
    for (size_t i = 0; i < st->leading; i++, next = next->next)
        if (!executor_value(run, next, &v[i], error))
            return false;
    g_autofree char *words = fill_in(run, st->words ? st->words : "", next, error);
    const GPtrArray *checks = run->scene->checks;
    if (!words || st->kind == STATEMENT_CHECK)
        return words && begin_check(run, words, error);
    if (!checks->len)
        return fail(error, "this describes a check, so a 'check' must come before it");
    check *c = checks->pdata[checks->len - 1];
    if (st->kind != STATEMENT_PART)
        return (st->kind == STATEMENT_NEEDS ? add_needs : set_family)(c, words, error);
    check_part part = {.subject = st->bits};
    if (c->parts->len == MAX_PARTS)
        return fail(error, "the check has over %s parts", count_format(MAX_PARTS).text);
    if (!(part.subject == SUBJECT_PIXELS ? make_rectangle(&part, v, error)
                                         : make_period(&part, v, st->leading, error)) ||
        (st->words && !parse_signals(&part, words, error)))
        return false;
    g_array_append_val(c->parts, part);
    return true;
}
