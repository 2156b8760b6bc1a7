/* An errand is made in one of four ways. The first that suits the errands ahead is taken:
 *
 *   LDM or STM        words at consecutive addresses, back to back
 *   DMA               a run at its pace, which is an access every other cycle, or faster
 *   DMA from the ROM  a run that no batch has room for; it keeps only its first cycle
 *   LDR or STR        anything else */
#include "convert/rom/timed/timetable.h"

#include "convert/rom/timed/registers.h"

#include <string.h>

enum {
    LEAD_CYCLES = 48, /* Enough to fill all the registers. */
    PAGE = 0xFF,      /* What a halfword reaches from its base. */
    STEP_WORDS = 7,   /* The most that a wait, an errand and its stamp take. */
    BLOCK_WORDS = 64, /* The same for several errands at once, without a DMA's data. */
    SHORTEST_BULK = 16,
    LONGEST_RUN = 0x2000,
    BULK_SLACK = 24,
    LOOP_LOAD_CYCLES = 8 * DOTCLOCK_LINE_CYCLES,
};

typedef struct {
    batches code;
    register_pool registers;
    stage *model;
    GArray *errands;
    guint next, end;
    uint32_t slot; /* For the next result. */
} planner;

static errand *ahead(const planner *p, guint distance) {
    return p->next + distance < p->end ? errand_at(p->errands, p->next + distance) : NULL;
}

/* The next errand starts at `time`. Returns the cycle after its last. */
static int64_t make(planner *p, int64_t time, unsigned slot_bytes) {
    errand *e = errand_at(p->errands, p->next++);
    const uint32_t data = stage_make(p->model, time, e);
    e->value = e->write ? e->value : data;
    e->late = (int32_t)CLAMP(time - e->due, INT32_MIN, INT32_MAX);
    e->took = p->model->now - time;
    e->slot = e->keep ? p->slot : 0;
    p->slot += e->keep ? slot_bytes : 0;
    return p->model->now;
}

static void store_results(planner *p) {
    while (p->registers.result_count) {
        batch_reserve(&p->code, 1);
        registers_store(&p->registers, &p->code);
    }
}

/* ---- LDR and STR ---- */

static bool is_io(const errand *e) {
    return e->address < DOTCLOCK_PRAM;
}

static void wish_for(wishes *w, const errand *e) {
    if (!is_io(e))
        w->values[w->count++] = e->address & ~PAGE;
    if (e->write)
        w->values[w->count++] = e->value;
}

/* Sets `own` to how many are the next errand's. It looks only as far as they are close. */
static wishes wishes_ahead(const planner *p, unsigned *own) {
    wishes w = {.count = 0};
    wish_for(&w, ahead(p, 0));
    *own = w.count;
    for (guint i = 1; i < G_N_ELEMENTS(w.values) / 2 && ahead(p, i); i++) {
        if (ahead(p, i)->due - ahead(p, i - 1)->due > ahead(p, i - 1)->cycles + LEAD_CYCLES)
            break;
        wish_for(&w, ahead(p, i));
    }
    return w;
}

static bool is_ready(const planner *p, const wishes *w, unsigned own) {
    for (unsigned i = 0; i < own; i++)
        if (registers_find(&p->registers, w->values[i]) == NO_REGISTER)
            return false;
    const errand *e = ahead(p, 0);
    return !(e->keep || e->stamp) || registers_spare(&p->registers, w, own);
}

/* Gets the registers ready, and uses the cycles that are left for the errands after it. */
static void prepare(planner *p, const wishes *w, unsigned own) {
    register_pool *registers = &p->registers;
    const int64_t begin = ahead(p, 0)->due - 1;
    for (;;) {
        batch_reserve(&p->code, STEP_WORDS);
        const int64_t idle = begin - p->code.now;
        const bool roomy = batch_room(&p->code) > STEP_WORDS;
        if (!is_ready(p, w, own)) {
            if (!registers_prepare(registers, &p->code, w, own))
                registers_store(registers, &p->code);
        } else if (roomy && registers->result_count && idle >= ARM_STORE_CYCLES) {
            registers_store(registers, &p->code);
        } else if (!roomy || idle <= 0 || !registers_prepare(registers, &p->code, w, w->count)) {
            batch_wait(&p->code, begin);
            return;
        }
    }
}

/* Reads the timer after the errand that was just made, if the next leaves time for that. */
static void stamp(planner *p, const wishes *w) {
    errand *e = errand_at(p->errands, p->next - 1);
    const errand *following = ahead(p, 0);
    if (!e->stamp ||
        (following && following->due - 1 - p->code.now < ARM_LOAD_CYCLES + ARM_STORE_CYCLES))
        return;
    const int r = registers_take(&p->registers, w, 0);
    e->lag = p->code.now + 1 - p->model->now;
    batch_emit(&p->code, arm_at(LOAD, DOTCLOCK_WORD, r, R_IO, IO_TIMER), ARM_LOAD_CYCLES);
    e->slot = p->slot;
    p->slot += 4;
}

