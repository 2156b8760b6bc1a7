#include "convert/record/emulator.h"

#include "base/error.h"

enum { CLOCK_START = 946684800 }; /* 2000-01-01, where a cartridge's clock starts. */

/* libmgba's logger is global, and prints on standard output unless it is replaced. */
static char last_warning[256], crash[256];

static void keep_message(struct mLogger *logger G_GNUC_UNUSED, int category G_GNUC_UNUSED,
                         enum mLogLevel severity, const char *format, va_list arguments) {
    if (severity == mLOG_FATAL && !*crash)
        g_vsnprintf(crash, sizeof crash, format, arguments);
    else if (severity == mLOG_ERROR || severity == mLOG_WARN)
        g_vsnprintf(last_warning, sizeof last_warning, format, arguments);
}

const char *emulator_crash(void) {
    return *crash ? crash : NULL;
}

static bool check_file(const char *path, GError **error) {
    if (access(path, R_OK) != 0)
        return fail_errno(error, path, "read");
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) || fail_at(error, path, 0, "not a file");
}

static bool load_rom(emulator *e, const char *path, GError **error) {
    e->core = mCoreFind(path);
    if (!e->core || !e->core->init(e->core)) {
        g_clear_pointer(&e->core, free);
        return fail_at(error, path, 0, "not a GBA ROM");
    }
    mCoreInitConfig(e->core, NULL);
    if (e->core->platform(e->core) != mPLATFORM_GBA || !mCoreLoadFile(e->core, path))
        return fail_at(error, path, 0, "not a GBA ROM");
    e->gba = e->core->board;
    e->core->setVideoBuffer(e->core, e->screen, DOTCLOCK_WIDTH);
    /* A fixed date makes a recording repeatable. */
    e->core->rtc.override = RTC_FAKE_EPOCH;
    e->core->rtc.value = CLOCK_START * INT64_C(1000);
    e->core->reset(e->core);
    /* Skipping a game's idle loop would move the writes that follow it. */
    e->gba->idleOptimization = IDLE_LOOP_IGNORE;
    return true;
}

static bool load_state(emulator *e, const char *path, GError **error) {
    struct VFile *file = VFileOpen(path, O_RDONLY);
    if (!file)
        return fail_errno(error, path, "read");
    *last_warning = '\0';
    const bool loaded = mCoreLoadStateNamed(e->core, file, SAVESTATE_SAVEDATA | SAVESTATE_RTC);
    file->close(file);
    return loaded || fail_at(error, path, 0, "not an mGBA savestate of this ROM%s%s",
                             *last_warning ? ": " : "", last_warning);
}

emulator *emulator_open(const char *rom, const char *state, GError **error) {
    static struct mLogger logger = {.log = keep_message};
    mLogSetDefaultLogger(&logger);
    g_autoptr(emulator) e = g_new0(emulator, 1);
    if (!check_file(rom, error) || !load_rom(e, rom, error) ||
        (state && (!check_file(state, error) || !load_state(e, state, error))))
        return NULL;
    return g_steal_pointer(&e);
}

void emulator_close(emulator *e) {
    if (e->core) {
        mCoreConfigDeinit(&e->core->config);
        e->core->deinit(e->core);
    }
    g_free(e);
}

/* The next video event is the start of H-blank, or in H-blank the end of the line. */
int32_t emulator_until_frame(const emulator *e) {
    const bool hblank = e->gba->memory.io[DOTCLOCK_DISPSTAT / 2] & DOTCLOCK_DISPSTAT_HBLANK;
    return mTimingUntil(&e->gba->timing, &e->gba->video.event) +
           (hblank ? 0 : VIDEO_HBLANK_LENGTH) +
           (DOTCLOCK_LINES - 1 - e->gba->video.vcount) * DOTCLOCK_LINE_CYCLES;
}

void emulator_setup(const emulator *e, scene_setup *setup) {
    memcpy(setup->registers, e->gba->memory.io, sizeof setup->registers);
    setup->registers[DOTCLOCK_DISPSTAT / 2] &= ~DOTCLOCK_DISPSTAT_FLAGS;
    setup->registers[DOTCLOCK_VCOUNT / 2] = 0;
    memcpy(setup->pram, e->gba->video.palette, sizeof setup->pram);
    memcpy(setup->oam, e->gba->video.oam.raw, sizeof setup->oam);
    memcpy(setup->vram, e->gba->video.vram, sizeof setup->vram);
}

void emulator_picture(const emulator *e, picture *out) {
    for (size_t i = 0; i < DOTCLOCK_PIXELS; i++)
        out->pixels[i] = M_RGB8_TO_BGR5(e->screen[i]);
}
