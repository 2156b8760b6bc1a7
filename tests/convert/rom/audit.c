#include "audit.h"

#include "base/clock.h"
#include "convert/rom/code/runtime.h"

/* A CPU may need so long to get ready for an access. */
enum { CROWDED_CYCLES = 12 };

struct audit {
    const uint8_t *rom;
    GHashTable *scenes; /* By name. */
    const scene *scene;
    capture *reference;
    bool running, showing;
    int64_t zero;     /* When frame 0 begins. */
    int64_t last_end; /* Of the access before. */
    guint next, frames;
    unsigned runs, exact, crowded, astray, right_pictures, wrong_pictures;
};

audit *audit_new(const uint8_t *rom, char *const *paths) {
    audit *a = g_new0(audit, 1);
    a->rom = rom;
    a->scenes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)scene_free);
    g_autoptr(GPtrArray) files = scene_find(paths, NULL);
    for (guint i = 0; i < files->len; i++) {
        scene *s = scene_load(files->pdata[i], NULL);
        g_hash_table_replace(a->scenes, s->name, s);
    }
    return a;
}

static void begin_run(audit *a, int64_t time) {
    a->zero = time_at(time_split(time).frame + 2, 0, 0);
    a->last_end = -CROWDED_CYCLES;
    a->next = a->frames = 0;

    a->runs++;
}

void audit_variable(audit *a, int64_t time, uint32_t address, uint32_t value) {
    if (address == VAR_SCENE && value) {
        const scene *s = g_hash_table_lookup(a->scenes, a->rom + (value - CARTRIDGE));
        g_assert(s);
        if (s != a->scene) {
            g_clear_pointer(&a->reference, capture_free);
            a->reference = capture_model(s, 0, NULL);
        }
        a->scene = s;
    } else if (address == VAR_ROUNDS && !a->running) {
        a->showing = value != 1;
    } else if (address == VAR_RUNNING && (a->running = value)) {
        begin_run(a, time);
    }
}

static const capture_access *reference_at(const audit *a, guint index) {
    return &g_array_index(a->reference->accesses, capture_access, index);
}

static void note_astray(audit *a, int64_t time, uint32_t address) {
    a->astray++;
    printf("astray: %s %07X at %s\n", a->scene->name, address, time_format(time).text);
}

/* A run makes only some of the reads. It also reads bytes of DISPSTAT and VCOUNT for itself. */
static void audit_read(audit *a, int64_t time, uint32_t address, dotclock_size size) {
    for (guint i = a->next; i < a->scene->accesses->len && reference_at(a, i)->end <= time; i++) {
        const scene_access *read = scene_access_at(a->scene, i);
        if (reference_at(a, i)->end == time && !read->write && read->address == address &&
            read->size == size) {
            a->exact++;
            return;
        }
    }
    if (size != DOTCLOCK_BYTE || (address & ~2U) != DOTCLOCK_IO + DOTCLOCK_DISPSTAT)
        note_astray(a, time, address);
}

static bool in_vblank(int64_t time) {
    return time_split(time + 1).line >= DOTCLOCK_HEIGHT;
}

/* A run makes the writes in order. Only a showing makes others, to undo them and to repeat. */
static void audit_write(audit *a, int64_t time, uint32_t address, dotclock_size size,
                        uint32_t value) {
    const guint count = a->scene->accesses->len;
    while (a->next < count && !scene_access_at(a->scene, a->next)->write)
        a->next++;
    if (a->next == count)
        return;
    const scene_access *write = scene_access_at(a->scene, a->next);
    const capture_access *right = reference_at(a, a->next++);
    const bool same = write->address == address && write->size == size && write->value == value;
    if (same && time == right->end)
        a->exact++;
    else if (a->showing && in_vblank(time) &&
             (!same || llabs(time - right->end) > DOTCLOCK_LINE_CYCLES))
        a->next = count;
    else if (same && right->start - a->last_end < CROWDED_CYCLES)
        a->crowded++;
    else
        note_astray(a, time, address);
}

void audit_access(audit *a, int64_t time, uint32_t address, dotclock_size size, bool write,
                  uint32_t value) {
    time -= a->zero;
    if (!a->running || time < 0)
        return;
    if (write)
        audit_write(a, time, address, size, value);
    else
        audit_read(a, time, address, size);
    a->last_end = time;
}

void audit_picture(audit *a, const uint16_t *pixels) {
    if (!a->running || !a->showing || a->frames++ == 0)
        return;
    for (uint32_t i = 0; i < a->scene->frames; i++) {
        if (memcmp(pixels, capture_frame(a->reference, i), sizeof(picture)) == 0) {
            a->right_pictures++;
            return;
        }
    }
    a->wrong_pictures++;
    printf("wrong picture: %s\n", a->scene->name);
}

void audit_end(audit *a) {
    printf("%u runs; accesses: %u exact, %u crowded out, %u astray; pictures: %u right, %u wrong\n",
           a->runs, a->exact, a->crowded, a->astray, a->right_pictures, a->wrong_pictures);
    g_clear_pointer(&a->reference, capture_free);
    g_hash_table_unref(a->scenes);
    g_free(a);
}
