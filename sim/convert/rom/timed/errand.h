/* The accesses that a timetable is to make: a scene's, and the ROM's own among them. */
#ifndef SIM_CONVERT_ROM_TIMED_ERRAND_H
#define SIM_CONVERT_ROM_TIMED_ERRAND_H

#include "base/clock.h"
#include "scene/player.h"

enum { OWN_ERRAND = -1, SETUP_ERRANDS = DOTCLOCK_IO_BYTES / 4 };

typedef struct {
    int64_t due; /* The cycle in which it should start. */
    uint32_t address;
    uint32_t value; /* Of a write. For a read, timetable_make() puts the model's data here. */
    int32_t access; /* Its number in the scene, or OWN_ERRAND. */
    int32_t late;   /* How much later it does start; set by timetable_make(). */
    /* Where its result is kept, or 0; set by timetable_make(). That is its data if `keep` is set.
     * With `stamp` it is the timer, unless the next errand leaves no time to read that. */
    uint32_t slot;
    uint16_t cycles; /* How long it takes in the scene, with its waits. */
    uint16_t took;   /* And in the timetable. */
    uint8_t lag;     /* From then until the timer is read for its stamp. */
    uint8_t size;    /* A dotclock_size. */
    bool write : 1, keep : 1, stamp : 1;
} errand;

static inline errand *errand_at(const GArray *errands, size_t index) {
    return &g_array_index(errands, errand, index);
}

static inline int64_t errand_start(const errand *e) {
    return e->due + e->late;
}

/* The set-up registers at the start of the warm-up, and then the scene's accesses that complete
 * before `end`, each due in the cycle in which the model starts it. */
GArray *errands_of_scene(const scene *s, int64_t end);

/* A new array of the writes that are due by then. Reads change nothing for the others. */
GArray *errands_writes(const GArray *errands, int64_t until);

/* Appends one of the ROM's own. */
errand *errands_add(GArray *errands, int64_t due, dotclock_size size, uint32_t address, bool write,
                    uint32_t value);

/* Appends writes of the words of `wanted` that are not in `held` already; NULL holds none. */
void errands_add_words(GArray *errands, int64_t due, uint32_t base, const uint16_t *wanted,
                       const uint16_t *held, size_t bytes);

/* By the time that they are due. It is stable. */
void errands_sort(GArray *errands);

/* These drive a player's model by a timetable, in place of the scene's own accesses. The second
 * starts an errand at `time`, runs until it has completed, and returns the data of a read. */
void errands_idle(player *model, int64_t time);
uint32_t errand_make(player *model, int64_t time, const errand *e);

/* Of the scene's errands that are out of their cycles, the one that began the last run of such
 * by `time`. NULL if there is none. */
const errand *errands_blame(const GArray *errands, int64_t time);

/* "file:line: a ROM cannot make the write to BLDY at 0:40:312: it would start 2 cycles late". */
char *errand_complaint(const scene *s, const errand *e);

#endif
