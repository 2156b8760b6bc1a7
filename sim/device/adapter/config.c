#include "device/adapter/config.h"

#include "base/error.h"
#include "base/names.h"
#include "base/text.h"
#include "device/adapter/bench.h"

#include <string.h>

enum { FORMAT_VERSION = 1, MAX_WORDS = 20000, DEFAULT_TIMEOUT = 30, MAX_TIMEOUT = 86400, ANY = -1 };

typedef struct {
    adapter *out;
    size_t line, words;
    uint32_t seen; /* Bit n: settings[n] has been given. */
    adapter_entry wrapper;
} parser;

/* Each takes a setting's words, whose number has been checked. */
typedef bool setter(parser *p, char **words, GError **error);

static bool add_entry(parser *p, entry_kind kind, const char *a, const char *b, const char *c) {
    const adapter_entry entry = {kind, p->line, {a, b, c}};
    g_array_append_val(p->out->entries, entry);
    return true;
}

static bool add_words(GPtrArray *list, char **words) {
    for (; *words; words++)
        g_ptr_array_add(list, *words);
    return true;
}

static bool set_number(const char *word, unsigned least, unsigned most, unsigned *out,
                       GError **error) {
    uint64_t value = 0;
    if (!text_number(word, most, &value) || value < least)
        return fail(error, "'%s' is not a number from %u to %u", word, least, most);
    *out = (unsigned)value;
    return true;
}

static bool set_version(G_GNUC_UNUSED parser *p, char **words, GError **error) {
    unsigned version = 0;
    return set_number(words[0], FORMAT_VERSION, FORMAT_VERSION, &version, NULL) ||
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
    static const language languages[] = {LANGUAGE_SV, LANGUAGE_SV, LANGUAGE_VHDL, LANGUAGE_VHDL};
    const char *dot = strrchr(words[0], '.');
    const int index = dot ? name_index(extensions, dot) : -1;
    if (index < 0)
        return fail(error, "the wrapper's name must end in .sv, .v, .vhd or .vhdl");
    p->out->language = languages[index];
    p->wrapper = (adapter_entry){ENTRY_SOURCE, p->line, {words[0]}};
    return true;
}

static bool set_source(parser *p, char **words, G_GNUC_UNUSED GError **error) {
    for (; *words; words++)
        add_entry(p, ENTRY_SOURCE, *words, NULL, NULL);
    return true;
}

static bool set_library(parser *p, char **words, GError **error) {
    if (!g_regex_match_simple("^[A-Za-z][A-Za-z0-9_]*$", words[0], 0, 0))
        return fail(error, "'%s' is not the name of a VHDL library", words[0]);
    for (char *c = words[0]; *c; c++)
        *c = g_ascii_tolower(*c);
    for (char **pattern = words + 1; *pattern; pattern++)
        add_entry(p, ENTRY_SOURCE, *pattern, words[0], NULL);
    return true;
}

static bool set_include(parser *p, char **words, G_GNUC_UNUSED GError **error) {
    for (; *words; words++)
        add_entry(p, ENTRY_INCLUDE, *words, NULL, NULL);
    return true;
}

static bool set_stand_in(parser *p, char **words, G_GNUC_UNUSED GError **error) {
    return add_entry(p, ENTRY_STAND_IN, words[0], words[1], NULL);
}

static bool set_patch(parser *p, char **words, G_GNUC_UNUSED GError **error) {
    return add_entry(p, ENTRY_PATCH, words[0], words[1], words[2]);
}

static bool set_glue(parser *p, char **words, GError **error) {
    static const char *const names[] = {"decode", "memories", "registers", "altsyncram", NULL};
    static const rule_id supplies[][4] = {
        {RULE_BUS_MIRROR, RULE_BUS_BYTE, RULE_BUS_SPLIT, RULE_COUNT},
        {RULE_BUS_WAIT, RULE_COUNT},
        {RULE_BUS_REGISTER, RULE_BUS_CGB_BIT, RULE_COUNT},
        {RULE_COUNT}};
    for (; *words; words++) {
        const int index = name_parse("glue", names, *words, error);
        if (index < 0)
            return false;
        add_entry(p, ENTRY_GLUE, names[index], NULL, NULL);
        for (const rule_id *rule = supplies[index]; *rule != RULE_COUNT; rule++)
            p->out->supplied[*rule] = true;
    }
    return true;
}

static bool set_supplied(parser *p, char **words, GError **error) {
    for (; *words; words++) {
        const int rule = name_parse("rule", rule_names, *words, error);
        if (rule < 0)
            return false;
        p->out->supplied[rule] = true;
    }
    return true;
}

static bool set_define(parser *p, char **words, GError **error) {
    for (char **word = words; *word; word++)
        if (!g_ascii_isalpha(**word) && **word != '_')
            return fail(error, "'%s' is not a macro's name; only a # starts a comment", *word);
    return add_words(p->out->defines, words);
}

static bool set_flags(parser *p, char **words, G_GNUC_UNUSED GError **error) {
    return add_words(p->out->flags, words);
}

static bool set_run_flags(parser *p, char **words, G_GNUC_UNUSED GError **error) {
    return add_words(p->out->run_flags, words);
}

static bool set_program(parser *p, char **words, G_GNUC_UNUSED GError **error) {
    g_autofree char *path = g_canonicalize_filename(words[0], p->out->folder);
    p->out->program = strchr(words[0], '/') ? g_string_chunk_insert(p->out->strings, path) : *words;
    return true;
}

static bool set_vhdl(parser *p, char **words, GError **error) {
    const int index =
        name_parse("way to run VHDL", (const char *[]){"native", "converted", NULL}, *words, error);
    p->out->converts = index == 1;
    return index >= 0;
}

