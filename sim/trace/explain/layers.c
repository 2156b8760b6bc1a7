/* A frame taken apart: each layer's own picture, and the table of sprites. */
#include "base/outfile.h"
#include "base/picture.h"
#include "trace/explain/explain.h"
#include "trace/origin.h"

enum { LAYERS = DOTCLOCK_OBJ + 1, FILES = LAYERS + 1 };

static const char *const file_names[FILES] = {"bg0.png", "bg1.png", "bg2.png",
                                              "bg3.png", "obj.png", "sprites.txt"};

typedef struct {
    picture layers[LAYERS];
    unsigned seen[DOTCLOCK_SPRITES]; /* The pixels at which each sprite is on top. */
    unsigned cut[DOTCLOCK_SPRITES];  /* The lines of its box on which the pass did not finish it. */
} parts;

static void take_line(parts *out, const line_origin *line, const uint16_t *oam, int y) {
    for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++) {
        const pixel_origin *pixel = &line->pixels[x];
        const sprite_plot *plot = origin_sprite(line, x);
        for (unsigned layer = 0; layer < LAYERS; layer++)
            out->layers[layer].pixels[y * DOTCLOCK_WIDTH + x] =
                pixel->select.opaque >> layer & 1 ? pixel->colors[layer] : PIXEL_MISSING;
        if (plot && !pixel->select.blank && pixel->select.top.layer == DOTCLOCK_OBJ)
            out->seen[plot->entry]++;
    }
    const bool shown = line->pixels[0].shown >> DOTCLOCK_OBJ & 1;
    for (unsigned entry = line->sprites->unreached; shown && entry < DOTCLOCK_SPRITES; entry++) {
        const dotclock_box box = dotclock_sprite_box(oam[4 * entry], oam[4 * entry + 1]);
        out->cut[entry] += y >= box.top && y < box.top + box.height;
    }
}

static void append_traits(GString *text, const uint16_t *attr) {
    static const char *const modes[] = {"", " semi-transparent", " window", " mode-3"};
    if (sprite_is_affine(attr))
        g_string_append_printf(text, " matrix-%u%s", dotclock_field(attr[1], DOTCLOCK_ATTR1_MATRIX),
                               attr[0] & DOTCLOCK_ATTR0_DOUBLE ? " double" : "");
    else
        g_string_append_printf(text, "%s%s", attr[1] & DOTCLOCK_ATTR1_HFLIP ? " hflip" : "",
                               attr[1] & DOTCLOCK_ATTR1_VFLIP ? " vflip" : "");
    g_string_append_printf(text, "%s%s%s\n", modes[sprite_mode(attr)],
                           attr[0] & DOTCLOCK_ATTR0_MOSAIC ? " mosaic" : "",
                           sprite_shape_is_invalid(attr) ? " shape-3" : "");
}

static bool write_sprites(const parts *all, const uint16_t *oam, const char *path, GError **error) {
    g_autoptr(GString) text =
        g_string_new("entry     x     y   size  tile  bank  priority   seen  cut\n");
    for (unsigned entry = 0; entry < DOTCLOCK_SPRITES; entry++) {
        const uint16_t *attr = &oam[4 * entry];
        if (dotclock_sprite_hidden(attr[0]))
            continue;
        const dotclock_box box = dotclock_sprite_box(attr[0], attr[1]);
        const dotclock_extent size = dotclock_sprite_size(attr[0], attr[1]);
        g_string_append_printf(text, "%5u %5d %5d  %2ux%-2u %5u ", entry, box.left, box.top,
                               size.width, size.height, attr[2] & DOTCLOCK_ATTR2_TILE);
        g_string_append_printf(text, attr[0] & DOTCLOCK_ATTR0_8BPP ? " 8bpp" : "%5u",
                               dotclock_field(attr[2], DOTCLOCK_ATTR2_BANK));
        g_string_append_printf(text, " %9u %6u %4u",
                               dotclock_field(attr[2], DOTCLOCK_ATTR2_PRIORITY), all->seen[entry],
                               all->cut[entry]);
        append_traits(text, attr);
    }
    return write_file(path, text->str, text->len, error);
}

bool explain_layers(const player *start, int64_t frame, const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < FILES; i++) {
        g_ptr_array_add(paths, g_build_filename(folder, file_names[i], NULL));
        if (!outfile_check(paths->pdata[i], NULL, i < LAYERS ? "picture" : "table of sprites",
                           error))
            return false;
    }
    g_autofree player *p = g_memdup2(start, sizeof *start);
    player_run(p, time_at(frame, 0, 0) - DOTCLOCK_LINE_CYCLES, NULL);
    g_autofree origins *run = origins_new(p);
    player_run(p, time_at(frame, 0, 0), NULL);
    g_autofree parts *all = g_new0(parts, 1);
    for (int y = 0; y < DOTCLOCK_HEIGHT; y++)
        take_line(all, origins_line(run, frame, (unsigned)y), p->ppu.oam, y);
    for (size_t layer = 0; layer < LAYERS; layer++)
        if (!picture_write(all->layers[layer].pixels, paths->pdata[layer], error))
            return false;
    return write_sprites(all, p->ppu.oam, paths->pdata[LAYERS], error);
}
