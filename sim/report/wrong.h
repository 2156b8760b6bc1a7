/* A finding's wrong outputs as one short text, which is all that a run keeps of them. It is "z:"
 * and their base64, deflated; or, if that would be long, "d:" and a digest. */
#ifndef SIM_REPORT_WRONG_H
#define SIM_REPORT_WRONG_H

#include "judge/result.h"

/* NULL if there are none. */
char *wrong_pack(const GArray *outputs);

/* Appends to an array of wrong_output. False for NULL, for a digest and for a damaged text. */
bool wrong_unpack(const char *packed, GArray *outputs);

#endif
