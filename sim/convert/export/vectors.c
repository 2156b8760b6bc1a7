#include "convert/export/vectors.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/outfile.h"
#include "base/paths.h"
#include "base/text.h"
#include "convert/export/describe.h"
#include "convert/export/rows.h"
#include "scene/player.h"

/* About 30 GB, and within what the benches count in 31 bits. */
enum { MAX_FRAMES = 1000 };

/* The benches repeat these. */
enum { CHECKSUM_FACTOR = 31, CHECKSUM_MODULUS = 1000003, HEADER_END = 12345678 };

static const struct {
    const char *data, *hdl; /* File name extensions. */
    const char *readme, *header_line;
    char *(*put_row)(char *out, const row *r);
} formats[VECTOR_FORMATS] = {
    [VECTORS_HEX] = {".hex", ".v", "README-hex", "%08X // %s\n", row_hex},
    [VECTORS_TEXT] = {".txt", ".vhd", "README-text", "%u -- %s\n", row_text},
};

typedef struct {
    const scene *scene;
    const vector_options *options;
    const char *folder;
    GPtrArray *files; /* Of outfile, not yet committed. */
    uint32_t checksum;
} job;

static char *path_in(const job *j, const char *stem, const char *extension) {
    g_autofree char *name = g_strconcat(stem, extension, NULL);
    return g_build_filename(j->folder, name, NULL);
}

static FILE *add_file(job *j, const char *stem, const char *extension, GError **error) {
    g_autofree char *path = path_in(j, stem, extension);
    outfile *file = outfile_open(path, error);
    if (!file)
        return NULL;
    g_ptr_array_add(j->files, file);
    return file->stream;
}

static FILE *add_data(job *j, const char *stem, GError **error) {
    return add_file(j, stem, formats[j->options->format].data, error);
}

static bool add_cycles(job *j, GError **error) {
    FILE *out = add_data(j, "cycles", error);
    if (!out)
        return false;
    g_autofree player *p = player_new(j->scene, j->options->variants);
    g_autofree char *buffer = g_malloc(DOTCLOCK_LINE_CYCLES * ROW_MAX_BYTES);
    const int64_t first = -(int64_t)vectors_warm_up_cycles(j->options);
    for (uint32_t index = 0; index < vectors_cycles(j->options);) {
        char *end = buffer;
        for (int cycle = 0; cycle < DOTCLOCK_LINE_CYCLES; cycle++, index++) {
            row r = {.index = index, .time = first + index};
            /* Without a warm-up, the player's clock jumps a frame once the registers are set. */
            if (p->now < r.time && player_idle(p, DOTCLOCK_LINE_CYCLES) == DOTCLOCK_LINE_CYCLES)
                p->now = r.time;
            r.requested = player_request(p, &r.request);
            if (!r.requested)
                r.request = (dotclock_request){0};
            player_step(p, &r.pins, NULL);
            end = formats[j->options->format].put_row(end, &r);
        }
        if (fwrite(buffer, (size_t)(end - buffer), 1, out) != 1)
            return fail_errno(error, j->folder, "write");
    }
    return p->now < player_end(p) || player_finished(p, error);
}

static bool add_memory(job *j, const char *stem, const uint16_t *words, size_t bytes,
                       GError **error) {
    FILE *out = add_data(j, stem, error);
    for (size_t i = 0; out && i < bytes / 2; i++) {
        fprintf(out, "%04X\n", words[i]);
        j->checksum = (j->checksum * CHECKSUM_FACTOR + words[i]) % CHECKSUM_MODULUS;
    }
    return out;
}

static bool add_memories(job *j, GError **error) {
    const scene_setup *setup = &j->scene->setup;
    return add_memory(j, "pram", setup->pram, sizeof setup->pram, error) &&
           add_memory(j, "vram", setup->vram, sizeof setup->vram, error) &&
           add_memory(j, "oam", setup->oam, sizeof setup->oam, error);
}

static bool add_header(job *j, GError **error) {
    FILE *out = add_data(j, "header", error);
    if (!out)
        return false;
    const char *line = formats[j->options->format].header_line;
    fprintf(out, line, VECTORS_VERSION, "format version");
    fprintf(out, line, vectors_warm_up_cycles(j->options), "cycles before frame 0");
    fprintf(out, line, vectors_cycles(j->options), "cycles in all");
    fprintf(out, line, j->checksum, "checksum of pram, vram and oam");
    fprintf(out, line, HEADER_END, "end mark");
    return true;
}

static bool add_readme(job *j, GError **error) {
    FILE *out = add_file(j, formats[j->options->format].readme, ".txt", error);
    if (out)
        describe_vectors(out, j->scene, j->options);
    return out;
}

static bool add_source(job *j, const char *stem, GError **error) {
    const char *extension = formats[j->options->format].hdl;
    g_autofree char *name = g_strconcat("replay/", stem, extension, NULL);
    g_autofree char *source = data_path(name);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(source, &text, NULL, error))
        return false;
    FILE *out = add_file(j, stem, extension, error);
    if (out)
        fputs(text, out);
    return out;
}

static bool check_files(const job *j, GError **error) {
    const char *data = formats[j->options->format].data;
    const char *const names[][2] = {{"dotclock_replay", formats[j->options->format].hdl},
                                    {formats[j->options->format].readme, ".txt"},
                                    {"pram", data},
                                    {"vram", data},
                                    {"oam", data},
                                    {"cycles", data},
                                    {"header", data}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = path_in(j, names[i][0], names[i][1]);
        if (!outfile_check(path, NULL, "export", error))
            return false;
    }
    return true;
}

/* The header is the last file. It goes first and comes back last, so that a bench refuses a
 * folder in which an export stopped half way. */
static bool commit(const job *j, GError **error) {
    for (unsigned i = 0; i < j->files->len; i++) {
        const outfile *file = g_ptr_array_index(j->files, i);
        if (fflush(file->stream) != 0 || ferror(file->stream))
            return fail_errno(error, file->path, "write");
    }
    const outfile *header = g_ptr_array_index(j->files, j->files->len - 1);
    outfile_remove(header->path);
    for (unsigned i = 0; i < j->files->len; i++)
        if (!outfile_commit(g_ptr_array_index(j->files, i), error))
            return false;
    return true;
}

bool vectors_export(const scene *s, const vector_options *options, const char *folder,
                    GError **error) {
    if (options->lines > MAX_FRAMES * DOTCLOCK_LINES)
        return fail_at(error, scene_path(s), 0,
                       "vectors hold at most %d frames; cut the scene with --lines", MAX_FRAMES);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)outfile_free);
    job j = {s, options, folder, files, 0};
    g_autofree char *top = path_in(&j, "dotclock_tb", formats[options->format].hdl);
    const bool has_top = g_file_test(top, G_FILE_TEST_EXISTS); /* It has the user's core in it. */
    if (!check_files(&j, error) || !(has_top || add_source(&j, "dotclock_tb", error)) ||
        !add_source(&j, "dotclock_replay", error) || !add_readme(&j, error) ||
        !add_memories(&j, error) || !add_cycles(&j, error) || !add_header(&j, error) ||
        !commit(&j, error))
        return false;
    printf("Wrote %s cycles of %s. The bench is %s%s\n", count_format(vectors_cycles(options)).text,
           s->name, top, has_top ? ", which was there and is unchanged." : ".");
    return true;
}
