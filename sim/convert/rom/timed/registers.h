/* What a timetable's registers hold: constants for coming errands, and results not yet stored. */
#ifndef SIM_CONVERT_ROM_TIMED_REGISTERS_H
#define SIM_CONVERT_ROM_TIMED_REGISTERS_H

#include "convert/rom/timed/stream.h"

typedef struct {
    unsigned constants; /* A bit for each register that holds one, or a part of one. */
    uint32_t goal[FREE_REGISTERS], missing[FREE_REGISTERS];
    uint8_t results[FREE_REGISTERS]; /* Registers, oldest first. */
    unsigned result_count;
} register_pool;

/* The constants that are needed next, in order. */
typedef struct {
    uint32_t values[32];
    unsigned count;
} wishes;

enum { NO_REGISTER = -1 };

/* The register that holds all of this value. */
int registers_find(const register_pool *p, uint32_t value);

/* Emits one instruction towards the first of `count` wishes that is not met. False if all are,
 * or if no register can be spared. */
bool registers_prepare(register_pool *p, stream *code, const wishes *w, unsigned count);

/* A register for a result, which then waits to be stored. It keeps the first `kept` wishes. */
int registers_take(register_pool *p, const wishes *w, unsigned kept);

/* Whether registers_take() would succeed. */
bool registers_spare(const register_pool *p, const wishes *w, unsigned kept);

/* Emits the store of the oldest result. */
void registers_store(register_pool *p, stream *code);

#endif
