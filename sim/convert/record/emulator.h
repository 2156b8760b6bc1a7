/* mGBA, running a ROM with no BIOS file, window, sound or save file. A process has only one. */
#ifndef SIM_CONVERT_RECORD_EMULATOR_H
#define SIM_CONVERT_RECORD_EMULATOR_H

/* This must come first, or libmgba's structs have the wrong layout. */
#include <mgba/flags.h>

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/core/serialize.h>
#include <mgba/internal/arm/arm.h>
#include <mgba/internal/gba/bios.h>
#include <mgba/internal/gba/gba.h>

#include "base/picture.h"
#include "scene/scene.h"

typedef struct {
    struct mCore *core;
    struct GBA *gba;
    color_t screen[DOTCLOCK_PIXELS];
} emulator;

/* At reset, or in the savestate at `state` if that is not NULL. */
emulator *emulator_open(const char *rom, const char *state, GError **error);
void emulator_close(emulator *e);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(emulator, emulator_close)

/* Why the program cannot go on, or NULL while it can. */
const char *emulator_crash(void);

/* How many cycles there are until line 0 next begins. */
int32_t emulator_until_frame(const emulator *e);

/* The registers and memories as they are now. */
void emulator_setup(const emulator *e, scene_setup *setup);

/* What mGBA itself has drawn. */
void emulator_picture(const emulator *e, picture *out);

#endif
