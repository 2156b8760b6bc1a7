#include "scene/scene.h"

#include "scene/address.h"

enum {
    OBJ_MIRROR = 0x8000,
    UNIT_STEP = 0x100,
    BG3_FROM_BG2 = DOTCLOCK_BG3PA - DOTCLOCK_BG2PA,
    SORT_CHUNK = 1 << 19, /* GLib's sort takes a second copy, so it is given no more than this. */
};

scene *scene_new(const char *name) {
    scene *s = g_new0(scene, 1);
    s->name = g_strdup(name);
    s->files = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(s->files, g_strdup(name));
    s->frames = 1;
    for (unsigned offset = 0; offset <= BG3_FROM_BG2; offset += BG3_FROM_BG2) {
        s->setup.registers[(DOTCLOCK_BG2PA + offset) / 2] = UNIT_STEP;
        s->setup.registers[(DOTCLOCK_BG2PD + offset) / 2] = UNIT_STEP;
    }
    s->accesses = g_array_new(false, false, sizeof(scene_access));
    s->checks = g_ptr_array_new_with_free_func((GDestroyNotify)check_unref);
    return s;
}

scene *scene_copy(const scene *original) {
    scene *s = g_memdup2(original, sizeof *original);
    s->name = g_strdup(original->name);
    s->title = g_strdup(original->title);
    g_ptr_array_ref(s->files); /* Only the reader changes them. */
    s->accesses = g_array_copy(original->accesses);
    s->checks = g_ptr_array_new_with_free_func((GDestroyNotify)check_unref);
    for (guint i = 0; i < original->checks->len; i++)
        g_ptr_array_add(s->checks, check_ref(scene_check_at(original, i)));
    return s;
}

void scene_free(scene *s) {
    if (!s)
        return;
    g_free(s->name);
    g_free(s->title);
    g_ptr_array_unref(s->files);
    g_array_unref(s->accesses);
    g_ptr_array_unref(s->checks);
    g_free(s);
}

uint16_t *scene_setup_at(scene_setup *setup, uint32_t address) {
    if (!address_valid(address))
        return NULL;
    if (address < DOTCLOCK_PRAM)
        return &setup->registers[(address - DOTCLOCK_IO) / 2];
    if (address < DOTCLOCK_VRAM)
        return &setup->pram[address % DOTCLOCK_PRAM_BYTES / 2];
    if (address >= DOTCLOCK_OAM)
        return &setup->oam[address % DOTCLOCK_OAM_BYTES / 2];
    const uint32_t offset = address % DOTCLOCK_VRAM_PERIOD;
    return &setup->vram[(offset < DOTCLOCK_VRAM_BYTES ? offset : offset - OBJ_MIRROR) / 2];
}

void scene_add_write(scene *s, uint32_t time, dotclock_size size, uint32_t address,
                     uint32_t value) {
    const scene_access access = {.time = time,
                                 .address = address,
                                 .size = size,
                                 .write = true,
                                 .value = dotclock_from_lanes(0, size, value)};
    g_array_append_val(s->accesses, access);
}

void scene_add_read(scene *s, uint32_t time, dotclock_size size, uint32_t address) {
    const scene_access access = {.time = time, .address = address, .size = size};
    g_array_append_val(s->accesses, access);
}

static int by_time(const void *a, const void *b, void *unused G_GNUC_UNUSED) {
    const uint32_t first = ((const scene_access *)a)->time;
    const uint32_t second = ((const scene_access *)b)->time;
    return (first > second) - (first < second);
}

static bool in_order(const scene_access *first, const scene_access *end) {
    for (; end - first > 1; first++)
        if (first[0].time > first[1].time)
            return false;
    return true;
}

static scene_access *first_from(scene_access *first, scene_access *end, uint64_t time) {
    while (first < end) {
        scene_access *middle = first + (end - first) / 2;
        if (middle->time < time)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static void reverse(scene_access *first, scene_access *end) {
    for (; end - first > 1; first++) {
        const scene_access held = *--end;
        *end = *first;
        *first = held;
    }
}

/* Merges two sorted runs in place: the longer is cut in half, and a rotation leaves two smaller
 * merges. */
static void merge(scene_access *first, scene_access *middle, scene_access *end) {
    if (first == middle || middle == end || middle[-1].time <= middle->time)
        return;
    scene_access *left = first + (middle - first) / 2;
    scene_access *right = middle + (end - middle) / 2;
    if (middle - first >= end - middle)
        right = first_from(middle, end, left->time);
    else
        left = first_from(first, middle, right->time + UINT64_C(1));
    reverse(left, middle);
    reverse(middle, right);
    reverse(left, right);
    scene_access *cut = left + (right - middle);
    merge(first, left, cut);
    merge(cut, right, end);
}

static void sort(scene_access *first, scene_access *end) {
    if (in_order(first, end))
        return;
    if (end - first <= SORT_CHUNK) {
        g_qsort_with_data(first, end - first, sizeof *first, by_time, NULL);
        return;
    }
    scene_access *middle = first + (end - first) / 2;
    sort(first, middle);
    sort(middle, end);
    merge(first, middle, end);
}

void scene_sort(scene *s) {
    if (s->accesses->len == 0)
        return;
    scene_access *first = &g_array_index(s->accesses, scene_access, 0);
    sort(first, first + s->accesses->len);
}

size_t scene_first_access(const scene *s, int64_t time) {
    if (s->accesses->len == 0)
        return 0;
    scene_access *first = &g_array_index(s->accesses, scene_access, 0);
    return (size_t)(first_from(first, first + s->accesses->len, MAX(time, 0)) - first);
}
