#include "device/dump/segment.h"

#include "base/clock.h"

#include <string.h>

segment *segment_new(void) {
    segment *s = g_new0(segment, 1);
    s->scene = scene_new("dump");
    s->scene->frames = 2;
    s->scene->start = &s->starts[0];
    s->scene->pokes = g_array_new(false, false, sizeof(scene_access));
    s->capture = capture_new(2, true);
    g_array_set_size(s->capture->record, SEGMENT_END);
    s->stamps = g_new(uint64_t, SEGMENT_END);
    g_autofree uint16_t *ones = memset(g_malloc(DOTCLOCK_VRAM_BYTES), 0xFF, DOTCLOCK_VRAM_BYTES);
    dotclock_init(&s->starts[0], 0);
    dotclock_init(&s->starts[1], 0);
    dotclock_load_memories(&s->starts[1], ones, ones, ones);
    return s;
}

void segment_free(segment *s) {
    g_array_unref(s->scene->pokes);
    scene_free(s->scene);
    capture_free(s->capture);
    g_free(s->stamps);
    g_free(s);
}

/* The set-up is only read, by those who ask what the scene uses. */
static void start_afresh(segment *s) {
    for (unsigned i = 0; i < G_N_ELEMENTS(s->scene->setup.registers); i++)
        s->scene->setup.registers[i] = dotclock_peek16(&s->starts[0], DOTCLOCK_IO + 2 * i);
    memcpy(s->scene->setup.oam, s->starts[0].oam, sizeof s->scene->setup.oam);
    g_free(s->capture->frames->pdata[1]);
    s->capture->frames->pdata[1] = picture_new();
    memset(s->capture->unknown, 0, sizeof s->capture->unknown);
}

void segment_begin(segment *s, int64_t start, uint64_t skip) {
    /* A run that begins after its frame's picture has the next frame for its first. */
    const bool after_picture = start >= SEGMENT_FROM;
    s->scene->first_frame = after_picture ? 0 : -1;
    s->now = start + (after_picture ? 0 : DOTCLOCK_FRAME_CYCLES);
    const int64_t from = s->now + MAX((int64_t)skip, -start);
    /* No flag can be seen to change in the first cycle. */
    s->capture->window =
        (capture_window){from, MAX(from, s->now + MAX(-start, 0) + 1), SEGMENT_UNTIL, SEGMENT_END};
    dotclock_reset(&s->starts[0]);
    dotclock_reset(&s->starts[1]);
    const scene_access restart = {.time = DOTCLOCK_FRAME_CYCLES, .address = POKE_RESTART};
    for (guint i = 0; i < s->scene->pokes->len; i++)
        g_array_index(s->scene->pokes, scene_access, i).time += (uint32_t)s->now;
    if (s->now >= restart.time)
        g_array_prepend_val(s->scene->pokes, restart);
    start_afresh(s);
}

player *segment_player(const segment *s) {
    return player_new(s->scene, s->variants | device_variants(&s->device));
}

static player *player_with_ones(const segment *s) {
    player *p = segment_player(s);
    const unsigned variants = p->ppu.variants;
    p->ppu = s->starts[1];
    p->ppu.variants = variants;
    return p;
}

static bool all_known(const segment *s) {
    return memcmp((const char *)&s->starts[0], (const char *)&s->starts[1], sizeof *s->starts) == 0;
}

bool segment_split_requests(segment *s) {
    g_autofree player *p = player_new(s->scene, s->variants);
    g_autoptr(GArray) accesses = g_array_new(false, false, sizeof(scene_access));
    g_autoptr(GArray) outcomes = g_array_new(false, false, sizeof(capture_access));
    for (guint i = 0; i < s->scene->accesses->len; i++) {
        scene_access access = *scene_access_at(s->scene, i);
        const capture_access whole = g_array_index(s->capture->accesses, capture_access, i);
        for (; access.time <= whole.end; access.time = (uint32_t)p->now) {
            p->next = i;
            if (!player_advance(p, whole.end + 1, NULL))
                return false;
            const capture_access part = {access.time, p->now - 1, whole.data, whole.lanes};
            g_array_append_val(accesses, access);
            g_array_append_val(outcomes, part);
            g_array_index(s->capture->record, dotclock_pins, part.end).bus_ready = 1;
        }
    }
    g_array_unref(s->scene->accesses);
    g_array_unref(s->capture->accesses);
    s->scene->accesses = g_steal_pointer(&accesses);
    s->capture->accesses = g_steal_pointer(&outcomes);
    return true;
}

