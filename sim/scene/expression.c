#include "scene/expression.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum { MANY = 256, SLOW_COST = 4 };
static const uint64_t HUGE_COST = UINT64_C(1) << 40;

static const struct builtin {
    const char *name;
    operation op;
    size_t fewest, most;
} builtins[] = {
    {"abs", OP_ABS, 1, 1},      {"sqrt", OP_SQRT, 1, 1},    {"min", OP_MIN, 2, 2},
    {"max", OP_MAX, 2, 2},      {"sin", OP_SIN, 2, 2},      {"cos", OP_COS, 2, 2},
    {"hash", OP_HASH, 1, MANY}, {"pick", OP_PICK, 2, MANY},
};

/* C's precedence. An operator comes before any that is its first half. */
static const struct infix {
    char text[3];
    operation op;
    int precedence;
} infixes[] = {
    {"+", OP_ADD, 9},        {"-", OP_SUBTRACT, 9}, {"*", OP_MULTIPLY, 10}, {"/", OP_DIVIDE, 10},
    {"%", OP_REMAINDER, 10}, {"<<", OP_LEFT, 8},    {">>", OP_RIGHT, 8},    {"<=", OP_AT_MOST, 7},
    {">=", OP_AT_LEAST, 7},  {"<", OP_LESS, 7},     {">", OP_GREATER, 7},   {"==", OP_EQUAL, 6},
    {"!=", OP_UNEQUAL, 6},   {"&&", OP_BOTH, 2},    {"||", OP_EITHER, 1},   {"&", OP_AND, 5},
    {"^", OP_XOR, 4},        {"|", OP_OR, 3},
};

typedef struct {
    expression_context *context;
    const char *text;
    const char *what;
    bool spaced;
    unsigned depth;
    GError **error;
} parser;

void expression_context_init(expression_context *context) {
    scope_init(&context->names);
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++) {
        symbol *entry = scope_create(&context->names, builtins[i].name, SYMBOL_BUILTIN, NULL);
        entry->value = i;
        scope_open(&context->names, entry);
    }
    context->nodes = g_new(expression, EXPRESSION_MAX_NODES);
    context->used = 0;
    context->texts = g_string_chunk_new(BUFSIZ);
}

void expression_context_clear(expression_context *context) {
    scope_clear(&context->names);
    g_string_chunk_free(context->texts);
    g_free(context->nodes);
}

static char peek(parser *p) {
    if (p->spaced)
        p->text = skip_spaces(p->text);
    return *p->text;
}

static bool accept(parser *p, char wanted) {
    const bool found = peek(p) == wanted;
    p->text += found;
    return found;
}

static bool expect(parser *p, char wanted) {
    const char quoted[] = {'\'', wanted, '\'', '\0'};
    return accept(p, wanted) || fail_expected(p->error, quoted, p->text);
}

static expression *too_deep(parser *p) {
    fail(p->error, "an expression is nested over %d deep", EXPRESSION_MAX_DEPTH);
    return NULL;
}

/* Of a choice, only the first operand and one other are evaluated. */
static void measure(expression *e) {
    const bool choice = e->op == OP_CHOOSE || e->op == OP_PICK;
    const bool slow = e->op == OP_SIN || e->op == OP_COS || e->op == OP_SQRT;
    const expression *called = e->symbol ? e->symbol->result : NULL;
    uint64_t branch = 0;
    e->cost = (slow ? SLOW_COST : 1) + (called ? called->cost : 0);
    e->depth = called ? called->depth + 1 : 1;
    for (const expression *operand = e->operands; operand; operand = operand->next) {
        e->depth = MAX(e->depth, operand->depth + 1);
        if (choice && operand != e->operands) {
            branch = MAX(branch, operand->cost);
            e->cost++;
        } else {
            e->cost += operand->cost;
        }
    }
    e->cost = MIN(e->cost + branch, HUGE_COST);
}

static expression *make(parser *p, expression shape) {
    if (p->context->used == EXPRESSION_MAX_NODES) {
        fail(p->error, "the blocks and definitions hold over %d terms", EXPRESSION_MAX_NODES);
        return NULL;
    }
    expression *e = &p->context->nodes[p->context->used++];
    *e = shape;
    measure(e);
    return e->depth > EXPRESSION_MAX_DEPTH ? too_deep(p) : e;
}

static expression *parse_choice(parser *p);

/* Not text_number(), which needs a whole word and is too slow for millions of lines. */
static expression *parse_number(parser *p) {
    const char *start = p->text;
    const bool hex = start[0] == '0' && (start[1] == 'x' || start[1] == 'X');
    const int base = hex ? 16 : 10;
    int64_t value = 0;
    for (p->text += hex ? 2 : 0; g_ascii_isalnum(*p->text) || *p->text == '_'; p->text++) {
        const int digit = g_ascii_xdigit_value(*p->text);
        if (digit < 0 || digit >= base)
            break;
        if (__builtin_mul_overflow(value, base, &value) ||
            __builtin_add_overflow(value, digit, &value)) {
            fail_expected(p->error, "a number below 2^63", start);
            return NULL;
        }
    }
    if (g_ascii_isalnum(*p->text) || *p->text == '_' || (hex && p->text == start + 2)) {
        fail_expected(p->error, "a decimal or 0x number", start);
        return NULL;
    }
    return make(p, (expression){.op = OP_NUMBER, .number = value});
}

