/* The value changes of a VCD. Each read_ function tells whether to read on. */
#include "device/dump/vcd.h"

#include <inttypes.h>
#include <string.h>

vcd_reader *vcd_open(FILE *stream, const char *name) {
    vcd_reader *reader = g_new0(vcd_reader, 1);
    tokens_open(&reader->words, stream, name);
    return reader;
}

void vcd_close(vcd_reader *reader) {
    g_free(reader->sampler);
    g_free(reader);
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

static bool refuse(vcd_reader *reader, const char *what, token word) {
    return tokens_fail(&reader->words, "%s: '%s'", what, token_format(word).text);
}

static bool read_time(vcd_reader *reader, token word) {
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
    if (time > reader->time)
        sampler_step(reader->sampler);
    reader->sampler->follower->stamp = reader->time = time;
    return !reader->sampler->follower->broken;
}

/* While a dump is off its signals are unknown, which matters only if it comes on again. */
static bool resume(vcd_reader *reader) {
    const follower *f = reader->sampler->follower;
    if (f->was_reset && !f->in_reset)
        return tokens_fail(&reader->words,
                           "the dump has a gap ($dumpoff), so the PPU's state is lost");
    reader->off = false;
    sampler_forget(reader->sampler);
    return true;
}

static bool read_keyword(vcd_reader *reader, token word) {
    if (token_is(word, "$comment") || token_is(word, "$attrbegin"))
        return vcd_skip_section(reader);
    reader->in_block = !token_is(word, "$end");
    if (token_is(word, "$dumpon"))
        return !reader->off || resume(reader);
    if (token_is(word, "$dumpoff"))
        reader->off = true;
    else if (reader->in_block && !token_is(word, "$dumpvars") && !token_is(word, "$dumpall"))
        return refuse(reader, "a keyword that does not belong among value changes", word);
    return true;
}

static inline bool change(vcd_reader *reader, token digits, token identifier) {
    const uint64_t code = vcd_code(identifier);
    if (!(reader->declared[code % VCD_DECLARED_BITS / 8] >> code % 8 & 1))
        return refuse(reader, "no $var declares this identifier", identifier);
    return !sampler_may_want(reader->sampler, code) || reader->off ||
           sampler_change(reader->sampler, code, digits.text, digits.length) ||
           tokens_fail(&reader->words, "the value does not fit its variable's width");
}

/* The word after a value. Reading it may move the value's digits. */
static inline bool read_identifier(vcd_reader *reader, token *digits, token *identifier) {
    reader->words.held = *digits;
    const bool found = tokens_next(&reader->words, identifier);
    *digits = reader->words.held;
    reader->words.held.text = NULL;
    return found || vcd_truncated(reader, "inside a value change");
}

static bool read_vector(vcd_reader *reader, token word) {
    token digits = {word.text + 1, word.length - 1}, identifier = {0};
    unsigned valid = LOGIC_LOW; /* Every level has this bit. */
    for (size_t i = 0; i < digits.length; i++)
        valid &= logic_levels[(unsigned char)digits.text[i]];
    if (!valid)
        return refuse(reader, "a vector with a digit that is no logic level", word);
    return read_identifier(reader, &digits, &identifier) && change(reader, digits, identifier);
}

/* Reals and strings are passed over. On a mapped signal, one stands for an unknown value. */
static bool read_other(vcd_reader *reader) {
    token none = {0}, identifier = {0};
    return read_identifier(reader, &none, &identifier) &&
           change(reader, (token){"x", 1}, identifier);
}

static bool read_scalar(vcd_reader *reader, token word) {
    if (!logic_levels[(unsigned char)word.text[0]])
        return refuse(reader, "expected a time or a value change", word);
    token digit = {word.text, 1}, identifier = {word.text + 1, word.length - 1};
    return (identifier.length || read_identifier(reader, &digit, &identifier)) &&
           change(reader, digit, identifier);
}

static bool read_command(vcd_reader *reader, token word) {
    switch (word.text[0]) {
    case '#':
        return read_time(reader, word);
    case '$':
        return read_keyword(reader, word);
    case 'b':
    case 'B':
        return read_vector(reader, word);
    case 'r':
    case 'R':
    case 's':
    case 'S':
        return read_other(reader);
    default:
        return read_scalar(reader, word);
    }
}

bool vcd_feed(vcd_reader *reader, GError **error) {
    reader->words.error = error;
    for (token word; tokens_next(&reader->words, &word);)
        if (!read_command(reader, word))
            return !*error;
    if (reader->words.cut)
        return vcd_truncated(reader, "in the middle of a line");
    if (reader->in_block)
        return vcd_truncated(reader, "in a block of values that has no $end");
    if (!*error)
        sampler_step(reader->sampler);
    return !*error;
}
