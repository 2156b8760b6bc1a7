#include "device/dump/dump.h"

#include "base/error.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static bool is_fst(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && g_ascii_strcasecmp(extension, ".fst") == 0;
}

static bool convert(dump *d, const char *path, GError **error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno(error, path, "convert");
    fclose(d->stream);
    d->stream = fdopen(ends[0], "rb");
    const char *argv[] = {"fst2vcd", "-f", path, NULL};
    const bool started =
        process_start(&d->converter, argv, &(process_options){.output = ends[1]}, error);
    close(ends[1]);
    if (!started)
        g_prefix_error(error, "%s: an FST needs GTKWave's converter: ", path);
    return started;
}

dump *dump_open(const char *path, GError **error) {
    const bool piped = strcmp(path, "-") == 0;
    g_autoptr(dump) d = g_new0(dump, 1);
    d->name = g_strdup(piped ? "stdin" : path);
    d->stream = piped ? stdin : fopen(path, "rbe");
    if (!d->stream)
        return no_result(fail_errno(error, path, "open"));
    return !is_fst(path) || convert(d, path, error) ? g_steal_pointer(&d) : NULL;
}

bool dump_finish(dump *d, GError **error) {
    const int status = d->converter.pid && feof(d->stream) ? process_wait(&d->converter) : 0;
    if (status != 0) {
        g_autofree char *ending = process_status_text(status);
        g_clear_error(error);
        fail_at(error, d->name, 0, "the dump is truncated, damaged or not an FST: fst2vcd %s",
                ending);
    }
    return !*error;
}

void dump_close(dump *d) {
    if (d->converter.pid)
        process_kill(&d->converter);
    if (d->stream)
        fclose(d->stream);
    g_free(d->name);
    g_free(d);
}
