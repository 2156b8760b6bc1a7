/* A scene: the PPU's set-up, and the CPU's timed accesses. docs/scenes.md has the file format. */
#ifndef SIM_SCENE_SCENE_H
#define SIM_SCENE_SCENE_H

#include "base/clock.h"
#include "dotclock/dotclock.h"
#include "scene/check.h"

#include <glib.h>

enum { SCENE_MAX_FRAMES = 15000, SCENE_MAX_ACCESSES = 14000000, SCENE_MAX_FILES = 32 };

/* Where a statement stands. Line 0 is nowhere: a default, or a scene made in memory. */
typedef struct {
    unsigned file : 5; /* In scene.files. */
    unsigned line : 27;
} scene_source;

/* One access; `repeat` gives several. It is 16 bytes, as a recording holds millions. */
typedef struct {
    uint32_t time; /* Its earliest start, in cycles since frame 0 began. */
    unsigned address : 28;
    unsigned size : 2; /* A dotclock_size. */
    unsigned write : 1;
    uint32_t value; /* Of a write, in the low bits. */
    scene_source source;
} scene_access;

typedef struct {
    uint16_t registers[DOTCLOCK_IO_BYTES / 2]; /* PA and PD start as 0x100, as after reset. */
    uint16_t pram[DOTCLOCK_PRAM_BYTES / 2];
    uint16_t oam[DOTCLOCK_OAM_BYTES / 2];
    uint16_t vram[DOTCLOCK_VRAM_BYTES / 2];
} scene_setup;

typedef struct {
    char *name;       /* The file's stem, or the folder's name for a scene.txt. */
    GPtrArray *files; /* Of paths: the scene's own first, then what it includes. */
    char *title;      /* Or NULL. */
    /* The lowest level that can judge its pictures and reads, and what it exercises. When the
     * file does not say, scene_classify() works them out. */
    level level;
    feature_set features;
    bool rules[RULE_COUNT]; /* Those that it declares it tests. */
    bool quick;             /* It belongs to the --quick suite. */

    uint32_t frames;
    scene_setup setup;
    scene_source register_sources[DOTCLOCK_IO_BYTES / 2];
    GArray *accesses;  /* Of scene_access, in the order in which they run. */
    GPtrArray *checks; /* Of check. With none, the whole scene counts as one. */

    /* Only in a segment of a longer run, which owns them: */
    const dotclock_ppu *start; /* the model at time 0, in place of the set-up and the warm-up; */
    GArray *pokes;             /* of scene_access, halfwords that are stored with no bus cycle; */
    int64_t first_frame;       /* and the run's number for frame 0. */
} scene;

/* One frame of the reset state. Its path is its name. */
scene *scene_new(const char *name);
scene *scene_copy(const scene *original);
void scene_free(scene *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scene, scene_free)

static inline const char *scene_path(const scene *s) {
    return g_ptr_array_index(s->files, 0);
}
static inline const scene_access *scene_access_at(const scene *s, size_t index) {
    return &g_array_index(s->accesses, scene_access, index);
}

/* A time as users know it. */
static inline int64_t scene_shown_time(const scene *s, int64_t time) {
    return time + time_at(s->first_frame, 0, 0);
}
static inline time_text scene_time_format(const scene *s, int64_t time) {
    return time_format(scene_shown_time(s, time));
}

static inline check *scene_check_at(const scene *s, size_t index) {
    return g_ptr_array_index(s->checks, index);
}

/* By name in any letter case, or NULL. */
check *scene_find_check(const scene *s, const char *name);

/* The lowest level at which some of it can be judged. */
level scene_lowest_level(const scene *s);

/* The cycle after the last that is judged. A scene with checks ends soon after its last picture,
 * access and check, and any other with its last frame. */
int64_t scene_judged_end(const scene *s);

/* The level that the writes give the lines that are drawn from `from` until `to`. */
level scene_picture_level(const scene *s, int64_t from, int64_t to);

/* That of each frame's picture. Free it with g_free(). */
level *scene_frame_levels(const scene *s);

/* The set-up halfword at a bus address, through the mirrors; NULL outside the PPU. */
uint16_t *scene_setup_at(scene_setup *setup, uint32_t address);

/* Appends an access. After adding any out of order, call scene_sort(), which is stable. */
void scene_add_write(scene *s, uint32_t time, dotclock_size size, uint32_t address, uint32_t value);
void scene_add_read(scene *s, uint32_t time, dotclock_size size, uint32_t address);
void scene_sort(scene *s);

/* The index of the first access whose time is `time` or later, or else their number. */
size_t scene_first_access(const scene *s, int64_t time);

/* Sets level and features from the set-up and the accesses. */
void scene_classify(scene *s);

/* What it would set them to. */
level scene_needed_level(const scene *s);
feature_set scene_used_features(const scene *s);

/* Gives each check its level. It fails for one that looks at nothing, and gives that one's index.
 */
bool scene_classify_checks(scene *s, guint *culprit, GError **error);

/* Reads a scene file. An error is "file:line: cause". */
scene *scene_load(const char *path, GError **error);

/* The same without its art, and so much sooner. Only its name and its checks' names are of use. */
scene *scene_outline(const char *path, GError **error);

/* Writes one self-contained file that scene_load() reads back as the same scene. */
bool scene_save(const scene *s, const char *path, GError **error);

/* The scene files that arguments stand for, in a stable order: a folder for the *.scene and
 * scene.txt under it, and no argument for the installed vectors. Finding none is an error. */
GPtrArray *scene_find(char *const *arguments, GError **error);

/* Loads the scene that an argument stands for: a file, or a folder with one scene under it.
 * It fails for a scene whose accesses cannot complete within its run. */
scene *scene_open(const char *argument, GError **error);

#endif
