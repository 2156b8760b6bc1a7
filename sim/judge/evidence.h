/* What a failure leaves behind: its words, pictures and waves. `start` is a snapshot of the model
 * from at least two lines before the failure, such as player_new() gives. */
#ifndef SIM_JUDGE_EVIDENCE_H
#define SIM_JUDGE_EVIDENCE_H

#include "judge/result.h"
#include "trace/waves/waves.h"

/* Gives a finding the summary and notes of a pin's mismatch. `who` is "the RTL" or "the core". */
void evidence_describe(finding *f, const player *start, mismatch found, const char *who);

/* Writes expected.png, actual.png and diff.png in `folder`, and names them in the result. Its
 * findings in that frame get their colours. */
bool evidence_pictures(result *r, const char *folder, int64_t frame, const uint16_t *expected,
                       const uint16_t *actual, GError **error);

/* The same for fail.vcd and fail.gtkw. */
bool evidence_waves(result *r, const char *folder, const player *start, waves_range range,
                    const waves_device *side, GError **error);

#endif
