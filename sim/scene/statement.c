#include "scene/statement.h"

#include "base/error.h"
#include "base/names.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    expression_context *context;
    const char *text;
    statement *out;
    expression **link; /* Where the next operand goes. */
    GError **error;
} parser;

bool expect_end(const char *rest, GError **error) {
    return !*skip_spaces(rest) || fail_expected(error, "the end of the line", skip_spaces(rest));
}

static bool at_end(parser *p) {
    p->text = skip_spaces(p->text);
    return !*p->text;
}

static bool accept_sign(parser *p, char sign) {
    const bool found = !at_end(p) && *p->text == sign;
    p->text += found;
    return found;
}

static bool expect_equals(parser *p) {
    return accept_sign(p, '=') || fail_expected(p->error, "'='", p->text);
}

static bool accept_word(parser *p, const char *word) {
    const size_t length = strlen(word);
    const bool found = !at_end(p) && !g_ascii_isdigit(*p->text) &&
                       g_ascii_strncasecmp(p->text, word, length) == 0 &&
                       (!p->text[length] || g_ascii_isspace(p->text[length]));
    p->text += found ? length : 0;
    return found;
}

static bool append(parser *p, bool spaced, const char *what) {
    if (!(*p->link = expression_parse(p->context, &p->text, spaced, what, p->error)))
        return false;
    p->link = &(*p->link)->next;
    return true;
}

static bool ends_word(parser *p) {
    return !*p->text || g_ascii_isspace(*p->text) || fail_expected(p->error, "a space", p->text);
}

/* One of several on a line, so spaces end it. */
static bool operand(parser *p, const char *what) {
    p->text = skip_spaces(p->text);
    return append(p, false, what) && ends_word(p);
}

static bool name(parser *p, const char *what, char out[SCOPE_MAX_NAME + 1]) {
    p->text = skip_spaces(p->text);
    return scope_read_name(&p->text, what, out, p->error);
}

static symbol *open_variable(parser *p, const char *word) {
    symbol *variable = scope_create(&p->context->names, word, SYMBOL_VARIABLE, p->error);
    if (variable)
        scope_open(&p->context->names, variable);
    return variable;
}

static bool parse_time(parser *p) {
    static const char what[] = "a time as frame:line:cycle";
    const char *start = p->text = skip_spaces(p->text);
    for (int part = 0; part < 3; part++) {
        if (part > 0 && *p->text++ != ':')
            return fail_expected(p->error, what, start);
        if (!append(p, false, what))
            return false;
    }
    return !*p->text || g_ascii_isspace(*p->text) || fail_expected(p->error, what, start);
}

/* `repeat N` and `every N`, in either order. Returns the place for N, or NULL. */
static expression **accept_option(parser *p) {
    if (!p->out->repeat && accept_word(p, "repeat"))
        return &p->out->repeat;
    return !p->out->every && accept_word(p, "every") ? &p->out->every : NULL;
}

static bool parse_access(parser *p) {
    static const char *const kinds[] = {"write8", "write16", "write32", "read8",
                                        "read16", "read32",  NULL};
    enum { SIZES = 3 };
    char word[SCOPE_MAX_NAME + 1];
    if (!parse_time(p) || !name(p, "an access such as write16 or read16", word))
        return false;
    const int kind = name_parse("access", kinds, word, p->error);
    if (kind < 0 || !ends_word(p) || !operand(p, "an address"))
        return false;
    p->out->bits = 8U << kind % SIZES;
    const bool write = kind < SIZES;
    bool ok = !write || operand(p, "a value");
    while (ok && !at_end(p)) {
        expression **option = accept_option(p);
        if (option)
            p->link = option;
        else if (!write || p->out->repeat || p->out->every)
            break;
        ok = operand(p, option ? "a count" : "a value");
    }
    return ok;
}

static bool parse_set(parser *p) {
    bool ok = operand(p, "an address") && operand(p, "a value");
    while (ok && !at_end(p))
        ok = operand(p, "a value");
    return ok;
}

static bool parse_fill(parser *p) {
    return operand(p, "an address") && operand(p, "a value") && operand(p, "a count");
}

