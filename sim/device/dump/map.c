#include "device/dump/map.h"

#include "base/error.h"
#include "base/names.h"
#include "base/text.h"

#include <string.h>

enum { MAP_VERSION = 1, MAX_NAME = 1024 };

typedef enum {
    SCOPE,
    ZERO,
    LOAD,
    VARIANT,
    START,
    SPAN,
    SKIP,
    VERSION,
    INPUTS,
    STATEMENTS
} statement;
static const char *const statement_names[STATEMENTS] = {
    "scope", "zero", "load", "variant", "start", "span", "skip", "version", "inputs"};

typedef struct {
    signal_map *map;
    size_t line;
    char *scope; /* Goes before each signal's name. */
} parser;

/* As in Verilog: 4'h6, 2'b01, 8'd0. */
static bool parse_sized(char *word, map_term *term) {
    char *tick = strchr(word, '\'');
    const char letter = g_ascii_tolower(tick[1]);
    const unsigned base = letter == 'b' ? 2 : letter == 'd' ? 10 : letter == 'h' ? 16 : 0;
    g_autofree char *size = g_strndup(word, (size_t)(tick - word));
    guint64 width = 0;
    guint64 value = 0;
    const bool valid =
        base && g_ascii_string_to_unsigned(size, 10, 1, MAP_MAX_BITS, &width, NULL) &&
        g_ascii_string_to_unsigned(tick + 2, base, 0, (1ULL << width) - 1, &value, NULL);
    *term = (map_term){.value = (uint32_t)value, .width = (uint32_t)width};
    return valid;
}

static bool parse_term(const parser *p, unsigned role, char *word, map_term *term, GError **error) {
    uint64_t value = 0;
    if (g_ascii_isdigit(word[0]) && strchr(word, '\''))
        return parse_sized(word, term) ||
               fail(error, "'%s' is not a constant like 4'h6 whose value fits its width", word);
    if (text_number(word, UINT64_MAX, &value)) {
        term->value = (uint32_t)value;
        return value >> signal_bits(role) == 0 || fail(error, "%s does not fit the %u bits of %s",
                                                       word, signal_bits(role), signal_name(role));
    }
    term->inverted = word[0] == '!' || word[0] == '~';
    word += term->inverted;
    const bool rooted = word[0] == '/';
    word += rooted;
    word += word[0] == '\\';
    if (!word[0] || strchr("{&|^=", word[0]) || g_str_has_suffix(word, ","))
        return fail(error, "expected signals or constants side by side, with no operators; "
                           "!name inverts one");
    term->name = g_strconcat(p->scope && !rooted ? p->scope : "", word, NULL);
    return strlen(term->name) <= MAX_NAME || fail(error, "a name of over %d bytes", MAX_NAME);
}

static bool parse_role(parser *p, unsigned role, char *rest, GError **error) {
    map_role *out = &p->map->roles[role];
    if (out->line)
        return fail(error, "%s was already given on line %zu", signal_name(role), out->line);
    out->line = p->line;
    bool has_signal = false;
    bool has_unsized = false;
    for (char *word; (word = text_word(&rest));) {
        if (out->count == MAP_MAX_BITS)
            return fail(error, "%s has more parts than bits", signal_name(role));
        map_term *term = &out->terms[out->count++];
        if (!parse_term(p, role, word, term, error))
            return false;
        has_signal |= term->name != NULL;
        has_unsized |= !term->name && !term->width;
    }
    if (has_unsized && out->count > 1)
        return fail(error, "a constant beside other parts needs a width, as in 4'h6");
    if (!has_signal && (role <= INPUT_RESET || role == ROLE_CLOCK))
        return fail(error, "%s needs a signal, not only a constant", signal_name(role));
    if (role < PIN_COUNT)
        p->map->pins |= 1U << role;
    return true;
}

static bool parse_load(parser *p, char *rest, GError **error) {
    char *target = text_word(&rest);
    const char *file = text_word(&rest);
    if (!file || text_word(&rest))
        return fail(error, "expected load MEMORY[+OFFSET] FILE; quote a name that has spaces");
    char *plus = strchr(target, '+');
    if (plus)
        *plus++ = '\0';
    const int index = name_parse("memory", memory_names, target, error);
    if (index < 0)
        return false;
    uint64_t offset = 0;
    if (plus && (!text_number(plus, memory_at(index)->bytes - 1, &offset) || offset % 2))
        return fail(error, "the offset '%s' is not an even number inside %s", plus,
                    memory_names[index]);
    if (p->map->image_count == MAP_MAX_IMAGES)
        return fail(error, "over %d images", MAP_MAX_IMAGES);
    g_autofree char *folder = g_path_get_dirname(p->map->path);
    char *path = g_path_is_absolute(file) ? g_strdup(file) : g_build_filename(folder, file, NULL);
    p->map->images[p->map->image_count++] = (map_image){p->line, index, (uint32_t)offset, path};
    return true;
}

static bool parse_scope(parser *p, char *rest, GError **error) {
    char *name = text_word(&rest);
    if (text_word(&rest))
        return fail(error, "expected one scope; quote a name that has spaces");
    name += name[0] == '/';
    const bool closed = !name[0] || strchr("./", name[strlen(name) - 1]);
    g_free(p->scope);
    p->scope = g_strconcat(name, closed ? "" : ".", NULL);
    return true;
}

