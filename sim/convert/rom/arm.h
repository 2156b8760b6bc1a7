/* Encodings of the few ARM instructions that an exported ROM is made of. */
#ifndef SIM_CONVERT_ROM_ARM_H
#define SIM_CONVERT_ROM_ARM_H

#include "dotclock/hardware.h"

#include <stdint.h>

enum { ARM_PC = 15 };
typedef enum { ARM_IF_NEGATIVE = 0x4, ARM_ALWAYS = 0xE } arm_condition;

/* Bits 20-24. Only CMP sets the flags. */
typedef enum {
    ARM_AND = 0x00,
    ARM_CMP = 0x15,
    ARM_ORR = 0x18,
    ARM_MOV = 0x1A,
    ARM_BIC = 0x1C,
} arm_operation;

/* Second operands: a byte or a register, shifted left. A byte's shift is even. */
static inline uint32_t arm_byte(uint8_t byte, unsigned shift) {
    return 1U << 25 | (32 - shift) % 32 / 2 << 8 | byte;
}
static inline uint32_t arm_register(unsigned number, unsigned shift) {
    return shift << 7 | number;
}

static inline uint32_t arm_alu(arm_operation operation, unsigned result, unsigned first,
                               uint32_t second) {
    return 0xE0000000 | (uint32_t)operation << 20 | first << 16 | result << 12 | second;
}

/* LDR. */
static inline uint32_t arm_load(unsigned result, unsigned base, uint8_t offset) {
    return 0xE5900000 | base << 16 | result << 12 | offset;
}

/* STRB, STRH or STR. */
static inline uint32_t arm_store(dotclock_size size, unsigned source, unsigned base,
                                 uint8_t offset) {
    const uint32_t registers = base << 16 | source << 12;
    if (size == DOTCLOCK_HALF)
        return 0xE1C000B0 | registers | (offset & 0xF0U) << 4 | (offset & 0x0FU);
    return (size == DOTCLOCK_BYTE ? 0xE5C00000 : 0xE5800000) | registers | offset;
}

/* LDMIA that moves its base on, and STMIA that does not, of three registers from `first`. */
static inline uint32_t arm_pop_three(unsigned base, unsigned first) {
    return 0xE8B00000 | base << 16 | 7U << first;
}
static inline uint32_t arm_store_three(unsigned base, unsigned first) {
    return 0xE8800000 | base << 16 | 7U << first;
}

/* B, to the instruction that is `distance` words after this one. */
static inline uint32_t arm_branch(arm_condition condition, int32_t distance) {
    return (uint32_t)condition << 28 | 0x0A000000 | ((uint32_t)(distance - 2) & 0xFFFFFF);
}

#endif
