/* Preloaded into a simulator, to list the files that the core reads. $readmemh, $fopen, VHDL's
 * textio and C++'s streams all come through fopen(). $DOTCLOCK_READS names the list. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): it is libc's own switch.
#endif
#include <dlfcn.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static FILE *real_fopen(const char *path, const char *mode) {
    FILE *(*function)(const char *, const char *);
    *(void **)&function = dlsym(RTLD_NEXT, "fopen64");
    return function(path, mode);
}

static void note(const char *path) {
    const char *list_path = getenv("DOTCLOCK_READS");
    char folder[PATH_MAX] = "", entry[2 * PATH_MAX], line[sizeof entry];
    FILE *list = list_path ? real_fopen(list_path, "a+") : NULL;
    if (!list)
        return;
    const bool relative = *path != '/' && getcwd(folder, sizeof folder);
    snprintf(entry, sizeof entry, "%s%s%s\n", folder, relative ? "/" : "", path);
    bool listed = false;
    while (!listed && fgets(line, sizeof line, list))
        listed = strcmp(line, entry) == 0;
    if (!listed)
        fputs(entry, list);
    fclose(list);
}

/* A file that is missing counts too, as it may appear. */
FILE *fopen(const char *restrict filename, const char *restrict modes) {
    if (*modes == 'r')
        note(filename);
    return real_fopen(filename, modes);
}

FILE *fopen64(const char *restrict filename, const char *restrict modes) {
    return fopen(filename, modes);
}
