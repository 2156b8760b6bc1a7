#include "convert/rom/rom.h"

#include "base/error.h"
#include "base/outfile.h"
#include "base/text.h"
#include "convert/rom/cartridge.h"
#include "convert/rom/plan.h"
#include "convert/rom/rehearse.h"
#include "scene/address.h"
#include "scene/player.h"

static bool refuse(const scene *s, const scene_access *access, const char *cause, GError **error) {
    return fail_at(error, g_ptr_array_index(s->files, access->source.file), access->source.line,
                   "a ROM cannot keep the timing from the %s %s at %s on: %s",
                   access->write ? "write to" : "read of", address_format(access->address).text,
                   time_format(access->time).text, cause);
}

static bool check_no_reads(const scene *s, GError **error) {
    for (size_t i = 0; i < s->accesses->len; i++)
        if (!scene_access_at(s, i)->write)
            return refuse(s, scene_access_at(s, i), "it makes no reads", error);
    return true;
}

/* The last pixel if none differs, as when the program has fallen too far behind. */
static unsigned first_wrong_pixel(const scene *s, const rehearsal_fault *fault) {
    g_autofree player *model = player_new(s, 0);
    player_run(model, program_vblank(fault->frame), NULL);
    unsigned pixel = 0;
    while (pixel + 1 < DOTCLOCK_PIXELS &&
           dotclock_frame(&model->ppu)[pixel] == fault->pixels[pixel])
        pixel++;
    return pixel;
}

/* The first write of the last batch that is due by a time. */
static guint batch_before(const plan *p, int64_t time) {
    const uint32_t *times = (const uint32_t *)(void *)p->times->data;
    guint first = 0;
    for (guint i = 1; i < p->times->len && plan_edge(times[i]) <= time; i++)
        if (plan_edge(times[i]) != plan_edge(times[first]))
            first = i;
    return first;
}

static bool refuse_timing(const plan *p, const rehearsal_fault *fault, GError **error) {
    const unsigned pixel = first_wrong_pixel(p->scene, fault);
    const unsigned x = pixel % DOTCLOCK_WIDTH, y = pixel / DOTCLOCK_WIDTH;
    const guint blamed = batch_before(p, time_at(fault->frame, y, DOTCLOCK_CYCLE_SELECT));
    g_autofree char *cause = g_strdup_printf(
        "frame %" PRId64
        " would be wrong from line %u, x %u. A ROM starts writing soon after a line "
        "or its H-blank begins, and has time for 25 to 40 writes in an H-blank",
        fault->frame, y, x);
    return refuse(p->scene, scene_access_at(p->scene, blamed), cause, error);
}

/* Sets `period` to how many frames one showing takes. */
static program *rehearsed_program(const plan *p, uint32_t *period, GError **error) {
    const uint32_t frames = p->scene->frames;
    for (bool reload = false;; reload = true) {
        g_autoptr(program) candidate = plan_program(p, reload);
        if (!candidate) {
            fail_at(error, scene_path(p->scene), 0, "its writes do not fit in a ROM of %d MiB",
                    PROGRAM_MAX_BYTES >> 20);
            return NULL;
        }
        *period = frames + (reload ? PLAN_LEAD_FRAMES : 0);
        g_autofree rehearsal_fault *fault =
            rehearse(candidate, &(rehearsal_script){frames, *period, p->hashes});
        if (!fault)
            return g_steal_pointer(&candidate);
        if (p->times->len == 0) {
            fail_at(error, scene_path(p->scene), 0, "a ROM cannot reach this scene's set-up state");
            return NULL;
        }
        if (reload || fault->frame < frames) {
            fault->frame = MIN(fault->frame % *period, frames - 1);
            refuse_timing(p, fault, error);
            return NULL;
        }
    }
}

bool rom_export(const scene *s, const char *logo, const char *folder, GError **error) {
    g_autoptr(plan) p = check_no_reads(s, error) ? plan_new(s, error) : NULL;
    uint32_t period = 0;
    g_autoptr(program) rom = p ? rehearsed_program(p, &period, error) : NULL;
    g_autofree char *name = g_strconcat(s->name, ".gba", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!rom || !cartridge_header(rom->image->data, s->name, logo, error) ||
        !outfile_check(path, NULL, "export", error) ||
        !write_file(path, rom->image->data, rom->image->len, error))
        return false;
    printf(
        "Wrote %s (%s bytes). After %d frames it shows the scene's %s frame%s, over and over%s.\n",
        path, count_format(rom->image->len).text, PLAN_LEAD_FRAMES, count_format(s->frames).text,
        s->frames == 1 ? "" : "s", period > s->frames ? ", loading afresh each time" : "");
    return true;
}
