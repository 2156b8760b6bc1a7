#include "device/vhdl/ieee.h"

#include "base/text.h"

#include <string.h>

/* In a body, $V is the vector among the parameters, $TYPE its type and $N its length, and $I is the
 * other. $OP is the operation, on `vector` and `other` in their places. Bodies see our numeric_std,
 * and write operators between their operands, as GHDL knows them only so. */
typedef struct {
    const char *signature; /* A pattern for "package name(type,type)", in lower case. */
    const char *vector, *other, *body;
} correction;

#define COMPARISON " \"(=|/=|<|<=|>|>=)\""
#define WITH_INTEGER(type) "\\((" type ",integer|integer," type ")\\)"
#define PLAIN "begin return $OP;"
#define BITS "ieee.numeric_std.unsigned"

static const correction corrections[] = {
    /* GHDL cuts the integer to the vector's width. numeric_std does not, and std_logic_unsigned
     * leaves one more bit, as a sign. */
    {"numeric_std" COMPARISON WITH_INTEGER("unsigned"), "$V", "to_unsigned($I, 31)", PLAIN},
    {"numeric_std" COMPARISON WITH_INTEGER("signed"), "$V", "to_signed($I, 32)", PLAIN},
    {"numeric_std_unsigned" COMPARISON WITH_INTEGER("vector"), "unsigned($V)", "$I", PLAIN},
    {"std_logic_unsigned" COMPARISON WITH_INTEGER("vector"), "signed(resize(unsigned($V), $N + 1))",
     "to_signed($I, $N + 1)", PLAIN},

    /* Here it does not cut the integer, and should. */
    {"numeric_std \"\\*\"" WITH_INTEGER("unsigned"), "$V", "to_unsigned($I, $N)", PLAIN},
    {"numeric_std \"\\*\"" WITH_INTEGER("signed"), "$V", "to_signed($I, $N)", PLAIN},
    {"numeric_std_unsigned \"\\*\"" WITH_INTEGER("vector"), "unsigned($V)", "$I",
     "begin return $TYPE($OP);"},

    /* It swaps the operands. */
    {"numeric_std \"-\"\\(integer,signed\\)", "$V", "to_signed($I, $N)", PLAIN},
    {"std_logic_(arith \"-\"\\(integer,signed|signed \"-\"\\(integer,vector)\\)",
     "ieee.numeric_std.signed($V)", "$I", "begin return $RESULT($OP);"},

    /* It drops the sign of a signed that it narrows. */
    {"numeric_std resize\\(signed,integer\\)", "", "",
     "variable cut : signed($I - 1 downto 0); begin\n"
     "if $I = 0 or $I >= $N then return $IEEE($V, $I); end if;\n"
     "cut := $IEEE($V, $I); cut(cut'left) := $V($N - 1); return cut;"},
    {"numeric_std resize\\(signed,signed\\)", "", "", "begin return resize($I, $N);"},
    {"numeric_std \"mod\"\\(signed,integer\\)", "$V", "to_signed($I, 32)",
     "begin return resize($OP, $N);"},

    /* The same, and two quirks of the package: a divisor that does not fit gives 0, and the least
     * number of any width stays negative when it is divided by -1. */
    {"numeric_std \"/\"\\(signed,integer\\)", "$V", "to_signed($I, $N)",
     "begin if to_signed($I, $N) = $I then return $OP; end if; return to_signed(0, $N);"},
    {"numeric_std \"/\"\\(integer,signed\\)", "$V", "n",
     "constant n : signed := to_signed($I, 32); variable q : signed($N - 1 downto 0); begin\n"
     "q := resize($OP, $N);\n"
     "if $V = -1 and n < 0 and q = 0 and (-n and not n) = 0 then q(q'left) := '1'; end if;\n"
     "return q;"},

    /* It takes '-' for a value, and an unsigned's top bit for a sign. */
    {"numeric_std \"\\?/?=\"\\((unsigned,unsigned|signed,signed)\\)",
     "std_ulogic_vector(resize($V, size))", "std_ulogic_vector(resize($I, size))",
     "constant other : $TYPE := $I & $I;\n"
     "constant size : natural := maximum($N, other'length / 2);\n" PLAIN},
    {"numeric_std \"sra\"\\(unsigned,integer\\)", "", "", "begin return $V srl $I;"},

    /* In the bounds of a slice it takes a vector's arithmetic for an integer's, which neither wraps
     * nor is cut. It does not look through another slice. */
    {"(numeric_std(_unsigned)? to|std_logic_(arith|unsigned) conv)_integer\\((unsigned|vector)\\)",
     "", "",
     "variable wide : " BITS "($N downto 0); begin\n"
     "if $N = 0 then return 0; end if;\n"
     "wide := resize(" BITS "($V), $N + 1);\n"
     "return ieee.numeric_std.to_integer(wide($N - 1 downto 0));"},
};

