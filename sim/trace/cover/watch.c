/* Steps the model through a scene, and shows each cycle to the watchers. */
#include "trace/cover/watch.h"

void watch_hit(watch *w, const unsigned point[1 + COVER_AXES]) {
    if (!w->counting)
        return;
    const unsigned *words = w->catalogue->groups[point[0]].words;
    unsigned index = 0;
    for (size_t axis = 0; axis < COVER_AXES; axis++) {
        g_assert(point[1 + axis] < words[axis]);
        index = index * words[axis] + point[1 + axis];
    }
    tally *t = &w->coverage->tallies[w->catalogue->groups[point[0]].first + index];
    if (t->hits++ == 0)
        *t = (tally){1, g_intern_string(w->scene), w->place, w->now.time};
}

void watch_hit_each(watch *w, cover_group group, unsigned row, const bool *conditions,
                    size_t count) {
    const unsigned *words = w->catalogue->groups[group].words;
    const bool has_rows = words[1] > 1;
    g_assert(count == words[has_rows]);
    for (unsigned i = 0; i < count; i++)
        HIT_IF(w, conditions[i], group, has_rows ? row : i, has_rows ? i : 0);
}

static void step(watch *w, player *p) {
    w->last_pins = w->now.pins;
    traced_step(p, &w->before, &w->now);
    origin_log_take(&w->log, &w->now);
}

/* Only this looks at the warm-up, which alone shows what reset did. */
static void watch_reset(watch *w, player *p) {
    player_run(p, time_at(-1, 0, DOTCLOCK_CYCLE_SELECT), NULL);
    step(w, p);
    w->counting = true;
    const unsigned waiting = live(w, DOTCLOCK_DISPCNT) & ~w->before.registers.delayed;
    HIT_IF(w, waiting & DOTCLOCK_DISPCNT_LAYERS, COVER_RESET_ENABLES);
}

bool coverage_watch(coverage *c, const scene *s, const char *name, uint64_t place, GError **error) {
    g_autofree player *p = player_new(s, 0);
    g_autofree watch *w = g_new0(watch, 1);
    w->coverage = c;
    w->catalogue = cover_points();
    w->scene = name;
    w->place = place;
    watch_reset(w, p);

    /* The sprites of line 0 are drawn a line earlier. */
    player_run(p, time_at(-1, LAST_LINE, 0), NULL);
    for (const int64_t end = player_end(p); p->now < end;) {
        step(w, p);
        w->counting = w->now.time >= 0;
        watch_timing(w);
        watch_bus(w);
        watch_enables(w);
        watch_backgrounds(w);
        watch_sprites(w);
        watch_windows(w);
        watch_mosaic(w);
        watch_compose(w);
    }
    c->scenes++;
    c->frames += s->frames;
    return player_finished(p, error);
}
