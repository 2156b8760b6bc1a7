/* A checker's state in words. */
#ifndef SIM_DEVICE_DUMP_CHECKER_TEXT_H
#define SIM_DEVICE_DUMP_CHECKER_TEXT_H

#include "device/dump/checker.h"

typedef struct {
    char text[CHECKER_TEXT];
} checker_text;

/* "hblank differs at frame 0, line 0, cycle 1006: expected 1, core gave 0". */
checker_text checker_describe(const checker *c, pin_id pin);

/* "compared 25 of 25 pins in 4928 cycles, up to frame 0, line 3, cycle 1231 ...". */
checker_text checker_coverage(const checker *c);

typedef struct {
    char text[64];
} checker_phrase;

/* "frame 0, line 3, cycle 1006". */
checker_phrase checker_place(int64_t time);

/* The memories that are not yet wholly known, as in " PRAM OAM". */
checker_phrase checker_unknown_memories(const checker *c);

#endif
