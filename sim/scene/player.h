/* The bus driver: plays a scene on the model.
 *
 * The run begins at reset with the memories loaded. Frame -1 is the warm-up, whose first cycles
 * write the set-up registers over the bus, so a cycle-exact device that is given the same requests
 * shows the same pins throughout. A player is copied by assignment, which makes a snapshot. */
#ifndef SIM_SCENE_PLAYER_H
#define SIM_SCENE_PLAYER_H

#include "scene/scene.h"

typedef struct {
    dotclock_ppu ppu;
    const scene *scene;
    int64_t now; /* The cycle that runs next. */
    size_t next; /* The first of the scene's accesses that has not completed. */
    size_t next_poke;
    bool skipping; /* Between accesses it draws nothing: see dotclock_skip(). */
} player;

/* At reset, in the first cycle of the warm-up. It is large; free it with g_free(). */
player *player_new(const scene *s, unsigned variants);

/* The cycle after the scene's last. */
int64_t player_end(const player *p);

/* Whether the bus has a request in the next cycle, and which. */
bool player_request(const player *p, dotclock_request *request);

/* How many cycles from now the bus stays idle, at most `limit`. */
uint32_t player_idle(const player *p, uint32_t limit);

/* Drives another PPU and leaves the model still: passes `cycles` cycles, in the last of which that
 * PPU's bus_ready was `ready`. Returns the scene's access that this completes, if any. */
const scene_access *player_follow(player *p, uint32_t cycles, bool ready);

/* A poke at this address, in a frame's first cycle, drops all work in progress as a reset does. */
enum { POKE_RESTART = 1 };

/* The scene's next poke, or NULL; and making it now. A run makes each by itself when it is due. */
const scene_access *player_next_poke(const player *p);
void player_poke(player *p);

/* Runs one cycle; `trace` may be NULL. Returns the scene's access that completed in it, if any. */
const scene_access *player_step(player *p, dotclock_pins *pins, dotclock_trace *trace);

/* Runs to `time` as fast as it can. `pins` is NULL, or receives one entry per cycle. */
void player_run(player *p, int64_t time, dotclock_pins *pins);

/* The same, but it stops after a cycle in which an access of the scene completes, and returns
 * that. dotclock_read_data() then has the data of a read. */
const scene_access *player_advance(player *p, int64_t time, dotclock_pins *pins);

/* At the end of the run: fails with "file:line: cause" if an access has not completed. */
bool player_finished(const player *p, GError **error);

/* A time by which all of its accesses are sure to have completed. */
int64_t scene_accesses_end(const scene *s);

/* The same check before a run, so that nothing is written for a bad scene. */
bool player_check(const scene *s, GError **error);

#endif
