/* The one reader of line-based text files, and numbers as people write and read them. */
#ifndef SIM_BASE_TEXT_H
#define SIM_BASE_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define TEXT_MAX_LINE 65536

typedef struct {
    char *path;
    size_t line; /* The number of the one returned last. */
    FILE *stream;
    size_t start, end; /* The unread part of the buffer. */
    char buffer[2 * TEXT_MAX_LINE + 1];
} text_reader;

text_reader *text_open(const char *path, GError **error);
void text_close(text_reader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(text_reader, text_close)

/* The next line that is not blank, which the caller may change until the next call. It has no
 * byte order mark, no line ending, no white space around it and no comment, which runs from a #
 * outside double quotes. NULL at the end, or with `error` set for what is not UTF-8 text, and
 * for a # of another language, as in 16#1F#. */
char *text_next(text_reader *reader, GError **error);

/* The whole of a file, as it is; or NULL. */
char *text_read(const char *path, GError **error);

/* Cuts the next word off the front of `*rest`. Double quotes, which are dropped, keep white space
 * in it. NULL when there is none. */
char *text_word(char **rest);

/* A whole word as a decimal or 0x number of at most `max`. */
bool text_number(const char *word, uint64_t max, uint64_t *value);

/* Two of them with `sign` between, as in 3/4 or "120, 80". */
bool text_pair(const char *text, const char *sign, uint64_t max, uint64_t *first, uint64_t *second);

/* "A-B", or "A" for A-A. The caller compares the two. */
bool text_range(const char *text, uint64_t max, uint64_t *first, uint64_t *last);

/* What the first group of a regular expression holds at each of its matches. */
GStrv text_matches(const char *pattern, const char *text);

/* An array that owns its strings, and printf() onto its end. */
GPtrArray *lines_new(void);
void lines_add(GPtrArray *lines, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

typedef struct {
    char text[32];
} count_text;
count_text count_format(uint64_t count); /* 38,400. */

#endif
