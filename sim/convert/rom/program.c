#include "convert/rom/program.h"

#include "convert/rom/arm.h"

#include <string.h>

enum {
    IWRAM = 0x03000000,
    DMA3 = 0x040000D4,
    WAITCNT = 0x04000204,
    IME = 0x04000208,
    CARTRIDGE = 0x08000000,
    PAGE_BYTES = 0x100, /* What a halfword store reaches from its base register. */
};

/* Registers. Each group of three is loaded or stored by one instruction. */
enum {
    R_VALUE,
    R_PAGE,
    R_CONTROL,
    R_COPY = R_VALUE, /* With the next two: source, destination and control. */
    R_BATCH = 4,
    R_BUFFER,
    R_BATCH_CONTROL,
    R_DUE,
    R_NEXT,
    R_DUE_LINE,
    R_MASK,
    R_DMA,
    R_IO,
};

/* DISPSTAT and VCOUNT are read as one word and shifted up a byte, so that the two fields that
 * tell the time compare as one number. */
enum { POSITION_SHIFT = 8, POSITION_LINE_SHIFT = 24, POSITION_HBLANK = 0x2 << POSITION_SHIFT };

enum {
    HEADER_BYTES = 0xCC, /* With the port that some cartridges have for a clock or a sensor. */
    LOOP_WORDS = 12,
    BATCH_MAX_BYTES = 0x4000,
    SHORTEST_COPY = 16,
    LONGEST_COPY = 0x2000,
};

/* Cycles, from the ARM7TDMI's data sheet. Internal RAM has no wait states. */
enum {
    COPY_START_CYCLES = 8, /* The STM, the DMA's own start, and a first, slower read. */
    FETCH_CYCLES = 38, /* From the end of a batch to its successor's first poll, less the copy. */
    POLL_EXIT_CYCLES = 4,
    POLL_PASS_CYCLES = 6,
};

static void append_word(GByteArray *bytes, uint32_t word) {
    const uint32_t stored = GUINT32_TO_LE(word);
    g_byte_array_append(bytes, (const guint8 *)&stored, sizeof stored);
}

static void emit(program *p, uint32_t instruction) {
    append_word(p->code, instruction);
    p->lead++;
}

void program_pause(program *p, unsigned cycles) {
    while (cycles--)
        emit(p, arm_alu(ARM_MOV, R_VALUE, 0, arm_register(R_VALUE, 0)));
}

static void emit_constant(program *p, unsigned target, uint32_t value) {
    arm_operation operation = ARM_MOV;
    unsigned shift = 0;
    do {
        while (value && !(value >> shift & 3))
            shift += 2;
        emit(p, arm_alu(operation, target, operation == ARM_MOV ? 0 : target,
                        arm_byte((uint8_t)(value >> shift), shift)));
        value &= ~(0xFFU << shift);
        operation = ARM_ORR;
    } while (value);
}

static void emit_store(program *p, dotclock_size size, uint32_t address, uint32_t value) {
    const uint32_t page = address & -PAGE_BYTES;
    if (page != DOTCLOCK_IO && page != p->page) {
        emit_constant(p, R_PAGE, page);
        p->page = page;
    }
    emit_constant(p, R_VALUE, value);
    emit(p, arm_store(size, R_VALUE, page == DOTCLOCK_IO ? R_IO : R_PAGE, (uint8_t)address));
}

static uint32_t copy_control(dotclock_size size, uint32_t count) {
    const uint32_t enable = 1U << 31, words = 1U << 26;
    return enable | (size == DOTCLOCK_WORD ? words : 0) | count;
}

static void emit_copy(program *p, dotclock_size size, uint32_t offset, uint32_t address,
                      uint32_t count) {
    emit_constant(p, R_VALUE, CARTRIDGE + offset);
    emit_constant(p, R_PAGE, address);
    emit_constant(p, R_CONTROL, copy_control(size, count));
    emit(p, arm_store_three(R_DMA, R_COPY));
    program_pause(p, 2); /* The CPU runs on for so long before the DMA starts. */
    p->lead += COPY_START_CYCLES - 2;
    p->page = 0;
}

