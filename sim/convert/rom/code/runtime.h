/* The code that every exported ROM copies to internal RAM. It uses no BIOS call or interrupt.
 *
 * It has two parts. The commands (commands.c) do the untimed work, as a script tells them. One of
 * them runs a timetable: a chain of batches of straight-line code, each copied to BATCH in an idle
 * stretch before it. The batches keep time with the routines of timing.c. */
#ifndef SIM_CONVERT_ROM_CODE_RUNTIME_H
#define SIM_CONVERT_ROM_CODE_RUNTIME_H

#include "convert/rom/code/arm.h"
#include "convert/rom/code/console.h"

/* Internal RAM. The runtime follows its variables. */
enum {
    VAR_SCENE = IWRAM,          /* Where the name of the scene that runs is, for a debugger. */
    VAR_RUNNING = IWRAM + 4,    /* 1 from the end of the lock to the end of the timetable. */
    VAR_LOCKED = IWRAM + 8,     /* The last lock was exact. */
    VAR_LATE = IWRAM + 12,      /* Not 0 if a batch came too late from the cartridge. */
    VAR_EPOCH = IWRAM + 16,     /* The timer, less the scene's time. */
    VAR_ROUNDS = IWRAM + 20,    /* That a timetable has still to go. */
    VAR_SCRIPT = IWRAM + 24,    /* R_SCRIPT, while a timetable runs. */
    VAR_HELD = IWRAM + 28,      /* Keys. */
    VAR_PRESSED = IWRAM + 32,   /* Those that ended the last wait. */
    VAR_TOUCHED = IWRAM + 36,   /* Not 0 once a key has been pressed. */
    VAR_WANTED = IWRAM + 40,    /* Those that may end a wait. */
    VAR_DISCARDED = IWRAM + 44, /* Two words that nothing reads. */
    RUNTIME = IWRAM + 52,
    BATCH = IWRAM + 0x1000,
    BATCH_WORDS = 4096,
    RESULTS = BATCH + 4 * BATCH_WORDS,
    RESULT_WORDS = 2048,
};

/* A batch has R0-R8 to itself. The timing routines change R9, R10 and LR. */
enum {
    FREE_REGISTERS = R9,
    R_IO = R11,
    R_SCRIPT = R12,  /* The next command, */
    R_RESULTS = R12, /* or where a timetable keeps its next result. */
    R_EPOCH = SP,    /* In its upper half. */
};

/* In a script, each is four arguments and then its address. */
enum { COMMAND_WORDS = 5 };
typedef enum {
    DO_SET,    /* address, value */
    DO_IF,     /* address, mask, value, where to go if the word under the mask is that value */
    DO_UNLESS, /* the same, if it is not */
    DO_COPY,   /* source, target, bytes */
    DO_UNPACK, /* what image_pack() gave, target */
    DO_FILL,   /* first pixel, colour, width, height */
    DO_TEXT,   /* first pixel, colour, characters, count */
    DO_COUNT,  /* the last digit of a decimal number, which goes up by one */
    DO_WAIT,   /* frames, the keys that end it early */
    DO_RUN,    /* a batch_link, rounds, the keys that end it early */
    DO_JUDGE,  /* the first of some judge_entry, count, the sheet's line, its verdict */
    COMMANDS
} runtime_command;

typedef struct {
    uint32_t source, control; /* For the DMA that loads it. */
} batch_link;

/* Each outranks those before it. */
typedef enum { MARK_NONE, MARK_PASS, MARK_OPEN, MARK_FAIL, MARK_LATE, MARKS } sheet_mark;

/* The places of the fields in a line of the sheet. */
enum {
    LINE_MARK = 0,
    LINE_WHAT = 5,
    LINE_EXPECTED = 34,
    LINE_ACTUAL = 43,
    LINE_NAME = 52,
    LINE_BYTES = 96,
    WHAT_BYTES = LINE_EXPECTED - LINE_WHAT - 1,
};

/* The actual value is (the word at `slot` - bias - (the epoch & timed)) & mask. */
typedef struct {
    uint32_t slot, bias, timed, mask;
    uint32_t open; /* The bits in which an open rule allows a difference. */
    uint32_t expected;
    char what[WHAT_BYTES];
} judge_entry;

/* The lock takes the lines from here in the frame before the warm-up. */
enum { LOCK_LINE = 200 };

enum {
    SYNC_CYCLES = 21,     /* The least that emit_sync() takes. */
    SYNC_HORIZON = 30000, /* The timer has 16 bits, so it waits for little more than this. */
    SLIDE_CYCLES = 2 * ARM_JUMP_CYCLES,
    LOAD_CYCLES = 32, /* Of a call of `load`, beside the words that it copies. */
    REPEAT_CYCLES = 64,
};

/* The routines' addresses. */
typedef struct {
    uint32_t commands[COMMANDS];
    uint32_t next;       /* Goes on with the script. */
    uint32_t keys;       /* Sets VAR_PRESSED, and the flags by it. */
    uint32_t sync;       /* See emit_sync(). */
    uint32_t first_sync; /* The same, but it sets VAR_LATE if the time has passed. */
    uint32_t slide_end;  /* SYNC_CYCLES idle instructions lie before it. */
    uint32_t load;       /* A batch_link follows the call. It runs that batch. */
    uint32_t repeat;     /* A number of cycles follows the call. It puts the time back by that. */
    uint32_t finish;     /* Ends a timetable. */
} runtime;

/* The code after this begins in the scene's cycle `time`. `routine` is one of the two syncs. */
void emit_sync(assembly *a, uint32_t routine, int64_t time);

/* Idles for fewer than SYNC_CYCLES. */
void emit_pause(assembly *a, const runtime *r, unsigned cycles);

/* Starts DMA 3 from three registers, and runs on until it has taken the bus. It changes R9. */
void emit_dma(assembly *a, unsigned first);
enum { DMA_REQUEST_CYCLE = 4 }; /* In which it writes the control word; its first is 0. */

/* The two parts. `font` is the address of what font_glyphs() gave. */
void emit_commands(assembly *a, runtime *r, uint32_t font);
void emit_timing(assembly *a, runtime *r);

#endif
