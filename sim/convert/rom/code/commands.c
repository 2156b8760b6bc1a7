/* The untimed commands. Each gets its arguments in R0-R3, and may change R0-R10. */
#include "convert/rom/code/font.h"
#include "convert/rom/code/runtime.h"

enum { ROW_BYTES = 2 * DOTCLOCK_WIDTH };

static uint32_t next_command(void) {
    return arm_next_several(LOAD, R_SCRIPT, arm_range(R0, R3) | 1U << PC);
}

/* Ends a loop that began at `start`. */
static void count_down(assembly *a, unsigned counter, uint32_t start) {
    emit(a, arm_count_down(counter));
    emit_jump(a, IF_UNEQUAL, start);
}

static void copy_bytes(assembly *a, unsigned source, unsigned target, unsigned count) {
    const uint32_t each = here(a);
    emit(a, arm_next(LOAD, DOTCLOCK_BYTE, R10, source));
    emit(a, arm_next(STORE, DOTCLOCK_BYTE, R10, target));
    count_down(a, count, each);
}

static uint32_t keys_routine(assembly *a) {
    const uint32_t entry = here(a);
    emit(a, arm_at(LOAD, DOTCLOCK_BYTE, R9, R_IO, IO_KEYS));
    emit(a, arm_alu(EOR, R9, R9, arm_number(KEY_ANY)));
    emit_near(a, LOAD, R10, VAR_HELD);
    emit_near(a, STORE, R9, VAR_HELD);
    emit(a, arm_alu(BIC, R9, R9, R10));
    emit_near(a, LOAD, R10, VAR_WANTED);
    emit(a, arm_alu(ANDS, R9, R9, R10));
    emit_near(a, STORE, R9, VAR_PRESSED);
    emit(a, arm_if(IF_EQUAL, arm_return()));
    emit_near(a, STORE, R9, VAR_TOUCHED);
    emit(a, arm_return());
    return entry;
}

static void branch(assembly *a, arm_condition condition) {
    emit(a, arm_at(LOAD, DOTCLOCK_WORD, R0, R0, 0));
    emit(a, arm_alu(AND, R0, R0, R1));
    emit(a, arm_test(CMP, R0, R2));
    emit(a, arm_if(condition, arm_move(R_SCRIPT, R3)));
}

/* R4-R6 are the DMA's source, target and control. */
static void unpack(assembly *a) {
    emit(a, arm_move(R5, R1));
    const uint32_t each = here(a);
    emit(a, arm_next(LOAD, DOTCLOCK_HALF, R2, R0));
    emit(a, arm_test(CMP, R2, arm_number(0)));
    emit(a, arm_if(IF_EQUAL, next_command()));
    emit(a, arm_next(LOAD, DOTCLOCK_HALF, R3, R0));
    emit(a, arm_alu(SUB, R4, R5, arm_left(R3, 1)));
    emit(a, arm_test(CMP, R3, arm_number(0)));
    emit(a, arm_if(IF_EQUAL, arm_move(R4, R0)));
    emit(a, arm_if(IF_EQUAL, arm_alu(ADD, R0, R0, arm_left(R2, 1))));
    emit(a, arm_alu(ORR, R6, R2, arm_number(DMA_ON)));
    emit_dma(a, R4);
    emit(a, arm_alu(ADD, R5, R5, arm_left(R2, 1)));
    emit_jump(a, ALWAYS, each);
}

static void fill(assembly *a) {
    const uint32_t row = here(a);
    emit(a, arm_move(R4, R0));
    emit(a, arm_move(R5, R2));
    const uint32_t pixel = here(a);
    emit(a, arm_next(STORE, DOTCLOCK_HALF, R1, R4));
    count_down(a, R5, pixel);
    emit(a, arm_add(R0, ROW_BYTES));
    count_down(a, R3, row);
}

static void text(assembly *a, uint32_t font) {
    emit_constant(a, R8, font);
    const uint32_t character = here(a);
    emit(a, arm_next(LOAD, DOTCLOCK_BYTE, R4, R2));
    emit(a, arm_alu(ADD, R4, R8, arm_left(R4, GLYPH_SHIFT)));
    emit(a, arm_move(R5, R0));
    emit_constant(a, R6, GLYPH_HEIGHT);
    const uint32_t row = here(a);
    emit(a, arm_next(LOAD, DOTCLOCK_BYTE, R7, R4));
    for (int x = 0; x < GLYPH_WIDTH; x++) {
        emit(a, arm_test(TST, R7, arm_number(1U << x)));
        emit(a, arm_if(IF_UNEQUAL, arm_at(STORE, DOTCLOCK_HALF, R1, R5, 2 * x)));
    }
    emit(a, arm_add(R5, ROW_BYTES));
    count_down(a, R6, row);
    emit(a, arm_add(R0, 2 * CELL_WIDTH));
    count_down(a, R3, character);
}

static void count(assembly *a) {
    const uint32_t digit = here(a);
    emit(a, arm_at(LOAD, DOTCLOCK_BYTE, R1, R0, 0));
    emit(a, arm_test(CMP, R1, arm_number('9')));
    emit(a, arm_add(R1, 1));
    emit(a, arm_if(IF_EQUAL, arm_move(R1, arm_number('0'))));
    emit(a, arm_at(STORE, DOTCLOCK_BYTE, R1, R0, 0));
    emit(a, arm_alu(SUB, R0, R0, arm_number(1)));
    emit_jump(a, IF_EQUAL, digit);
}

