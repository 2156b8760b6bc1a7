#include "device/adapter/config.h"

#include "base/error.h"
#include "base/names.h"
#include "base/text.h"
#include "device/adapter/bench.h"

#include <string.h>

enum { FORMAT_VERSION = 1, MAX_WORDS = 20000, DEFAULT_TIMEOUT = 30, MAX_TIMEOUT = 86400 };
enum { ANY = INT_MAX };

typedef struct {
    adapter *out;
    size_t line, words;
    uint32_t seen; /* Bit n: settings[n] has been given. */
    adapter_entry wrapper;
} parser;

/* A setting has one of the last five fields, which says where its words go. */
typedef struct {
    const char *name, *arguments;
    int least, most;
    enum { ONCE, REPEATS, LIST } form; /* A list repeats, and each of its words stands alone. */
    entry_kind entry;
    bool (*set)(parser *p, char **words, GError **error);
    GPtrArray *list;
    struct {
        unsigned *value, least, most;
    } number;
    struct {
        bool *second;
        const char *kind, *names[3];
    } choice;
} setting;

static void add_entry(parser *p, adapter_entry entry) {
    entry.line = p->line;
    g_array_append_val(p->out->entries, entry);
}

static bool set_version(G_GNUC_UNUSED parser *p, char **words, GError **error) {
    uint64_t version = 0;
    return (text_number(words[0], FORMAT_VERSION, &version) && version == FORMAT_VERSION) ||
           fail(error, "this dotclock reads version %d of the format, not '%s'", FORMAT_VERSION,
                words[0]);
}

static bool set_name(parser *p, char **words, G_GNUC_UNUSED GError **error) {
    g_autofree char *name = g_strjoinv(" ", words);
    p->out->name = g_string_chunk_insert(p->out->strings, name);
    return true;
}

static bool set_wrapper(parser *p, char **words, GError **error) {
    static const char *const extensions[] = {".sv", ".v", ".vhd", ".vhdl", NULL};
    const char *dot = strrchr(words[0], '.');
    const int index = dot ? name_index(extensions, dot) : -1;
    if (index < 0)
        return fail(error, "the wrapper's name must end in .sv, .v, .vhd or .vhdl");
    p->out->language = g_str_has_prefix(extensions[index], ".vhd") ? LANGUAGE_VHDL : LANGUAGE_SV;
    p->wrapper = (adapter_entry){ENTRY_SOURCE, p->line, {words[0]}};
    return true;
}

static bool set_library(parser *p, char **words, GError **error) {
    if (!g_regex_match_simple("^[A-Za-z][A-Za-z0-9_]*$", words[0], 0, 0))
        return fail(error, "'%s' is not the name of a VHDL library", words[0]);
    for (char *c = words[0]; *c; c++)
        *c = g_ascii_tolower(*c);
    for (char **pattern = words + 1; *pattern; pattern++)
        add_entry(p, (adapter_entry){ENTRY_SOURCE, .words = {*pattern, words[0]}});
    return true;
}

static bool set_glue(parser *p, char **words, GError **error) {
    static const char *const names[] = {"decode", "memories", "registers", "altsyncram", NULL};
    static const rule_id supplies[][4] = {
        {RULE_BUS_MIRROR, RULE_BUS_BYTE, RULE_BUS_SPLIT, RULE_COUNT},
        {RULE_BUS_WAIT, RULE_COUNT},
        {RULE_BUS_REGISTER, RULE_BUS_CGB_BIT, RULE_COUNT},
        {RULE_COUNT}};
    const int index = name_parse("glue", names, *words, error);
    if (index < 0)
        return false;
    add_entry(p, (adapter_entry){ENTRY_GLUE, .words = {names[index]}});
    for (const rule_id *rule = supplies[index]; *rule != RULE_COUNT; rule++)
        p->out->supplied[*rule] = true;
    return true;
}

static bool set_supplied(parser *p, char **words, GError **error) {
    const int rule = name_parse("rule", rule_names, *words, error);
    if (rule >= 0)
        p->out->supplied[rule] = true;
    return rule >= 0;
}

