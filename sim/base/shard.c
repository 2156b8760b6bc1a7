#include "base/shard.h"

#include "base/error.h"
#include "base/text.h"

bool shard_parse(const char *text, shard *out, GError **error) {
    uint64_t number = 1, count = 1;
    if (text && (!text_pair(text, "/", SHARD_MAX, &number, &count) || number < 1 || number > count))
        return fail(error, "--shard %s: expected I/N with 1 <= I <= N <= %d", text, SHARD_MAX);
    *out = (shard){(unsigned)number, (unsigned)count};
    return true;
}
