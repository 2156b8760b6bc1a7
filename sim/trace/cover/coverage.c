#include "trace/cover/coverage.h"

#include "scene/digest.h"

char *coverage_digest(uint64_t scenes, level at) {
    return digest_format(digest_number(scenes, at));
}

coverage *coverage_new(const char *suite, shard part) {
    coverage *c = g_malloc0(sizeof *c + cover_point_count() * sizeof(tally));
    c->suite = g_intern_string(suite);
    c->shard = part;
    return c;
}

size_t coverage_reached(const coverage *c) {
    size_t reached = 0;
    for (size_t i = 0; i < cover_point_count(); i++)
        reached += c->tallies[i].hits > 0;
    return reached;
}
