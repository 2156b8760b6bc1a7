#include "trace/waves/waves.h"

#include "base/cleanup.h"
#include "base/error.h"
#include "base/outfile.h"
#include "base/process.h"
#include "trace/waves/signals.h"

#include <string.h>

/* The line before is where its sprites were drawn. */
waves_range waves_around(int64_t time, int64_t first, int64_t end) {
    const int64_t line_start = time - time_split(time).cycle;
    const int64_t to = line_start + DOTCLOCK_LINE_CYCLES + DOTCLOCK_LINE_CYCLES / 4;
    return (waves_range){MAX(first, line_start - DOTCLOCK_LINE_CYCLES), MIN(end, to),
                         .marker = time};
}

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

bool waves_check_path(const char *path, GError **error) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    if (strpbrk(whole, "\r\n"))
        return fail_at(error, path, 0, "a GTKWave save file cannot name a path with a line break");
    if (!has_extension(path, ".vcd") && !has_extension(path, ".fst"))
        return fail_at(error, path, 0, "a waveform's name must end in .fst or .vcd");
    g_autofree char *save = waves_save_path(path);
    return outfile_check(path, NULL, "waveform", error) &&
           outfile_check(save, NULL, "save file", error);
}

char *waves_save_path(const char *path) {
    return g_strdup_printf("%.*s.gtkw", (int)(strrchr(path, '.') - path), path);
}

/* vcd2fst reports no failure to write, so its output is read back. */
static bool convert_to_fst(outfile *vcd, const char *path, GError **error) {
    if (fflush(vcd->stream) != 0 || ferror(vcd->stream))
        return fail_errno(error, path, "write");
    g_autoptr(outfile) fst = outfile_open(path, error);
    if (!fst)
        return false;
    if (!vcd->temporary || !fst->temporary)
        return fail_at(error, path, 0, "FST needs a regular file");
    const char *const convert[] = {"vcd2fst", "-v", vcd->temporary, "-f", fst->temporary, NULL};
    const char *const read_back[] = {"fst2vcd", "-f", fst->temporary, "-o", "/dev/null", NULL};
    g_autofree char *leftover = g_strconcat(fst->temporary, ".hier", NULL); /* vcd2fst's own. */
    const int ticket = cleanup_file(leftover);
    const bool converted = process_run(convert, NULL, NULL, error);
    remove(leftover);
    cleanup_forget(ticket);
    return converted && process_run(read_back, NULL, NULL, error) && outfile_commit(fst, error);
}

bool waves_write(const player *start, waves_range range, const waves_device *device,
                 const char *path, GError **error) {
    g_autoptr(outfile) vcd = waves_check_path(path, error) ? outfile_open(path, error) : NULL;
    if (!vcd)
        return false;
    g_autofree player *model = g_memdup2(start, sizeof *start);
    player_run(model, range.from, NULL);
    g_autoptr(wave_signals) signals = signals_new(device);
    const pin_id marked = vcd_write(vcd->stream, signals, model, range);

    g_autofree char *save_path = waves_save_path(path);
    g_autoptr(outfile) save = outfile_open(save_path, error);
    if (!save)
        return false;
    save_write(save->stream, signals, path, range, marked);
    return (has_extension(path, ".fst") ? convert_to_fst(vcd, path, error)
                                        : outfile_commit(vcd, error)) &&
           outfile_commit(save, error);
}
