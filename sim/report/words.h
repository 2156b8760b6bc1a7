/* The sentences about a whole run that the forms of a report have in common. */
#ifndef SIM_REPORT_WORDS_H
#define SIM_REPORT_WORDS_H

#include "judge/wording.h"
#include "report/review.h"

#include <stdio.h>

/* "412 of 530 checks pass. 3 faults; 96 checks wait on them." */
char *words_opening(const review *v);

/* "cosim of my-core, level raster, strict". */
char *words_title(const run_record *run);

/* What the run counts: "check" or "scene". */
const char *words_unit(const review *v);

const char *words_row(unsigned row);
const char *words_section(section part);

/* Why a case was not judged. */
char *words_skipped(const run_record *run, const finding *f);

/* "a, b and 3 more". */
char *words_list(const GPtrArray *names, guint most);

/* The lines under the score card: the level reached, the remarks, the coverage and the time. */
GPtrArray *words_foot(const review *v);

/* "3 passed, 1 failed, 2 waived". */
char *words_closing(const review *v);

typedef struct {
    const char *label; /* "all pass", a row of the score card, "all wait" or "most needed". */
    char *text;
} ladder_line;

/* Of ladder_line. It is empty if the run has no fault, or only checks of one part. */
GArray *ladder_new(const review *v);

/* fprintf() with every argument escaped for XML and HTML. */
void put_markup(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Each line escaped, between two pieces of markup. */
void put_markup_lines(FILE *out, const char *before, const GPtrArray *lines, const char *after);

#endif
