/* Errands that are alike are made at once, in the first of these ways that suits them:
 *
 *   LDM or STM        words at consecutive addresses, back to back
 *   DMA               an access in every other cycle, or as near to a faster pace as that is
 *   a loop            any slower pace that is steady
 *   DMA from the ROM  writes that the ring has no room for; only the first keeps its cycle */
#include "convert/rom/timed/planner.h"

#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_WORDS = 64, /* The most that any of them takes, without its data. */
    SHORTEST_LOOP = 12,
    SHORTEST_BULK = 16,
    LONGEST_RUN = 0x2000,
    BULK_SLACK = 24,
};

static const wishes no_wishes;

/* The idle cycles that the scene has between an errand and the one after it. */
static int64_t gap_after(const errand *e) {
    return e[1].due - e->due - e->cycles;
}

/* How many errands are alike, `stride` bytes apart, and with gaps in this range. */
static guint run_length(const planner *p, int stride, int64_t least, int64_t most) {
    const errand *first = ahead(p, 0);
    if (first->address % (1U << first->size))
        return 1;
    guint count = 1;
    for (const errand *e; count < LONGEST_RUN && (e = ahead(p, count)); count++)
        if (e->size != first->size || e->write != first->write || e->keep != first->keep ||
            e->stamp != first->stamp || e->address != e[-1].address + stride ||
            gap_after(e - 1) < least || gap_after(e - 1) > most)
            break;
    return count;
}

static int data_words(const errand *first, guint count) {
    return first->write ? (int)((count << first->size) + 3) / 4 : 0;
}

/* Frees all the registers, and makes room. */
static void clear_decks(planner *p, int words) {
    planner_store_results(p);
    p->registers.constants = 0;
    stream_reserve(&p->code, BLOCK_WORDS + words);
}

/* As many of them as the ring has room for, or a few. */
static guint fitting(const planner *p, guint count) {
    const errand *first = ahead(p, 0);
    const guint room = MAX(stream_room(&p->code) - BLOCK_WORDS - FREE_REGISTERS, SHORTEST_BULK);
    return first->write ? MIN(count, 4 * room >> first->size) : count;
}

/* Puts the values of the next errands side by side, and returns their address. */
static uint32_t place_data(planner *p, guint count, bool in_rom) {
    const errand *run = errand_at(p->errands, p->next);
    const size_t length = data_words(run, count);
    g_autofree char *data = g_malloc0(4 * length);
    for (guint i = 0; i < count; i++)
        memcpy(data + (i << run->size), &run[i].value, 1U << run->size);
    if (in_rom)
        return image_add(p->code.rom, data, 4 * length);
    assembly *a = p->code.code;
    const guint over = p->code.pinned = emit_skip(a, ALWAYS);
    const uint32_t address = here(a);
    g_array_append_vals(a->words, data, length);
    land(a, over);
    p->code.now += ARM_JUMP_CYCLES;
    return address;
}

/* ---- LDM and STM ---- */

static bool try_multiple(planner *p) {
    const errand *first = ahead(p, 0);
    const guint count = first->size == DOTCLOCK_WORD ? run_length(p, 4, INT64_MIN, 0) : 0;
    if (count < 2 || count > R8)
        return false;
    clear_decks(p, 0);
    for (guint i = 0; first->write && i < count; i++)
        stream_constant(&p->code, i, first[i].value);
    stream_constant(&p->code, R8, first->address);
    stream_wait(&p->code, first->due - 1);
    stream_emit(&p->code, arm_several(first->write ? STORE : LOAD, R8, arm_range(R0, count - 1)),
                1);
    for (guint i = 0; i < count; i++) {
        p->code.now = planner_make(p, p->code.now, 4);
        if (first->keep)
            p->registers.results[p->registers.result_count++] = i;
    }
    p->code.now += !first->write;
    planner_stamp(p, &no_wishes);
    return true;
}

/* ---- DMA ---- */

static void make_by_dma(planner *p, guint count, dma_step step, bool from_rom) {
    const errand *first = ahead(p, 0);
    const bool write = first->write;
    clear_decks(p, from_rom ? 0 : data_words(first, count));
    const uint32_t other = write         ? place_data(p, count, from_rom)
                           : first->keep ? p->slot
                                         : VAR_DISCARDED;
    const dma_step other_step = write || first->keep ? DMA_UP : DMA_FIXED;
    stream_constant(&p->code, write ? R1 : R0, first->address);
    stream_constant(&p->code, write ? R0 : R1, other);
    stream_constant(&p->code, R2,
                    DMA_ON | (first->size == DOTCLOCK_WORD ? DMA_WORDS : 0) | count |
                        step << (write ? DMA_TARGET_STEP : DMA_SOURCE_STEP) |
                        other_step << (write ? DMA_SOURCE_STEP : DMA_TARGET_STEP));

    /* Each errand goes with an access to the other memory: before a write, and after a read. */
    const int between = from_rom ? CARTRIDGE_READ_CYCLES * first->size : 1;
    const int lead = DMA_REQUEST_CYCLE + DOTCLOCK_DMA_LATENCY + (write ? between : 0) +
                     (from_rom ? CARTRIDGE_SEEK_CYCLES : 0);
    stream_wait(&p->code, first->due - lead);
    emit_dma(p->code.code, R0);
    int64_t time = p->code.now + lead;
    for (guint i = 0; i < count; i++)
        time = planner_make(p, time, 1U << first->size) + between;
    p->code.now = p->model->now + (write ? 1 : 2);
}

