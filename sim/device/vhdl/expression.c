#include "device/vhdl/verilog.h"

#include <inttypes.h>

/* Digits stand for the inputs, w for the width, v for the width of the last input. Braces cut an
 * operation off from the width and the sign of what surrounds it. */
static const char *const forms[OP_COUNT] = {
    [OP_CONCAT] = "{#0, #1}",
    [OP_MUX] = "(#0 ? #2 : #1)",
    [OP_SELECT] = "#0[#1 +: #w]",
    [OP_INSERT] = "{#0 & ~(#w'({#v{1'b1}}) << #1) | #w'(#2) << #1}",
    [OP_READ] = "#0[#1]",
    [OP_WRITTEN] = "#0[#1]",
    [OP_SIGN_EXTEND] = "{#w'($signed(#0))}",
    [OP_NOT] = "{~#0}",
    [OP_PARITY] = "{^#0}",
    [OP_AND] = "{#0 & #1}",
    [OP_OR] = "{#0 | #1}",
    [OP_XOR] = "{#0 ^ #1}",
    [OP_ADD] = "{#0 + #1}",
    [OP_SUBTRACT] = "{#0 - #1}",
    [OP_MULTIPLY] = "{#0 * #1}",
    [OP_DIVIDE] = "{#0 / #1}",
    [OP_SIGNED_DIVIDE] = "{$signed(#0) / $signed(#1)}",
    [OP_REMAINDER] = "{#0 % #1}",
    [OP_SIGNED_REMAINDER] = "{$signed(#0) % $signed(#1)}",
    [OP_EQUAL] = "(#0 == #1)",
    [OP_LESS] = "(#0 < #1)",
    [OP_SIGNED_LESS] = "($signed(#0) < $signed(#1))",
    [OP_SHIFT_LEFT] = "{#0 << #1}",
    [OP_SHIFT_RIGHT] = "{#0 >> #1}",
    [OP_SIGNED_SHIFT_RIGHT] = "{$signed(#0) >>> #1}",
};

static bool has_name(const node *n) {
    return n->defined_in || n->updates;
}

bool verilog_is_free(const node *n) {
    /* A wire for a latch's initial value would start as 0, and the latch could keep that. */
    if (n->op == OP_XOR && n->in[0]->op == OP_FEEDBACK && n->in[1]->op == OP_CONSTANT)
        return true;
    return has_name(n) || n->op == OP_CONSTANT || (n->op == OP_SLICE && has_name(n->in[0]));
}

static void put_form(GString *out, const node *n, const char *form) {
    for (; *form; form++) {
        if (*form != '#')
            g_string_append_c(out, *form);
        else if (g_ascii_isdigit(*++form))
            verilog_value(out, n->in[*form - '0']);
        else
            g_string_append_printf(out, "%u", *form == 'w' ? n->width : n->in[2]->width);
    }
}

static void put_slice(GString *out, const node *n) {
    if (has_name(n->in[0])) {
        put_form(out, n, "#0");
        g_string_append_printf(out, "[%" PRIu64 " +: %u]", n->value, n->width);
    } else {
        put_form(out, n, "#w'(#0");
        g_string_append_printf(out, " >> %" PRIu64 ")", n->value);
    }
}

void verilog_target(GString *out, const node *n) {
    if (n->updates)
        g_string_append_printf(out, "_s%u", n->id);
    else
        verilog_value(out, n);
}

void verilog_value(GString *out, const node *n) {
    if (n->defined_in)
        g_string_append_printf(out, "_n%u_%u", n->id, n->defined_in);
    else if (n->updates)
        verilog_target(out, n);
    else if (n->op == OP_CONSTANT)
        g_string_append_printf(out, "%u'h%" PRIx64, n->width, n->value);
    else if (n->op == OP_SLICE)
        put_slice(out, n);
    else
        put_form(out, n, forms[n->op]);
}

void verilog_format(GString *out, const char *format, ...) {
    va_list nodes;
    va_start(nodes, format);
    for (; *format; format++) {
        if (*format == '@')
            verilog_value(out, va_arg(nodes, const node *));
        else
            g_string_append_c(out, *format);
    }
    va_end(nodes);
}
