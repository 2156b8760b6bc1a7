#include "convert/rom/timed/planner.h"

enum { PAGE = 0xFF }; /* What a halfword reaches from its base. */

int64_t planner_make(planner *p, int64_t time, unsigned slot_bytes) {
    errand *e = errand_at(p->errands, p->next++);
    const uint32_t data = errand_make(p->model, time, e);
    e->value = e->write ? e->value : data;
    e->late = (int32_t)CLAMP(time - e->due, INT32_MIN, INT32_MAX);
    e->took = p->model->now - time;
    e->slot = e->keep ? p->slot : 0;
    p->slot += e->keep ? slot_bytes : 0;
    return p->model->now;
}

void planner_note_stamp(planner *p) {
    errand *e = errand_at(p->errands, p->next - 1);
    e->lag = p->code.now + 1 - p->model->now;
    e->slot = p->slot;
    p->slot += 4;
}

/* For reading and storing the timer, and for building the value of a write that follows. */
static bool has_time_to_stamp(const planner *p) {
    const errand *following = ahead(p, 0);
    return !following ||
           following->due - 1 - p->code.now >=
               ARM_LOAD_CYCLES + ARM_STORE_CYCLES + (following->write << following->size);
}

void planner_stamp(planner *p, const wishes *w) {
    if (!errand_at(p->errands, p->next - 1)->stamp || !has_time_to_stamp(p))
        return;
    planner_note_stamp(p);
    stream_emit(&p->code, read_timer(registers_take(&p->registers, w, 0)), ARM_LOAD_CYCLES);
}

void planner_store_results(planner *p) {
    while (p->registers.result_count) {
        stream_reserve(&p->code, 1);
        registers_store(&p->registers, &p->code);
    }
}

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
        stream_reserve(&p->code, STEP_WORDS);
        const int64_t idle = begin - p->code.now;
        const bool roomy = stream_room(&p->code) > STEP_WORDS;
        if (!is_ready(p, w, own)) {
            if (!registers_prepare(registers, &p->code, w, own))
                registers_store(registers, &p->code);
        } else if (roomy && registers->result_count && idle >= ARM_STORE_CYCLES) {
            registers_store(registers, &p->code);
        } else if (!roomy || idle <= 0 || !registers_prepare(registers, &p->code, w, w->count)) {
            stream_wait(&p->code, begin);
            return;
        }
    }
}

void make_one(planner *p) {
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
    p->code.now = planner_make(p, p->code.now + 1, 4) + !e->write;
    planner_stamp(p, &w);
}
