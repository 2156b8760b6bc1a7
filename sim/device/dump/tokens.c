#include "device/dump/tokens.h"

#include "base/error.h"

#include <string.h>

enum { CHUNK = 1 << 16 }; /* Small enough to stay in the cache. */

void tokens_open(token_reader *reader, FILE *stream, const char *name) {
    reader->name = name;
    reader->stream = stream;
    reader->line = 1;
    reader->next = reader->limit = reader->end = reader->buffer;
}

bool tokens_fail(token_reader *reader, const char *format, ...) {
    if (*reader->error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail_at(reader->error, reader->name, reader->line, "%s", cause);
}

/* Moves the held word and the unfinished one to the front. */
static void compact(token_reader *reader) {
    char *front = reader->buffer;
    if (reader->held.text) {
        reader->held.text = memmove(front, reader->held.text, reader->held.length);
        front += reader->held.length;
    }
    const size_t rest = (size_t)(reader->end - reader->limit);
    reader->next = reader->limit = memmove(front, reader->limit, rest);
    reader->end = front + rest;
}

/* A last word with no white space after it is dropped, as it may be part of a longer one. Only
 * $end is known to be whole. */
static bool finish(token_reader *reader) {
    if (ferror(reader->stream))
        return !*reader->error && fail_errno(reader->error, reader->name, "read");
    if (!token_is((token){reader->limit, (size_t)(reader->end - reader->limit)}, "$end"))
        return false;
    *reader->end++ = '\n';
    reader->limit = reader->end;
    reader->cut = false;
    return true;
}

bool tokens_refill(token_reader *reader) {
    compact(reader);
    while (reader->limit == reader->next) {
        if (reader->end - reader->buffer > TOKENS_BUFFER - CHUNK)
            return tokens_fail(reader, "a word of over a million characters");
        char *fresh = reader->end;
        reader->end += fread(fresh, 1, CHUNK, reader->stream);
        if (reader->end == fresh)
            return finish(reader);
        if (!reader->started && reader->end - fresh >= 3 && memcmp(fresh, "\xEF\xBB\xBF", 3) == 0)
            memset(fresh, ' ', 3);
        reader->started = true;
        reader->cut = reader->end[-1] != '\n' && reader->end[-1] != '\r';
        for (const char *at = reader->end; at > fresh && reader->limit == reader->next; at--)
            if ((unsigned char)at[-1] <= ' ')
                reader->limit = at;
    }
    return true;
}

bool token_is(token word, const char *text) {
    return word.length == strlen(text) && memcmp(word.text, text, word.length) == 0;
}

token_text token_format(token word) {
    token_text out = {{0}};
    for (size_t i = 0; i < MIN(word.length, sizeof out.text - 1); i++)
        out.text[i] = g_ascii_isprint(word.text[i]) ? word.text[i] : '?';
    return out;
}
