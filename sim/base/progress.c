#include "base/progress.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 20, REDRAW_MICROSECONDS = 100000 };

#define CLEAR_LINE "\r\033[K"
/* A line that wrapped could not be drawn over. */
#define WITHOUT_WRAPPING(text) "\033[?7l" text "\033[?7h"

progress progress_begin(unsigned scenes, uint64_t frames) {
    return (progress){.shown = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0,
                      .started = g_get_monotonic_time(),
                      .scenes = scenes,
                      .frames = MAX(frames, 1)};
}

static void append_time(GString *line, const char *before, double microseconds) {
    const unsigned seconds = (unsigned)(microseconds / G_USEC_PER_SEC);
    g_string_append_printf(line, "%s%u:%02u", before, seconds / 60, seconds % 60);
}

void progress_draw(progress *p) {
    const int64_t now = g_get_monotonic_time();
    if (!p->shown || now - p->drawn < REDRAW_MICROSECONDS)
        return;
    p->drawn = now;
    const double done = (double)p->frames_done / (double)p->frames;
    const double elapsed = (double)(now - p->started);
    g_autoptr(GString) line = g_string_new("[");
    for (unsigned i = 0; i < BAR_WIDTH; i++)
        g_string_append_c(line, i + 1 <= done * BAR_WIDTH ? '#' : '.');
    g_string_append_printf(line, "] %u/%u scenes", p->scenes_done, p->scenes);
    append_time(line, ", ", elapsed);
    if (p->frames_done)
        append_time(line, " of about ", elapsed / done);
    if (p->failed)
        g_string_append_printf(line, ", %u failed, last %s", p->failed, p->last_failure);
    fprintf(stderr, CLEAR_LINE WITHOUT_WRAPPING("%s"), line->str);
}

void progress_end(const progress *p) {
    if (p->shown)
        fputs(CLEAR_LINE, stderr);
}
