/* Phrases that findings share. */
#ifndef SIM_JUDGE_WORDING_H
#define SIM_JUDGE_WORDING_H

#include "base/text.h"

#include <stdlib.h>

typedef struct {
    char text[64];
} phrase;

/* "1 pixel" or "4,210 pixels". */
static inline phrase phrase_count(uint64_t count, const char *noun) {
    phrase out;
    g_snprintf(out.text, sizeof out.text, "%s %s%s", count_format(count).text, noun, plural(count));
    return out;
}

/* "4 cycles late", "1 cycle early" or "on time". */
static inline phrase phrase_offset(int64_t cycles) {
    phrase out = {"on time"};
    if (cycles)
        g_snprintf(out.text, sizeof out.text, "%s %s", phrase_count(llabs(cycles), "cycle").text,
                   cycles > 0 ? "late" : "early");
    return out;
}

/* Gives a text its capital letter, and returns it. */
static inline char *sentence_case(char *text) {
    *text = g_ascii_toupper(*text);
    return text;
}

#endif
