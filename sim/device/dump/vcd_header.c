/* The declarations of a VCD. */
#include "base/names.h"
#include "base/text.h"
#include "device/dump/vcd.h"

#include <string.h>

enum { MAX_NAME = 16384, MAX_DEPTH = 1024, MAX_FIELDS = 64 };

typedef struct {
    vcd_reader *reader;
    catalog *signals;
    GPtrArray *fields; /* The words of the section being read. */
    GString *path;     /* The open scopes, each followed by a dot. */
    size_t depth, outer_length[MAX_DEPTH];
} header;

static const char *field(const header *h, guint index) {
    return g_ptr_array_index(h->fields, index);
}

/* Reads up to $end. A variable's third field is its identifier, which may be any word at all. */
static bool read_fields(header *h, bool of_variable) {
    g_ptr_array_set_size(h->fields, 0);
    for (token word; tokens_next(&h->reader->words, &word);) {
        const bool identifier = of_variable && h->fields->len == 2;
        if (token_is(word, "$end") && !identifier)
            return true;
        if (token_is(word, "$var") && !identifier)
            return tokens_fail(&h->reader->words, "the section before this $var has no $end");
        if (word.length > MAX_NAME || h->fields->len == MAX_FIELDS)
            return tokens_fail(&h->reader->words, "the section is too long, or has no $end");
        g_ptr_array_add(h->fields, g_strndup(word.text, word.length));
    }
    return vcd_truncated(h->reader, "in its header");
}

/* Joins the fields from `first` on, as in "data [7:0]", less the mark of an escaped name. */
static bool append_name(header *h, guint first) {
    for (guint i = first; i < h->fields->len; i++) {
        const char *word = field(h, i);
        if (i > first && word[0] != '[')
            g_string_append_c(h->path, ' ');
        g_string_append(h->path, word + (i == first && word[0] == '\\'));
    }
    return h->path->len <= MAX_NAME ||
           tokens_fail(&h->reader->words, "a name of over %d characters", MAX_NAME);
}

static bool enter_scope(header *h) {
    if (!read_fields(h, false))
        return false;
    if (h->depth == MAX_DEPTH)
        return tokens_fail(&h->reader->words, "scopes nest over %d deep", MAX_DEPTH);
    h->outer_length[h->depth++] = h->path->len;
    if (!append_name(h, 1))
        return false;
    if (h->fields->len > 1) /* Verilator can write a scope with no name. */
        g_string_append_c(h->path, '.');
    return true;
}

static bool leave_scope(header *h) {
    if (h->depth == 0)
        return tokens_fail(&h->reader->words, "$upscope with no open $scope");
    g_string_truncate(h->path, h->outer_length[--h->depth]);
    return read_fields(h, false);
}

/* Takes the range off the name. Brackets that do not fit the width are an array's index, which
 * stays, or the dimensions of a packed array, which go. */
static bit_range cut_range(GString *name, uint32_t width) {
    bit_range range;
    size_t length = range_split(name->str, &range);
    if (length && range_width(range) == width) {
        g_string_truncate(name, length);
        return range;
    }
    for (; length && range.left != range.right; length = range_split(name->str, &range))
        g_string_truncate(name, length);
    return (bit_range){(int32_t)MAX(width, 1) - 1, 0};
}

static bool read_variable(header *h) {
    static const char *const not_logic[] = {"real",   "realtime", "shortreal", "real_parameter",
                                            "string", "event",    NULL};
    token_reader *words = &h->reader->words;
    if (!read_fields(h, true))
        return false;
    if (h->fields->len < 4)
        return tokens_fail(words, "expected $var TYPE WIDTH IDENTIFIER NAME $end");
    if (strcmp(field(h, 0), "port") == 0)
        return tokens_fail(words, "this is an extended VCD ($dumpports); write a plain one");
    uint64_t width = 0;
    if (!text_number(field(h, 1), VARIABLE_MAX_BITS, &width))
        return tokens_fail(words, "the width is not a number up to %d", VARIABLE_MAX_BITS);

    const size_t scope_length = h->path->len;
    if (!append_name(h, 3))
        return false;
    variable declared = {.range = cut_range(h->path, (uint32_t)width),
                         .logic = width > 0 && name_index(not_logic, field(h, 0)) < 0,
                         .code = vcd_code((token){field(h, 2), strlen(field(h, 2))})};
    declared.name = h->path->str;
    h->reader->declared[declared.code % VCD_DECLARED_BITS / 8] |= 1U << declared.code % 8;
    catalog_declare(h->signals, &declared);
    g_string_truncate(h->path, scope_length);
    return true;
}

static bool read_timescale(header *h) {
    if (!read_fields(h, false))
        return false;
    for (guint i = 0; i < h->fields->len; i++)
        g_strlcat(h->reader->unit, field(h, i), sizeof h->reader->unit);
    g_strcanon(h->reader->unit, G_CSET_DIGITS G_CSET_a_2_z ".", '?');
    return true;
}

/* GHDL writes "$comment NAME is not handled $end" in place of a record. */
static bool read_comment(header *h) {
    static const char *const rest[] = {"is", "not", "handled", "$end"};
    g_autofree char *name = NULL;
    token word;
    for (size_t i = 0; i <= G_N_ELEMENTS(rest); i++) {
        if (!tokens_next(&h->reader->words, &word))
            return vcd_truncated(h->reader, "in its header");
        if (i == 0 && !token_is(word, "$end"))
            name =
                g_strdup_printf("%s%.*s", h->path->str, (int)MIN(word.length, MAX_NAME), word.text);
        else if (i == 0 || !token_is(word, rest[i - 1]))
            return token_is(word, "$end") || vcd_skip_section(h->reader);
    }
    catalog_leave_out(h->signals, name);
    return true;
}

static bool read_section(header *h, token keyword) {
    if (token_is(keyword, "$var"))
        return read_variable(h);
    if (token_is(keyword, "$scope"))
        return enter_scope(h);
    if (token_is(keyword, "$upscope"))
        return leave_scope(h);
    if (token_is(keyword, "$timescale"))
        return read_timescale(h);
    if (token_is(keyword, "$comment"))
        return read_comment(h);
    if (keyword.text[0] == '$' && !token_is(keyword, "$end"))
        return vcd_skip_section(h->reader); /* $date, $version, $attrbegin. */
    return tokens_fail(&h->reader->words, "expected a VCD declaration such as $var, not '%s'",
                       token_format(keyword).text);
}

static bool read_header(vcd_reader *reader, catalog *signals) {
    g_autoptr(GPtrArray) fields = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) path = g_string_new(NULL);
    header h = {.reader = reader, .signals = signals, .fields = fields, .path = path};
    for (token keyword; tokens_next(&reader->words, &keyword);) {
        if (token_is(keyword, "$enddefinitions"))
            return read_fields(&h, false);
        if (!read_section(&h, keyword))
            return false;
    }
    return vcd_truncated(reader, "before $enddefinitions");
}

bool vcd_connect(vcd_reader *reader, const signal_map *map, follower *f, GError **error) {
    g_autoptr(catalog) signals = catalog_new(map);
    reader->words.error = error;
    if (map_apply(map, f, error) && read_header(reader, signals))
        reader->sampler = sampler_new(map, signals, f, error);
    return reader->sampler;
}
