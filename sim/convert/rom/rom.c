#include "convert/rom/rom.h"

#include "base/error.h"
#include "base/outfile.h"
#include "base/paths.h"
#include "base/text.h"
#include "convert/rom/menu/menu.h"

enum { LEAD_FRAMES = 2 }; /* Before frame 0: a blank one for loading, and the warm-up. */

static const char *const too_big = "this does not fit in a ROM of 32 MiB";

static bool check_size(const image *rom, const char *source, GError **error) {
    return !image_overflows(rom) || fail_at(error, source, 0, "%s", too_big);
}

/* ---- One scene's frames, over and over ---- */

static bool has_only_pictures(const scene *s) {
    for (guint i = 0; i < s->accesses->len; i++)
        if (!scene_access_at(s, i)->write)
            return false;
    for (guint i = 0; i < s->checks->len; i++) {
        const check *c = scene_check_at(s, i);
        for (guint j = 0; check_suits_rom(c) && j < c->parts->len; j++)
            if (check_part_at(c, j)->subject != SUBJECT_PIXELS)
                return false;
    }
    return true;
}

static void note_moved(GString *notes, const showing *show) {
    const errand *first = NULL;
    guint count = 0;
    for (guint i = 0; i < show->errands->len; i++) {
        const errand *e = errand_at(show->errands, i);
        if (e->access != OWN_ERRAND && e->late && count++ == 0)
            first = e;
    }
    g_autofree char *complaint = first ? errand_complaint(show->scene, first) : NULL;
    if (first)
        g_string_append_printf(
            notes, "%s write%s out of %s cycle, which changes no pixel. The first:\n  %s\n",
            count_format(count).text, count == 1 ? " is" : "s are", count == 1 ? "its" : "their",
            complaint);
}

/* The first way of showing it that gives its pictures. The error is that of the exact way. */
static showing *find_showing(image *rom, const scene *s, GError **error) {
    static const check_part whole = {.width = DOTCLOCK_WIDTH, .height = DOTCLOCK_HEIGHT};
    const guint size = rom->bytes->len;
    g_autofree char *first_complaint = NULL;
    for (showing_options how = {0, s->frames - 1, .repeats = true};;) {
        g_byte_array_set_size(rom->bytes, size);
        g_autoptr(showing) show = showing_new(rom, s, how);
        g_autofree char *complaint = image_overflows(rom)
                                         ? g_strdup_printf("%s: %s", scene_path(s), too_big)
                                         : showing_complaint(show, &whole);
        if (!complaint)
            return g_steal_pointer(&show);
        if (how.repeats && show->repeats_badly && !image_overflows(rom)) {
            how.repeats = false;
        } else if (!how.hurries) {
            how.repeats = how.hurries = true;
            first_complaint = g_steal_pointer(&complaint);
        } else {
            return no_result(fail(error, "%s", first_complaint));
        }
    }
}

static bool add_frames(image *rom, const scene *s, GString *notes, GError **error) {
    g_autoptr(showing) show = find_showing(rom, s, error);
    if (!show)
        return false;
    const label start = script_here(rom);
    script_load(rom, s, false);
    script_do(rom, DO_RUN, show->start, 0, 0, 0);
    script_jump(rom, start);
    g_string_append_printf(notes,
                           "After %d frames it shows the scene's %s frame%s, over and over%s.\n",
                           LEAD_FRAMES, count_format(s->frames).text, plural(s->frames),
                           show->how.repeats ? "" : ", loading afresh each time");
    note_moved(notes, show);
    return true;
}

/* ---- Checks, with a menu ---- */

static bool add_exams(image *rom, GPtrArray *exams, const GPtrArray *paths, bool probes,
                      GError **error) {
    for (guint i = 0; i < paths->len; i++) {
        exam *x = exam_new(rom, paths->pdata[i], probes, error);
        if (!x)
            return false;
        g_ptr_array_add(exams, x);
        if (!check_size(rom, paths->pdata[i], error))
            return false;
    }
    return true;
}

/* With `whole`, a check that cannot be held is an error. */
static bool note_checks(GString *notes, const GPtrArray *exams, bool whole, GError **error) {
    guint held = 0, suited = 0, probes = 0, crowded = 0;
    g_autoptr(GString) missing = g_string_new(NULL);
    for (guint i = 0; i < exams->len; i++) {
        const exam *x = exams->pdata[i];
        for (guint k = 0; k < x->scene->checks->len; k++) {
            const check *c = scene_check_at(x->scene, k);
            suited += !x->probe && check_suits_rom(c);
            crowded += x->crowded && exam_holds(x, c);
            *(x->probe ? &probes : &held) += exam_holds(x, c);
            const char *complaint = g_hash_table_lookup(x->complaints, c);
            if (complaint && whole)
                return fail(error, "%s", complaint);
            if (complaint)
                g_string_append_printf(missing, "Left out %s\n  %s\n", c->name, complaint);
        }
    }
    g_string_append_printf(notes,
                           "It holds %u of the %u checks below the cycle level, and %u probe%s.\n",
                           held, suited, probes, plural(probes));
    if (crowded)
        g_string_append_printf(
            notes,
            "%u of them are in scenes with writes that are too close for a CPU or DMA. Those come "
            "late, which changes nothing that they look at.\n",
            crowded);
    g_string_append(notes, missing->str);
    return true;
}

static bool add_menu(image *rom, const GPtrArray *paths, bool with_probes, GString *notes,
                     GError **error) {
    g_autoptr(GPtrArray) exams = g_ptr_array_new_with_free_func((GDestroyNotify)exam_free);
    if (!add_exams(rom, exams, paths, false, error))
        return false;
    if (with_probes) {
        g_autofree char *folder = data_path("vectors/probes");
        g_autoptr(GPtrArray) probes = scene_find((char *[]){folder, NULL}, error);
        if (!probes || !add_exams(rom, exams, probes, true, error))
            return false;
    }
    g_autoptr(GArray) lines = sheet_lines(exams);
    if (lines->len > SHEET_MAX_LINES)
        return fail(error, "%u checks would judge themselves, and SRAM has room for %d", lines->len,
                    SHEET_MAX_LINES);
    menu_add(rom, exams, lines);
    return note_checks(notes, exams, paths->len == 1, error);
}

bool rom_export(const char *argument, const char *logo, const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = scene_find((char *[]){(char *)argument, NULL}, error);
    g_autoptr(scene) only = paths && paths->len == 1 ? scene_open(paths->pdata[0], error) : NULL;
    if (!paths || (paths->len == 1 && !only))
        return false;
    const char *title = only ? only->name : "dotclock";
    g_autofree char *name = g_strconcat(title, ".gba", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(image) rom = image_new();
    g_autoptr(GString) notes = g_string_new(NULL);
    if (!outfile_check(path, NULL, "export", error) ||
        !image_fill_header(rom, title, logo, error) ||
        !(only && has_only_pictures(only) ? add_frames(rom, only, notes, error)
                                          : add_menu(rom, paths, !argument, notes, error)))
        return false;
    image_finish(rom);
    if (!check_size(rom, argument ? argument : path, error) ||
        !write_file(path, rom->bytes->data, rom->bytes->len, error))
        return false;
    printf("Wrote %s (%s bytes). %s", path, count_format(rom->bytes->len).text, notes->str);
    return true;
}
