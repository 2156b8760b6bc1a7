#include "base/progress.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 20, REDRAW_MICROSECONDS = 100000 };

/* A log gets its first line after the least time, and then ever fewer. */
enum { LEAST_LOG_SECONDS = 10, MOST_LOG_SECONDS = 60 };

#define CLEAR_LINE "\r\033[K"
/* A line that wrapped could not be drawn over. */
#define WITHOUT_WRAPPING(text) "\033[?7l" text "\033[?7h"

progress progress_begin(unsigned scenes, uint64_t frames) {
    const bool terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    const int64_t now = g_get_monotonic_time();
    return (progress){.on_terminal = terminal,
                      .started = now,
                      .drawn = terminal ? 0 : now,
                      .scenes = scenes,
                      .frames = MAX(frames, 1)};
}

static void append_time(GString *line, const char *before, double microseconds) {
    const unsigned seconds = (unsigned)(microseconds / G_USEC_PER_SEC);
    g_string_append_printf(line, "%s%u:%02u", before, seconds / 60, seconds % 60);
}

static void append_scenes(GString *line, const progress *p, double elapsed) {
    const double done = (double)p->frames_done / (double)p->frames;
    g_string_append_c(line, '[');
    for (unsigned i = 0; i < BAR_WIDTH; i++)
        g_string_append_c(line, i + 1 <= done * BAR_WIDTH ? '#' : '.');
    g_string_append_printf(line, "] %u/%u scenes", p->scenes_done, p->scenes);
    append_time(line, ", ", elapsed);
    if (p->frames_done)
        append_time(line, " of about ", elapsed / done);
    if (p->failed)
        g_string_append_printf(line, ", failures in %u, last %s", p->failed, p->last_failure);
}

void progress_draw(progress *p) {
    const int64_t now = g_get_monotonic_time();
    const int64_t log_gap = CLAMP(p->drawn - p->started, LEAST_LOG_SECONDS * G_TIME_SPAN_SECOND,
                                  MOST_LOG_SECONDS * G_TIME_SPAN_SECOND);
    if (now - p->drawn < (p->on_terminal ? REDRAW_MICROSECONDS : log_gap))
        return;
    p->drawn = now;
    g_autoptr(GString) line = g_string_new(p->activity);
    if (p->activity)
        append_time(line, ", ", (double)(now - p->started));
    else
        append_scenes(line, p, (double)(now - p->started));
    fprintf(stderr, p->on_terminal ? CLEAR_LINE WITHOUT_WRAPPING("%s") : "%s\n", line->str);
}

void progress_end(const progress *p) {
    if (p->on_terminal)
        fputs(CLEAR_LINE, stderr);
}

struct progress_watch {
    progress progress;
    GAsyncQueue *stop;
    GThread *thread;
};

static void *keep_watch(void *context) {
    progress_watch *watch = context;
    while (!g_async_queue_timeout_pop(watch->stop, G_TIME_SPAN_SECOND))
        progress_draw(&watch->progress);
    return NULL;
}

/* The step may print too, so even a terminal gets whole lines. */
progress_watch *progress_watch_new(const char *activity) {
    const int64_t now = g_get_monotonic_time();
    progress_watch *watch = g_new(progress_watch, 1);
    *watch = (progress_watch){.progress = {.started = now, .drawn = now, .activity = activity},
                              .stop = g_async_queue_new()};
    watch->thread = g_thread_try_new("progress", keep_watch, watch, NULL);
    return watch;
}

void progress_watch_free(progress_watch *watch) {
    g_async_queue_push(watch->stop, watch);
    if (watch->thread)
        g_thread_join(watch->thread);
    g_async_queue_unref(watch->stop);
    g_free(watch);
}
