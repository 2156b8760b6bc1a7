/* The state in which a timetable is written, and the ways to make its next errands. */
#ifndef SIM_CONVERT_ROM_TIMED_PLANNER_H
#define SIM_CONVERT_ROM_TIMED_PLANNER_H

#include "convert/rom/timed/errand.h"
#include "convert/rom/timed/registers.h"

enum {
    LEAD_CYCLES = 48,                   /* Enough to fill all the registers. */
    STEP_WORDS = STREAM_WAIT_WORDS + 2, /* The most that a wait, an errand and its stamp take. */
};

typedef struct {
    stream code;
    register_pool registers;
    player *model;
    GArray *errands;
    guint next, end;
    uint32_t slot; /* For the next result. */
    bool thrifty;  /* Room is short. */
} planner;

/* NULL past the end. */
static inline errand *ahead(const planner *p, guint distance) {
    return p->next + distance < p->end ? errand_at(p->errands, p->next + distance) : NULL;
}

/* The next errand starts at `time`. Returns the cycle after its last. */
int64_t planner_make(planner *p, int64_t time, unsigned slot_bytes);

/* The instruction that begins now reads the timer for the errand that was just made. */
void planner_note_stamp(planner *p);

/* Emits that instruction, if the errand asks for it and the next one leaves time. */
void planner_stamp(planner *p, const wishes *w);

void planner_store_results(planner *p);

/* Makes the next errand with LDR or STR. */
void make_one(planner *p);

/* Makes several of the next at once, if they are alike enough for LDM, STM, DMA or a loop. */
bool make_run(planner *p);

#endif
