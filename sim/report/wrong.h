/* A finding's wrong outputs as one short text, which is all that a run keeps of them. It is "z:"
 * and their base64, deflated; or, if that would be long, "d:" and a digest. */
#ifndef SIM_REPORT_WRONG_H
#define SIM_REPORT_WRONG_H

#include "judge/result.h"

/* NULL if it has none. */
char *wrong_text(const finding *f);

/* Whether `now` has wrong outputs, and each is among those of `earlier`, an array of finding, with
 * the same value. A digest can only show that all are the same. */
bool wrong_within(const finding *now, const GPtrArray *earlier);

/* Whether its outputs were too many to list. */
bool wrong_is_digest(const finding *f);

#endif