static void drop_before(GArray *accesses, size_t first) {
    g_array_remove_range(accesses, 0, (guint)first);
    for (guint i = 0; i < accesses->len; i++) {
        scene_access *access = &g_array_index(accesses, scene_access, i);
        access->time = MAX(access->time, DOTCLOCK_FRAME_CYCLES) - DOTCLOCK_FRAME_CYCLES;
    }
}

/* Moves the snapshots to a time, and drops what the model has done by then. */
static void catch_up(segment *s, int64_t time) {
    g_autofree player *zeros = segment_player(s), *ones = player_with_ones(s);
    player_run(zeros, time, NULL);
    if (!all_known(s))
        player_run(ones, time, NULL);
    s->starts[0] = zeros->ppu;
    s->starts[1] = ones->now ? ones->ppu : zeros->ppu;
    drop_before(s->scene->accesses, zeros->next);
    drop_before(s->scene->pokes, zeros->next_poke);
    g_array_remove_range(s->capture->accesses, 0, (guint)zeros->next);
}

void segment_advance(segment *s) {
    enum { FRAME = DOTCLOCK_FRAME_CYCLES, KEPT = SEGMENT_FROM - SEGMENT_LAG };
    capture *c = s->capture;
    catch_up(s, FRAME);
    for (guint i = 0; i < c->accesses->len; i++) {
        capture_access *access = &g_array_index(c->accesses, capture_access, i);
        access->start = MAX(access->start - FRAME, 0);
        access->end = MAX(access->end - FRAME, 0);
    }
    guint old = 0;
    for (guint i = 0; i < c->edges->len; i++)
        old += (g_array_index(c->edges, capture_edge, i).time -= FRAME) < 0;
    g_array_remove_range(c->edges, 0, old);
    dotclock_pins *record = (dotclock_pins *)c->record->data;
    s->now -= FRAME;
    memcpy(record + KEPT, record + KEPT + FRAME, (s->now - KEPT) * sizeof *record);
    memcpy(s->stamps + KEPT, s->stamps + KEPT + FRAME, (s->now - KEPT) * sizeof *s->stamps);
    c->window = (capture_window){MAX(c->window.from - FRAME, SEGMENT_FROM),
                                 c->window.edges_from - FRAME, SEGMENT_UNTIL, SEGMENT_END};
    s->scene->first_frame++;
    start_afresh(s);
}

void segment_finish(segment *s) {
    catch_up(s, time_at(s->scene->frames, 0, 0));
    GArray *lists[] = {s->scene->accesses, s->scene->pokes, s->capture->accesses,
                       s->capture->edges};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_array_set_size(lists[i], 0);
}

char *segment_unknown_memories(const segment *s) {
    g_autofree player *zeros = segment_player(s), *ones = player_with_ones(s);
    player_run(zeros, s->now, NULL);
    player_run(ones, s->now, NULL);
    const dotclock_ppu *a = &zeros->ppu, *b = &ones->ppu;
    return g_strconcat(memcmp(a->pram, b->pram, sizeof a->pram) ? " PRAM" : "",
                       memcmp(a->vram, b->vram, sizeof a->vram) ? " VRAM" : "",
                       memcmp(a->oam, b->oam, sizeof a->oam) ? " OAM" : "", NULL);
}

mismatch segment_first_unknowable(const segment *s, pin_set pins) {
    const capture_window window = s->capture->window;
    if (window.from >= window.until || all_known(s))
        return (mismatch){.pin = PIN_COUNT};
    g_autofree player *zeros = segment_player(s), *ones = player_with_ones(s);
    player_run(zeros, window.from, NULL);
    player_run(ones, window.from, NULL);
    dotclock_pins a[DOTCLOCK_LINE_CYCLES], b[DOTCLOCK_LINE_CYCLES];
    for (int64_t start = window.from; start < window.until; start = zeros->now) {
        const int64_t end = MIN(start + DOTCLOCK_LINE_CYCLES, window.until);
        player_run(zeros, end, a);
        player_run(ones, end, b);
        const bool differ = memcmp(a, b, (end - start) * sizeof *a) != 0;
        for (int64_t i = 0; differ && i < end - start; i++)
            if (pins_compare(&a[i], &b[i], pins) != PIN_COUNT)
                return (mismatch){start + i, pins_compare(&a[i], &b[i], pins), 0, 0};
    }
    return (mismatch){.pin = PIN_COUNT};
}
