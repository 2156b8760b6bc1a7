/* mutate-netlist FILE FIRST_SEED COUNT: spoils a netlist of GHDL's in one way for each seed. The
 * converter must convert it or say why not, and must never take one that was cut short. */
#include "base/text.h"
#include "device/vhdl/convert.h"
#include "device/vhdl/repair.h"
#include "scene/random/rng.h"

#include <stdlib.h>
#include <string.h>

/* Where `mark` next stands, after a random place. */
static size_t any_place(const GString *text, rng *r, const char *mark) {
    const char *found = strstr(text->str + rng_below(r, text->len), mark);
    return (size_t)((found ? found : strstr(text->str, mark)) - text->str);
}

static void replace_until(GString *text, size_t at, const char *ends, const char *with) {
    g_string_erase(text, (gssize)at, (gssize)strcspn(text->str + at, ends));
    g_string_insert(text, (gssize)at, with);
}

static char *other_number(rng *r, const char *digits) {
    const unsigned old = (unsigned)strtoul(digits, NULL, 10);
    return g_strdup_printf("%u", RNG_PICK(r, 0, 1, old - 1, old + 1, 2 * old, 65, 100000, INT_MAX));
}

static void cut_short(GString *text, rng *r) {
    g_string_truncate(text, rng_below(r, text->len - strlen("{i1}: $top\n")));
}

static void drop_line(GString *text, rng *r) {
    replace_until(text, any_place(text, r, "\n") + 1, "\n", "");
}

static void change_number(GString *text, rng *r) {
    static const char *const marks[] = {"{n", "{n", "=", "parameters ", "$concat", "$mux"};
    const char *mark = marks[rng_below(r, G_N_ELEMENTS(marks))];
    const size_t at = any_place(text, r, mark) + strlen(mark);
    g_autofree char *number = other_number(r, text->str + at);
    replace_until(text, at, "w {}\n", number);
}

static void open_input(GString *text, rng *r) {
    replace_until(text, any_place(text, r, " <- "), "\n", " <- ?");
}

/* The two below keep every mention of a net alike, so they get past the reader. */
static void change_width(GString *text, rng *r) {
    const char *net = text->str + any_place(text, r, "{n");
    g_autofree char *old = g_strndup(net, strcspn(net, "}") + 1);
    g_autofree char *width = other_number(r, strchr(old, 'w') + 1);
    g_autofree char *new = g_strdup_printf("%.*sw%s}", (int)strcspn(old, "w"), old, width);
    g_string_replace(text, old, new, 0);
}

/* An input takes one of the next few outputs, which often makes a loop. */
static void rewire(GString *text, rng *r) {
    const size_t at = any_place(text, r, " <- ") + strlen(" <- ");
    const char *source = text->str + at;
    for (unsigned left = 1 + rng_below(r, 3); left && strstr(source, " outputs "); left--)
        source = strstr(source, " outputs ") + strlen(" outputs ");
    g_autofree char *net = g_strndup(source, strcspn(source, " \n"));
    replace_until(text, at, "\n", net);
}

static bool converts(const char *netlist_text) {
    g_autofree char *text = g_strdup(netlist_text);
    g_autoptr(GHashTable) none = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GError) error = NULL;
    g_autoptr(netlist) n = netlist_read(text, &(netlist_notes){none, none}, &error);
    g_autofree char *fast = NULL, *named = NULL;
    const bool converted =
        n && repair_netlist(n, NULL, &error) && vhdl_convert(n, "mutant", &fast, &named, &error);
    g_assert_true(converted ? strstr(fast, "endmodule") && !error : error != NULL);
    printf("%s\n", converted ? "converted" : error->message);
    return converted;
}

int main(int argc, char **argv) {
    static void (*const mutations[])(GString *, rng *) = {cut_short,  drop_line,    change_number,
                                                          open_input, change_width, rewire};
    g_assert_cmpint(argc, ==, 4);
    g_autofree char *original = text_read(argv[1], NULL);
    const uint64_t first = strtoull(argv[2], NULL, 10), count = strtoull(argv[3], NULL, 10);
    if (!converts(original))
        return 2;
    for (uint64_t seed = first; seed < first + count; seed++) {
        void (*mutate)(GString *, rng *) = mutations[seed % G_N_ELEMENTS(mutations)];
        g_autoptr(GString) text = g_string_new(original);
        mutate(text, &(rng){seed});
        printf("seed %u: ", (unsigned)seed);
        fflush(stdout);
        g_assert_false(converts(text->str) && mutate == cut_short);
    }
    return 0;
}