static bool set_define(parser *p, char **words, GError **error) {
    g_ptr_array_add(p->out->defines, *words);
    return g_ascii_isalpha(**words) || **words == '_' ||
           fail(error, "'%s' is not a macro's name; only a # starts a comment", *words);
}

static bool set_program(parser *p, char **words, G_GNUC_UNUSED GError **error) {
    g_autofree char *path = g_canonicalize_filename(words[0], p->out->folder);
    p->out->program = strchr(words[0], '/') ? g_string_chunk_insert(p->out->strings, path) : *words;
    return true;
}

static bool set_color(parser *p, char **words, GError **error) {
    static const char *const names[] = {"bgr555", "rgb555", "bgr666", "rgb666",
                                        "bgr888", "rgb888", NULL};
    const int index = name_parse("color format", names, words[0], error);
    if (index >= 0)
        p->out->color = (color_format){names[index][3] - '0', names[index][0] == 'r'};
    return index >= 0;
}

/* A word is a pin, its port, its group or "all". */
static bool set_pins(parser *p, char **words, GError **error) {
    const char *word = g_strchomp(g_strdelimit(*words, ",", ' '));
    pin_set named = 0;
    for (pin_id pin = 0; pin < PIN_COUNT; pin++) {
        g_autofree char *port = g_strconcat(pin_names[pin], "_o", NULL);
        const char *const names[] = {pin_names[pin], port, pin_group(pin), "all", NULL};
        named |= name_index(names, word) < 0 ? 0 : 1U << pin;
    }
    p->out->pins |= named & ~(pin_set)PINS_POSITION;
    return named || name_unknown("pin", pin_names, word, error);
}

static bool set_offset(parser *p, char **words, GError **error) {
    const char *sign = words[0];
    uint64_t size = 0;
    if (!text_number(sign + (*sign == '-' || *sign == '+'), DOTCLOCK_FRAME_CYCLES, &size))
        return fail(error, "'%s' is not a number of cycles from -%d to %d", sign,
                    DOTCLOCK_FRAME_CYCLES, DOTCLOCK_FRAME_CYCLES);
    p->out->pinned = true;
    p->out->offset = *sign == '-' ? -(int64_t)size : (int64_t)size;
    return true;
}

/* Takes a line's words, whose number has been checked, or one word of a list. */
static bool apply(parser *p, const setting *s, char **words, GError **error) {
    if (s->set)
        return s->set(p, words, error);
    if (s->number.value) {
        uint64_t value = 0;
        if (!text_number(*words, s->number.most, &value) || value < s->number.least)
            return fail(error, "'%s' is not a number from %u to %u", *words, s->number.least,
                        s->number.most);
        *s->number.value = (unsigned)value;
    } else if (s->choice.second) {
        const int index = name_parse(s->choice.kind, s->choice.names, *words, error);
        *s->choice.second = index == 1;
        return index >= 0;
    } else if (s->list) {
        g_ptr_array_add(s->list, *words);
    } else {
        adapter_entry entry = {.kind = s->entry};
        memcpy(entry.words, words, (size_t)s->least * sizeof *words);
        add_entry(p, entry);
    }
    return true;
}

static bool parse_words(parser *p, const setting *s, bool again, char *line, GError **error) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (char *word; (word = text_word(&line));) {
        /* Only the text that a patch puts in may be empty. */
        if (!*word && !(s->entry == ENTRY_PATCH && words->len == 2))
            return fail(error, "'%s' has an empty word", s->name);
        g_ptr_array_add(words, g_string_chunk_insert(p->out->strings, word));
    }
    const int count = (int)words->len;
    if (count < s->least || count > s->most)
        return fail(error, "expected: %s %s (a word with spaces goes in double quotes)", s->name,
                    s->arguments);
    if ((p->words += words->len) > MAX_WORDS)
        return fail(error, "the config has over %d words", MAX_WORDS);
    if (again && s->form == ONCE)
        return fail(error, "'%s' is given twice", s->name);
    g_ptr_array_add(words, NULL);
    for (int i = 0; i < (s->form == LIST ? count : 1); i++)
        if (!apply(p, s, (char **)words->pdata + i, error))
            return false;
    return true;
}

