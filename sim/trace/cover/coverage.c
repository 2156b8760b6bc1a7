#include "trace/cover/coverage.h"

#include "scene/digest.h"

char *coverage_digest(uint64_t scenes, level at) {
    return digest_format(digest_number(scenes, at));
}

coverage *coverage_new(const char *suite, shard part) {
    coverage *c = g_new0(coverage, 1);
    c->suite = g_strdup(suite);
    c->shard = part;
    c->tallies = g_new0(tally, cover_point_count());
    return c;
}

void coverage_free(coverage *c) {
    for (size_t i = 0; i < cover_point_count(); i++)
        g_free(c->tallies[i].scene);
    g_free(c->tallies);
    g_free(c->suite);
    g_free(c);
}

void coverage_add(coverage *c, const coverage *more) {
    c->scenes += more->scenes;
    c->frames += more->frames;
    for (size_t i = 0; i < cover_point_count(); i++) {
        tally *sum = &c->tallies[i];
        const tally *part = &more->tallies[i];
        if (part->hits && (!sum->hits || part->place < sum->place)) {
            g_free(sum->scene);
            *sum = (tally){sum->hits, g_strdup(part->scene), part->place, part->time};
        }
        sum->hits += part->hits;
    }
}

size_t coverage_reached(const coverage *c) {
    size_t reached = 0;
    for (size_t i = 0; i < cover_point_count(); i++)
        reached += c->tallies[i].hits > 0;
    return reached;
}