/* The list after an opening bracket. Spaces are free in it. */
static expression *parse_bracketed(parser *p, size_t most, size_t *count) {
    const bool spaced = p->spaced;
    expression *first = NULL;
    expression **link = &first;
    p->spaced = true;
    do {
        if (!(*link = parse_choice(p)))
            return NULL;
        link = &(*link)->next;
    } while (++*count < most && accept(p, ','));
    if (!expect(p, ')'))
        return NULL;
    p->spaced = spaced;
    return first;
}

static expression *parse_call(parser *p, symbol *callee) {
    struct builtin form = {NULL, OP_CALL, callee->parameter_count, callee->parameter_count};
    if (callee->kind == SYMBOL_BUILTIN)
        form = builtins[callee->value];
    else if (callee->kind == SYMBOL_PICTURE)
        form = (struct builtin){NULL, OP_PIXEL, 2, 2};
    size_t count = 0;
    expression *operands = expect(p, '(') ? parse_bracketed(p, MANY, &count) : NULL;
    if (!operands)
        return NULL;
    if (count < form.fewest || count > form.most) {
        fail(p->error, "%s() takes %s%zu argument%s, not %zu", callee->name,
             form.most > form.fewest ? "at least " : "", form.fewest, form.fewest == 1 ? "" : "s",
             count);
        return NULL;
    }
    return make(p, (expression){.op = form.op, .operands = operands, .symbol = callee});
}

static expression *parse_name(parser *p) {
    char name[SCOPE_MAX_NAME + 1];
    if (!scope_read_name(&p->text, p->what, name, p->error))
        return NULL;
    symbol *entry = scope_find(&p->context->names, name);
    if (!entry) {
        scope_fail_unknown(&p->context->names, "name", name, p->error);
        return NULL;
    }
    if (entry->kind == SYMBOL_MACRO) {
        fail(p->error, "the macro '%s' has no value", name);
        return NULL;
    }
    if (entry->kind == SYMBOL_ADDRESS || entry->kind == SYMBOL_VARIABLE)
        return make(p, (expression){.op = OP_VARIABLE, .symbol = entry});
    return parse_call(p, entry);
}

static expression *parse_term(parser *p) {
    const char first = peek(p);
    if (g_ascii_isdigit(first))
        return parse_number(p);
    if (accept(p, '('))
        return parse_bracketed(p, 1, &(size_t){0});
    if (first != '-' && first != '!' && first != '~')
        return parse_name(p);
    if (++p->depth > EXPRESSION_MAX_DEPTH)
        return too_deep(p);
    p->text++;
    expression *operand = parse_term(p);
    p->depth--;
    const operation op = first == '-' ? OP_NEGATE : first == '!' ? OP_NOT : OP_INVERT;
    return operand ? make(p, (expression){.op = op, .operands = operand}) : NULL;
}

static const struct infix *next_infix(parser *p) {
    const char first = peek(p);
    if (first <= ' ' || first == ':')
        return NULL;
    for (const struct infix *next = infixes; next < infixes + G_N_ELEMENTS(infixes); next++)
        if (next->text[0] == first && (!next->text[1] || next->text[1] == p->text[1]))
            return next;
    return NULL;
}

static expression *parse_infix(parser *p, int above) {
    expression *left = parse_term(p);
    for (const struct infix *infix; left && (infix = next_infix(p)) && infix->precedence > above;) {
        if (g_str_has_prefix(p->text, "-- ")) { /* VHDL's comment would add what follows it. */
            fail_expected(p->error, "an operator", p->text);
            return NULL;
        }
        p->text += strlen(infix->text);
        if (!(left->next = parse_infix(p, infix->precedence)))
            return NULL;
        left = make(p, (expression){.op = infix->op, .operands = left});
    }
    return left;
}

static expression *parse_choice(parser *p) {
    if (++p->depth > EXPRESSION_MAX_DEPTH)
        return too_deep(p);
    expression *e = parse_infix(p, 0);
    if (e && accept(p, '?')) {
        if (!(e->next = parse_choice(p)) || !expect(p, ':') || !(e->next->next = parse_choice(p)))
            return NULL;
        e = make(p, (expression){.op = OP_CHOOSE, .operands = e});
    }
    p->depth--;
    return e;
}

expression *expression_parse(expression_context *context, const char **text, bool spaced,
                             const char *what, GError **error) {
    parser p = {context, *text, what, spaced, 0, error};
    expression *e = parse_choice(&p);
    *text = p.text;
    return e;
}