static void emit_poll(program *p, unsigned due) {
    emit(p, arm_load(R_VALUE, R_IO, DOTCLOCK_DISPSTAT));
    emit(p, arm_alu(ARM_AND, R_VALUE, R_MASK, arm_register(R_VALUE, POSITION_SHIFT)));
    emit(p, arm_alu(ARM_CMP, 0, R_VALUE, arm_register(due, 0)));
    emit(p, arm_branch(ARM_IF_NEGATIVE, -3));
}

static void emit_loop(program *p) {
    emit(p, arm_pop_three(R_BATCH, R_BATCH_CONTROL));
    emit(p, arm_store_three(R_DMA, R_BATCH));
    emit(p, arm_alu(ARM_MOV, R_BATCH, 0, arm_register(R_NEXT, 0)));
    emit(p, arm_alu(ARM_BIC, R_DUE_LINE, R_DUE,
                    arm_byte(POSITION_HBLANK >> POSITION_SHIFT, POSITION_SHIFT)));
    /* The line comes first, for cores whose HBLANK falls a little after VCOUNT has changed. */
    emit_poll(p, R_DUE_LINE);
    emit_poll(p, R_DUE);
}

/* A loader may have left interrupts on, or the cartridge at another speed. */
static void emit_start(program *p, uint32_t loop, uint32_t first_link) {
    emit_store(p, DOTCLOCK_HALF, IME, 0);
    emit_store(p, DOTCLOCK_HALF, WAITCNT, 0);
    emit_constant(p, R_IO, DOTCLOCK_IO);
    emit_constant(p, R_DMA, DMA3);
    emit_constant(p, R_MASK, 0xFFU << POSITION_LINE_SHIFT | POSITION_HBLANK);
    emit_constant(p, R_BUFFER, IWRAM + 4 * LOOP_WORDS);
    emit_constant(p, R_BATCH, CARTRIDGE + first_link);
    emit(p, arm_load(R_BATCH, R_BATCH, 0));
    emit_copy(p, DOTCLOCK_WORD, loop, IWRAM, LOOP_WORDS);
    emit_constant(p, ARM_PC, IWRAM);
}

static void flush_code(program *p) {
    g_byte_array_append(p->image, p->code->data, p->code->len);
    g_byte_array_set_size(p->code, 0);
    p->lead = 0;
    p->page = 0;
}

static void put_word(program *p, uint32_t offset, uint32_t word) {
    const uint32_t stored = GUINT32_TO_LE(word);
    memcpy(p->image->data + offset, &stored, sizeof stored);
}

static void add_step(program *p, program_step step) {
    step.lead = (uint16_t)p->lead;
    p->lead = 0;
    g_array_append_val(p->steps, step);
}

static uint32_t position_at(int64_t time) {
    const moment at = time_split(time + 1); /* VCOUNT changes in the last cycle of a line. */
    return at.line << POSITION_LINE_SHIFT |
           (at.cycle > DOTCLOCK_CYCLE_HBLANK ? POSITION_HBLANK : 0);
}

static void open_batch(program *p, int64_t time) {
    p->wait = p->steps->len;
    add_step(p, (program_step){.kind = STEP_WAIT, .gap = (uint32_t)(time - p->due)});
    p->due = time;
    p->lead = POLL_EXIT_CYCLES + (position_at(time) & POSITION_HBLANK ? 0 : POLL_PASS_CYCLES);
}

