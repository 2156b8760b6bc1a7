/* What a failure leaves behind: its words, pictures and waves. `start` is a snapshot of the model
 * from at least two lines before the failure, such as player_new() gives. */
#ifndef SIM_JUDGE_EVIDENCE_H
#define SIM_JUDGE_EVIDENCE_H

#include "judge/result.h"
#include "trace/waves/waves.h"

/* Adds a FAIL at the cycle level, with the cause "pin:NAME". `who` is "the RTL" or "the core". */
finding *evidence_mismatch(result *r, const player *start, mismatch found, const char *who);

/* Writes expected.png, actual.png and diff.png in `folder`, and names them in the result. */
bool evidence_pictures(result *r, const char *folder, const uint16_t *expected,
                       const uint16_t *actual, GError **error);

/* The same for fail.vcd and fail.gtkw. */
bool evidence_waves(result *r, const char *folder, const player *start, waves_range range,
                    const waves_device *side, GError **error);

#endif
