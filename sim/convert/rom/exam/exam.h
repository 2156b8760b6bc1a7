/* All that a ROM does with one scene's checks. It runs the scene once for each pass, which keeps
 * some results for judging, and shows each frame that a check looks at. */
#ifndef SIM_CONVERT_ROM_EXAM_EXAM_H
#define SIM_CONVERT_ROM_EXAM_EXAM_H

#include "convert/rom/showing.h"
#include "scene/capture.h"

typedef struct {
    const check *check;
    uint32_t pass; /* The start of the timetable that makes it. */
    judge_entry entry;
} observation;

typedef struct {
    image *rom;
    scene *scene;
    bool probe; /* Its answers are to be read, and none is wrong. */
    capture *reference;
    GArray *errands;        /* For the whole scene. */
    GArray *observations;   /* In the order of their passes. */
    uint32_t pass;          /* The last that was added. */
    uint32_t *showings;     /* By frame; set for those that a check looks at. */
    GHashTable *complaints; /* For each check that the ROM cannot hold, why. */
    bool crowded;           /* A showing has writes that are out of their cycles. */
} exam;

/* A scene is read whole into memory, with all of its pictures. */
enum { EXAM_MAX_FRAMES = 256 };

/* A scene with no checks gets one for its pictures, and if it reads, for that and its waits.
 * The exam is left unfinished as soon as the ROM overflows. */
exam *exam_new(image *rom, const char *path, bool probe, GError **error);
void exam_free(exam *x);

/* No program sees the pins. */
static inline bool check_suits_rom(const check *c) {
    return c->level < LEVEL_CYCLE;
}

static inline bool exam_holds(const exam *x, const check *c) {
    return check_suits_rom(c) && !g_hash_table_contains(x->complaints, c);
}

/* ---- For the makers of passes ---- */

void exam_add_reads(exam *x);
void exam_add_waits(exam *x);
void exam_add_edges(exam *x, const check *c);

/* Takes the complaint. A check keeps its first. */
void exam_complain(exam *x, const check *c, char *complaint);

/* Makes the errands' timetable, and begins a pass for it. False as timetable_make() is. */
bool exam_add_pass(exam *x, GArray *errands, bool lends_dma);

/* Adds to the last pass. `entry.what` is made of the time and the words. */
void exam_observe(exam *x, const check *c, judge_entry entry, int64_t time, const char *words);

#endif
