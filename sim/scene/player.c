#include "scene/player.h"

#include "base/error.h"

enum { WARM_UP = -DOTCLOCK_FRAME_CYCLES, SETUP_WORDS = DOTCLOCK_IO_BYTES / 4 };

player *player_new(const scene *s, unsigned variants) {
    player *p = g_new(player, 1);
    dotclock_init(&p->ppu, variants);
    dotclock_load_memories(&p->ppu, s->setup.pram, s->setup.vram, s->setup.oam);
    p->scene = s;
    p->now = WARM_UP;
    p->next = p->next_poke = 0;
    p->skipping = false;
    if (s->start) {
        p->ppu = *s->start;
        p->ppu.variants = variants;
        p->now = 0;
    }
    return p;
}

int64_t player_end(const player *p) {
    return time_at(p->scene->frames, 0, 0);
}

/* These writes end before the first fetch, and before DISPCNT is first sampled. */
static bool setting_up(const player *p) {
    return p->now < WARM_UP + SETUP_WORDS;
}

uint32_t player_idle(const player *p, uint32_t limit) {
    if (setting_up(p))
        return 0;
    if (p->next == p->scene->accesses->len)
        return limit;
    const int64_t idle = scene_access_at(p->scene, p->next)->time - p->now;
    return (uint32_t)CLAMP(idle, 0, limit);
}

bool player_request(const player *p, dotclock_request *request) {
    if (player_idle(p, 1))
        return false;
    if (setting_up(p)) {
        const uint32_t word = (uint32_t)(p->now - WARM_UP);
        const uint16_t *halves = &p->scene->setup.registers[2 * word];
        *request = (dotclock_request){DOTCLOCK_IO + 4 * word, halves[0] | (uint32_t)halves[1] << 16,
                                      DOTCLOCK_WORD, true};
        return true;
    }
    const scene_access *access = scene_access_at(p->scene, p->next);
    const uint32_t data = dotclock_to_lanes(access->address, access->size, access->value);
    *request =
        (dotclock_request){access->address, access->write ? data : 0, access->size, access->write};
    return true;
}

const scene_access *player_follow(player *p, uint32_t cycles, bool ready) {
    const bool completed = ready && !setting_up(p) && !player_idle(p, 1);
    p->now += cycles;
    return completed ? scene_access_at(p->scene, p->next++) : NULL;
}

const scene_access *player_next_poke(const player *p) {
    const GArray *pokes = p->scene->pokes;
    return pokes && p->next_poke < pokes->len ? &g_array_index(pokes, scene_access, p->next_poke)
                                              : NULL;
}

/* The registers stay, as an experiment may have changed them. */
static void restart(dotclock_ppu *ppu) {
    uint16_t kept[DOTCLOCK_IO_BYTES / 2];
    for (unsigned i = 0; i < G_N_ELEMENTS(kept); i++)
        kept[i] = dotclock_peek16(ppu, DOTCLOCK_IO + 2 * i);
    dotclock_reset(ppu);
    for (unsigned i = 0; i < G_N_ELEMENTS(kept); i++)
        if (kept[i] != dotclock_peek16(ppu, DOTCLOCK_IO + 2 * i))
            dotclock_poke16(ppu, DOTCLOCK_IO + 2 * i, kept[i]);
}

void player_poke(player *p) {
    const scene_access *due = &g_array_index(p->scene->pokes, scene_access, p->next_poke++);
    if (due->address == POKE_RESTART)
        restart(&p->ppu);
    else
        dotclock_poke16(&p->ppu, due->address, (uint16_t)due->value);
}

/* Makes the pokes that are due, and returns the time of the next. */
static inline int64_t poke(player *p) {
    const scene_access *next;
    while ((next = player_next_poke(p)) && next->time <= p->now)
        player_poke(p);
    return next ? next->time : INT64_MAX;
}

const scene_access *player_step(player *p, dotclock_pins *pins, dotclock_trace *trace) {
    poke(p);
    dotclock_request storage;
    const dotclock_request *request = player_request(p, &storage) ? &storage : NULL;
    if (trace)
        dotclock_step_traced(&p->ppu, request, pins, trace);
    else
        dotclock_step(&p->ppu, request, pins);
    return player_follow(p, 1, pins->bus_ready);
}

const scene_access *player_advance(player *p, int64_t time, dotclock_pins *pins) {
    const int64_t start = p->now;
    while (p->now < time) {
        dotclock_pins *here = pins ? pins + (p->now - start) : NULL;
        const int64_t next_poke = poke(p);
        const uint32_t idle =
            player_idle(p, (uint32_t)MIN(MIN(time, next_poke) - p->now, UINT32_MAX));
        if (idle > 0) {
            if (p->skipping)
                dotclock_skip(&p->ppu, idle);
            else
                dotclock_run(&p->ppu, idle, here);
            p->now += idle;
            continue;
        }
        dotclock_pins unused;
        const scene_access *completed = player_step(p, here ? here : &unused, NULL);
        if (completed)
            return completed;
    }
    return NULL;
}

void player_run(player *p, int64_t time, dotclock_pins *pins) {
    const int64_t start = p->now;
    while (p->now < time)
        player_advance(p, time, pins ? pins + (p->now - start) : NULL);
}

bool player_finished(const player *p, GError **error) {
    if (p->next == p->scene->accesses->len)
        return true;
    const scene_source source = scene_access_at(p->scene, p->next)->source;
    return fail_at(error, g_ptr_array_index(p->scene->files, source.file), source.line,
                   "this access cannot complete before the run ends at %s",
                   time_format(player_end(p) - 1).text);
}

/* A time by which an access that starts at `start` is sure to have completed. The PPU takes the
 * palette and OAM only in even cycles. Only affine layers leave no gaps on the BG bus. */
static int64_t completes_by(const scene_access *access, int64_t start) {
    enum { LONGEST_TEXT_WAIT = 48 };
    if (access->address < DOTCLOCK_VRAM || access->address >= DOTCLOCK_OAM)
        return start + (access->address < DOTCLOCK_PRAM ? 1 : 4);
    const moment at = time_split(start + LONGEST_TEXT_WAIT);
    const unsigned free_from =
        at.line < DOTCLOCK_HEIGHT ? DOTCLOCK_CYCLE_HBLANK + LONGEST_TEXT_WAIT : 0;
    return time_at(at.frame, at.line, MAX(at.cycle, free_from));
}

int64_t scene_accesses_end(const scene *s) {
    int64_t latest = 0;
    for (guint i = 0; i < s->accesses->len; i++)
        latest = completes_by(scene_access_at(s, i), MAX(latest, scene_access_at(s, i)->time));
    return latest;
}

/* Few scenes need a run to tell. */
bool player_check(const scene *s, GError **error) {
    if (scene_accesses_end(s) <= time_at(s->frames, 0, 0))
        return true;
    g_autofree player *p = player_new(s, 0);
    player_run(p, player_end(p), NULL);
    return player_finished(p, error);
}
