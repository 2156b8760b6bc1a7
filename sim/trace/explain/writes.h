/* Which of a scene's writes the reference saw when it read an address. */
#ifndef SIM_TRACE_EXPLAIN_WRITES_H
#define SIM_TRACE_EXPLAIN_WRITES_H

#include "scene/player.h"

typedef struct {
    const scene_access *access; /* Or NULL. */
    int64_t time;               /* In which it completed. */
} timed_write;

typedef struct {
    uint32_t address, bytes;
    int64_t time; /* Of the read. */
    timed_write before;
    timed_write after; /* The first that came too late, but within a line of the read. */
} watch;

GArray *watches_new(void);
void watch_memory(GArray *watches, uint32_t address, uint32_t bytes, int64_t time);
void watch_register(GArray *watches, unsigned offset, int64_t time);

/* The registers that a layer's fetch depends on. */
void watch_layer(GArray *watches, const dotclock_fetch_trace *fetch, int64_t time);

/* Appends "last related write: ...", and "next related write: ..." if one came just too late. */
void writes_tell_last(const player *start, GArray *watches, GPtrArray *lines);

/* Appends a line for each write that was seen or came just too late. */
void writes_tell_all(const player *start, GArray *watches, GPtrArray *lines);

#endif
