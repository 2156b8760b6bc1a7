#include "convert/rom/timed/batch.h"

#include <string.h>

enum {
    SYNC_WORDS = 2,
    LINK_WORDS = sizeof(batch_link) / 4,
    ENDING_WORDS = 1 + LINK_WORDS,
    SMALLEST_BATCH = 16,
    STALL_WORDS = 256,
    FIRST_CYCLES = 12 * DOTCLOCK_LINE_CYCLES, /* The lock leaves more than this. */
};

static unsigned words_in(const batches *b, int64_t cycles) {
    const int64_t words = (cycles - LOAD_CYCLES - SYNC_CYCLES) / b->word_cycles;
    return (unsigned)CLAMP(words, 0, BATCH_WORDS);
}

static void open_batch(batches *b, int64_t cycles) {
    b->capacity = words_in(b, cycles);
    b->now += cycles;
    g_array_set_size(b->code->words, 0);
    emit_sync(b->code, b->rom->routines.first_sync, b->now);
}

/* Returns the address after it. */
static uint32_t close_batch(batches *b) {
    const GArray *words = b->code->words;
    g_assert(b->sealed || words->len <= b->capacity);
    const uint32_t address = image_add_words(b->rom, (uint32_t *)(void *)words->data, words->len);
    image_patch(b->rom, b->link, address);
    image_patch(b->rom, b->link + 4, DMA_ON | DMA_WORDS | words->len);
    return address + 4 * words->len;
}

batches batches_begin(image *rom, uint32_t link, int64_t time, unsigned word_cycles) {
    batches b = {rom, assembly_new(BATCH), time - FIRST_CYCLES, 0, word_cycles, .link = link};
    open_batch(&b, FIRST_CYCLES);
    return b;
}

void batches_end(batches *b) {
    emit_jump(b->code, ALWAYS, b->rom->routines.finish);
    close_batch(b);
    assembly_free(b->code);
}

int batch_room(const batches *b) {
    return (int)b->capacity - (int)b->code->words->len - ENDING_WORDS;
}

void batch_constant(batches *b, unsigned target, uint32_t value) {
    const guint before = b->code->words->len;
    emit_constant(b->code, target, value);
    b->now += b->code->words->len - before;
}

static void emit_load(batches *b, batch_link link) {
    emit_call(b->code, b->rom->routines.load);
    emit(b->code, link.source);
    emit(b->code, link.control);
}

uint32_t batch_cut(batches *b, int64_t cycles) {
    emit_load(b, (batch_link){0});
    b->link = close_batch(b) - sizeof(batch_link);
    open_batch(b, cycles);
    return b->link;
}

void batch_reserve(batches *b, int words) {
    if (batch_room(b) >= words)
        return;
    b->cramped = true;
    if (!b->sealed)
        batch_cut(b, LOAD_CYCLES + SYNC_CYCLES + (int64_t)STALL_WORDS * b->word_cycles);
}

void batch_approach(batches *b, int64_t time) {
    for (int64_t left; (left = time - b->now) > 0;) {
        const int64_t span = MIN(left, SYNC_HORIZON);
        const int room = (int)words_in(b, span) - SYNC_WORDS - ENDING_WORDS;
        if (!b->sealed && room > MAX(batch_room(b), SMALLEST_BATCH))
            batch_cut(b, span);
        else if (left > span)
            batch_wait(b, b->now + span);
        else
            return;
    }
}

void batch_wait(batches *b, int64_t time) {
    if (time - b->now >= SYNC_CYCLES)
        emit_sync(b->code, b->rom->routines.sync, time);
    else if (time > b->now)
        emit_pause(b->code, &b->rom->routines, (unsigned)(time - b->now));
    b->now = MAX(b->now, time);
}

void batches_repeat(batches *b, uint32_t link, int64_t cycles) {
    emit_call(b->code, b->rom->routines.repeat);
    emit(b->code, (uint16_t)cycles);
    emit_load(b, (batch_link){0});
    const uint32_t copy = close_batch(b) - sizeof(batch_link);
    guint8 *bytes = b->rom->bytes->data;
    memcpy(bytes + (copy - CARTRIDGE), bytes + (link - CARTRIDGE), sizeof(batch_link));
    assembly_free(b->code);
}