static void make_one(planner *p) {
    const errand *e = ahead(p, 0);
    unsigned own;
    const wishes w = wishes_ahead(p, &own);
    prepare(p, &w, own);
    const uint32_t page = is_io(e) ? DOTCLOCK_IO : e->address & ~PAGE;
    const int base = is_io(e) ? R_IO : registers_find(&p->registers, page);
    const int data = e->write  ? registers_find(&p->registers, e->value)
                     : e->keep ? registers_take(&p->registers, &w, own)
                               : R9;
    emit(p->code.code,
         arm_at(e->write ? STORE : LOAD, e->size, data, base, (int)(e->address - page)));
    p->code.now = make(p, p->code.now + 1, 4) + !e->write;
    stamp(p, &w);
}

/* ---- Several at once ---- */

/* How many errands are alike, at addresses `stride` apart, and due at most `gap` idle cycles after
 * the one before. */
static guint run_length(const planner *p, int stride, int64_t gap) {
    const errand *first = ahead(p, 0), *last = first;
    if (first->size == DOTCLOCK_BYTE || first->address % (1U << first->size))
        return 1;
    guint count = 1;
    for (const errand *e; count < LONGEST_RUN && (e = ahead(p, count)); last = e, count++)
        if (e->size != first->size || e->write != first->write || e->keep != first->keep ||
            e->address != last->address + stride || e->due - last->due - last->cycles > gap)
            break;
    return count;
}

/* Frees all the registers, and makes room. */
static void clear_decks(planner *p) {
    store_results(p);
    p->registers.constants = 0;
    batch_reserve(&p->code, BLOCK_WORDS);
}

static void make_multiple(planner *p, guint count) {
    const errand *first = ahead(p, 0);
    const unsigned set = arm_range(R0, count - 1);
    clear_decks(p);
    for (guint i = 0; first->write && i < count; i++)
        batch_constant(&p->code, i, ahead(p, i)->value);
    batch_constant(&p->code, R8, first->address);
    batch_wait(&p->code, first->due - 1);
    batch_emit(&p->code, arm_several(first->write ? STORE : LOAD, R8, set), 1);
    for (guint i = 0; i < count; i++) {
        p->code.now = make(p, p->code.now, 4);
        if (first->keep)
            p->registers.results[p->registers.result_count++] = i;
    }
    p->code.now += !first->write;
    stamp(p, &(wishes){.count = 0});
}

/* The values of the next errands, side by side. */
static GArray *run_data(const planner *p, guint count) {
    const errand *run = errand_at(p->errands, p->next);
    const unsigned size = run->size;
    GArray *words = g_array_new(false, true, sizeof(uint32_t));
    g_array_set_size(words, ((count << size) + 3) / 4);
    for (guint i = 0; i < count; i++)
        memcpy(words->data + (i << size), &run[i].value, 1U << size);
    return words;
}

/* Returns their address. */
static uint32_t place_data(planner *p, guint count, bool in_rom) {
    g_autoptr(GArray) words = run_data(p, count);
    if (in_rom)
        return image_add(p->code.rom, words->data, 4 * (size_t)words->len);
    assembly *a = p->code.code;
    const guint over = emit_skip(a, ALWAYS);
    const uint32_t address = here(a);
    g_array_append_vals(a->words, words->data, words->len);
    land(a, over);
    p->code.now += ARM_JUMP_CYCLES;
    return address;
}

static void make_by_dma(planner *p, guint count, dma_step step, bool from_rom) {
    const errand *first = ahead(p, 0);
    const bool write = first->write;
    const uint32_t other = write         ? place_data(p, count, from_rom)
                           : first->keep ? p->slot
                                         : VAR_DISCARDED;
    const dma_step other_step = write || first->keep ? DMA_UP : DMA_FIXED;
    batch_constant(&p->code, write ? R1 : R0, first->address);
    batch_constant(&p->code, write ? R0 : R1, other);
    batch_constant(&p->code, R2,
                   DMA_ON | (first->size == DOTCLOCK_WORD ? DMA_WORDS : 0) | count |
                       step << (write ? DMA_TARGET_STEP : DMA_SOURCE_STEP) |
                       other_step << (write ? DMA_SOURCE_STEP : DMA_TARGET_STEP));

    /* Each errand goes with an access to the other memory: before a write, and after a read. */
    const int between = from_rom ? CARTRIDGE_READ_CYCLES * first->size : 1;
    const int lead = DMA_REQUEST_CYCLE + DOTCLOCK_DMA_LATENCY + (write ? between : 0) +
                     (from_rom ? CARTRIDGE_SEEK_CYCLES : 0);
    batch_wait(&p->code, first->due - lead);
    emit_dma(p->code.code, R0);
    int64_t time = p->code.now + lead;
    for (guint i = 0; i < count; i++)
        time = make(p, time, 1U << first->size) + between;
    p->code.now = p->model->now + (write ? 1 : 2);
}

