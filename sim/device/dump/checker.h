/* Follows a PPU's clock edges on the model and compares its outputs. The bridges and `dotclock
 * check` all use it. It needs only libc, the model and record/pins.c, so it can be compiled into
 * any simulator. It prints nothing: the caller decides what a verdict does.
 *
 * The model's timing rules. It sees in each cycle what is on the bus in that cycle, and completes
 * an access when the console would, whatever the PPU under test says. */
#ifndef SIM_DEVICE_DUMP_CHECKER_H
#define SIM_DEVICE_DUMP_CHECKER_H

#include "pins/pins.h"

/* A signal is a pin_id or one of these. The HDL packages repeat the order. */
enum {
    INPUT_RESET = PIN_COUNT,
    INPUT_ENABLE,
    INPUT_BUS_REQ,
    INPUT_BUS_WE,
    INPUT_BUS_SIZE,
    INPUT_BUS_ADDR,
    INPUT_BUS_WDATA,
    CHECKER_SIGNALS
};

const char *signal_name(unsigned signal);
unsigned signal_bits(unsigned signal);

typedef struct {
    uint32_t bits;
    uint32_t unknown; /* Those that are X or Z. They are 0 in `bits`. */
} logic_value;

typedef enum { MEMORY_PRAM, MEMORY_VRAM, MEMORY_OAM, MEMORY_COUNT } memory_id;
extern const char *const memory_names[MEMORY_COUNT + 1]; /* Ends in NULL. */
uint32_t memory_bytes(memory_id memory);

/* The values are the exit statuses. */
typedef enum { CHECKER_AGREES, CHECKER_MISMATCH, CHECKER_BROKEN } checker_verdict;

enum { CHECKER_TEXT = 1024 };

/* How one pin went wrong. */
typedef struct {
    uint64_t count; /* Of cycles. */
    mismatch first;
    uint32_t unknown; /* The bits of that first value that were X or Z. */
    bool inferred;    /* bus_ready was not seen, but a request ended early. */
} pin_fault;

typedef struct {
    pin_set compared;
    pin_set needed;      /* Further pins of the model that the caller relies on. */
    bool registers_only; /* Read data is compared for registers, and not for memories. */
    uint32_t start;      /* The cycle of the frame in which the PPU leaves reset. */
    uint64_t skip;       /* After a reset, this many cycles are followed but not judged. */

    dotclock_ppu ppu;
    /* Memory that nobody has loaded or written is all zeros in `ppu` and all ones here. An output
     * on which the two disagree cannot be known. */
    dotclock_ppu twin;
    bool twin_needed;

    bool was_reset, in_reset;
    int64_t time;                   /* The cycle that runs next; the last reset began frame 0. */
    bool judged;                    /* The last cycle was not skipped. */
    bool requested;                 /* It had a request on the bus, */
    dotclock_request request;       /* this one, */
    bool fresh;                     /* which began in that cycle, */
    bool waiting;                   /* and did not complete. */
    bool repeated;                  /* A core that waits held it, where the model does not wait. */
    dotclock_pins expected, actual; /* Of the last cycle. An unknown bit has the wrong value. */

    uint64_t followed, cycles; /* In all runs between resets: those that ran, and those judged. */
    uint64_t reads, writes;
    int64_t last;      /* The cycle that was judged last. */
    pin_set exercised; /* Those compared in a cycle in which they meant something. */

    pin_fault faults[PIN_COUNT];
    pin_id first_fault; /* PIN_COUNT if there is none. */
    bool broken;        /* It cannot go on, for this reason: */
    char message[CHECKER_TEXT];
} checker;

static inline checker_verdict checker_status(const checker *c) {
    return c->first_fault != PIN_COUNT ? CHECKER_MISMATCH
           : c->broken                 ? CHECKER_BROKEN
                                       : CHECKER_AGREES;
}

/* It compares all pins with the console's behaviour, and all memories start unknown. */
void checker_init(checker *c);

/* Chooses the model's variants. It forgets the memories, so it comes first. */
void checker_vary(checker *c, unsigned variants);

/* These tell what a memory holds. A raw little-endian image goes in at `offset`; if it cannot, the
 * checker is broken. */
void checker_poke16(checker *c, uint32_t address, uint16_t value);
void checker_zero(checker *c, unsigned memories); /* A bit for each memory_id. */
bool checker_load(checker *c, memory_id memory, uint32_t offset, const char *path);

/* Resets the model if the reset signal is active, which it returns. */
bool checker_reset_if_active(checker *c, const logic_value signals[CHECKER_SIGNALS]);

/* Takes the signals as they are just before an active clock edge. No cycle runs in reset, before
 * the first reset or with the enable low. */
void checker_edge(checker *c, const logic_value signals[CHECKER_SIGNALS]);

/* Counts a fault that the caller found in the last cycle. */
void checker_add_fault(checker *c, pin_id pin, logic_value actual);

/* Marks the run as broken; the first reason stays. Returns false. */
bool checker_break(checker *c, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* At the end of the run: breaks it if it judged nothing, or followed fewer than `required` cycles.
 */
void checker_finish(checker *c, uint64_t required);

#endif
