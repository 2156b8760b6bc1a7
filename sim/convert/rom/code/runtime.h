/* The code that every exported ROM copies to internal RAM. It uses no BIOS call or interrupt.
 *
 * It has two parts. The commands (commands.c) do the untimed work, as a script tells them. One of
 * them runs a timetable: a stream of code that passes through RING, and keeps time with the
 * routines of timing.c. */
#ifndef SIM_CONVERT_ROM_CODE_RUNTIME_H
#define SIM_CONVERT_ROM_CODE_RUNTIME_H

#include "convert/rom/code/arm.h"
#include "convert/rom/code/console.h"

/* Internal RAM. The runtime follows its variables. */
enum {
    VAR_SCENE = IWRAM,          /* Where the name of the scene that runs is, for a debugger. */
    VAR_RUNNING = IWRAM + 4,    /* 1 from the end of the lock to the end of the timetable. */
    VAR_LOCKED = IWRAM + 8,     /* The last lock was exact. */
    VAR_LATE = IWRAM + 12,      /* Not 0 if the cartridge was too slow. */
    VAR_EPOCH = IWRAM + 16,     /* The timer, less the scene's time. */
    VAR_ROUNDS = IWRAM + 20,    /* That a timetable has still to go. */
    VAR_SCRIPT = IWRAM + 24,    /* R_SCRIPT, while a timetable runs. */
    VAR_HELD = IWRAM + 28,      /* Keys. */
    VAR_PRESSED = IWRAM + 32,   /* Those that ended the last wait. */
    VAR_TOUCHED = IWRAM + 36,   /* Not 0 once a key has been pressed. */
    VAR_WANTED = IWRAM + 40,    /* Those that may end a wait. */
    VAR_DISCARDED = IWRAM + 44, /* Two words that nothing reads. */
    VAR_SOURCE = IWRAM + 52,    /* Of the stream's next copy, */
    VAR_TARGET = IWRAM + 56,    /* and where that goes. */
    RUNTIME = IWRAM + 60,
    RING = IWRAM + 0x1000,
    RING_WORDS = 4096,
    RESULTS = RING + 4 * RING_WORDS,
    RESULT_WORDS = 2048,
};

/* A timetable has R0-R8 to itself. The timing routines change R9, R10 and LR. */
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
    DO_RUN,    /* a stream_head, rounds, the keys that end it early */
    DO_JUDGE,  /* the first of some judge_entry, count, the sheet's line, its verdict */
    COMMANDS
} runtime_command;

typedef struct {
    uint32_t source, words; /* Of its first copy. */
} stream_head;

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
    SHORTEST_SLIDE = 2 * ARM_JUMP_CYCLES,
    LONGEST_PAUSE = 128,
    LOAD_CYCLES = 36,  /* Of a call of `load`, beside its sync and the words that it copies. */
    BEGIN_CYCLES = 96, /* More than `begin` adds to that. */
    REPEAT_CYCLES = 64,
    WORD_CYCLES = 2 * CARTRIDGE_READ_CYCLES + 1, /* For copying one, at the console's speed. */
};

/* The routines' addresses. */
typedef struct {
    uint32_t commands[COMMANDS];
    uint32_t next;      /* Goes on with the script. */
    uint32_t keys;      /* Sets VAR_PRESSED, and the flags by it. */
    uint32_t slide_end; /* LONGEST_PAUSE idle instructions lie before it. */
    uint32_t finish;    /* Ends a timetable. */
    /* A word follows a call of these. */
    uint32_t sync;  /* A sync_word(). */
    uint32_t load;  /* The same. It first copies those words, and sets VAR_LATE if time runs out. */
    uint32_t begin; /* A stream_head's address. That stream's first word is a sync_word(). */
    uint32_t repeat; /* A number of cycles, by which it puts the time back. */
} runtime;

static inline uint32_t read_timer(unsigned result) {
    return arm_at(LOAD, DOTCLOCK_WORD, result, R_IO, IO_TIMER);
}

/* The code after this word begins in the scene's cycle `time`. */
uint32_t sync_word(int64_t time, unsigned words);
void emit_sync(assembly *a, const runtime *r, int64_t time);

/* Idles for at most LONGEST_PAUSE cycles. */
void emit_pause(assembly *a, const runtime *r, unsigned cycles);

/* Starts DMA 3 from three registers, and runs on until it has taken the bus. It changes R9. */
void emit_dma(assembly *a, unsigned first);
enum { DMA_REQUEST_CYCLE = 4 }; /* In which it writes the control word; its first is 0. */

/* The two parts. `font` is the address of what font_glyphs() gave. */
void emit_commands(assembly *a, runtime *r, uint32_t font);
void emit_timing(assembly *a, runtime *r);

#endif
