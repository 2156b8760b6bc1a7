/* The routines that tie the CPU to the PPU's cycles. Timer 0 runs freely. The lock finds the
 * epoch, which is the timer less the scene's time, and a sync then waits for any cycle. */
#include "convert/rom/code/runtime.h"

#include "base/clock.h"

enum {
    HALF = 16, /* Times stand in a register's upper half, where they wrap as the timer does. */
    POLL_CYCLES = 8,
    SYNC_TAIL = 13, /* From the cycle that a sync aims at until the code after it. */
};

uint32_t sync_word(int64_t time, unsigned words) {
    return words << HALF | (uint16_t)(time - SYNC_TAIL);
}

void emit_sync(assembly *a, const runtime *r, int64_t time) {
    emit_call(a, r->sync);
    emit(a, sync_word(time, 0));
}

static void emit_nothing(assembly *a, unsigned count) {
    while (count--)
        emit(a, arm_move(R0, R0));
}

void emit_pause(assembly *a, const runtime *r, unsigned cycles) {
    if (cycles >= SHORTEST_SLIDE)
        emit_call(a, r->slide_end - 4 * (cycles - SHORTEST_SLIDE));
    else
        emit_nothing(a, cycles);
}

void emit_dma(assembly *a, unsigned first) {
    emit(a, arm_alu(ADD, R9, R_IO, arm_number(IO_DMA3)));
    emit(a, arm_several(STORE, R9, arm_range(first, first + 2)));
    emit_nothing(a, DMA_CPU_CYCLES);
}

/* Polls until less than one poll is left, and jumps into as many idle instructions as that is. */
static uint32_t sync_routine(assembly *a, bool note_lateness) {
    const uint32_t entry = here(a), most = arm_number((POLL_CYCLES - 1) << HALF);
    emit(a, arm_next(LOAD, DOTCLOCK_WORD, R9, LR));
    emit(a, arm_alu(ADD, R9, R_EPOCH, arm_left(R9, HALF)));
    const uint32_t poll = here(a);
    emit(a, read_timer(R10));
    emit(a, arm_alu(SUB, R10, R9, arm_left(R10, HALF)));
    emit(a, arm_test(CMP, R10, arm_number(POLL_CYCLES << HALF)));
    emit_jump(a, IF_NOT_LESS, poll);
    emit(a, arm_alu(RSB, R10, R10, most));
    emit(a, arm_test(CMP, R10, most));
    emit(a, arm_if(IF_NOT_ABOVE, arm_alu(ADD, PC, PC, arm_right(R10, HALF - 2))));
    const guint late = emit_skip(a, ALWAYS);
    emit_nothing(a, POLL_CYCLES - 1);
    emit(a, arm_return());
    land(a, late);
    if (note_lateness)
        emit_near(a, STORE, R10, VAR_LATE);
    emit(a, arm_return());
    return entry;
}

static void set_variable(assembly *a, uint32_t variable, uint32_t value) {
    emit_constant(a, R0, value);
    emit_near(a, STORE, R0, variable);
}

static uint32_t finish_routine(assembly *a, const runtime *r) {
    const uint32_t entry = here(a);
    set_variable(a, VAR_RUNNING, 0);
    emit(a, arm_move(R0, arm_right(R_EPOCH, HALF)));
    emit_near(a, STORE, R0, VAR_EPOCH);
    emit_near(a, LOAD, R_SCRIPT, VAR_SCRIPT);
    emit_jump(a, ALWAYS, r->next);
    return entry;
}

/* Copies R10 more words of the stream. It leaves R0-R8 alone, so that any wait can do it. */
static void copy_stream(assembly *a) {
    emit_near(a, LOAD, R9, VAR_SOURCE);
    emit(a, arm_at(STORE, DOTCLOCK_WORD, R9, R_IO, IO_DMA3 + DMA_SOURCE));
    emit(a, arm_alu(ADD, R9, R9, arm_left(R10, 2)));
    emit_near(a, STORE, R9, VAR_SOURCE);
    emit_near(a, LOAD, R9, VAR_TARGET);
    emit(a, arm_at(STORE, DOTCLOCK_WORD, R9, R_IO, IO_DMA3 + DMA_TARGET));
    emit(a, arm_alu(ADD, R9, R9, arm_left(R10, 2)));
    emit(a, arm_alu(SUB, R9, R9, arm_number(RING - IWRAM)));
    emit(a, arm_alu(BIC, R9, R9, arm_number(4 * RING_WORDS)));
    emit(a, arm_add(R9, RING - IWRAM));
    emit_near(a, STORE, R9, VAR_TARGET);
    emit(a, arm_alu(ORR, R10, R10, arm_number(DMA_ON | DMA_WORDS)));
    emit(a, arm_at(STORE, DOTCLOCK_WORD, R10, R_IO, IO_DMA3 + DMA_CONTROL));
    emit_nothing(a, DMA_CPU_CYCLES);
}