static void close_batch(program *p) {
    emit(p, arm_branch(ARM_ALWAYS, -(int32_t)(LOOP_WORDS + p->code->len / 4)));
    const uint32_t words = p->code->len / 4;
    g_array_index(p->steps, program_step, p->wait).lead =
        FETCH_CYCLES + words * (program_read_cycles(DOTCLOCK_WORD) + 1);
    put_word(p, p->link, CARTRIDGE + p->image->len);
    append_word(p->image, copy_control(DOTCLOCK_WORD, words));
    append_word(p->image, position_at(p->due));
    p->link = p->image->len;
    append_word(p->image, 0);
    flush_code(p);
}

static void next_batch(program *p, int64_t time) {
    close_batch(p);
    open_batch(p, time);
}

program *program_new(int64_t start) {
    program *p = g_new0(program, 1);
    p->image = g_byte_array_new();
    p->code = g_byte_array_new();
    p->steps = g_array_new(false, false, sizeof(program_step));
    while (p->image->len < HEADER_BYTES)
        append_word(p->image, 0);

    const uint32_t loop = p->image->len;
    emit_loop(p);
    flush_code(p);
    p->link = p->image->len;
    append_word(p->image, 0);
    put_word(p, 0, arm_branch(ARM_ALWAYS, (int32_t)p->image->len / 4));
    emit_start(p, loop, p->link);
    flush_code(p);

    /* Whatever line it starts on, it is early for one of three batches a stride apart. */
    p->due = p->first_due = start - 2 * PROGRAM_STRIDE;
    open_batch(p, p->due);
    program_wait(p, start);
    return p;
}

void program_free(program *p) {
    g_byte_array_unref(p->image);
    g_byte_array_unref(p->code);
    g_array_unref(p->steps);
    g_free(p);
}

void program_wait(program *p, int64_t time) {
    while (p->due < time)
        next_batch(p, MIN(time, p->due + PROGRAM_STRIDE));
}

static uint32_t aligned_address(const scene_access *write) {
    return write->address & -(1U << write->size);
}

/* How many writes from the first a DMA could make. */
static size_t run_length(const scene_access *writes, size_t count) {
    size_t length = 1;
    while (writes->size != DOTCLOCK_BYTE && length < MIN(count, LONGEST_COPY) &&
           writes[length].size == writes->size &&
           aligned_address(&writes[length]) == aligned_address(writes) + (length << writes->size))
        length++;
    return length;
}

static void add_copy(program *p, const scene_access *writes, uint32_t count) {
    const uint32_t offset = p->image->len;
    if (writes->size == DOTCLOCK_WORD)
        for (uint32_t i = 0; i < count; i++)
            append_word(p->image, writes[i].value);
    else
        for (uint32_t i = 0; i < count; i += 2)
            append_word(p->image,
                        writes[i].value | (i + 1 < count ? writes[i + 1].value << 16 : 0));
    emit_copy(p, writes->size, offset, aligned_address(writes), count);
    add_step(p,
             (program_step){STEP_COPY, writes->size, 0, {aligned_address(writes)}, offset, count});
}

static void add_store(program *p, const scene_access *write) {
    emit_store(p, write->size, aligned_address(write), write->value);
    add_step(p,
             (program_step){STEP_STORE, write->size, 0, {aligned_address(write)}, write->value, 1});
}

void program_write(program *p, const scene_access *writes, size_t count) {
    for (size_t done = 0; done < count;) {
        if (p->code->len > BATCH_MAX_BYTES)
            next_batch(p, p->due);
        const size_t run = run_length(writes + done, count - done);
        if (run >= SHORTEST_COPY) {
            add_copy(p, writes + done, (uint32_t)run);
            done += run;
        } else {
            add_store(p, writes + done++);
        }
    }
}

program_label program_mark(program *p) {
    next_batch(p, p->due);
    const program_label label = {p->image->len, p->wait};
    next_batch(p, p->due); /* Being empty, it has no data in front of it. */
    return label;
}

void program_loop(program *p, program_label label) {
    close_batch(p);
    put_word(p, p->link, CARTRIDGE + label.batch);
    p->loop = label.step;
}
