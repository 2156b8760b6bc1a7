/* Writes a timetable's code, and knows in which cycle each instruction will begin.
 *
 * The code runs in a ring in internal RAM. Whenever it has time to spare, it copies more of itself
 * there from the cartridge. */
#ifndef SIM_CONVERT_ROM_TIMED_STREAM_H
#define SIM_CONVERT_ROM_TIMED_STREAM_H

#include "convert/rom/image.h"

typedef struct {
    image *rom;
    assembly *code;
    int64_t now;          /* When the next instruction begins. */
    guint loaded;         /* The words that have been copied by then. */
    guint pinned;         /* No copy may replace the words from here on; or G_MAXUINT. */
    unsigned word_cycles; /* What is allowed for copying one. */
    uint32_t head;        /* The address of its stream_head. */
    bool sealed;          /* No more may be copied. */
    bool cramped;         /* The copies have not kept up. */
} stream;

/* Its first copy may take from `time` for `cycles`. */
stream stream_begin(image *rom, unsigned word_cycles, int64_t time, int64_t cycles);

/* Adds it to the ROM. Its last instruction ends the timetable, or begins the stream of `next`. */
void stream_end(stream *s);
void stream_end_in(stream *s, uint32_t next);

static inline void stream_emit(stream *s, uint32_t instruction, unsigned cycles) {
    emit(s->code, instruction);
    s->now += cycles;
}

void stream_constant(stream *s, unsigned target, uint32_t value);

/* The most words in a row that can be reserved with no delay for a copy. */
int stream_room(const stream *s);

/* Makes room for so many words in a row, even if that makes things late. */
void stream_reserve(stream *s, int words);

/* Passes the time until then. What was reserved remains, less STREAM_WAIT_WORDS. */
void stream_wait(stream *s, int64_t time);
enum { STREAM_WAIT_WORDS = 5 };

#endif
