#include "judge/evidence.h"

#include "base/clock.h"
#include "base/picture.h"
#include "trace/explain/explain.h"

finding *evidence_mismatch(result *r, const player *start, mismatch found, const char *who) {
    const moment at = time_split(found.time);
    g_autofree char *cause = g_strconcat("pin:", pin_names[found.pin], NULL);
    g_autofree char *summary = g_strdup_printf(
        "%s differs at frame %" PRId64 "%s, line %u, cycle %u: expected %s, %s gave %s",
        pin_names[found.pin], at.frame, at.frame < 0 ? " (warm-up)" : "", at.line, at.cycle,
        pin_format(found.pin, found.expected).text, who, pin_format(found.pin, found.actual).text);
    finding *f = result_add(r, LEVEL_CYCLE, VERDICT_FAIL, cause, summary);
    explain_pin(start, found.time, found.pin, f->notes);
    return f;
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

bool evidence_pictures(result *r, const char *folder, const uint16_t *expected,
                       const uint16_t *actual, GError **error) {
    g_autofree picture *difference = picture_new();
    picture_difference(expected, actual, difference);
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
