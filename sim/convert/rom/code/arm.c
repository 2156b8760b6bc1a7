#include "convert/rom/code/arm.h"

#include <stdlib.h>

enum { PC_AHEAD = 8, BRANCH = 0x0A000000, LINK = 0x01000000, DISTANCE = 0x00FFFFFF };
enum { OFFSET_FIRST = 1 << 24, OFFSET_UP = 1 << 23 };

static unsigned low_place(uint32_t value) {
    return value ? (unsigned)__builtin_ctz(value) & ~1U : 0;
}

uint32_t arm_low_part(uint32_t value) {
    return value & 0xFFU << low_place(value);
}

uint32_t arm_number(uint32_t value) {
    g_assert(arm_low_part(value) == value);
    return 1U << 25 | (32 - low_place(value)) % 32 / 2 << 8 | value >> low_place(value);
}

uint32_t arm_at(arm_direction direction, dotclock_size size, unsigned data, unsigned base,
                int offset) {
    const unsigned reach = (unsigned)abs(offset);
    g_assert(reach <= (size == DOTCLOCK_HALF ? 0xFFU : 0xFFFU));
    const uint32_t form = size == DOTCLOCK_HALF   ? 0x004000B0 | (reach & 0xF0) << 4 | (reach & 0xF)
                          : size == DOTCLOCK_BYTE ? 0x04400000 | reach
                                                  : 0x04000000 | reach;
    return arm_if(ALWAYS, form | OFFSET_FIRST | (offset < 0 ? 0 : OFFSET_UP) |
                              (uint32_t)direction << 20 | base << 16 | data << 12);
}

uint32_t arm_next(arm_direction direction, dotclock_size size, unsigned data, unsigned base) {
    return arm_at(direction, size, data, base, 1 << size) & ~(uint32_t)OFFSET_FIRST;
}

assembly *assembly_new(uint32_t origin) {
    const assembly a = {origin, g_array_new(false, false, sizeof(uint32_t))};
    return g_memdup2(&a, sizeof a);
}

void assembly_free(assembly *a) {
    g_array_unref(a->words);
    g_free(a);
}

void emit_constant(assembly *a, unsigned target, uint32_t value) {
    emit(a, arm_move(target, arm_number(arm_low_part(value))));
    while (value ^= arm_low_part(value))
        emit(a, arm_alu(ORR, target, target, arm_number(arm_low_part(value))));
}

void emit_near(assembly *a, arm_direction direction, unsigned data, uint32_t address) {
    emit(a, arm_at(direction, DOTCLOCK_WORD, data, PC, (int)(address - here(a) - PC_AHEAD)));
}

static uint32_t distance(uint32_t from, uint32_t to) {
    return (to - from - PC_AHEAD) >> 2 & DISTANCE;
}

void emit_jump(assembly *a, arm_condition condition, uint32_t target) {
    emit(a, arm_if(condition, BRANCH | distance(here(a), target)));
}

void emit_call(assembly *a, uint32_t target) {
    emit(a, arm_if(ALWAYS, BRANCH | LINK | distance(here(a), target)));
}

guint emit_skip(assembly *a, arm_condition condition) {
    emit(a, arm_if(condition, BRANCH));
    return a->words->len - 1;
}

void land(assembly *a, guint skip) {
    g_array_index(a->words, uint32_t, skip) |= distance(a->origin + 4 * skip, here(a));
}
