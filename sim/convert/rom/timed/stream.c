#include "convert/rom/timed/stream.h"

enum {
    SPARE_WORDS = 8,  /* Always left, for the copies and the jump that make more room. */
    FEWEST_FREE = 64, /* With less of the ring free, a copy is not worth its while. */
    STALL_WORDS = 256,
    LAP_END_WORDS = 192, /* In these it takes any chance to go round, so as not to in haste. */
    COPY_CYCLES = LOAD_CYCLES + SYNC_CYCLES,
};

static guint position(const stream *s) {
    return s->code->words->len;
}

static guint lap_end(guint word) {
    return (word / RING_WORDS + 1) * RING_WORDS;
}

static guint words_in(const stream *s, int64_t cycles) {
    return (guint)CLAMP((cycles - COPY_CYCLES) / s->word_cycles, 0, RING_WORDS);
}

stream stream_begin(image *rom, unsigned word_cycles, int64_t time, int64_t cycles) {
    stream s = {rom, assembly_new(RING), time + cycles, 0, G_MAXUINT, word_cycles, .head = 0};
    s.loaded = words_in(&s, cycles - BEGIN_CYCLES);
    s.head = image_add(rom, &(stream_head){0, s.loaded}, sizeof(stream_head));
    emit(s.code, sync_word(s.now, 0));
    return s;
}

static void add_to_rom(stream *s) {
    image_patch(s->rom, s->head, image_add_words(s->rom, s->code->words));
    assembly_free(s->code);
}

void stream_end(stream *s) {
    emit_jump(s->code, ALWAYS, s->rom->routines.finish);
    add_to_rom(s);
}

void stream_end_in(stream *s, uint32_t next) {
    emit_call(s->code, s->rom->routines.begin);
    emit(s->code, next);
    add_to_rom(s);
}

void stream_constant(stream *s, unsigned target, uint32_t value) {
    const guint before = position(s);
    emit_constant(s->code, target, value);
    s->now += position(s) - before;
}

/* ---- Room ---- */

static int room_in_lap(const stream *s) {
    return (int)(MIN(s->loaded, lap_end(position(s))) - position(s)) - SPARE_WORDS;
}

static int room_in_next_lap(const stream *s) {
    return (int)(s->loaded - lap_end(position(s))) - SPARE_WORDS;
}

int stream_room(const stream *s) {
    return MAX(room_in_lap(s), room_in_next_lap(s));
}

static void go_round(stream *s) {
    const guint end = lap_end(position(s));
    emit_jump(s->code, ALWAYS, RING);
    while (position(s) < end)
        emit(s->code, 0);
    s->code->origin -= 4 * RING_WORDS;
    s->now += ARM_JUMP_CYCLES;
}

/* The words of the ring that have been run. */
static guint free_words(const stream *s) {
    return s->sealed ? 0 : MIN(position(s), s->pinned) + RING_WORDS - s->loaded;
}

/* One DMA cannot go round. */
static guint copyable(const stream *s, guint most) {
    return MIN(MIN(most, free_words(s)), lap_end(s->loaded) - s->loaded);
}

static int64_t copy_cycles(const stream *s, guint words) {
    return COPY_CYCLES + (int64_t)words * s->word_cycles;
}

static void copy(stream *s, guint words, int64_t until) {
    emit_call(s->code, s->rom->routines.load);
    emit(s->code, sync_word(until, words));
    s->loaded += words;
    s->now = until;
}

void stream_reserve(stream *s, int words) {
    while (room_in_lap(s) < words) {
        if (room_in_next_lap(s) >= words) {
            go_round(s);
            continue;
        }
        s->cramped = true;
        const guint count = copyable(s, STALL_WORDS + words);
        if (count == 0)
            return;
        copy(s, count, s->now + copy_cycles(s, count));
    }
}

/* ---- Time ---- */

static void pass(stream *s, int64_t until) {
    const guint wanted = free_words(s) < FEWEST_FREE ? 0 : words_in(s, until - s->now);
    guint count = copyable(s, wanted);
    if (count < MIN(wanted, free_words(s)) &&
        until - s->now >= copy_cycles(s, count) + SYNC_CYCLES) {
        copy(s, count, s->now + copy_cycles(s, count));
        count = copyable(s, words_in(s, until - s->now));
    }
    if (count)
        copy(s, count, until);
    else if (until - s->now >= SYNC_CYCLES)
        emit_sync(s->code, &s->rom->routines, until);
    else
        emit_pause(s->code, &s->rom->routines, (unsigned)(until - s->now));
    s->now = until;
}

void stream_wait(stream *s, int64_t time) {
    while (time > s->now) {
        if (time - s->now >= ARM_JUMP_CYCLES &&
            lap_end(position(s)) - position(s) < LAP_END_WORDS &&
            room_in_next_lap(s) >= LAP_END_WORDS)
            go_round(s);
        pass(s, MIN(time, s->now + SYNC_HORIZON));
    }
}