/* It counts the CPU's cycles, so the menu works whatever is wrong with the timer or VCOUNT. */
static void wait(assembly *a, const runtime *r) {
    emit_near(a, STORE, R1, VAR_WANTED);
    const uint32_t frame = here(a);
    emit_call(a, r->keys);
    emit(a, arm_if(IF_UNEQUAL, next_command()));
    emit_constant(a, R1, DOTCLOCK_FRAME_CYCLES / (1 + ARM_JUMP_CYCLES));
    count_down(a, R1, here(a));
    count_down(a, R0, frame);
}

/* Writes `value`, which it changes, into a field of the line at R2. */
static void print_hex(assembly *a, unsigned value, unsigned field) {
    emit(a, arm_alu(ADD, R5, R2, arm_number(field)));
    emit_constant(a, R6, 8);
    const uint32_t digit = here(a);
    emit(a, arm_move(R10, arm_right(value, 28)));
    emit(a, arm_move(value, arm_left(value, 4)));
    emit(a, arm_test(CMP, R10, arm_number(10)));
    emit(a, arm_if(IF_CARRY, arm_add(R10, 'A' - '0' - 10)));
    emit(a, arm_add(R10, '0'));
    emit(a, arm_next(STORE, DOTCLOCK_BYTE, R10, R5));
    count_down(a, R6, digit);
}

/* Takes the entry at R0 up to its `what`. Leaves the actual value in R4, the expected one in R9,
 * and the mark in R7. */
static void mark_entry(assembly *a) {
    enum { SLOT = R4, BIAS, TIMED, MASK, OPEN, EXPECTED };
    emit(a, arm_next_several(LOAD, R0, arm_range(SLOT, EXPECTED)));
    emit(a, arm_at(LOAD, DOTCLOCK_WORD, R4, SLOT, 0));
    emit_near(a, LOAD, R10, VAR_EPOCH);
    emit(a, arm_alu(AND, R10, R10, TIMED));
    emit(a, arm_alu(SUB, R4, R4, R10));
    emit(a, arm_alu(SUB, R4, R4, BIAS));
    emit(a, arm_alu(AND, R4, R4, MASK));
    emit(a, arm_move(R7, arm_number(MARK_PASS)));
    emit(a, arm_test(CMP, R4, EXPECTED));
    emit(a, arm_if(IF_UNEQUAL, arm_move(R7, arm_number(MARK_OPEN))));
    emit(a, arm_alu(EOR, R10, R4, EXPECTED));
    emit(a, arm_alu(BICS, R10, R10, OPEN));
    emit(a, arm_if(IF_UNEQUAL, arm_move(R7, arm_number(MARK_FAIL))));
    emit_near(a, LOAD, R10, VAR_LATE);
    emit(a, arm_test(CMP, R10, arm_number(0)));
    emit(a, arm_if(IF_UNEQUAL, arm_move(R7, arm_number(MARK_LATE))));
}

/* The line keeps the first entry that has its worst mark. */
static void judge(assembly *a, uint32_t mark_names) {
    const uint32_t entry = here(a);
    mark_entry(a);
    emit(a, arm_at(LOAD, DOTCLOCK_WORD, R10, R3, 0));
    emit(a, arm_test(CMP, R7, R10));
    const guint no_worse = emit_skip(a, IF_NOT_ABOVE);
    emit(a, arm_at(STORE, DOTCLOCK_WORD, R7, R3, 0));
    emit_constant(a, R5, mark_names);
    emit(a, arm_alu(ADD, R5, R5, arm_left(R7, 2)));
    emit(a, arm_at(LOAD, DOTCLOCK_WORD, R5, R5, 0));
    emit(a, arm_at(STORE, DOTCLOCK_WORD, R5, R2, LINE_MARK));
    print_hex(a, R9, LINE_EXPECTED);
    print_hex(a, R4, LINE_ACTUAL);
    emit(a, arm_move(R4, R0));
    emit(a, arm_alu(ADD, R5, R2, arm_number(LINE_WHAT)));
    emit_constant(a, R6, WHAT_BYTES);
    copy_bytes(a, R4, R5, R6);
    land(a, no_worse);
    emit(a, arm_add(R0, WHAT_BYTES));
    count_down(a, R1, entry);
}

/* Ends the command before, and begins this one. */
static assembly *begin(assembly *a, runtime *r, runtime_command command) {
    emit(a, next_command());
    r->commands[command] = here(a);
    return a;
}

void emit_commands(assembly *a, runtime *r, uint32_t font) {
    const uint32_t mark_names = here(a);
    g_array_append_vals(a->words, "----PASSOPENFAILLATE", MARKS);
    r->keys = keys_routine(a);
    r->next = here(a);
    emit(begin(a, r, DO_SET), arm_at(STORE, DOTCLOCK_WORD, R1, R0, 0));
    branch(begin(a, r, DO_IF), IF_EQUAL);
    branch(begin(a, r, DO_UNLESS), IF_UNEQUAL);
    copy_bytes(begin(a, r, DO_COPY), R0, R1, R2);
    unpack(begin(a, r, DO_UNPACK));
    fill(begin(a, r, DO_FILL));
    text(begin(a, r, DO_TEXT), font);
    count(begin(a, r, DO_COUNT));
    wait(begin(a, r, DO_WAIT), r);
    judge(begin(a, r, DO_JUDGE), mark_names);
    emit(a, next_command());
}
