#include "scene/digest.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

uint64_t digest_number(uint64_t so_far, uint64_t number) {
    return XXH3_64bits_withSeed(&number, sizeof number, so_far);
}

uint64_t digest_text(uint64_t so_far, const char *text) {
    return XXH3_64bits_withSeed(text, text ? strlen(text) : 0, so_far);
}

static uint64_t digest_check(uint64_t so_far, const check *c) {
    so_far = digest_text(digest_text(digest_text(so_far, c->name), c->sentence), c->family);
    so_far = digest_number(digest_number(so_far, c->rule), c->needs_all);
    for (guint i = 0; i < c->needs->len; i++)
        so_far = digest_text(so_far, c->needs->pdata[i]);
    for (guint i = 0; i < c->parts->len; i++) {
        const check_part *p = check_part_at(c, i);
        const int64_t fields[] = {p->subject, p->frame, p->x,  p->y,   p->width,
                                  p->height,  p->from,  p->to, p->mask};
        so_far = XXH3_64bits_withSeed(fields, sizeof fields, so_far);
    }
    return so_far;
}

uint64_t digest_scene(uint64_t so_far, const scene *s) {
    const uint32_t facts[] = {s->level, s->features, s->frames};
    so_far = XXH3_64bits_withSeed(facts, sizeof facts, so_far);
    so_far = XXH3_64bits_withSeed(s->rules, sizeof s->rules, so_far);
    so_far = XXH3_64bits_withSeed(&s->setup, sizeof s->setup, so_far);
    for (guint i = 0; i < s->accesses->len; i++) {
        const scene_access *a = scene_access_at(s, i);
        const uint32_t fields[] = {a->time, a->address, (uint32_t)a->size << 1 | a->write,
                                   a->value};
        so_far = XXH3_64bits_withSeed(fields, sizeof fields, so_far);
    }
    for (guint i = 0; i < s->checks->len; i++)
        so_far = digest_check(so_far, scene_check_at(s, i));
    return so_far;
}

bool digest_program(uint64_t *digest, GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new("/proc/self/exe", false, error);
    if (file)
        *digest = XXH3_64bits(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    return file != NULL;
}

char *digest_format(uint64_t digest) {
    return g_strdup_printf("%016" PRIx64, digest);
}
