/* How far a core has got in each part of the PPU: what works, and what to build next. */
#ifndef SIM_REPORT_LADDER_H
#define SIM_REPORT_LADDER_H

#include "report/review.h"

typedef struct {
    const char *label; /* "all pass", a row of the score card, "all wait" or "most needed". */
    char *text;
} ladder_line;

/* Of ladder_line. It is empty if the run has no fault, or only checks of one part. */
GArray *ladder_new(const review *v);

#endif
