/* The sentences that the terminal, JUnit and HTML reports have in common. */
#ifndef SIM_REPORT_WORDS_H
#define SIM_REPORT_WORDS_H

#include "base/text.h"
#include "report/review.h"

#include <stdio.h>

/* The summary, or failing that the cause. Never NULL. */
const char *words_summary(const finding *f);

/* The lines under a finding's headline: its notes, files and how to repeat it. Each starts with
 * `indent`. */
char *words_details(const sighting *seen, const char *indent);

/* "cosim of my-core, level raster, strict". */
char *words_title(const run_record *run);

const char *words_row(unsigned row);

/* The lines under the score card: the level reached, the remarks, the coverage and the time. */
GPtrArray *words_foot(const review *v);

/* "3 passed, 1 failed, 2 waived". */
char *words_closing(const review *v);

/* fprintf() with every argument escaped for XML and HTML. */
void put_markup(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
