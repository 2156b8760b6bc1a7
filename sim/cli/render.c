/* dotclock render: the model alone. */
#include "base/clock.h"
#include "base/count.h"
#include "base/outfile.h"
#include "base/picture.h"
#include "cli/command.h"
#include "scene/player.h"

enum { MAX_RENDERED_FRAMES = 1000000 };

static struct { const char *folder, *variants, *frames; } given;

static const option options[] = {
    {"output", 'o', OPTION_PATH, &given.folder, "DIR", "Write frame-NNNN.png and reads.txt here"},
    {"frames", 0, OPTION_TEXT, &given.frames, "N",
     "Render this many frames, not the scene's number"},
    {"variant", 0, OPTION_LIST, &given.variants, "NAME,...", "Follow these variants"},
    {0}};

static void print_read(FILE *out, const player *p, const scene_access *access) {
    const unsigned covered = dotclock_lanes(access->address, access->size);
    fprintf(out, "%s 0x", time_format(p->now - 1).text);
    for (int lane = 3; lane >= 0; lane--) {
        if (dotclock_read_lanes(&p->ppu) >> lane & 1)
            fprintf(out, "%02X", (unsigned)(dotclock_read_data(&p->ppu) >> 8 * lane & 0xFF));
        else if (covered >> lane & 1)
            fputs("xx", out);
    }
    fputc('\n', out);
}

static bool show_frame(const player *p, uint32_t frame, const char *folder, GError **error) {
    const uint16_t *pixels = dotclock_frame(&p->ppu);
    if (!folder) {
        printf("frame %" PRIu32 " %016" PRIx64 "\n", frame, picture_hash(pixels));
        return true;
    }
    g_autofree char *path = picture_series_path(folder, "frame", frame);
    return picture_write(pixels, path, error);
}

static bool has_reads(const scene *s, uint32_t frames) {
    for (guint i = 0; i < s->accesses->len; i++)
        if (!scene_access_at(s, i)->write && scene_access_at(s, i)->time < time_at(frames, 0, 0))
            return true;
    return false;
}

/* Renders the first `frames` frames. Past the scene's own, the bus is idle. */
static bool render(const scene *s, uint32_t frames, unsigned variants, const char *folder,
                   GError **error) {
    g_autofree char *reads_path = folder ? g_build_filename(folder, "reads.txt", NULL) : NULL;
    if (folder &&
        (!picture_series_check(folder, "frame", frames, error) ||
         (has_reads(s, frames) && !outfile_check(reads_path, NULL, "list of reads", error))))
        return false;
    g_autoptr(outfile) reads = NULL;
    g_autofree player *p = player_new(s, variants);
    for (uint32_t frame = 0; frame < frames; frame++) {
        for (const scene_access *done;
             (done = player_advance(p, time_at(frame + 1, 0, 0), NULL));) {
            if (done->write || !folder)
                continue;
            if (!reads && !(reads = outfile_open(reads_path, error)))
                return false;
            print_read(reads->stream, p, done);
        }
        if (!show_frame(p, frame, folder, error))
            return false;
    }
    if (folder)
        picture_series_trim(folder, "frame", frames);
    if (folder && !reads)
        outfile_remove(reads_path); /* An earlier run's. */
    return !reads || outfile_commit(reads, error);
}

static bool run(char **arguments, GError **error) {
    unsigned variants = 0, frames = 0;
    if (!command_variants(given.variants, &variants, error) ||
        !parse_count("--frames", given.frames, MAX_RENDERED_FRAMES, &frames, error))
        return false;
    g_autoptr(scene) s = scene_open(arguments[0], error);
    return s && render(s, frames ? frames : s->frames, variants, given.folder, error);
}

static const char summary[] = "Run the model alone: frames and reads, or a hash per frame";
const command command_render = {"render", "SCENE", summary, 1, 1, options, .run = run};
