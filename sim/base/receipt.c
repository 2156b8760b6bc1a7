#include "base/receipt.h"

#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

char *receipt_path(const char *path, const char *contents) {
    const int in = open(contents, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (in < 0)
        return NULL;
    g_autofree char *name = g_path_get_basename(path), *folder = g_path_get_dirname(path);
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    XXH3_64bits_update(&state, name, strlen(name) + 1);
    char block[1 << 16];
    ssize_t size;
    while ((size = read(in, block, sizeof block)) > 0)
        XXH3_64bits_update(&state, block, (size_t)size);
    close(in);
    const uint64_t digest = XXH3_64bits_digest(&state);
    return size < 0 ? NULL : g_strdup_printf("%s/.dotclock/%016" PRIx64, folder, digest);
}

bool receipt_add(const char *receipt) {
    g_autofree char *folder = g_path_get_dirname(receipt);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return false;
    const int made = open(receipt, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    return made >= 0 && close(made) == 0;
}

void receipt_remove(const char *receipt) {
    g_autofree char *folder = g_path_get_dirname(receipt);
    unlink(receipt);
    rmdir(folder);
}