static bool parse_formula(parser *p) {
    const guint mark = scope_mark(&p->context->names);
    const bool ok = operand(p, "an address") && operand(p, "a width") && operand(p, "a height") &&
                    (p->out->x = open_variable(p, "x")) && (p->out->y = open_variable(p, "y")) &&
                    append(p, true, "a formula of x and y");
    scope_close(&p->context->names, mark);
    return ok;
}

static bool parse_parameter(parser *p, guint mark) {
    symbol *owner = p->out->subject;
    char word[SCOPE_MAX_NAME + 1];
    if (!name(p, "a parameter's name", word))
        return false;
    if (owner->parameter_count == SCOPE_MAX_PARAMETERS)
        return fail(p->error, "over %d parameters", SCOPE_MAX_PARAMETERS);
    const GPtrArray *open = p->context->names.open;
    for (guint i = mark; i < open->len; i++)
        if (open->pdata[i] == scope_find(&p->context->names, word))
            return fail(p->error, "two parameters are named '%s'", word);
    return (owner->parameters[owner->parameter_count++] = open_variable(p, word)) != NULL;
}

static bool parse_function(parser *p, const char *word) {
    scope *names = &p->context->names;
    const guint mark = scope_mark(names);
    p->out->kind = STATEMENT_FUNCTION;
    if (!(p->out->subject = scope_create(names, word, SYMBOL_FUNCTION, p->error)))
        return false;
    do {
        if (!parse_parameter(p, mark))
            return false;
    } while (accept_sign(p, ','));
    if (!accept_sign(p, ')'))
        return fail_expected(p->error, "',' or ')'", p->text);
    if (!expect_equals(p) || !append(p, true, "a value"))
        return false;
    p->out->subject->result = p->out->operands;
    scope_close(names, mark);
    scope_open(names, p->out->subject);
    return true;
}

static bool parse_let(parser *p) {
    char word[SCOPE_MAX_NAME + 1];
    if (!name(p, "a name", word))
        return false;
    if (accept_sign(p, '('))
        return parse_function(p, word);
    if (!expect_equals(p) || !append(p, true, "a value"))
        return false;
    symbol *known = scope_find(&p->context->names, word);
    p->out->subject = known && known->kind == SYMBOL_VARIABLE ? known : open_variable(p, word);
    return p->out->subject != NULL;
}

static bool parse_for(parser *p) {
    char word[SCOPE_MAX_NAME + 1];
    return name(p, "a name", word) && expect_equals(p) && append(p, true, "a first value") &&
           (accept_word(p, "to") || fail_expected(p->error, "'to'", p->text)) &&
           append(p, true, "a last value") &&
           (!accept_word(p, "step") || append(p, true, "a step")) &&
           (p->out->subject = open_variable(p, word));
}

static bool parse_if(parser *p) {
    return append(p, true, "a condition");
}

static bool parse_macro(parser *p) {
    const guint mark = scope_mark(&p->context->names);
    char word[SCOPE_MAX_NAME + 1];
    bool ok = name(p, "a name", word) &&
              (p->out->subject = scope_create(&p->context->names, word, SYMBOL_MACRO, p->error));
    while (ok && !at_end(p))
        ok = parse_parameter(p, mark);
    return ok;
}

static bool parse_call(parser *p) {
    const symbol *macro = p->out->subject;
    size_t count = 0;
    for (; !at_end(p); count++)
        if (!operand(p, "an argument"))
            return false;
    return count == macro->parameter_count ||
           fail(p->error, "the macro '%s' takes %zu argument%s, not %zu", macro->name,
                macro->parameter_count, plural(macro->parameter_count), count);
}

/* Keeps the rest of the line as it is, and appends the expression of each {...} in it. */
static bool parse_words(parser *p) {
    p->out->words = g_string_chunk_insert_const(p->context->texts, skip_spaces(p->text));
    while (*(p->text = strchrnul(p->text, '{'))) {
        p->text = skip_spaces(p->text + 1);
        if (!append(p, true, "a value"))
            return false;
        if (at_end(p) || !strchr("},", *p->text) || !strchr(p->text, '}'))
            return fail_expected(p->error, "'}'", p->text);
        p->text = strchr(p->text, '}');
    }
    return true;
}

