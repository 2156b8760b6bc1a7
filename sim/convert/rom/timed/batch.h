/* Writes a chain of batches, and knows in which cycle each instruction will begin. */
#ifndef SIM_CONVERT_ROM_TIMED_BATCH_H
#define SIM_CONVERT_ROM_TIMED_BATCH_H

#include "convert/rom/image.h"

typedef struct {
    image *rom;
    assembly *code;       /* Of the open batch. */
    int64_t now;          /* When its next instruction begins. */
    unsigned capacity;    /* The words that there is time to load for it. */
    unsigned word_cycles; /* What is allowed for loading one. */
    uint32_t link;        /* The address in the ROM of its batch_link. */
    bool sealed;          /* No further batch may be loaded. */
    bool cramped;         /* Something came late for want of room. */
} batches;

/* What loading a word takes at the wait states of power-on. */
enum { BATCH_WORD_CYCLES = 2 * CARTRIDGE_READ_CYCLES + 1 };

/* The first batch begins at `time`. `link` is where its batch_link goes. */
batches batches_begin(image *rom, uint32_t link, int64_t time, unsigned word_cycles);
void batches_end(batches *b);

/* The words that may still be added. */
int batch_room(const batches *b);

static inline void batch_emit(batches *b, uint32_t instruction, unsigned cycles) {
    emit(b->code, instruction);
    b->now += cycles;
}

void batch_constant(batches *b, unsigned target, uint32_t value);

/* Passes most of the time until then, and loads a new batch in it if that gives more room. */
void batch_approach(batches *b, int64_t time);

/* Passes all of it, after an approach to nearly then. It takes five words at most. */
void batch_wait(batches *b, int64_t time);

/* Loads a new batch even if that makes things late, unless there is this much room. */
void batch_reserve(batches *b, int words);

/* Loads a new batch in the next `cycles`. Returns the address of its batch_link. */
uint32_t batch_cut(batches *b, int64_t cycles);

/* Ends the chain with a return to the batch of `link`, which began to load `cycles` ago. */
void batches_repeat(batches *b, uint32_t link, int64_t cycles);

#endif
