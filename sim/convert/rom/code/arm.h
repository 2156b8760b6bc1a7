/* An assembler for the few ARM instructions that an exported ROM is made of. */
#ifndef SIM_CONVERT_ROM_CODE_ARM_H
#define SIM_CONVERT_ROM_CODE_ARM_H

#include "dotclock/hardware.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { R0, R1, R2, R3, R4, R5, R6, R7, R8, R9, R10, R11, R12, SP, LR, PC };

typedef enum {
    IF_EQUAL = 0x0,
    IF_UNEQUAL = 0x1,
    IF_CARRY = 0x2,
    IF_NOT_ABOVE = 0x9, /* Unsigned. */
    IF_NOT_LESS = 0xA,  /* Signed. */
    ALWAYS = 0xE,
} arm_condition;

/* Bits 20-24. Those that end in S set the flags, as TST and CMP do. */
typedef enum {
    AND = 0x00,
    ANDS = 0x01,
    EOR = 0x02,
    SUB = 0x04,
    SUBS = 0x05,
    RSB = 0x06,
    ADD = 0x08,
    TST = 0x11,
    CMP = 0x15,
    ORR = 0x18,
    MOV = 0x1A,
    BIC = 0x1C,
    BICS = 0x1D,
} arm_operation;

typedef enum { STORE, LOAD } arm_direction;

/* Cycles in internal RAM, which has no wait states, from the ARM7TDMI's data sheet. An ALU
 * instruction takes one. A load or store makes its first access in its second cycle. */
enum { ARM_STORE_CYCLES = 2, ARM_LOAD_CYCLES = 3, ARM_JUMP_CYCLES = 3 };

/* ---- Second operands. A register's number is one too. ---- */

/* At most eight bits, at an even place. */
uint32_t arm_number(uint32_t value);

/* The lowest bits of a value that make such a number. */
uint32_t arm_low_part(uint32_t value);

static inline uint32_t arm_left(unsigned source, unsigned bits) {
    return bits << 7 | source;
}
static inline uint32_t arm_right(unsigned source, unsigned bits) {
    return bits << 7 | 1U << 5 | source;
}

/* ---- Instructions ---- */

static inline uint32_t arm_if(arm_condition condition, uint32_t instruction) {
    return (uint32_t)condition << 28 | (instruction & 0x0FFFFFFF);
}

static inline uint32_t arm_alu(arm_operation operation, unsigned result, unsigned first,
                               uint32_t second) {
    return arm_if(ALWAYS, (uint32_t)operation << 20 | first << 16 | result << 12 | second);
}
static inline uint32_t arm_move(unsigned result, uint32_t second) {
    return arm_alu(MOV, result, 0, second);
}
static inline uint32_t arm_test(arm_operation operation, unsigned first, uint32_t second) {
    return arm_alu(operation, 0, first, second);
}
static inline uint32_t arm_add(unsigned target, uint32_t value) {
    return arm_alu(ADD, target, target, arm_number(value));
}
static inline uint32_t arm_count_down(unsigned counter) {
    return arm_alu(SUBS, counter, counter, arm_number(1));
}
static inline uint32_t arm_return(void) {
    return arm_move(PC, LR);
}

/* LDR or STR, of any size. A halfword reaches 255 bytes from its base, and the others 4095. */
uint32_t arm_at(arm_direction direction, dotclock_size size, unsigned data, unsigned base,
                int offset);

/* The same at the base itself, which then moves on by that size. */
uint32_t arm_next(arm_direction direction, dotclock_size size, unsigned data, unsigned base);

/* LDMIA or STMIA of a set of registers. Only the second moves the base on. */
static inline uint32_t arm_several(arm_direction direction, unsigned base, unsigned set) {
    return 0xE8800000 | (uint32_t)direction << 20 | base << 16 | set;
}
static inline uint32_t arm_next_several(arm_direction direction, unsigned base, unsigned set) {
    return arm_several(direction, base, set) | 1U << 21;
}
static inline unsigned arm_range(unsigned first, unsigned last) {
    return (2U << last) - (1U << first);
}

/* ---- Code ---- */

typedef struct {
    uint32_t origin; /* The address at which it will run. */
    GArray *words;
} assembly;

assembly *assembly_new(uint32_t origin);
void assembly_free(assembly *a);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(assembly, assembly_free)

static inline uint32_t here(const assembly *a) {
    return a->origin + 4 * a->words->len;
}

static inline void emit(assembly *a, uint32_t word) {
    g_array_append_val(a->words, word);
}

/* One instruction for each of its parts. */
void emit_constant(assembly *a, unsigned target, uint32_t value);

/* Loads or stores a word that lies near the code. */
void emit_near(assembly *a, arm_direction direction, unsigned data, uint32_t address);

void emit_jump(assembly *a, arm_condition condition, uint32_t target);
void emit_call(assembly *a, uint32_t target);

/* A jump to wherever land() is later called with what this returns. */
guint emit_skip(assembly *a, arm_condition condition);
void land(assembly *a, guint skip);

#endif