static void stream_routines(assembly *a, runtime *r) {
    r->load = here(a);
    emit(a, arm_at(LOAD, DOTCLOCK_HALF, R10, LR, HALF / 8));
    const uint32_t copying = here(a);
    copy_stream(a);
    sync_routine(a, true);

    r->begin = here(a);
    emit(a, arm_at(LOAD, DOTCLOCK_WORD, LR, LR, 0));
    emit(a, arm_several(LOAD, LR, arm_range(R9, R10)));
    emit_near(a, STORE, R9, VAR_SOURCE);
    emit_constant(a, LR, RING);
    emit_near(a, STORE, LR, VAR_TARGET);
    emit_jump(a, ALWAYS, copying);
}

static uint32_t repeat_routine(assembly *a, const runtime *r) {
    const uint32_t entry = here(a);
    emit(a, arm_next(LOAD, DOTCLOCK_WORD, R0, LR));
    emit(a, arm_alu(ADD, R_EPOCH, R_EPOCH, arm_left(R0, HALF)));
    emit_near(a, LOAD, R0, VAR_ROUNDS);
    emit(a, arm_count_down(R0));
    emit_near(a, STORE, R0, VAR_ROUNDS);
    emit_jump(a, IF_EQUAL, r->finish);
    emit(a, arm_move(R8, LR));
    emit_call(a, r->keys);
    emit_jump(a, IF_UNEQUAL, r->finish);
    emit(a, arm_move(PC, R8));
    return entry;
}

/* ---- The lock ---- */

static int64_t line_end(unsigned line) {
    return time_at(-2, line, DOTCLOCK_CYCLE_LINE_END);
}

static void compare_vcount(assembly *a, unsigned line) {
    emit(a, arm_at(LOAD, DOTCLOCK_BYTE, R0, R_IO, DOTCLOCK_VCOUNT));
    emit(a, arm_test(CMP, R0, arm_number(line)));
}

static void compare_vcount_at(assembly *a, const runtime *r, int64_t time, unsigned line) {
    emit_sync(a, r, time - 1);
    compare_vcount(a, line);
}

/* Goes round while VCOUNT compares so with a line, and gives up when R2 runs out. */
static void poll_vcount(assembly *a, const runtime *r, arm_condition again, unsigned line) {
    const uint32_t poll = here(a);
    emit(a, arm_count_down(R2));
    emit_jump(a, IF_EQUAL, r->finish);
    compare_vcount(a, line);
    emit_jump(a, again, poll);
}

/* Polling finds the change of VCOUNT to within 9 cycles. Each later line halves the doubt. */
static unsigned find_epoch(assembly *a, const runtime *r) {
    enum { PATIENCE = 0x20000, POLL_TO_TIMER = 5, EARLY = 20, WIDEST_STEP = 16 };
    unsigned line = LOCK_LINE - 1;
    emit(a, read_timer(R0));
    emit(a, read_timer(R2));
    emit(a, arm_test(CMP, R0, R2));
    emit_jump(a, IF_EQUAL, r->finish);
    emit_constant(a, R2, PATIENCE);
    poll_vcount(a, r, IF_UNEQUAL, line);
    poll_vcount(a, r, IF_EQUAL, line);
    emit(a, read_timer(R0));
    emit_constant(a, R2, (uint16_t)(line_end(line++) + POLL_TO_TIMER + EARLY));
    emit(a, arm_alu(SUB, R0, R0, R2));
    emit(a, arm_move(R_EPOCH, arm_left(R0, HALF)));
    for (unsigned step = WIDEST_STEP; step; step /= 2, line++) {
        compare_vcount_at(a, r, line_end(line) + step - 1, line);
        emit(a, arm_if(IF_EQUAL, arm_add(R_EPOCH, step << HALF)));
    }
    return line;
}

