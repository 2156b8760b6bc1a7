#include "convert/rom/rehearse.h"

#include "base/clock.h"
#include "base/picture.h"

#include <string.h>

typedef struct {
    unsigned eighths; /* How long a cycle of the CPU takes. */
    unsigned latency; /* How long after an edge the poll sees it. */
} pace;

static const pace paces[] = {{7, 0}, {9, PROGRAM_POLL_CYCLES + 2}};

typedef struct {
    dotclock_ppu ppu;
    const rehearsal_script *script;
    pace pace;
    int64_t now, due;
    unsigned owed; /* Eighths of a cycle. */
    int64_t frame; /* The one whose picture is finished next. */
    bool wrong;
} stage;

static bool over(const stage *s) {
    return s->wrong || s->frame == s->script->period + s->script->frames;
}

static void check_picture(stage *s) {
    if (over(s) || s->now < program_vblank(s->frame))
        return;
    const int64_t shown = s->frame % s->script->period;
    s->wrong = s->frame >= 0 && shown < s->script->frames &&
               picture_hash(dotclock_frame(&s->ppu)) != s->script->hashes[shown];
    s->frame += !s->wrong;
}

static void idle_until(stage *s, int64_t time) {
    while (s->now < time && !over(s)) {
        const int64_t stop = MIN(time, program_vblank(s->frame));
        dotclock_run(&s->ppu, (uint32_t)(stop - s->now), NULL);
        s->now = stop;
        check_picture(s);
    }
}

static void compute(stage *s, unsigned cycles) {
    s->owed += cycles * s->pace.eighths;
    idle_until(s, s->now + s->owed / 8);
    s->owed %= 8;
}

static void store(stage *s, dotclock_size size, uint32_t address, uint32_t value) {
    if (over(s))
        return;
    const dotclock_request request = {address, dotclock_to_lanes(address, size, value), size, true};
    s->now += dotclock_access(&s->ppu, &request).cycles;
    check_picture(s);
}

static void copy(stage *s, const program_step *step, const uint8_t *image) {
    for (uint32_t i = 0; i < step->count; i++) {
        uint32_t value = 0;
        memcpy(&value, image + step->value + (i << step->size), 1U << step->size);
        compute(s, program_read_cycles(step->size));
        store(s, step->size, step->address + (i << step->size), GUINT32_FROM_LE(value));
    }
}

/* A batch that is too late would take itself for an early one, and lose a frame. */
static void wait_for_batch(stage *s, uint32_t gap) {
    s->due += gap;
    if (!over(s) && s->now - s->due > PROGRAM_MAX_LATENESS)
        s->wrong = true;
    idle_until(s, MAX(s->now, s->due) + s->pace.latency);
}

static void perform(stage *s, const program *p) {
    for (guint i = 0; !over(s); i = i + 1 < p->steps->len ? i + 1 : p->loop) {
        const program_step *step = &g_array_index(p->steps, program_step, i);
        compute(s, step->lead);
        if (step->kind == STEP_WAIT)
            wait_for_batch(s, step->gap);
        else if (step->kind == STEP_STORE)
            store(s, step->size, step->address, step->value);
        else
            copy(s, step, p->image->data);
    }
}

rehearsal_fault *rehearse(const program *p, const rehearsal_script *script) {
    rehearsal_fault *fault = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(paces); i++) {
        g_autofree stage *s = g_new0(stage, 1);
        dotclock_init(&s->ppu, 0);
        s->script = script;
        s->pace = paces[i];
        s->due = p->first_due;
        s->frame = time_split(s->due).frame;
        s->now = time_at(s->frame, 0, 0);
        perform(s, p);
        if (s->wrong && (!fault || s->frame < fault->frame)) {
            fault = g_renew(rehearsal_fault, fault, 1);
            fault->frame = s->frame;
            memcpy(fault->pixels, dotclock_frame(&s->ppu), sizeof fault->pixels);
        }
    }
    return fault;
}
