#include "judge/sweep/sweep.h"

#include "judge/sweep/conclude.h"

enum {
    BATCH = 15, /* Probes in one scene: a scene has overhead, but a crash loses all of it. */
    OVERHEAD_FRAMES = 2, /* At most, for a scene. */
};

typedef struct {
    experiment experiment;
    measurement measurement;
    char *broken; /* Why it could not run, or NULL. */
    uint64_t cycles;
} task;

/* Where the reference samples only once a line, the writes crowd around that cycle. */
static void plan(task *t, const probe *p, unsigned variants) {
    g_autofree picture *drawn = picture_new();
    sampling *reference = &t->measurement.reference;
    experiment_plan(&t->experiment, p);
    experiment_draw(&t->experiment, variants, 0, drawn);
    sampling_measure(&t->experiment, drawn, reference);
    if (reference->shape != SHAPE_ONCE)
        return;
    experiment_focus(&t->experiment, p, reference->once.first);
    experiment_draw(&t->experiment, variants, 0, drawn);
    sampling_measure(&t->experiment, drawn, reference);
}

static void run_batch(task *const *batch, size_t count, device *d, unsigned variants) {
    experiment *list[BATCH];
    for (size_t i = 0; i < count; i++)
        list[i] = &batch[i]->experiment;
    const uint64_t before = d->cycles;
    g_autoptr(GError) error = NULL;
    const bool ran = experiments_run(list, count, d, &error);
    for (size_t i = 0; i < count; i++) {
        batch[i]->cycles += (d->cycles - before) / count;
        if (ran)
            measure(list[i], variants, &batch[i]->measurement);
        else
            batch[i]->broken = g_strdup(error->message);
    }
}

/* How many more probes one scene may have, after so many cycles. */
static int64_t spare_frames(uint64_t cycles) {
    return MIN(BATCH,
               SWEEP_MOST_FRAMES - OVERHEAD_FRAMES - 1 - (int64_t)(cycles / DOTCLOCK_FRAME_CYCLES));
}

/* Those that the reference also samples once come first, as their range is the whole answer. */
static void look_again(task *tasks, size_t count, device *d, unsigned variants, uint64_t cycles) {
    task *batch[BATCH];
    int64_t taken = 0;
    for (int delayed = 1; delayed >= 0; delayed--) {
        for (task *t = tasks; t < tasks + count && taken < spare_frames(cycles); t++) {
            const measurement *m = &t->measurement;
            if (t->broken || m->delayed != delayed || !measurement_is_vague(m))
                continue;
            experiment_focus(&t->experiment, t->experiment.probe, measurement_focus(m));
            batch[taken++] = t;
        }
    }
    if (taken)
        run_batch(batch, (size_t)taken, d, variants);
}

/* Where no delay gives the core's picture, a fault in the still picture can look like timing. */
static void run_controls(task *tasks, size_t count, device *d, uint64_t cycles) {
    g_autofree experiment *controls = g_new0(experiment, BATCH);
    experiment *list[BATCH];
    task *batch[BATCH];
    int64_t taken = 0;
    for (task *t = tasks; t < tasks + count && taken < spare_frames(cycles); t++) {
        if (t->broken || t->measurement.delayed || t->measurement.core.shape == SHAPE_GARBLED)
            continue;
        list[taken] = &controls[taken];
        experiment_control(list[taken], t->experiment.probe);
        batch[taken++] = t;
    }
    const uint64_t before = d->cycles;
    if (!taken || !experiments_run(list, (size_t)taken, d, NULL))
        return;
    for (int64_t i = 0; i < taken; i++) {
        batch[i]->cycles += (d->cycles - before) / taken;
        batch[i]->measurement.controlled = true;
        if (!sampling_is_sound(list[i]))
            batch[i]->measurement.core = (sampling){.shape = SHAPE_GARBLED};
    }
}

static result *finish(task *t, unsigned variants) {
    g_autofree char *broken = t->broken;
    result *r = broken ? result_named(t->experiment.probe->name)
                       : conclude(&t->experiment, variants, &t->measurement);
    if (broken)
        result_add(r, LEVEL_MIDLINE, VERDICT_ERROR, "broken-run", broken);
    r->cycles = t->cycles;
    return r;
}

GPtrArray *sweep(device *d, const GPtrArray *chosen, unsigned variants) {
    g_autofree task *tasks = g_new0(task, chosen->len);
    const uint64_t before = d->cycles;
    for (size_t first = 0; first < chosen->len; first += BATCH) {
        task *batch[BATCH];
        const size_t count = MIN(BATCH, chosen->len - first);
        for (size_t i = 0; i < count; i++) {
            batch[i] = &tasks[first + i];
            plan(batch[i], g_ptr_array_index(chosen, first + i), variants);
        }
        run_batch(batch, count, d, variants);
    }
    look_again(tasks, chosen->len, d, variants, d->cycles - before);
    run_controls(tasks, chosen->len, d, d->cycles - before);
    GPtrArray *results = g_ptr_array_new();
    for (size_t i = 0; i < chosen->len; i++)
        g_ptr_array_add(results, finish(&tasks[i], variants));
    return results;
}
