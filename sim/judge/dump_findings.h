/* Words a finished replay as findings. */
#ifndef SIM_JUDGE_DUMP_FINDINGS_H
#define SIM_JUDGE_DUMP_FINDINGS_H

#include "judge/dump_replay.h"

/* Adds a FAIL for each pin, and each level of pictures, that differed. */
void findings_add_failures(const replay *r, result *out);

/* Adds a PASS for each level that was checked and has no FAIL. Only a whole dump may have them. */
void findings_add_passes(const replay *r, result *out);

/* Appends lines that say how much was compared. */
void findings_describe_extent(const replay *r, GPtrArray *lines);

#endif
