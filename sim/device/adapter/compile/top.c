/* The top level that joins a wrapper to the bench: it fills in the pins that the wrapper lacks,
 * and brings its colours to the console's format. */
#include "device/adapter/compile/sources.h"

#include "base/paths.h"

/* The parts of the template that depend on the pins. */
typedef struct {
    GString *signals, *connections, *outputs;
    unsigned bits;    /* Of all the pins so far. */
    unsigned tops[3]; /* The top bit of each channel of the wrapper's colour: blue, green, red. */
} parts;

/* Without these pins, every access completes at once and drives all of its lanes. */
static bool absent_level(pin_id pin) {
    return pin == PIN_BUS_READY || pin == PIN_BUS_RLANES;
}

static void add_sv_pin(parts *p, const adapter *a, pin_id pin) {
    const char *name = pin_names[pin];
    g_string_append_printf(p->signals, "    output wire [%u:0] %s,\n", pin_bits(pin) - 1, name);
    if (pin == PIN_PIXEL_COLOR)
        g_string_append_printf(p->outputs,
                               "  assign %s = {color[%u-:5], color[%u-:5], color[%u-:5]};\n", name,
                               p->tops[0], p->tops[1], p->tops[2]);
    else if (adapter_has(a, pin))
        g_string_append_printf(p->connections, "      .%s_o(%s),\n", name, name);
    else
        g_string_append_printf(p->outputs, "  assign %s = '%d;\n", name, absent_level(pin));
}

static void add_vhdl_pin(parts *p, const adapter *a, pin_id pin) {
    const char *name = pin_names[pin];
    const unsigned bits = pin_bits(pin);
    const unsigned *tops = p->tops;
    g_autofree char *value = NULL;
    if (pin == PIN_PIXEL_COLOR) {
        value = g_strdup_printf("color(%u downto %u) & color(%u downto %u) & color(%u downto %u)",
                                tops[0], tops[0] - 4, tops[1], tops[1] - 4, tops[2], tops[2] - 4);
    } else if (adapter_has(a, pin)) {
        g_string_append_printf(p->signals, "  signal %s : std_logic_vector(%u downto 0);\n", name,
                               bits - 1);
        g_string_append_printf(p->connections, "      %s_o => %s%s,\n", name, name,
                               bits == 1 ? "(0)" : "");
        value = g_strdup(name);
    } else if (absent_level(pin)) {
        value = g_strdup("(others => '1')");
    }
    if (value)
        g_string_append_printf(p->outputs, "      outputs(%u to %u) := %s;\n", p->bits,
                               p->bits + bits - 1, value);
    p->bits += bits;
}

static void fill_text(GString *text, const char *key, GString *value) {
    g_string_replace(text, key, value->str, 0);
    g_string_free(value, true);
}

static void fill_number(GString *text, const char *key, unsigned number) {
    g_autofree char *digits = g_strdup_printf("%u", number);
    g_string_replace(text, key, digits, 0);
}

char *top_text(const adapter *a, GError **error) {
    const bool vhdl = a->language == LANGUAGE_VHDL;
    g_autofree char *template = data_text(vhdl ? "bench/top.vhd.in" : "bench/top.sv.in", error);
    if (!template)
        return NULL;

    parts p = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL), 0, {0}};
    for (unsigned i = 0; i < 3; i++)
        p.tops[i] = ((a->color.red_on_top ? i : 2 - i) + 1) * a->color.bits - 1;
    for (pin_id pin = 0; pin < PIN_COUNT; pin++)
        (vhdl ? add_vhdl_pin : add_sv_pin)(&p, a, pin);

    GString *text = g_string_new(template);
    fill_text(text, "@SIGNALS@", p.signals);
    fill_text(text, "@CONNECTIONS@", p.connections);
    fill_text(text, "@OUTPUTS@", p.outputs);
    fill_number(text, "@LAST_BIT@", p.bits - 1);
    fill_number(text, "@COLOR_TOP@", 3 * a->color.bits - 1);
    fill_number(text, "@RATIO@", a->clock_ratio);
    return g_string_free(text, false);
}
