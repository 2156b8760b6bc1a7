/* The program in an exported ROM, and the timetable of what it does on the PPU's bus.
 *
 * It is a linked list of batches. A small loop in internal RAM copies each batch in behind itself,
 * polls DISPSTAT and VCOUNT until the batch is due, and runs into it. A batch is straight-line
 * stores, with DMA for long runs. It uses no BIOS call, interrupt or timer. */
#ifndef SIM_CONVERT_ROM_PROGRAM_H
#define SIM_CONVERT_ROM_PROGRAM_H

#include "base/clock.h"
#include "scene/scene.h"

enum {
    PROGRAM_MAX_BYTES = 32 << 20,
    PROGRAM_POLL_CYCLES = 8,
    /* Lines are compared modulo 256, so a batch can be only so early or late. */
    PROGRAM_STRIDE = DOTCLOCK_FRAME_CYCLES / 3,
    PROGRAM_MAX_LATENESS = 96 * DOTCLOCK_LINE_CYCLES,
};

typedef enum { STEP_WAIT, STEP_STORE, STEP_COPY } step_kind;

typedef struct {
    uint8_t kind;  /* A step_kind. */
    uint8_t size;  /* A dotclock_size. */
    uint16_t lead; /* The CPU's cycles between the last step and this one. */
    union {
        uint32_t address;
        uint32_t gap; /* Of a wait: how long after the last batch this one is due. */
    };
    uint32_t value; /* Of a store. For a copy, where its data is in the image. */
    uint32_t count; /* Of a copy's units. */
} program_step;

/* A place in the program to come back to. */
typedef struct {
    uint32_t batch; /* Its offset in the image. */
    guint step;
} program_label;

typedef struct {
    GByteArray *image; /* Its header is zero but for the first word. */
    GArray *steps;     /* Of program_step. */
    guint loop;        /* The step that follows the last. */
    int64_t first_due; /* Of the first batch. */

    int64_t due;      /* Of the open batch. */
    GByteArray *code; /* Of the open batch. */
    guint wait;       /* Its first step. */
    unsigned lead;    /* Cycles that no step has counted yet. */
    uint32_t page;    /* What the base register holds, or 0. */
    uint32_t link;    /* Where the address of the next batch goes. */
} program;

/* The cycle in which VCOUNT becomes 160. That frame's picture is whole by then. */
static inline int64_t program_vblank(int64_t frame) {
    return time_at(frame, DOTCLOCK_HEIGHT, 0) - 1;
}

/* It begins by finding the start of a V-blank, which is then time `start`. */
program *program_new(int64_t start);
void program_free(program *p);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(program, program_free)

/* What follows waits for `time`: a cycle in which VCOUNT changes or HBLANK rises. */
void program_wait(program *p, int64_t time);

/* Does nothing for a few cycles. */
void program_pause(program *p, unsigned cycles);

/* Makes these writes in order, as fast as it can. Their times are not looked at. */
void program_write(program *p, const scene_access *writes, size_t count);

program_label program_mark(program *p);

/* Ends the program with a jump to a label that was marked at the same point of a frame. */
void program_loop(program *p, program_label label);

/* How long a copy takes to read one unit from the cartridge, at the wait states of power-on. */
static inline unsigned program_read_cycles(dotclock_size size) {
    return size == DOTCLOCK_WORD ? 6 : 3;
}

#endif
