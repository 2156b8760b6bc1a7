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
    bool running, showing, has_read;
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
    a->has_read = false;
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

/* The ROM's own accesses are passed over. So are the scene's reads that it leaves out. */
static bool find_access(audit *a, int64_t time, uint32_t address, dotclock_size size, bool write,
                        uint32_t value) {
    for (guint i = a->next; i < a->scene->accesses->len; i++) {
        const scene_access *wanted = scene_access_at(a->scene, i);
        const int64_t end = g_array_index(a->reference->accesses, capture_access, i).end;
        if (!wanted->write && (write || (!a->has_read && end < time)))
            continue;
        const bool same = wanted->address == address && wanted->size == size &&
                          wanted->write == write && (!write || wanted->value == value);
        a->next = same ? i + 1 : a->next;
 a->has_read |= same && !write;
        return same;
    }
    return false;
}

static bool in_vblank(int64_t time) {
    return time_split(time + 1).line >= DOTCLOCK_HEIGHT;
}

void audit_access(audit *a, int64_t time, uint32_t address, dotclock_size size, bool write,
                  uint32_t value) {
    time -= a->zero;
    if (!a->running || time < 0 || !find_access(a, time, address, size, write, value))
        return;
    const capture_access *right =
        &g_array_index(a->reference->accesses, capture_access, a->next - 1);
    if (time == right->end) {
        a->exact++;
    } else if (a->showing && (in_vblank(time) || in_vblank(right->end)) &&
               llabs(time - right->end) > DOTCLOCK_LINE_CYCLES) {
        a->next = a->scene->accesses->len; /* It has begun to undo the writes, or to repeat. */
    } else if (right->start - a->last_end < CROWDED_CYCLES) {
        a->crowded++;
    } else {
        a->astray++;
        printf("astray: %s %07X at %s, not %s\n", a->scene->name, address, time_format(time).text,
               time_format(right->end).text);
    }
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