/* R3 is cleared unless each kind of instruction takes the cycles that the timetables count on. */
static void try_cpu(assembly *a, const runtime *r, int64_t time) {
    enum { PAUSE = 9, PAIR = 1 };
    emit_constant(a, R2, VAR_DISCARDED);
    emit_sync(a, r, time);
    emit(a, arm_at(STORE, DOTCLOCK_HALF, R0, R2, 0));
    emit(a, arm_at(LOAD, DOTCLOCK_HALF, R0, R2, 0));
    emit(a, arm_several(STORE, R2, arm_range(R0, R1)));
    emit(a, arm_several(LOAD, R2, arm_range(R0, R1)));
    emit_pause(a, r, PAUSE);
    emit(a, read_timer(R0));
    emit_constant(a, R1,
                  (uint16_t)(time + 2 * (ARM_STORE_CYCLES + ARM_LOAD_CYCLES + PAIR) + PAUSE + 1));
    emit(a, arm_alu(SUB, R0, R0, R1));
    emit(a, arm_test(CMP, R_EPOCH, arm_left(R0, HALF)));
    emit(a, arm_if(IF_UNEQUAL, arm_move(R3, arm_number(0))));
}

/* VCOUNT must change in the very cycle on further lines too. */
static void try_lock(assembly *a, const runtime *r, unsigned line) {
    enum { TRIALS = 4, MID_LINE = 601 };
    emit_constant(a, R3, 1);
    for (unsigned i = 0; i < TRIALS; i++, line++) {
        try_cpu(a, r, time_at(-2, line, MID_LINE + i));
        compare_vcount_at(a, r, line_end(line) - 1 + i % 2, line + i % 2);
        emit(a, arm_if(IF_UNEQUAL, arm_move(R3, arm_number(0))));
    }
    emit_near(a, STORE, R3, VAR_LOCKED);
}

/* A sync cannot tell that it is late by more than half of the timer's range. Only a cartridge with
 * less than half of the console's speed could make it so. */
static void try_cartridge(assembly *a) {
    enum { WORDS = 16, START_CYCLES = 16 };
    emit_constant(a, R0, CARTRIDGE);
    emit_constant(a, R1, RING);
    emit_constant(a, R2, DMA_ON | DMA_WORDS | WORDS);
    emit(a, read_timer(R3));
    emit_dma(a, R0);
    emit(a, read_timer(R0));
    emit(a, arm_alu(SUB, R0, R0, R3));
    emit(a, arm_move(R0, arm_left(R0, HALF)));
    emit(a, arm_test(CMP, R0, arm_number((START_CYCLES + 2 * WORD_CYCLES * WORDS) << HALF)));
    emit(a, arm_if(IF_NOT_ABOVE, arm_move(R0, arm_number(0))));
    emit_near(a, STORE, R0, VAR_LATE);
}

/* After a lock that is not exact it still runs, as a picture may be of use. */
static uint32_t run_command(assembly *a, const runtime *r) {
    const uint32_t entry = here(a);
    emit_near(a, STORE, R_SCRIPT, VAR_SCRIPT);
    emit_near(a, STORE, R1, VAR_ROUNDS);
    emit_near(a, STORE, R2, VAR_WANTED);
    try_cartridge(a);
    set_variable(a, VAR_LOCKED, 0);
    emit_near(a, STORE, R0, VAR_PRESSED);
    try_lock(a, r, find_epoch(a, r));
    set_variable(a, VAR_RUNNING, 1);
    emit(a, arm_alu(SUB, LR, R_SCRIPT, arm_number(4 * COMMAND_WORDS)));
    emit_constant(a, R_RESULTS, RESULTS);
    emit_jump(a, ALWAYS, r->begin);
    return entry;
}

void emit_timing(assembly *a, runtime *r) {
    r->sync = sync_routine(a, false);
    emit_nothing(a, LONGEST_PAUSE);
    r->slide_end = here(a);
    emit(a, arm_return());
    r->finish = finish_routine(a, r);
    stream_routines(a, r);
    r->repeat = repeat_routine(a, r);
    r->commands[DO_RUN] = run_command(a, r);
}
