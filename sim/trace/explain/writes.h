/* Which of a scene's writes the reference saw when it read an address. */
#ifndef SIM_TRACE_EXPLAIN_WRITES_H
#define SIM_TRACE_EXPLAIN_WRITES_H

#include "scene/player.h"

/* A watch is a read of some bytes in a cycle. */
GArray *watches_new(void);
void watch_memory(GArray *watches, uint32_t address, uint32_t bytes, int64_t time);
void watch_register(GArray *watches, unsigned offset, int64_t time);
void watch_sprite(GArray *watches, unsigned entry, int64_t time); /* Its attributes. */

/* The registers that a layer's fetch depends on. */
void watch_layer(GArray *watches, const dotclock_fetch_trace *fetch, int64_t time);

/* Appends "last related write: ...", and "next related write: ..." if one came just too late. */
void writes_tell_last(const player *start, GArray *watches, GPtrArray *lines);

/* Appends a heading, and a line for each write that was seen or came just too late. */
void writes_tell_all(const player *start, GArray *watches, GPtrArray *lines);

#endif