typedef struct {
    const char *package;
    bool vhdl_2008;
    GString *declarations, *bodies;
} package_text;

/* A subprogram's parameters, one after another. */
typedef struct {
    GPtrArray *names, *types;
} parameters;

static void parameters_clear(parameters *p) {
    g_ptr_array_unref(p->names);
    g_ptr_array_unref(p->types);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(parameters, parameters_clear)

static parameters read_parameters(const char *list) {
    const parameters p = {lines_new(), lines_new()};
    g_auto(GStrv) names = text_matches("(\\w+)\\s*(?=,|:(?!=))", list);
    g_auto(GStrv) types =
        text_matches("\\w+\\s*(?=(?:,[\\w\\s,]*)?:\\s*(?:in |out |inout )?\\s*(\\w+))", list);
    for (size_t i = 0; names[i] && types[i]; i++) {
        lines_add(p.names, "%s", names[i]);
        lines_add(p.types, "%s", types[i]);
    }
    g_ptr_array_add(p.types, NULL);
    return p;
}

static const correction *find_correction(const char *package, const char *name, const char *types) {
    g_autoptr(GString) signature = g_string_new(NULL);
    g_string_printf(signature, "%s %s(%s)", package, name, types);
    g_string_replace(signature, "unresolved_", "", 0);
    g_string_replace(signature, "natural", "integer", 0);
    g_string_replace(signature, "std_ulogic_vector", "vector", 0);
    g_string_replace(signature, "std_logic_vector", "vector", 0);
    for (const correction *c = corrections; c < corrections + G_N_ELEMENTS(corrections); c++)
        if (g_regex_match_simple(c->signature, signature->str, G_REGEX_ANCHORED, 0))
            return c;
    return NULL;
}

static void put_body(const package_text *t, const correction *c, const char *name,
                     const parameters *p, const char *result) {
    const size_t last = p->names->len - 1;
    const size_t vector = strstr("integer natural", p->types->pdata[last]) ? 0 : last;
    g_autofree char *operation =
        g_strdup_printf("%s %.*s %s", vector ? c->other : c->vector, (int)strlen(name) - 2,
                        name + 1, vector ? c->vector : c->other);
    g_autofree char *function = g_strdup_printf("ieee.%s.%s", t->package, name);
    g_autoptr(GString) body = g_string_new(c->body);
    g_string_replace(body, "$OP", operation, 0);
    /* GHDL crashes on the length and on the conversion of a slice whose bounds vary. */
    g_string_prepend(body, "constant twice : $TYPE := $GIVEN & $GIVEN;\n"
                           "constant bits : $TYPE(twice'length / 2 - 1 downto 0) := $GIVEN;\n");
    if (!g_str_equal(t->package, "numeric_std"))
        g_string_prepend(body, "use work.numeric_std.all;\n");
    g_string_replace(body, "$IEEE", function, 0);
    g_string_replace(body, "$RESULT", result, 0);
    g_string_replace(body, "$TYPE", p->types->pdata[vector], 0);
    g_string_replace(body, "$N", "bits'length", 0);
    g_string_replace(body, "$V", "bits", 0);
    g_string_replace(body, "$GIVEN", p->names->pdata[vector], 0);
    g_string_replace(body, "$I", p->names->pdata[last - vector], 0);
    g_string_append_printf(t->bodies, " is\n%s\nend;\n", body->str);
}

/* The groups are the whole declaration, its name, its parameters and "return TYPE". */
static void put_subprogram(const package_text *t, char *const *groups) {
    const char *name = groups[1], *result = groups[3] ? groups[3] : "";
    g_auto(parameters) p = read_parameters(groups[2]);
    g_autofree char *types = g_strjoinv(",", (char **)p.types->pdata);
    const correction *c = find_correction(t->package, name, types);
    if (c) {
        g_string_append_printf(t->declarations, "%s;\n", groups[0]);
        g_string_append(t->bodies, groups[0]);
        put_body(t, c, name, &p, result + strlen("return"));
    } else {
        g_string_append_printf(t->declarations, "alias %s is ieee.%s.%s [%s %s];\n", name,
                               t->package, name, types, result);
    }
}

/* In VHDL-93 the alias of a type brings predefined comparisons that nothing can hide. A subtype
 * brings no operator. */
static void put_type(const package_text *t, const char *name) {
    g_string_append_printf(t->declarations, "%s %s is ieee.%s.%s;\n",
                           t->vhdl_2008 ? "alias" : "subtype", name, t->package, name);
    for (unsigned bits = 0; bits < 4 && !t->vhdl_2008 && g_str_has_suffix(name, "signed"); bits++)
        g_string_append_printf(t->declarations,
                               "alias \"&\" is ieee.%s.\"&\" [%s, %s return %s];\n", t->package,
                               bits & 1 ? "std_logic" : name, bits & 2 ? "std_logic" : name, name);
}

static void put_declarations(const package_text *t, const char *text) {
    g_autoptr(GRegex) declaration = g_regex_new(
        "\\b(?|(?:sub)?type\\s+(\\w+)|alias\\s+(\\w+)\\s+is\\s+\\w+\\s*(\\[.*?\\])|"
        "(?:function|procedure)\\s+(\\w+|\"[^\"]+\")\\s*\\((.*?)\\)\\s*(return\\s+\\w+)?(?=\\s*;))",
        G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(declaration, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        if (!groups[2])
            put_type(t, groups[1]);
        else if (*groups[2] != '[')
            put_subprogram(t, groups);
        else
            g_string_append_printf(t->declarations, "alias %s is ieee.%s.%s %s;\n", groups[1],
                                   t->package, groups[1], groups[2]);
    }
}

static bool put_package(GString *out, const char *directory, bool vhdl_2008, const char *package,
                        GError **error) {
    const char *ieee = vhdl_2008 ? "ieee2008" : "ieee/v93";
    g_autofree char *path =
        g_strdup_printf("%s/src/%s/%s.vhdl", directory,
                        g_str_has_prefix(package, "numeric") ? ieee : "synopsys", package);
    g_autofree char *text = text_read(path, error);
    if (!text)
        return false;
    g_autoptr(GRegex) rest = g_regex_new("--[^\\n]*|(?s)\\bpackage\\s+body\\b.*",
                                         G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autofree char *code = g_regex_replace_literal(rest, text, -1, 0, "", 0, NULL);
    g_autofree char *lower = g_ascii_strdown(code, -1);
    g_autoptr(GString) bodies = g_string_new(NULL);
    g_string_append_printf(
        out, "library ieee; use ieee.std_logic_1164.all, std.textio.all;\npackage %s is\n",
        package);
    put_declarations(&(package_text){package, vhdl_2008, out, bodies}, lower);
    g_string_append_printf(out, "end;\npackage body %s is\n%send;\n", package, bodies->str);
    return true;
}

char *ieee_library(const char *directory, bool vhdl_2008, GError **error) {
    g_auto(GStrv) packages = g_strsplit(IEEE_PACKAGES, "|", -1);
    g_autoptr(GString) out = g_string_new(NULL);
    for (char **package = packages; *package; package++)
        if ((vhdl_2008 || !g_str_equal(*package, "numeric_std_unsigned")) &&
            !put_package(out, directory, vhdl_2008, *package, error))
            return NULL;
    if (vhdl_2008)
        g_string_append(out,
                        "context " IEEE_CONTEXT " is library ieee, " IEEE_LIBRARY ";\n"
                        "use ieee.std_logic_1164.all, " IEEE_LIBRARY ".numeric_std.all; end;\n");
    return g_strdup(out->str);
}
