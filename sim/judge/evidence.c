#include "judge/evidence.h"

#include "base/clock.h"
#include "base/picture.h"
#include "judge/faults.h"
#include "trace/explain/explain.h"

void evidence_describe(finding *f, const player *start, mismatch found, const char *who) {
    const moment at = time_split(scene_shown_time(start->scene, found.time));
    f->summary = g_strdup_printf(
        "%s differs at frame %" PRId64 "%s, line %u, cycle %u: expected %s, %s gave %s",
        pin_names[found.pin], at.frame, at.frame < 0 ? " (warm-up)" : "", at.line, at.cycle,
        pin_format(found.pin, found.expected).text, who, pin_format(found.pin, found.actual).text);
    explain_pin(start, found.time, found.pin, f->notes);
}

static bool write_picture(char **slot, const char *folder, const char *name, const uint16_t *pixels,
                          GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!picture_write(pixels, path, error))
        return false;
    g_free(*slot);
    *slot = g_steal_pointer(&path);
    return true;
}

static bool is_of_pixels(const finding *f, const void *context G_GNUC_UNUSED) {
    return f->subject == SUBJECT_PIXELS;
}

/* Gives each of the scene's faults a colour in one frame's difference picture. */
static void paint_faults(result *r, int64_t frame, picture *difference) {
    static const struct {
        const char *name;
        uint16_t value;
    } colors[] = {{"yellow", 0x03FF},  {"red", 0x001F},    {"green", 0x03E0}, {"cyan", 0x7FE0},
                  {"magenta", 0x7C1F}, {"orange", 0x021F}, {"blue", 0x7D80},  {"white", 0x7FFF}};
    g_autoptr(GPtrArray) faults = faults_find(&r, 1, is_of_pixels, NULL);
    for (guint i = faults->len; i-- > 0;) {
        const fault *entry = faults->pdata[i];
        /* All that is only UNSETTLED is in the first colour. */
        const size_t color =
            entry->lead.finding->verdict == VERDICT_FAIL ? 1 + MIN(i, G_N_ELEMENTS(colors) - 2) : 0;
        for (guint j = 0; j < entry->members->len; j++) {
            finding *f = (finding *)sighting_at(entry->members, j)->finding;
            for (guint k = 0; k < f->wrong->len; k++) {
                const uint64_t pixel =
                    g_array_index(f->wrong, wrong_output, k).place - frame * DOTCLOCK_PIXELS;
                if (pixel < DOTCLOCK_PIXELS) {
                    difference->pixels[pixel] = colors[color].value;
                    f->color = colors[color].name;
                }
            }
        }
    }
}

bool evidence_pictures(result *r, const char *folder, int64_t frame, const uint16_t *expected,
                       const uint16_t *actual, GError **error) {
    g_autofree picture *difference = picture_new();
    picture_difference(expected, actual, difference);
    paint_faults(r, frame, difference);
    return write_picture(&r->expected, folder, "expected.png", expected, error) &&
           write_picture(&r->actual, folder, "actual.png", actual, error) &&
           write_picture(&r->difference, folder, "diff.png", difference->pixels, error);
}

bool evidence_waves(result *r, const char *folder, const player *start, waves_range range,
                    const waves_device *side, GError **error) {
    g_autofree char *path = g_build_filename(folder, "fail.vcd", NULL);
    if (!waves_write(start, range, side, path, error))
        return false;
    g_free(r->waves);
    r->waves = waves_save_path(path);
    return true;
}
