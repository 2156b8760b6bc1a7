/* write-expected FOLDER SCENE...: stores what the model gives for each scene as FOLDER/NAME.txt. */
#include "base/clock.h"
#include "base/outfile.h"
#include "base/picture.h"
#include "scene/player.h"

#include <xxhash.h>

enum { FORMAT_VERSION = 1 };

typedef struct {
    size_t count;
    uint64_t digest;
} read_summary;

static void add_read(read_summary *reads, const player *p) {
    const uint64_t fields[] = {p->now - 1, p->ppu.ports.rdata, p->ppu.ports.rlanes};
    reads->count++;
    reads->digest = XXH3_64bits_withSeed(fields, sizeof fields, reads->digest);
}

/* Returns the digest of the line's pins, which follows on from `digest`. */
static uint64_t play_line(player *p, uint64_t digest, read_summary *reads) {
    dotclock_pins pins[DOTCLOCK_LINE_CYCLES];
    const int64_t start = p->now, end = start + DOTCLOCK_LINE_CYCLES;
    while (p->now < end) {
        const scene_access *done = player_advance(p, end, pins + (p->now - start));
        if (done && !done->write)
            add_read(reads, p);
    }
    return XXH3_64bits_withSeed(pins, sizeof pins, digest);
}

static bool print_results(FILE *out, const scene *s, GError **error) {
    g_autofree player *p = player_new(s, 0);
    read_summary reads = {0};
    fprintf(out, "version %d\n", FORMAT_VERSION);
    player_run(p, 0, NULL);
    for (uint32_t frame = 0; frame < s->frames; frame++) {
        uint64_t digest = 0;
        for (unsigned line = 0; line < DOTCLOCK_LINES; line++)
            digest = play_line(p, digest, &reads);
        fprintf(out, "frame %" PRIu32 " %016" PRIx64 "\n", frame,
                picture_hash(dotclock_frame(&p->ppu)));
        fprintf(out, "pins %" PRIu32 " %016" PRIx64 "\n", frame, digest);
    }
    if (reads.count > 0)
        fprintf(out, "reads %zu %016" PRIx64 "\n", reads.count, reads.digest);
    return player_finished(p, error);
}

static bool store(const char *folder, const char *scene_file, GError **error) {
    g_autoptr(scene) s = scene_load(scene_file, error);
    if (!s)
        return false;
    g_autofree char *path = g_strdup_printf("%s/%s.txt", folder, s->name);
    remove(path); /* It comes from git. */
    g_autoptr(outfile) file = outfile_open(path, error);
    if (file)
        file->for_user = true;
    return file && print_results(file->stream, s, error) && outfile_commit(file, error);
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: write-expected FOLDER SCENE...\n", stderr);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) paths = scene_find(argv + 2, &error);
    for (guint i = 0; !error && i < paths->len; i++)
        store(argv[1], paths->pdata[i], &error);
    if (error)
        fprintf(stderr, "%s\n", error->message);
    return error ? 2 : 0;
}