static bool set_clock_ratio(parser *p, char **words, GError **error) {
    return set_number(words[0], 1, BENCH_MAX_RATIO, &p->out->clock_ratio, error);
}

static bool set_read_latency(parser *p, char **words, GError **error) {
    return set_number(words[0], 0, BENCH_MAX_LATENCY, &p->out->read_latency, error);
}

static bool set_timeout(parser *p, char **words, GError **error) {
    return set_number(words[0], 1, MAX_TIMEOUT, &p->out->timeout, error);
}

static bool set_color(parser *p, char **words, GError **error) {
    static const char *const names[] = {"bgr555", "rgb555", "bgr666", "rgb666",
                                        "bgr888", "rgb888", NULL};
    const int index = name_parse("color format", names, words[0], error);
    if (index >= 0)
        p->out->color = (color_format){names[index][3] - '0', names[index][0] == 'r'};
    return index >= 0;
}

static bool set_pixels(parser *p, char **words, GError **error) {
    const int index =
        name_parse("kind of pixels", (const char *[]){"xy", "stream", NULL}, words[0], error);
    p->out->stream = index == 1;
    return index >= 0;
}

static bool set_warm_up(parser *p, char **words, GError **error) {
    const int index =
        name_parse("kind of warm-up", (const char *[]){"short", "whole", NULL}, words[0], error);
    p->out->whole_warm_up = index == 1;
    return index >= 0;
}

/* A word is a pin, its port, its group or "all". */
static pin_set pins_named(const char *word) {
    pin_set named = 0;
    for (pin_id pin = 0; pin < PIN_COUNT; pin++) {
        g_autofree char *port = g_strconcat(pin_names[pin], "_o", NULL);
        const char *const names[] = {pin_names[pin], port, pin_group(pin), "all", NULL};
        named |= name_index(names, word) < 0 ? 0 : 1U << pin;
    }
    return named;
}

static bool set_pins(parser *p, char **words, GError **error) {
    for (; *words; words++) {
        const pin_set named = pins_named(g_strchomp(g_strdelimit(*words, ",", ' ')));
        if (!named)
            return name_parse("pin", pin_names, *words, error) >= 0;
        p->out->pins |= named & ~(pin_set)PINS_POSITION;
    }
    return true;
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

static const struct {
    const char *name, *arguments;
    int least, most;
    bool repeats;
    setter *set;
} settings[] = {
    {"version", "NUMBER", 1, 1, false, set_version},
    {"name", "TEXT", 1, ANY, false, set_name},
    {"wrapper", "FILE", 1, 1, false, set_wrapper},
    {"source", "PATTERN...", 1, ANY, true, set_source},
    {"library", "NAME PATTERN...", 2, ANY, true, set_library},
    {"include", "FOLDER...", 1, ANY, true, set_include},
    {"stand-in", "FILE REPLACEMENT", 2, 2, true, set_stand_in},
    {"patch", "FILE \"OLD\" \"NEW\"", 3, 3, true, set_patch},
    {"glue", "NAME...", 1, ANY, true, set_glue},
    {"supplied", "RULE...", 1, ANY, true, set_supplied},
    {"define", "NAME[=VALUE]...", 1, ANY, true, set_define},
    {"flags", "FLAG...", 1, ANY, true, set_flags},
    {"run-flags", "FLAG...", 1, ANY, true, set_run_flags},
    {"program", "NAME", 1, 1, false, set_program},
    {"vhdl", "converted|native", 1, 1, false, set_vhdl},
    {"clock-ratio", "NUMBER", 1, 1, false, set_clock_ratio},
    {"read-latency", "CYCLES", 1, 1, false, set_read_latency},
    {"timeout", "SECONDS", 1, 1, false, set_timeout},
    {"color", "FORMAT", 1, 1, false, set_color},
    {"pixels", "xy|stream", 1, 1, false, set_pixels},
    {"pins", "PIN...", 1, ANY, true, set_pins},
    {"offset", "CYCLES", 1, 1, false, set_offset},
    {"warm-up", "short|whole", 1, 1, false, set_warm_up},
};

static int find_setting(char *name, GError **error) {
    const char *names[G_N_ELEMENTS(settings) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        names[i] = settings[i].name;
    const bool british = g_ascii_strcasecmp(name, "colour") == 0;
    return name_parse("setting", names, british ? "color" : g_strdelimit(name, "_", '-'), error);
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
    const int index = find_setting(text_word(&line), error);
    if (index < 0)
        return false;
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (char *word; (word = text_word(&line));) {
        /* Only the text that a patch puts in may be empty. */
        if (!*word && !(settings[index].set == set_patch && words->len == 2))
            return fail(error, "'%s' has an empty word", settings[index].name);
        g_ptr_array_add(words, g_string_chunk_insert(p->out->strings, word));
    }
    const int count = (int)words->len;
    if (count < settings[index].least ||
        (settings[index].most != ANY && count > settings[index].most))
        return fail(error, "expected: %s %s (a word with spaces goes in double quotes)",
                    settings[index].name, settings[index].arguments);
    if ((p->words += words->len) > MAX_WORDS)
        return fail(error, "the config has over %d words", MAX_WORDS);
    if (p->seen >> index & 1 && !settings[index].repeats)
        return fail(error, "'%s' is given twice", settings[index].name);
    p->seen |= 1U << index;
    g_ptr_array_add(words, NULL);
    return settings[index].set(p, (char **)words->pdata, error);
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
        if (!parse_line(&p, line, &cause)) {
            fail_at(error, path, p.line, "%s", cause->message);
            return NULL;
        }
    }
    if (cause) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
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
