#include "base/shard.h"

#include "base/error.h"
#include "base/text.h"

bool shard_parse(const char *text, shard *out, GError **error) {
    g_auto(GStrv) words = g_strsplit(text ? text : "1/1", "/", 2);
    uint64_t number = 0;
    uint64_t count = 0;
    if (g_strv_length(words) != 2 || !text_number(words[1], SHARD_MAX, &count) ||
        !text_number(words[0], count, &number) || number == 0)
        return fail(error, "--shard %s: expected I/N with 1 <= I <= N <= %d", text, SHARD_MAX);
    *out = (shard){(unsigned)number, (unsigned)count};
    return true;
}
