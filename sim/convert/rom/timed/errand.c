#include "convert/rom/timed/errand.h"

#include "base/text.h"
#include "scene/address.h"

#include <stdlib.h>

errand *errands_add(GArray *errands, int64_t due, dotclock_size size, uint32_t address, bool write,
                    uint32_t value) {
    const errand e = {due, address, value, OWN_ERRAND, .cycles = 1, .size = size, .write = write};
    g_array_append_val(errands, e);
    return errand_at(errands, errands->len - 1);
}

void errands_add_words(GArray *errands, int64_t due, uint32_t base, const uint16_t *wanted,
                       const uint16_t *held, size_t bytes) {
    for (size_t i = 0; i < bytes / 2; i += 2)
        if (!held || wanted[i] != held[i] || wanted[i + 1] != held[i + 1])
            errands_add(errands, due, DOTCLOCK_WORD, base + 2 * i, true,
                        wanted[i] | (uint32_t)wanted[i + 1] << 16);
}

GArray *errands_of_scene(const scene *s, int64_t end) {
    GArray *errands = g_array_new(false, false, sizeof(errand));
    g_autofree player *model = player_new(s, 0);
    errands_add_words(errands, model->now, DOTCLOCK_IO, s->setup.registers, NULL,
                      DOTCLOCK_IO_BYTES);
    int64_t free_from = 0;
    for (const scene_access *a;
         model->next < s->accesses->len && (a = player_advance(model, end, NULL));) {
        errand *e =
            errands_add(errands, MAX(a->time, free_from), a->size, a->address, a->write, a->value);
        e->access = (int32_t)model->next - 1;
        e->cycles = model->now - e->due;
        free_from = model->now;
    }
    return errands;
}

GArray *errands_writes(const GArray *errands, int64_t until) {
    GArray *writes = g_array_new(false, false, sizeof(errand));
    for (guint i = 0; i < errands->len && errand_at(errands, i)->due <= until; i++)
        if (errand_at(errands, i)->write)
            g_array_append_vals(writes, errand_at(errands, i), 1);
    return writes;
}

static int by_due(const void *a, const void *b) {
    const int64_t first = ((const errand *)a)->due, second = ((const errand *)b)->due;
    return (first > second) - (first < second);
}

void errands_sort(GArray *errands) {
    g_array_sort(errands, by_due);
}

void errands_idle(player *model, int64_t time) {
    while (model->now < time) {
        const uint32_t cycles = MIN(time - model->now, INT32_MAX);
        dotclock_run(&model->ppu, cycles, NULL);
        model->now += cycles;
    }
}

uint32_t errand_make(player *model, int64_t time, const errand *e) {
    const bool ours = address_valid(e->address);
    errands_idle(model, ours ? time : time + 1);
    if (!ours)
        return 0;
    const uint32_t data = e->write ? dotclock_to_lanes(e->address, e->size, e->value) : 0;
    const dotclock_reply reply =
        dotclock_access(&model->ppu, &(dotclock_request){e->address, data, e->size, e->write});
    model->now += reply.cycles;
    return dotclock_from_lanes(e->address, e->size, reply.data);
}

const errand *errands_blame(const GArray *errands, int64_t time) {
    const errand *blamed = NULL;
    bool moved = false;
    for (guint i = 0; i < errands->len; i++) {
        const errand *e = errand_at(errands, i);
        if (e->access == OWN_ERRAND)
            continue;
        if (e->late && !moved && MIN(e->due, errand_start(e)) <= time)
            blamed = e;
        moved = e->late;
    }
    return blamed;
}

char *errand_complaint(const scene *s, const errand *e) {
    const scene_source source = scene_access_at(s, e->access)->source;
    const unsigned off = (unsigned)abs(e->late);
    return g_strdup_printf("%s:%u: a ROM cannot make the %s %s at %s: it would start %u cycle%s %s",
                           (const char *)g_ptr_array_index(s->files, source.file), source.line,
                           e->write ? "write to" : "read of", address_format(e->address).text,
                           time_format(e->due).text, off, plural(off),
                           e->late < 0 ? "early" : "late");
}
