/* All that a ROM does with one scene's checks. It runs the scene once for each pass, which keeps
 * some results for judging, and shows each frame that a check looks at. */
#ifndef SIM_CONVERT_ROM_EXAM_EXAM_H
#define SIM_CONVERT_ROM_EXAM_EXAM_H

#include "convert/rom/showing.h"
#include "scene/capture.h"

typedef struct {
    guint check; /* Its number in the scene. */
    judge_entry entry;
} observation;

typedef struct {
    uint32_t start;
    GArray *observations;
} pass;

typedef struct {
    image *rom;
    scene *scene;
    bool probe; /* Its answers are to be read, and none is wrong. */
    capture *reference;
    GArray *errands; /* For the whole scene. */
    GArray *passes;
    uint32_t *showings; /* By frame; set for those that a check looks at. */
    char **complaints;  /* By check: why the ROM cannot hold it, or NULL. */
    bool crowded;       /* A showing has writes that are out of their cycles. */
} exam;

/* A scene is read whole into memory, with all of its pictures. */
enum { EXAM_MAX_FRAMES = 256 };

/* Takes the scene. One with no checks gets one for its pictures, and if it reads, for that
 * and for its waits. */
exam *exam_new(image *rom, scene *s, bool probe, GError **error);
void exam_free(exam *x);

/* No program sees the pins. */
static inline bool check_suits_rom(const check *c) {
    return c->level < LEVEL_CYCLE;
}

static inline bool exam_holds(const exam *x, guint index) {
    return check_suits_rom(scene_check_at(x->scene, index)) && !x->complaints[index];
}

/* ---- For the makers of passes ---- */

void exam_add_reads(exam *x);
void exam_add_waits(exam *x);
void exam_add_edges(exam *x, guint index);

/* Takes the complaint. A check keeps its first. */
void exam_complain(exam *x, guint index, char *complaint);

/* Makes the errands' timetable, and begins a pass for it. False as timetable_make() is. */
bool exam_add_pass(exam *x, GArray *errands, bool lends_dma);

/* Adds to the last pass. `entry.what` is made of the time and the words. */
void exam_observe(exam *x, guint index, judge_entry entry, int64_t time, const char *words);

#endif
