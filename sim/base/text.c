#include "base/text.h"

#include "base/error.h"

#include <inttypes.h>
#include <string.h>

text_reader *text_open(const char *path, GError **error) {
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return no_result(fail_errno(error, path, "open"));
    text_reader *reader = g_new(text_reader, 1);
    reader->path = g_strdup(path);
    reader->stream = stream;
    reader->line = reader->start = reader->end = 0;
    return reader;
}

void text_close(text_reader *reader) {
    fclose(reader->stream);
    g_free(reader->path);
    g_free(reader);
}

/* Leaves a longest line in the buffer, unless the file ends first. */
static bool refill(text_reader *reader, GError **error) {
    const size_t unread = reader->end - reader->start;
    if (unread > TEXT_MAX_LINE || feof(reader->stream))
        return true;
    memmove(reader->buffer, reader->buffer + reader->start, unread);
    reader->start = 0;
    reader->end = unread + fread(reader->buffer + unread, 1, sizeof reader->buffer - 1 - unread,
                                 reader->stream);
    return !ferror(reader->stream) || fail_errno(error, reader->path, "read");
}

static char *refuse(const text_reader *reader, GError **error, const char *cause) {
    return no_result(fail_at(error, reader->path, reader->line, "%s", cause));
}

static char *next_raw_line(text_reader *reader, GError **error) {
    if (!refill(reader, error) || reader->start == reader->end)
        return NULL;
    char *line = reader->buffer + reader->start;
    const size_t unread = reader->end - reader->start;
    const char *newline = memchr(line, '\n', unread);
    const size_t length = newline ? (size_t)(newline - line) : unread;
    reader->line++;
    if (memchr(line, '\0', length))
        return refuse(reader, error,
                      "a NUL byte: this is a binary or UTF-16 file; save it as UTF-8 text");
    if (length > TEXT_MAX_LINE)
        return refuse(reader, error, "the line is over " G_STRINGIFY(TEXT_MAX_LINE) " bytes long");
    reader->start += length + (newline != NULL);
    line[length] = '\0';
    return reader->line == 1 && g_str_has_prefix(line, "\xEF\xBB\xBF") ? line + 3 : line;
}

static char *find_comment(char *line) {
    for (bool quoted = false; (line = strpbrk(line, "\"#")); line++) {
        if (*line == '"')
            quoted = !quoted;
        else if (!quoted)
            return line;
    }
    return NULL;
}

/* Where a # belongs to another language, taking it for a comment would silently drop the rest. */
static const char *foreign_hash(const char *line, const char *hash) {
    if (hash == line && g_regex_match_simple("^#(include\\s*[\"<]|ifn?def\\s+\\w+\\s*$|endif\\b)",
                                             line, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return "there is no preprocessor, and a # starts a comment: drop the #, or if a comment is "
               "meant, put a space after it";
    const char *base = hash;
    while (base > line && g_ascii_isalnum(base[-1]))
        base--;
    if (base < hash &&
        g_regex_match_simple(
            "^(\\d\\d?#[[:xdigit:]_.]+#|(2|8|16)#([\\dA-F_]+|[a-f]*\\d[\\da-f_]*)(\\W*$|\\s+\\d))",
            base, G_REGEX_RAW, 0))
        return "a number such as 16#1F# is written 0x1F here, as a # starts a comment; if one is "
               "meant, put a space before it";
    return NULL;
}

/* Returns the reason, if it must be refused. */
static const char *cut_comment(char *line) {
    char *hash = find_comment(line);
    if (!hash)
        return NULL;
    const char *cause = g_ascii_isalnum(hash[1]) ? foreign_hash(line, hash) : NULL;
    *hash = '\0';
    return cause;
}

char *text_next(text_reader *reader, GError **error) {
    for (char *line; (line = next_raw_line(reader, error));) {
        if (strchr(g_strchomp(line), '\r'))
            return refuse(
                reader, error,
                "a carriage return inside the line; save the file with LF or CRLF endings");
        const char *cause = cut_comment(g_strchug(line));
        if (cause)
            return refuse(reader, error, cause);
        if (!g_utf8_validate(g_strchomp(line), -1, NULL))
            return refuse(reader, error, "this is not UTF-8 text; save it as UTF-8");
        if (*line)
            return line;
    }
    return NULL;
}

char *text_read(const char *path, GError **error) {
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, error);
    return text;
}

char *text_word(char **rest) {
    char *in = *rest;
    while (g_ascii_isspace(*in))
        in++;
    if (!*in)
        return NULL;
    char *word = in;
    char *out = in;
    for (bool quoted = false; *in && (quoted || !g_ascii_isspace(*in)); in++) {
        if (*in == '"')
            quoted = !quoted;
        else
            *out++ = *in;
    }
    *rest = *in ? in + 1 : in;
    *out = '\0';
    return word;
}

bool text_number(const char *word, uint64_t max, uint64_t *value) {
    const bool hex = word[0] == '0' && g_ascii_tolower(word[1]) == 'x';
    guint64 parsed = 0;
    const bool valid =
        g_ascii_string_to_unsigned(hex ? word + 2 : word, hex ? 16 : 10, 0, max, &parsed, NULL);
    *value = parsed;
    return valid;
}

bool text_pair(const char *text, const char *sign, uint64_t max, uint64_t *first,
               uint64_t *second) {
    g_auto(GStrv) parts = g_strsplit(text, sign, 2);
    return g_strv_length(parts) == 2 && text_number(g_strstrip(parts[0]), max, first) &&
           text_number(g_strstrip(parts[1]), max, second);
}

bool text_range(const char *text, uint64_t max, uint64_t *first, uint64_t *last) {
    g_autofree char *whole = strchr(text, '-') ? g_strdup(text) : g_strjoin("-", text, text, NULL);
    return text_pair(whole, "-", max, first, last);
}

count_text count_format(uint64_t count) {
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    count_text out = {{0}};
    for (int i = 0, at = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            out.text[at++] = ',';
        out.text[at++] = digits[i];
    }
    return out;
}

GStrv text_matches(const char *pattern, const char *text) {
    /* By default the byte 0x85 ends a line too, and many letters in UTF-8 hold one. */
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_NEWLINE_ANYCRLF, 0, NULL);
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *group = g_match_info_fetch(match, 1);
        g_strv_builder_add(found, group);
    }
    return g_strv_builder_end(found);
}

GPtrArray *lines_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

void lines_add(GPtrArray *lines, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(lines, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}