static bool parse_setting(parser *p, char *line, GError **error) {
    adapter *a = p->out;
    const setting settings[] = {
        {"version", "NUMBER", 1, 1, ONCE, .set = set_version},
        {"name", "TEXT", 1, ANY, ONCE, .set = set_name},
        {"wrapper", "FILE", 1, 1, ONCE, .set = set_wrapper},
        {"source", "PATTERN...", 1, ANY, LIST, .entry = ENTRY_SOURCE},
        {"library", "NAME PATTERN...", 2, ANY, REPEATS, .set = set_library},
        {"include", "FOLDER...", 1, ANY, LIST, .entry = ENTRY_INCLUDE},
        {"stand-in", "FILE REPLACEMENT", 2, 2, REPEATS, .entry = ENTRY_STAND_IN},
        {"patch", "FILE \"OLD\" \"NEW\"", 3, 3, REPEATS, .entry = ENTRY_PATCH},
        {"glue", "NAME...", 1, ANY, LIST, .set = set_glue},
        {"supplied", "RULE...", 1, ANY, LIST, .set = set_supplied},
        {"define", "NAME[=VALUE]...", 1, ANY, LIST, .set = set_define},
        {"flags", "FLAG...", 1, ANY, LIST, .list = a->flags},
        {"run-flags", "FLAG...", 1, ANY, LIST, .list = a->run_flags},
        {"program", "NAME", 1, 1, ONCE, .set = set_program},
        {"vhdl", "converted|native", 1, 1, ONCE,
         .choice = {&a->converts, "way to run VHDL", {"native", "converted"}}},
        {"clock-ratio", "NUMBER", 1, 1, ONCE, .number = {&a->clock_ratio, 1, BENCH_MAX_RATIO}},
        {"read-latency", "CYCLES", 1, 1, ONCE, .number = {&a->read_latency, 0, BENCH_MAX_LATENCY}},
        {"timeout", "SECONDS", 1, 1, ONCE, .number = {&a->timeout, 1, MAX_TIMEOUT}},
        {"color", "FORMAT", 1, 1, ONCE, .set = set_color},
        {"pixels", "xy|stream", 1, 1, ONCE,
         .choice = {&a->stream, "kind of pixels", {"xy", "stream"}}},
        {"pins", "PIN...", 1, ANY, LIST, .set = set_pins},
        {"offset", "CYCLES", 1, 1, ONCE, .set = set_offset},
        {"warm-up", "short|whole", 1, 1, ONCE,
         .choice = {&a->whole_warm_up, "kind of warm-up", {"short", "whole"}}},
    };
    const char *names[G_N_ELEMENTS(settings) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        names[i] = settings[i].name;
    const char *name = g_strdelimit(text_word(&line), "_", '-');
    const bool british = g_ascii_strcasecmp(name, "colour") == 0;
    const int index = name_parse("setting", names, british ? "color" : name, error);
    if (index < 0)
        return false;
    const bool again = p->seen >> index & 1;
    p->seen |= 1U << index;
    return parse_words(p, &settings[index], again, line, error);
}

/* Other formats put = or : after a setting's name, so people write them here too. */
static void drop_separator(char *line) {
    char *after = line + strcspn(line, " \t=:");
    after += strspn(after, " \t");
    if (after != line && (*after == '=' || *after == ':'))
        *after = ' ';
}

static bool quotes_pair_up(const char *line) {
    bool open = false;
    for (; (line = strchr(line, '"')); line++)
        open = !open;
    return !open;
}

static bool parse_line(parser *p, char *line, GError **error) {
    if (!quotes_pair_up(line))
        return fail(error, "a double quote is not closed");
    drop_separator(line);
    return parse_setting(p, line, error);
}

static adapter *adapter_new(const char *path) {
    adapter *a = g_new(adapter, 1);
    GStringChunk *strings = g_string_chunk_new(1024);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *name = g_filename_display_basename(folder);
    *a = (adapter){.strings = strings,
                   .path = g_string_chunk_insert(strings, path),
                   .folder = g_string_chunk_insert(strings, folder),
                   .name = g_string_chunk_insert(strings, name),
                   .entries = g_array_new(false, false, sizeof(adapter_entry)),
                   .defines = g_ptr_array_new(),
                   .flags = g_ptr_array_new(),
                   .run_flags = g_ptr_array_new(),
                   .clock_ratio = 1,
                   .read_latency = 1,
                   .timeout = DEFAULT_TIMEOUT,
                   .color = {.bits = 5},
                   .pins = PINS_REQUIRED};
    return a;
}

/* Refuses a setting that the wrapper's simulator would ignore. */
static bool check_language(const adapter *a, GError **error) {
    const bool vhdl = a->language == LANGUAGE_VHDL;
    for (size_t i = 0; i < a->entries->len; i++) {
        const adapter_entry *entry = &g_array_index(a->entries, adapter_entry, i);
        if (vhdl && entry->kind == ENTRY_INCLUDE)
            return fail_at(error, a->path, entry->line, "'include' needs a SystemVerilog wrapper");
        if (!vhdl && entry->kind == ENTRY_SOURCE && entry->words[1])
            return fail_at(error, a->path, entry->line, "'library' needs a VHDL wrapper");
        if (!vhdl && entry->kind == ENTRY_GLUE && g_str_equal(entry->words[0], "altsyncram"))
            return fail_at(error, a->path, entry->line, "the glue altsyncram needs a VHDL wrapper");
    }
    if (!vhdl && a->converts)
        return fail_at(error, a->path, 0, "'vhdl' needs a VHDL wrapper");
    return !vhdl || !a->defines->len ||
           fail_at(error, a->path, 0, "'define' needs a SystemVerilog wrapper");
}

static bool check_addresses(const adapter *a, GError **error) {
    static const pin_id pairs[][2] = {{PIN_BG_ADDR, PIN_BG_EN},
                                      {PIN_OBJ_ADDR, PIN_OBJ_EN},
                                      {PIN_PAL_ADDR, PIN_PAL_EN},
                                      {PIN_OAM_ADDR, PIN_OAM_EN}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (adapter_has(a, pairs[i][0]) && !adapter_has(a, pairs[i][1]))
            return fail_at(error, a->path, 0, "the pin %s means nothing without %s",
                           pin_names[pairs[i][0]], pin_names[pairs[i][1]]);
    return true;
}

static bool finish(parser *p, GError **error) {
    adapter *a = p->out;
    if (!p->wrapper.line)
        return fail_at(error, a->path, 0,
                       "there is no 'wrapper FILE' line; dotclock init writes a config to fill in");
    g_array_append_val(a->entries, p->wrapper);
    a->pins |= a->stream ? 0 : PINS_POSITION;
    return check_language(a, error) && check_addresses(a, error);
}

adapter *adapter_load(const char *path, GError **error) {
    g_autoptr(text_reader) reader = text_open(path, error);
    if (!reader)
        return NULL;
    g_autoptr(adapter) a = adapter_new(path);
    parser p = {.out = a};
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GError) cause = NULL;
    for (char *line; (line = text_next(reader, &cause));) {
        p.line = reader->line;
        g_checksum_update(digest, (const guchar *)line, (gssize)strlen(line) + 1);
        if (!parse_line(&p, line, &cause))
            return no_result(fail_at(error, path, p.line, "%s", cause->message));
    }
    if (cause)
        return no_result(fail(error, "%s", cause->message));
    a->digest = g_string_chunk_insert(a->strings, g_checksum_get_string(digest));
    return finish(&p, error) ? g_steal_pointer(&a) : NULL;
}

void adapter_free(adapter *a) {
    g_string_chunk_free(a->strings);
    g_array_unref(a->entries);
    g_ptr_array_unref(a->defines);
    g_ptr_array_unref(a->flags);
    g_ptr_array_unref(a->run_flags);
    g_free(a);
}