static bool parse_start(signal_map *map, const char *text, GError **error) {
    uint64_t line = 0, cycle = 0;
    if (!text_pair(text, ":", DOTCLOCK_LINE_CYCLES - 1, &line, &cycle) || line >= DOTCLOCK_LINES)
        return fail(error, "expected start LINE:CYCLE, from 0:0 to 227:1231");
    map->start = (uint32_t)time_at(0, line, cycle);
    map->pinned = true;
    return true;
}

bool map_parse_span(const char *text, uint64_t *cycles, GError **error) {
    static const char *const units[] = {"cycle", "cycles", "line", "lines",
                                        "frame", "frames", NULL};
    static const uint64_t lengths[] = {1, DOTCLOCK_LINE_CYCLES, DOTCLOCK_FRAME_CYCLES};
    const size_t digits = strspn(text, G_CSET_DIGITS);
    g_autofree char *number = g_strndup(text, digits);
    const int unit = name_index(units, text + digits + strspn(text + digits, " \t"));
    if (unit < 0 || !text_number(number, UINT32_MAX, cycles) || !*cycles)
        return fail(error, "'%s' is not a count of frames, lines or cycles, as in 2frames", text);
    *cycles *= lengths[unit / 2];
    return true;
}

static bool parse_statement(parser *p, statement kind, char *rest, GError **error) {
    static const char *const timings[] = {"before-edge", "with-edge", NULL};
    signal_map *map = p->map;
    uint64_t version = 0;
    switch (kind) {
    case SCOPE:
        return parse_scope(p, rest, error);
    case ZERO:
        return name_add_words("memory", memory_names, rest, &map->zero, error);
    case LOAD:
        return parse_load(p, rest, error);
    case VARIANT:
        return name_add_words("variant", variant_names, rest, &map->variants, error);
    case START:
        return parse_start(map, rest, error);
    case SPAN:
        return map_parse_span(rest, &map->span, error);
    case SKIP:
        return map_parse_span(rest, &map->skip, error);
    case INPUTS:
        return name_choose("timing", timings, rest, &map->inputs_with_edge, error);
    case VERSION:
    default:
        return (text_number(rest, MAP_VERSION, &version) && version == MAP_VERSION) ||
               fail(error, "this release reads maps of version %d, not '%s'", MAP_VERSION, rest);
    }
}

static bool parse_line(parser *p, char *rest, GError **error) {
    const char *names[ROLE_COUNT + STATEMENTS + 1] = {NULL};
    for (unsigned i = 0; i < ROLE_COUNT + STATEMENTS; i++)
        names[i] = i < ROLE_COUNT ? signal_name(i) : statement_names[i - ROLE_COUNT];
    /* People also write "pin = signal" and "pin: signal". */
    const size_t length = strcspn(rest, " \t=:");
    g_autofree char *key = g_strndup(rest, length);
    rest += length + strspn(rest + length, " \t=:");
    const int index = name_parse("pin or statement", names, key, error);
    if (index < 0)
        return false;
    if (!*g_strchug(rest))
        return fail(error, "%s needs a value", names[index]);
    return index < ROLE_COUNT ? parse_role(p, (unsigned)index, rest, error)
                              : parse_statement(p, index - ROLE_COUNT, rest, error);
}

static bool check_complete(const signal_map *map, GError **error) {
    static const unsigned needed[] = {ROLE_CLOCK,   INPUT_RESET,    INPUT_BUS_REQ,
                                      INPUT_BUS_WE, INPUT_BUS_ADDR, INPUT_BUS_WDATA};
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
        if (!map->roles[needed[i]].line)
            return fail_at(error, map->path, 0, "the map has no %s", signal_name(needed[i]));
    if (!map->roles[INPUT_BUS_SIZE].line == !map->roles[ROLE_BUS_BE].line)
        return fail_at(error, map->path, map->roles[ROLE_BUS_BE].line,
                       "the map needs either bus_size or bus_be");
    return map->pins ||
           fail_at(error, map->path, 0, "the map has no output, so nothing would be compared");
}

signal_map *map_load(const char *path, GError **error) {
    g_autoptr(text_reader) reader = text_open(path, error);
    if (!reader)
        return NULL;
    g_autoptr(signal_map) map = g_new0(signal_map, 1);
    map->path = g_strdup(path);
    parser p = {.map = map};
    for (char *line; !*error && (line = text_next(reader, error));) {
        p.line = reader->line;
        if (!parse_line(&p, line, error))
            g_prefix_error(error, "%s:%zu: ", path, p.line);
    }
    g_free(p.scope);
    return !*error && check_complete(map, error) ? g_steal_pointer(&map) : NULL;
}

void map_free(signal_map *map) {
    for (size_t role = 0; role < ROLE_COUNT; role++)
        for (size_t i = 0; i < map->roles[role].count; i++)
            g_free(map->roles[role].terms[i].name);
    for (unsigned i = 0; i < map->image_count; i++)
        g_free(map->images[i].path);
    g_free(map->path);
    g_free(map);
}

bool map_apply(const signal_map *map, follower *f, GError **error) {
    f->segment->variants = map->variants;
    f->pins = map->pins;
    f->start = map->start;
    f->pinned = map->pinned;
    f->skip = map->skip;
    follower_zero(f, map->zero);
    for (const map_image *image = map->images; image < map->images + map->image_count; image++) {
        if (!follower_load(f, image->memory, image->offset, image->path, error)) {
            g_prefix_error(error, "%s:%zu: ", map->path, image->line);
            return false;
        }
    }
    return true;
}
