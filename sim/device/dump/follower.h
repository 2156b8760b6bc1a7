/* A dump or a live simulation as a device. It follows the clock edges, turns the bus traffic into a
 * scene and the outputs into a capture, and hands those on a frame at a time. */
#ifndef SIM_DEVICE_DUMP_FOLLOWER_H
#define SIM_DEVICE_DUMP_FOLLOWER_H

#include "base/clock.h"
#include "device/dump/segment.h"

typedef void segment_handler(void *context, segment *s);

typedef struct {
    /* Set these before the first edge. */
    pin_set pins;   /* The outputs that it is given. */
    level level;    /* The highest that will be judged. */
    uint32_t start; /* The cycle of the frame in which the PPU leaves reset, */
    bool pinned;    /* if it is not to be measured by the first change of VCOUNT. */
    uint64_t skip;  /* After a reset, this many cycles are followed but not judged. */
    uint64_t stamp; /* The dump's own time of the next edge. */
    segment_handler *handler;
    void *context;

    segment *segment;
    bool was_reset, in_reset, running;
    GArray *held_back;    /* The edges since reset, until the start is known, */
    uint32_t held_cycles; /* and how many of them are cycles. */
    int64_t offset;       /* The start of the last run. */

    bool requesting;          /* The bus has an access that has not completed, */
    dotclock_request request; /* this one, */
    int64_t since;            /* from this cycle. */
    bool answer_due;          /* The last access was a read, whose data comes now. */
    bool held;                /* A request has lasted over a cycle. */
    bool other_waits;         /* One has not lasted as the reference's wait states would make it. */
    pin_set pulses;           /* Those of this cycle so far. */
    uint32_t streamed;        /* The pixels of this frame so far. */

    uint64_t run_cycles;       /* Since the last reset. */
    uint64_t followed, judged; /* Cycles, in all runs. */
    uint64_t reads, writes,
        foreign;    /* Accesses, and cycles with a request that is not the PPU's. */
    int64_t last;   /* The cycle that was judged last. */
    GError *broken; /* Why it cannot go on, or NULL. */
    bool hung;      /* A request was never answered, which is an ERROR whatever else is wrong. */
} follower;

/* All memories start unknown. */
follower *follower_new(segment_handler *handler, void *context);
void follower_free(follower *f);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(follower, follower_free)

/* These tell what got into a memory other than over the bus. A raw little-endian image goes in at
 * `offset`. */
void follower_poke16(follower *f, uint32_t address, uint16_t value);
void follower_zero(follower *f, unsigned memories); /* A bit for each memory_id. */
bool follower_load(follower *f, memory_id memory, uint32_t offset, const char *path,
                   GError **error);

/* Ends the run if the reset signal is active, which it returns. */
bool follower_reset_if_active(follower *f, const logic_value signals[SIGNAL_COUNT]);

/* Takes the signals as they are just before an active clock edge. No cycle runs in reset, before
 * the first reset or with the enable low. */
void follower_edge(follower *f, const logic_value signals[SIGNAL_COUNT]);

/* Marks the run as broken; the first reason stays. Returns false. */
bool follower_break(follower *f, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* "frame 0, line 4, cycle 1006", of the cycle that runs next. */
time_text follower_place(const follower *f);

/* Hands on what is left, and breaks the run if nothing could be judged or it had fewer than
 * `required` cycles. */
void follower_finish(follower *f, uint64_t required);

/* "compared 25 of 25 pins in 7392 cycles", and so on. */
char *follower_extent(const follower *f);

/* For the two halves of the follower. */

static inline bool follower_has(const follower *f, pin_id pin) {
    return f->pins >> pin & 1;
}

/* One edge of a run whose start is known. */
void follower_take(follower *f, const logic_value in[SIGNAL_COUNT]);

/* The request as an access of the scene, and ending it in a cycle. */
scene_access follower_access(const follower *f);
void follower_end_access(follower *f, int64_t end);

void follower_hand_on(follower *f);

#endif