/* What follows a DMA from the ROM must not depend on the ROM's wait states. */
static void after_dma(planner *p, bool from_rom) {
    const errand *last = errand_at(p->errands, p->next - 1);
    if (from_rom)
        batch_wait(&p->code, p->code.now + SYNC_CYCLES + BULK_SLACK);
    else
        stamp(p, &(wishes){.count = 0});
    if (last->keep) {
        p->slot = (p->slot + 3) & ~3U;
        batch_constant(&p->code, R_RESULTS, p->slot);
    }
}

static bool try_dma(planner *p) {
    const errand *first = ahead(p, 0), *second = ahead(p, 1);
    const int bytes = 1 << first->size;
    const dma_step step = second->address == first->address  ? DMA_FIXED
                          : second->address < first->address ? DMA_DOWN
                                                             : DMA_UP;
    const guint paced = run_length(p, step == DMA_FIXED ? 0 : step == DMA_UP ? bytes : -bytes, 1);
    const bool suits = paced >= (first->write ? FREE_REGISTERS : 2);
    const int room = batch_room(&p->code) - BLOCK_WORDS;

    /* One by one, a write takes a word for each of its bytes, and two more. */
    const guint close = first->write && !first->stamp ? run_length(p, bytes, LEAD_CYCLES) : 0;
    const int words = (int)(suits ? paced * bytes / 4 : close * (bytes + 2));
    const bool bulk = close >= SHORTEST_BULK && words > room;
    if (!suits && !bulk)
        return false;
    p->code.cramped |= bulk;
    clear_decks(p);
    const guint fits = (guint)(batch_room(&p->code) - BLOCK_WORDS / 2) * 4 / bytes;
    make_by_dma(p, bulk ? close : first->write ? MIN(paced, fits) : paced, step, bulk);
    after_dma(p, bulk);
    return true;
}

static bool try_multiple(planner *p) {
    const guint count = ahead(p, 0)->size == DOTCLOCK_WORD ? run_length(p, 4, 0) : 0;
    if (count < 2 || count > R8)
        return false;
    make_multiple(p, count);
    return true;
}

/* ---- The whole ---- */

/* Makes the errands that are due before `time`. */
static void make_until(planner *p, int64_t time) {
    for (p->end = p->next; p->end < p->errands->len && errand_at(p->errands, p->end)->due < time;)
        p->end++;
    while (p->next < p->end && !image_overflows(p->code.rom)) {
        const int64_t start = ahead(p, 0)->due - LEAD_CYCLES;
        if (start - p->code.now > ARM_STORE_CYCLES * FREE_REGISTERS)
            store_results(p);
        batch_approach(&p->code, start);
        if (!ahead(p, 1) || !(try_multiple(p) || (!p->code.sealed && try_dma(p))))
            make_one(p);
    }
    store_results(p);
}

static void reach(planner *p, int64_t time) {
    batch_approach(&p->code, time - LEAD_CYCLES);
    batch_reserve(&p->code, STEP_WORDS);
    batch_wait(&p->code, time);
}

static bool make_loop(planner *p, int64_t start, int64_t cycles) {
    make_until(p, start);
    reach(p, start);
    start = p->code.now;
    const int64_t quiet = p->next < p->errands->len
                              ? errand_at(p->errands, p->next)->due - start - LEAD_CYCLES
                              : INT64_MAX;
    const uint32_t link =
        batch_cut(&p->code, CLAMP(quiet, DOTCLOCK_LINE_CYCLES / 2, LOOP_LOAD_CYCLES));
    p->registers.constants = 0;
    make_until(p, INT64_MAX);
    const int64_t end = start + cycles - REPEAT_CYCLES;
    reach(p, end);
    const bool in_time = p->code.now == end;
    batches_repeat(&p->code, link, cycles);
    return in_time;
}

static bool make_once(planner *p, bool lends_dma) {
    if (lends_dma) {
        make_until(p, time_at(-1, 1, 0));
        batch_cut(&p->code, SYNC_HORIZON);
        p->code.sealed = true;
    }
    make_until(p, INT64_MAX);
    batches_end(&p->code);
    return !(lends_dma && p->code.cramped);
}

/* Where it can, it allows twice the time for loading, so that a slower cartridge will do. */
bool timetable_make(image *rom, const scene *s, GArray *errands, timetable_options options,
                    batch_link *first) {
    const uint32_t link = image_add(rom, &(batch_link){0}, sizeof(batch_link));
    const guint size = rom->bytes->len;
    for (unsigned word_cycles = 2 * BATCH_WORD_CYCLES;; word_cycles /= 2) {
        g_autofree stage *model = stage_new(s);
        planner p = {batches_begin(rom, link, model->now - LEAD_CYCLES, word_cycles),
                     .model = model, .errands = errands, .slot = RESULTS};
        const bool made = options.loop_cycles
                              ? make_loop(&p, options.loop_start, options.loop_cycles)
                              : make_once(&p, options.lends_dma);
        memcpy(first, rom->bytes->data + (link - CARTRIDGE), sizeof *first);
        if (!p.code.cramped || word_cycles == BATCH_WORD_CYCLES)
            return made;
        g_byte_array_set_size(rom->bytes, size);
    }
}
