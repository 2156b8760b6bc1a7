#include "convert/export/vectors.h"

#include "base/error.h"
#include "base/outfile.h"
#include "base/paths.h"
#include "base/text.h"
#include "convert/export/rows.h"
#include "scene/player.h"

/* About 30 GB, and within what the benches count in 31 bits. */
enum { MAX_FRAMES = 1000 };

/* The benches repeat these. */
enum { CHECKSUM_FACTOR = 31, CHECKSUM_MODULUS = 1000003, HEADER_END = 12345678 };

/* In the order in which they are committed. */
enum { TOP, REPLAY, README, PRAM, VRAM, OAM, CYCLES, HEADER, FILES };

static const struct {
    const char *names[FILES];
    const char *header_line;
    char *(*put_row)(char *restrict out, const row *r);
} formats[VECTOR_FORMATS] = {
    [VECTORS_HEX] = {{"dotclock_tb.v", "dotclock_replay.v", "README-hex.txt", "pram.hex",
                      "vram.hex", "oam.hex", "cycles.hex", "header.hex"},
                     "%08X // %s\n",
                     row_hex},
    [VECTORS_TEXT] = {{"dotclock_tb.vhd", "dotclock_replay.vhd", "README-text.txt", "pram.txt",
                       "vram.txt", "oam.txt", "cycles.txt", "header.txt"},
                      "%u -- %s\n",
                      row_text},
};

static bool copy_source(const outfile *file, GError **error) {
    g_autofree char *name = g_path_get_basename(file->path);
    g_autofree char *source = g_strconcat("replay/", name, NULL), *text = data_text(source, error);
    if (text)
        fputs(text, file->stream);
    return text;
}

/* Returns the checksum, with this memory added to it. */
static uint32_t write_memory(FILE *out, const uint16_t *words, size_t bytes, uint32_t checksum) {
    for (size_t i = 0; i < bytes / 2; i++) {
        fprintf(out, "%04X\n", words[i]);
        checksum = (checksum * CHECKSUM_FACTOR + words[i]) % CHECKSUM_MODULUS;
    }
    return checksum;
}

/* Plays the line whose first row is `index`, and returns the end of its text. */
static char *put_line(char *out, player *p, const vector_options *options, uint32_t index) {
    const int64_t start = (int64_t)index - vectors_warm_up_cycles(options);
    dotclock_pins pins[DOTCLOCK_LINE_CYCLES];
    for (moment at = time_split(start); at.cycle < DOTCLOCK_LINE_CYCLES;) {
        dotclock_request bus = {0};
        const bool requested = player_request(p, &bus);
        /* Without a warm-up, the player's clock jumps a frame once the registers are set. */
        if (!requested && p->now < start + at.cycle) {
            p->now = start + at.cycle;
            continue;
        }
        const uint32_t count = requested ? 1 : player_idle(p, DOTCLOCK_LINE_CYCLES - at.cycle);
        player_run(p, p->now + count, pins);
        for (uint32_t i = 0; i < count; i++, at.cycle++) {
            const row r = {
                index++, at, {requested, bus.write, bus.size, bus.address, bus.data}, pins[i]};
            out = formats[options->format].put_row(out, &r);
        }
    }
    return out;
}

static bool write_cycles(const outfile *file, const scene *s, const vector_options *options,
                         GError **error) {
    g_autofree player *p = player_new(s, options->variants);
    g_autofree char *text = g_malloc(DOTCLOCK_LINE_CYCLES * ROW_MAX_BYTES);
    for (uint32_t index = 0; index < vectors_cycles(options); index += DOTCLOCK_LINE_CYCLES) {
        const char *end = put_line(text, p, options, index);
        if (fwrite(text, (size_t)(end - text), 1, file->stream) != 1)
            return fail_errno(error, file->path, "write");
    }
    return p->now < player_end(p) || player_finished(p, error);
}

static void write_header(FILE *out, const vector_options *options, uint32_t checksum) {
    const char *line = formats[options->format].header_line;
    fprintf(out, line, VECTORS_VERSION, "format version");
    fprintf(out, line, vectors_warm_up_cycles(options), "cycles before frame 0");
    fprintf(out, line, vectors_cycles(options), "cycles in all");
    fprintf(out, line, checksum, "checksum of pram, vram and oam");
    fprintf(out, line, HEADER_END, "end mark");
}

static bool write_all(outfile *const *files, const scene *s, const vector_options *options,
                      GError **error) {
    const scene_setup *setup = &s->setup;
    uint32_t checksum = write_memory(files[PRAM]->stream, setup->pram, sizeof setup->pram, 0);
    checksum = write_memory(files[VRAM]->stream, setup->vram, sizeof setup->vram, checksum);
    checksum = write_memory(files[OAM]->stream, setup->oam, sizeof setup->oam, checksum);
    write_header(files[HEADER]->stream, options, checksum);
    vectors_describe(files[README]->stream, s, options);
    return (!files[TOP] || copy_source(files[TOP], error)) && copy_source(files[REPLAY], error) &&
           write_cycles(files[CYCLES], s, options, error);
}

/* From `first` on. */
static bool open_all(outfile **files, int first, const char *folder, const char *const *names,
                     GError **error) {
    for (int i = first; i < FILES; i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        if (!outfile_check(path, NULL, "export", error) || !(files[i] = outfile_open(path, error)))
            return false;
    }
    return true;
}

/* The header goes first and comes back last, so that a bench refuses a folder in which an export
 * stopped half way. */
static bool commit_all(outfile *const *files, int first, GError **error) {
    for (int i = first; i < FILES; i++)
        if (fflush(files[i]->stream) != 0 || ferror(files[i]->stream))
            return fail_errno(error, files[i]->path, "write");
    outfile_remove(files[HEADER]->path);
    for (int i = first; i < FILES; i++)
        if (!outfile_commit(files[i], error))
            return false;
    return true;
}

bool vectors_export(const scene *s, const vector_options *options, const char *folder,
                    GError **error) {
    if (options->lines > MAX_FRAMES * DOTCLOCK_LINES)
        return fail_at(error, scene_path(s), 0,
                       "vectors hold at most %d frames; cut the scene with --lines", MAX_FRAMES);
    const char *const *names = formats[options->format].names;
    g_autofree char *top = g_build_filename(folder, names[TOP], NULL);
    const bool has_top = g_file_test(top, G_FILE_TEST_EXISTS); /* It has the user's core in it. */
    const int first = has_top ? TOP + 1 : TOP;
    outfile *files[FILES] = {NULL};
    const bool written = open_all(files, first, folder, names, error) &&
                         write_all(files, s, options, error) && commit_all(files, first, error);
    for (int i = first; i < FILES; i++)
        g_clear_pointer(&files[i], outfile_free);
    if (written)
        printf("Wrote %s cycles of %s. The bench is %s%s\n",
               count_format(vectors_cycles(options)).text, s->name, top,
               has_top ? ", which was there and is unchanged." : ".");
    return written;
}
