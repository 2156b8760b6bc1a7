#include "convert/rom/timed/timetable.h"

#include "convert/rom/timed/planner.h"

enum {
    FIRST_COPY_CYCLES = 12 * DOTCLOCK_LINE_CYCLES, /* The lock leaves more than this. */
    LONG_IDLE = 2 * DOTCLOCK_LINE_CYCLES,
};

/* After this, the choice of a way to make the next errands knows what room there is. */
static void pass_long_idle(planner *p, int64_t time) {
    if (time - p->code.now < LONG_IDLE)
        return;
    planner_store_results(p);
    stream_reserve(&p->code, STEP_WORDS);
    stream_wait(&p->code, time - DOTCLOCK_LINE_CYCLES / 8);
}

/* Makes the errands that are due before `time`. */
static void make_until(planner *p, int64_t time) {
    for (p->end = p->next; p->end < p->errands->len && errand_at(p->errands, p->end)->due < time;)
        p->end++;
    while (p->next < p->end && p->code.code->words->len < CARTRIDGE_BYTES / 4) {
        pass_long_idle(p, ahead(p, 0)->due);
        if (!make_run(p))
            make_one(p);
    }
    planner_store_results(p);
}

/* With room for a stream's end. */
static void reach(planner *p, int64_t time) {
    pass_long_idle(p, time);
    stream_reserve(&p->code, STEP_WORDS);
    stream_wait(&p->code, time);
}

/* The loop is a stream of its own, so that each round begins alike. */
static bool make_loop(planner *p, int64_t start, int64_t cycles) {
    make_until(p, start);
    reach(p, start);
    start = p->code.now;
    stream lead_in = p->code;
    p->code = stream_begin(lead_in.rom, lead_in.word_cycles, start, DOTCLOCK_LINE_CYCLES / 2);
    p->code.cramped = lead_in.cramped;
    stream_end_in(&lead_in, p->code.head);
    p->registers.constants = 0;
    make_until(p, INT64_MAX);

    const int64_t end = start + cycles - REPEAT_CYCLES;
    reach(p, end);
    emit_call(p->code.code, p->code.rom->routines.repeat);
    emit(p->code.code, (uint16_t)cycles);
    stream_end_in(&p->code, p->code.head);
    return p->code.now == end;
}

static bool make_once(planner *p, bool lends_dma) {
    if (lends_dma) {
        make_until(p, time_at(-1, 1, 0));
        reach(p, p->code.now + 2LL * SYNC_HORIZON);
        p->code.sealed = true;
    }
    make_until(p, INT64_MAX);
    stream_end(&p->code);
    return !(lends_dma && p->code.cramped);
}

/* Where it can, it allows twice the time for copying, so that a slower cartridge will do. */
bool timetable_make(image *rom, const scene *s, GArray *errands, timetable_options options,
                    uint32_t *head) {
    const guint size = rom->bytes->len;
    for (unsigned word_cycles = 2 * WORD_CYCLES;; word_cycles /= 2) {
        g_autofree player *model = player_new(s, 0);
        const int64_t start = model->now - LEAD_CYCLES - FIRST_COPY_CYCLES;
        planner p = {stream_begin(rom, word_cycles, start, FIRST_COPY_CYCLES), .model = model,
                     .errands = errands, .slot = RESULTS, .thrifty = word_cycles == WORD_CYCLES};
        *head = p.code.head;
        const bool made = options.loop_cycles
                              ? make_loop(&p, options.loop_start, options.loop_cycles)
                              : make_once(&p, options.lends_dma);
        if (!p.code.cramped || p.thrifty)
            return made;
        g_byte_array_set_size(rom->bytes, size);
    }
}