/* A few writes are better made from registers, which can change their pace. */
static bool try_dma(planner *p, int stride) {
    const errand *first = ahead(p, 0);
    if (first->size == DOTCLOCK_BYTE || (stride && abs(stride) != 1 << first->size))
        return false;
    const guint count = run_length(p, stride, INT64_MIN, 1);
    if (count < (first->write ? FREE_REGISTERS : 2) || (stride > 0 && fitting(p, count) < count))
        return false;
    make_by_dma(p, fitting(p, count), stride > 0 ? DMA_UP : stride ? DMA_DOWN : DMA_FIXED, false);
    planner_stamp(p, &no_wishes);
    if (first->keep) {
        p->slot = (p->slot + 3) & ~3U;
        stream_constant(&p->code, R_RESULTS, p->slot);
    }
    return true;
}

/* The last resort. One by one, a write takes a word for each of its bytes, and two more. */
static bool try_bulk(planner *p) {
    const errand *first = ahead(p, 0);
    const int bytes = 1 << first->size;
    const guint count = run_length(p, bytes, INT64_MIN, LEAD_CYCLES);
    if (!first->write || first->stamp || bytes == 1 || count < SHORTEST_BULK ||
        (int)count * (bytes + 2) <= stream_room(&p->code))
        return false;
    p->code.cramped = true;
    make_by_dma(p, count, DMA_UP, true);

    /* What follows must not depend on the cartridge's wait states. */
    p->code.now += BULK_SLACK;
    emit_sync(p->code.code, &p->code.rom->routines, p->code.now += SYNC_CYCLES);
    return true;
}

/* ---- A loop ---- */

enum { ADDRESS = R0, STRIDE, COUNTER, VALUES, VALUE };
enum { LOOP_SETUP_CYCLES = 28, LOOP_TAIL_CYCLES = 2 + ARM_JUMP_CYCLES };

/* From the start of a round, after its pause, until the access. */
static int cycles_before(const errand *e) {
    return 1 + (e->write ? ARM_LOAD_CYCLES : 0);
}

/* From the access until the loop's tail. */
static int cycles_after(const errand *e, bool stamps) {
    return !e->write + (e->keep || stamps ? ARM_STORE_CYCLES : 0) + (stamps ? ARM_LOAD_CYCLES : 0);
}

static void emit_access(assembly *a, const errand *e) {
    if (e->write)
        emit(a, arm_next(LOAD, e->size, VALUE, VALUES));
    emit(a, arm_at(e->write ? STORE : LOAD, e->size, VALUE, ADDRESS, 0));
}

/* The last access stands after the loop, so that nothing delays what follows it. */
static void emit_loop(stream *code, const errand *e, unsigned pause, bool stamps) {
    assembly *a = code->code;
    const guint entry = emit_skip(a, ALWAYS);
    const uint32_t top = here(a);
    emit_pause(a, &code->rom->routines, pause);
    land(a, entry);
    emit_access(a, e);
    if (stamps)
        emit(a, read_timer(VALUE));
    if (stamps || e->keep)
        emit(a, arm_next(STORE, DOTCLOCK_WORD, VALUE, R_RESULTS));
    emit(a, arm_alu(ADD, ADDRESS, ADDRESS, STRIDE));
    emit(a, arm_count_down(COUNTER));
    emit_jump(a, IF_UNEQUAL, top);
    emit_pause(a, &code->rom->routines, pause + ARM_JUMP_CYCLES - 1);
    emit_access(a, e);
}

/* It does not look at the timer, so it is used only where room is short. */
static bool try_loop(planner *p, int stride) {
    const errand *first = ahead(p, 0);
    const int64_t gap = gap_after(first);
    const int64_t spare = gap - cycles_before(first) - LOOP_TAIL_CYCLES;
    const bool stamps = first->stamp && spare >= cycles_after(first, true);
    const int64_t pause = spare - cycles_after(first, stamps);
    const int64_t setup = LOOP_SETUP_CYCLES + ARM_STORE_CYCLES * p->registers.result_count;
    if (!p->thrifty || pause < 0 || pause > LONGEST_PAUSE || first->due - p->code.now < setup ||
        stride % (1 << first->size))
        return false;
    const guint count = run_length(p, stride, gap, gap);
    if (count < SHORTEST_LOOP || fitting(p, count) < count)
        return false;

    clear_decks(p, data_words(first, count));
    if (first->write)
        stream_constant(&p->code, VALUES, place_data(p, count, false));
    stream_constant(&p->code, ADDRESS, first->address);
    stream_constant(&p->code, STRIDE, (uint32_t)stride);
    stream_constant(&p->code, COUNTER, count - 1);
    stream_wait(&p->code, first->due - cycles_before(first) - ARM_JUMP_CYCLES);
    emit_loop(&p->code, first, (unsigned)pause, stamps);
    int64_t time = p->code.now + ARM_JUMP_CYCLES + cycles_before(first);
    for (guint left = count; left-- > 0; time = p->model->now + gap) {
        p->code.now = planner_make(p, time, 4) + !first->write;
        if (stamps && left)
            planner_note_stamp(p);
    }
    if (first->keep)
        p->registers.results[p->registers.result_count++] = VALUE;
    planner_stamp(p, &no_wishes);
    return true;
}

bool make_run(planner *p) {
    if (!ahead(p, 1))
        return false;
    const int stride = (int)(ahead(p, 1)->address - ahead(p, 0)->address);
    const bool has_dma = !p->code.sealed;
    const bool made = try_multiple(p) || (has_dma && try_dma(p, stride)) || try_loop(p, stride) ||
                      (has_dma && try_bulk(p));
    p->code.pinned = G_MAXUINT;
    return made;
}
