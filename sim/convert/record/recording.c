#include "convert/record/tap.h"

#include "base/error.h"
#include "base/text.h"
#include "convert/record/keys.h"
#include "convert/record/recording.h"
#include "scene/player.h"

/* mGBA runs events that fall in one cycle in this order. Those of its video and DMA are lower. */
enum { FRAME_EVENT_PRIORITY = 0x80 };

/* With libmgba's libraries and the largest ROM, more would take over 256 MiB. */
enum { MAX_WRITES = 11000000 };
G_STATIC_ASSERT((int)MAX_WRITES <= (int)SCENE_MAX_ACCESSES);

typedef struct {
    const record_options *options;
    emulator *emulator;
    const uint16_t *keys;
    scene *scene;
    struct mTimingEvent frame_event;
    uint32_t begun;  /* How many frames have. */
    uint32_t origin; /* mGBA's clock at the scene's time 0. The longest scene fits in its range. */
    GError **error;
} recording;

static bool running(const recording *r) {
    return !*r->error && r->begun <= r->options->skip + r->options->frames;
}

static uint32_t clock_now(const recording *r) {
    return (uint32_t)mTimingCurrentTime(&r->emulator->gba->timing);
}

static void take_write(void *context, dotclock_size size, uint32_t address, uint32_t value,
                       bool changes) {
    recording *r = context;
    if (!running(r) || (r->options->changes_only && !changes))
        return;
    const guint count = r->scene->accesses->len;
    if (count == MAX_WRITES) {
        fail_at(r->error, r->options->rom, 0,
                "a recording holds %s writes, which is only %s of these frames%s",
                count_format(MAX_WRITES).text, count_format(r->begun - r->options->skip - 1).text,
                r->options->changes_only ? "" : "; --changes-only may make room");
        return;
    }
    /* mGBA's order stands, even where its clock steps back. */
    const uint32_t last = count ? scene_access_at(r->scene, count - 1)->time : 0;
    scene_add_write(r->scene, MAX(last, clock_now(r) - r->origin), size, address, value);
}

static void take_screenshot(recording *r, uint32_t frame) {
    g_autofree picture *shot = picture_new();
    emulator_picture(r->emulator, shot);
    g_autofree char *path = picture_series_path(r->options->folder, RECORDING_SCREENSHOT, frame);
    picture_write(shot->pixels, path, r->error);
}

static void begin_frame(struct mTiming *timing, void *context, uint32_t late) {
    recording *r = context;
    if (!running(r))
        return;
    const uint32_t frame = r->begun++, skip = r->options->skip;
    if (frame == skip) {
        r->origin = clock_now(r) - late;
        emulator_setup(r->emulator, &r->scene->setup);
        tap_install(r->emulator, take_write, r);
    } else if (frame > skip && r->options->screenshots) {
        take_screenshot(r, frame - skip - 1);
    }
    if (running(r)) {
        r->emulator->core->setKeys(r->emulator->core, r->keys[frame]);
        mTimingSchedule(timing, &r->frame_event, DOTCLOCK_FRAME_CYCLES - (int32_t)late);
    }
}

static void run(recording *r) {
    r->frame_event = (struct mTimingEvent){
        .context = r, .callback = begin_frame, .name = "frame", .priority = FRAME_EVENT_PRIORITY};
    mTimingSchedule(&r->emulator->gba->timing, &r->frame_event, emulator_until_frame(r->emulator));
    while (running(r)) {
        r->emulator->core->runLoop(r->emulator->core);
        if (running(r) && emulator_crash())
            fail_at(r->error, r->options->rom, 0, "the program crashed in frame %u: %s",
                    MAX(r->begun, 1) - 1, emulator_crash());
    }
}

/* The model has wait states that mGBA lacks, so the last writes may not fit in the run. */
static void drop_unfinished(scene *s) {
    g_autofree player *model = player_new(s, 0);
    player_run(model, player_end(model), NULL);
    g_array_set_size(s->accesses, (guint)model->next);
}

scene *recording_make(const record_options *options, GError **error) {
    g_autofree uint16_t *keys = keys_load(options->keys, options->skip + options->frames, error);
    g_autoptr(emulator) e = keys ? emulator_open(options->rom, options->state, error) : NULL;
    if (!e)
        return NULL;
    g_autofree char *name = g_path_get_basename(options->rom);
    g_autoptr(scene) s = scene_new(name);
    s->title = g_strdup_printf("%s from frame %u%s, recorded in mGBA", name, options->skip,
                               options->state ? " after a savestate" : "");
    s->frames = options->frames;
    recording r = {.options = options, .emulator = e, .keys = keys, .scene = s, .error = error};
    run(&r);
    if (*error)
        return NULL;
    drop_unfinished(s);
    scene_classify(s);
    return g_steal_pointer(&s);
}
