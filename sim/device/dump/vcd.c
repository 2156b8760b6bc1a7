/* The value changes of a VCD. */
#include "device/dump/vcd.h"

#include <inttypes.h>
#include <string.h>

vcd_reader *vcd_open(FILE *stream, const char *name) {
    vcd_reader *reader = g_new0(vcd_reader, 1);
    tokens_open(&reader->words, stream, name);
    return reader;
}

void vcd_close(vcd_reader *reader) {
    tokens_close(&reader->words);
    g_free(reader);
}

void vcd_watch(vcd_reader *reader, uint64_t code) {
    reader->watched[code % VCD_WATCHED_BITS / 8] |= 1U << code % 8;
}

token_text vcd_time_format(const vcd_reader *reader, uint64_t time) {
    token_text out;
    const char *zeros = reader->unit + 1; /* The standard allows 1, 10 and 100 of a unit. */
    const int count = (int)strspn(zeros, "0");
    if (reader->unit[0] == '1' && g_ascii_isalpha(zeros[count]))
        snprintf(out.text, sizeof out.text, "%" PRIu64 "%.*s %s", time, count, zeros,
                 zeros + count);
    else
        snprintf(out.text, sizeof out.text, "#%" PRIu64, time);
    return out;
}

bool vcd_truncated(vcd_reader *reader, const char *where) {
    return tokens_fail(&reader->words, "the dump is truncated: it ends %s", where);
}

bool vcd_skip_section(vcd_reader *reader) {
    for (token word; tokens_next(&reader->words, &word);)
        if (token_is(word, "$end"))
            return true;
    return vcd_truncated(reader, "in a section that has no $end");
}

static vcd_event refuse(vcd_reader *reader, const char *what, token word) {
    tokens_fail(&reader->words, "%s: '%s'", what, token_format(word).text);
    return VCD_ERROR;
}

static vcd_event read_time(vcd_reader *reader, token word) {
    uint64_t time = 0;
    bool valid = word.length > 1;
    for (size_t i = 1; valid && i < word.length; i++) {
        const unsigned digit = (unsigned)(word.text[i] - '0');
        valid = digit <= 9 && !__builtin_mul_overflow(time, 10, &time) &&
                !__builtin_add_overflow(time, digit, &time);
    }
    if (!valid)
        return refuse(reader, "a time that is not a whole number of up to 64 bits", word);
    if (time < reader->time)
        return refuse(reader, "time runs backwards", word);
    reader->in_block = false; /* Some writers leave out the $end of $dumpvars. */
    const bool later = time > reader->time;
    reader->time = time;
    return later ? VCD_TIME : VCD_NOTHING;
}

static vcd_event read_keyword(vcd_reader *reader, token word) {
    if (token_is(word, "$comment") || token_is(word, "$attrbegin"))
        return vcd_skip_section(reader) ? VCD_NOTHING : VCD_ERROR;
    reader->in_block = !token_is(word, "$end");
    if (!reader->in_block || token_is(word, "$dumpvars") || token_is(word, "$dumpall"))
        return VCD_NOTHING;
    const bool off = token_is(word, "$dumpoff");
    if (!off && !token_is(word, "$dumpon"))
        return refuse(reader, "a keyword that does not belong among value changes", word);
    const bool resumes = reader->off && !off;
    reader->off = off;
    return resumes ? VCD_ON : VCD_NOTHING;
}

static inline vcd_event identify(vcd_reader *reader, token identifier, vcd_change *change) {
    const uint64_t code = vcd_code(identifier);
    if (!(reader->declared[code % VCD_DECLARED_BITS / 8] >> code % 8 & 1))
        return refuse(reader, "no $var declares this identifier", identifier);
    change->code = code;
    return reader->watched[code % VCD_WATCHED_BITS / 8] >> code % 8 & 1 ? VCD_VALUE : VCD_NOTHING;
}

/* The identifier is the word after `value`. */
static inline vcd_event identify_next(vcd_reader *reader, token value, vcd_change *change) {
    token identifier;
    reader->words.held = value;
    const bool found = tokens_next(&reader->words, &identifier);
    change->digits = reader->words.held;
    reader->words.held.text = NULL;
    if (found)
        return identify(reader, identifier, change);
    vcd_truncated(reader, "inside a value change");
    return VCD_ERROR;
}

static vcd_event read_vector(vcd_reader *reader, token word, vcd_change *change) {
    unsigned valid = LOGIC_LOW; /* Every level has this bit. */
    for (size_t i = 1; i < word.length; i++)
        valid &= logic_levels[(unsigned char)word.text[i]];
    if (!valid)
        return refuse(reader, "a vector with a digit that is no logic level", word);
    return identify_next(reader, (token){word.text + 1, word.length - 1}, change);
}

/* Reals and strings are passed over. On a watched signal, one stands for an unknown value. */
static vcd_event read_other(vcd_reader *reader, vcd_change *change) {
    const vcd_event event = identify_next(reader, (token){NULL, 0}, change);
    change->digits = (token){"x", 1};
    return event;
}

static vcd_event read_scalar(vcd_reader *reader, token word, vcd_change *change) {
    if (!logic_levels[(unsigned char)word.text[0]])
        return refuse(reader, "expected a time or a value change", word);
    if (word.length == 1)
        return identify_next(reader, word, change);
    change->digits = (token){word.text, 1};
    return identify(reader, (token){word.text + 1, word.length - 1}, change);
}

static vcd_event read_command(vcd_reader *reader, token word, vcd_change *change) {
    switch (word.text[0]) {
    case '#':
        return read_time(reader, word);
    case '$':
        return read_keyword(reader, word);
    case 'b':
    case 'B':
        return read_vector(reader, word, change);
    case 'r':
    case 'R':
    case 's':
    case 'S':
        return read_other(reader, change);
    default:
        return read_scalar(reader, word, change);
    }
}

vcd_event vcd_next(vcd_reader *reader, vcd_change *change) {
    for (token word; tokens_next(&reader->words, &word);) {
        const vcd_event event = read_command(reader, word, change);
        if (event != VCD_NOTHING)
            return event;
    }
    if (reader->words.cut)
        vcd_truncated(reader, "in the middle of a line");
    if (reader->in_block)
        vcd_truncated(reader, "in a block of values that has no $end");
    return reader->words.error ? VCD_ERROR : VCD_END;
}
