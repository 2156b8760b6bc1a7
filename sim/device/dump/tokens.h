/* Splits a stream into words at white space, in constant memory. */
#ifndef SIM_DEVICE_DUMP_TOKENS_H
#define SIM_DEVICE_DUMP_TOKENS_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

enum { TOKENS_BUFFER = 1 << 21 }; /* Bounds the longest word, and so the widest vector. */

typedef struct {
    const char *text; /* Not terminated. */
    size_t length;
} token;

typedef struct {
    const char *name;
    FILE *stream;
    size_t line;
    const char *next;
    const char *limit; /* Just after the last white space, so every word before it is whole. */
    char *end;
    token held;   /* If set, a refill keeps this word in the buffer, and moves it. */
    bool started; /* The first bytes have been read. */
    bool cut;     /* The stream ended in the middle of a line. */
    GError *
        *error; /* Gets the reason why there are no more words, unless the stream simply ends. */
    char buffer[TOKENS_BUFFER];
} token_reader;

/* The reader must be all zeros. Neither argument is copied or closed. */
void tokens_open(token_reader *reader, FILE *stream, const char *name);

bool tokens_refill(token_reader *reader);

/* Sets the reader's error to "name:line: cause", unless it has one. Returns false. */
bool tokens_fail(token_reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The word is valid until the next call. False at the end, or on an error. */
static inline bool tokens_next(token_reader *reader, token *word) {
    const char *at = reader->next;
    for (;; at++) {
        if (at == reader->limit) {
            reader->next = at;
            if (!tokens_refill(reader))
                return false;
            at = reader->next;
        }
        if ((unsigned char)*at > ' ')
            break;
        if (*at == '\n') {
            reader->line++;
        } else if (*at != ' ' && !g_ascii_isspace(*at)) {
            tokens_fail(reader, "a control character: this is not VCD text (FST needs the "
                                "extension .fst, and a compressed dump must be unpacked)");
            return false;
        }
    }
    word->text = at;
    while ((unsigned char)*at > ' ')
        at++;
    word->length = (size_t)(at - word->text);
    reader->next = at;
    return true;
}

bool token_is(token word, const char *text);

/* For messages: the start of the word, with ? for what cannot be printed. */
typedef struct {
    char text[41];
} token_text;
token_text token_format(token word);

#endif