static bool parse_part(parser *p) {
    const subject kind = p->out->bits;
    bool ok = kind == SUBJECT_PIXELS
                  ? operand(p, "a column") && operand(p, "a line") && operand(p, "a width") &&
                        operand(p, "a height")
                  : parse_time(p) &&
                        (!at_end(p) || fail_expected(p->error, "the time at which it ends", "")) &&
                        parse_time(p);
    if (ok && !at_end(p) && (kind == SUBJECT_PIXELS || kind == SUBJECT_READS))
        ok = operand(p, kind == SUBJECT_PIXELS ? "a frame" : "a mask");
    for (const expression *e = p->out->operands; ok && e; e = e->next)
        p->out->leading++;
    return ok && ((kind != SUBJECT_EDGES && kind != SUBJECT_PINS) || parse_words(p));
}

static const struct form {
    const char *keyword;
    bool (*parse)(parser *p);
    statement_kind kind;
    unsigned bits;
} forms[] = {
    {"at", parse_access, STATEMENT_ACCESS, 0},
    {"set16", parse_set, STATEMENT_SET, 16},
    {"set32", parse_set, STATEMENT_SET, 32},
    {"fill16", parse_fill, STATEMENT_FILL, 16},
    {"paint8", parse_formula, STATEMENT_PAINT, 8},
    {"paint16", parse_formula, STATEMENT_PAINT, 16},
    {"tiles4", parse_formula, STATEMENT_TILES, 4},
    {"tiles8", parse_formula, STATEMENT_TILES, 8},
    {"let", parse_let, STATEMENT_LET, 0},
    {"for", parse_for, STATEMENT_FOR, 0},
    {"if", parse_if, STATEMENT_IF, 0},
    {"macro", parse_macro, STATEMENT_MACRO, 0},
    {"check", parse_words, STATEMENT_CHECK, 0},
    {"needs", parse_words, STATEMENT_NEEDS, 0},
    {"family", parse_words, STATEMENT_FAMILY, 0},
    {"pixels", parse_part, STATEMENT_PART, SUBJECT_PIXELS},
    {"reads", parse_part, STATEMENT_PART, SUBJECT_READS},
    {"edges", parse_part, STATEMENT_PART, SUBJECT_EDGES},
    {"waits", parse_part, STATEMENT_PART, SUBJECT_WAITS},
    {"pins", parse_part, STATEMENT_PART, SUBJECT_PINS},
};

static bool describes_check(const struct form *form) {
    return form->kind >= STATEMENT_CHECK && form->kind <= STATEMENT_PART;
}

static const struct form *form_of(const expression_context *context, const char *keyword) {
    static const struct form call = {NULL, parse_call, STATEMENT_CALL, 0};
    const struct form *found = NULL;
    for (size_t i = 0; !found && i < G_N_ELEMENTS(forms); i++)
        if (g_ascii_strcasecmp(forms[i].keyword, keyword) == 0)
            found = &forms[i];
    if (found && !describes_check(found))
        return found;
    const symbol *entry = scope_find(&context->names, keyword);
    return entry && entry->kind == SYMBOL_MACRO ? &call : found;
}

bool statement_reserved(const expression_context *context, const char *keyword) {
    const struct form *form = form_of(context, keyword);
    return form && !describes_check(form);
}

bool statement_known(const expression_context *context, const char *keyword) {
    return form_of(context, keyword) != NULL;
}

void statement_keywords(GPtrArray *names) {
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        g_ptr_array_add(names, (void *)forms[i].keyword);
}

bool statement_parse(expression_context *context, const char *keyword, const char *rest,
                     statement *out, GError **error) {
    const struct form *form = form_of(context, keyword);
    *out = (statement){.kind = form->kind, .bits = form->bits};
    if (form->kind == STATEMENT_CALL)
        out->subject = scope_find(&context->names, keyword);
    parser p = {context, rest, out, &out->operands, error};
    return form->parse(&p) && expect_end(p.text, error);
}
