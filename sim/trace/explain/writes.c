#include "trace/explain/writes.h"

#include "base/text.h"
#include "scene/address.h"

enum { NEAR_MISS = 64 }; /* Cycles. */

typedef struct {
    const scene_access *access; /* Or NULL. */
    int64_t time;               /* In which it completed. */
} timed_write;

typedef struct {
    uint32_t address, bytes;
    int64_t time; /* Of the read. */
    timed_write before;
    timed_write after; /* The first that came too late, but within a line of the read. */
} watch;

GArray *watches_new(void) {
    return g_array_new(false, false, sizeof(watch));
}

void watch_memory(GArray *watches, uint32_t address, uint32_t bytes, int64_t time) {
    const watch added = {.address = address & ~1U, .bytes = bytes, .time = time};
    g_array_append_val(watches, added);
}

void watch_register(GArray *watches, unsigned offset, int64_t time) {
    const named_address *owner = address_owner(DOTCLOCK_IO + offset);
    watch_memory(watches, owner->address, owner->bytes, time);
}

void watch_sprite(GArray *watches, unsigned entry, int64_t time) {
    watch_memory(watches, DOTCLOCK_OAM + DOTCLOCK_OAM_ENTRY_BYTES * entry, 6, time);
}

void watch_layer(GArray *watches, const dotclock_fetch_trace *fetch, int64_t time) {
    watch_register(watches, DOTCLOCK_BG0CNT + 2 * fetch->layer, time);
    if (fetch->kind == DOTCLOCK_FETCH_TEXT_MAP || fetch->kind == DOTCLOCK_FETCH_TEXT_DATA) {
        watch_register(watches, DOTCLOCK_BG0HOFS + 4 * fetch->layer, time);
        watch_register(watches, DOTCLOCK_BG0VOFS + 4 * fetch->layer, time);
        return;
    }
    const unsigned base = (DOTCLOCK_BG3PA - DOTCLOCK_BG2PA) * (fetch->layer - DOTCLOCK_BG2);
    const int64_t line_end = time - time_split(time).cycle - 1;
    watch_register(watches, base + DOTCLOCK_BG2PA, time);
    watch_register(watches, base + DOTCLOCK_BG2PC, time);
    watch_register(watches, base + DOTCLOCK_BG2PB, line_end);
    watch_register(watches, base + DOTCLOCK_BG2PD, line_end);
    watch_register(watches, base + DOTCLOCK_BG2X, line_end);
    watch_register(watches, base + DOTCLOCK_BG2Y, line_end);
}

/* Comparing places in the set-up sees through the mirrors. */
static bool overlaps(const scene *s, const scene_access *access, const watch *w) {
    scene_setup *setup = (scene_setup *)&s->setup;
    const uint16_t *written = scene_setup_at(setup, access->address & ~((1U << access->size) - 1));
    const uint16_t *read = scene_setup_at(setup, w->address);
    return written && read && written < read + w->bytes / 2 &&
           read < written + (access->size == DOTCLOCK_WORD ? 2 : 1);
}

static void note_access(const scene *s, GArray *watches, timed_write done) {
    for (guint i = 0; done.access->write && i < watches->len; i++) {
        watch *w = &g_array_index(watches, watch, i);
        if (done.time >= w->time + DOTCLOCK_LINE_CYCLES || !overlaps(s, done.access, w))
            continue;
        if (done.time < w->time)
            w->before = done;
        else if (!w->after.access)
            w->after = done;
    }
}

static void find_writes(const player *start, GArray *watches) {
    const scene *s = start->scene;
    for (size_t i = 0; i < start->next; i++)
        note_access(s, watches, (timed_write){scene_access_at(s, i), scene_access_at(s, i)->time});
    int64_t end = start->now;
    for (guint i = 0; i < watches->len; i++)
        end = MAX(end, g_array_index(watches, watch, i).time + DOTCLOCK_LINE_CYCLES);
    g_autofree player *p = g_memdup2(start, sizeof *start);
    for (const scene_access *done; (done = player_advance(p, end, NULL));)
        note_access(s, watches, (timed_write){done, p->now - 1});
}

/* " (file:line)", or nothing for a scene made in memory. */
static void append_source(GString *text, const scene *s, scene_source source) {
    if (source.line == 0)
        return;
    g_autofree char *name = g_path_get_basename(g_ptr_array_index(s->files, source.file));
    g_string_append_printf(text, " (%s:%u)", name, source.line);
}

/* `missed` is the read that it came too late for, or NULL. */
static char *write_text(const char *label, const scene *s, timed_write w, const watch *missed) {
    GString *text = g_string_new(label);
    g_string_append_printf(text, "%s = 0x%0*" PRIX32 " at %s",
                           address_format(w.access->address).text, 2 << w.access->size,
                           w.access->value, scene_time_format(s, w.time).text);
    append_source(text, s, w.access->source);
    if (missed)
        g_string_append_printf(text, ", too late for the read at %s",
                               scene_time_format(s, missed->time).text);
    return g_string_free(text, false);
}

void writes_tell_last(const player *start, GArray *watches, GPtrArray *lines) {
    find_writes(start, watches);
    const watch *last = NULL;
    const watch *next = NULL;
    for (guint i = 0; i < watches->len; i++) {
        const watch *w = &g_array_index(watches, watch, i);
        if (w->before.access && (!last || w->before.time > last->before.time))
            last = w;
        if (w->after.access && (!next || w->after.time < next->after.time))
            next = w;
    }
    if (last)
        g_ptr_array_add(lines,
                        write_text("last related write: ", start->scene, last->before, NULL));
    else if (start->now < 0) /* A later snapshot may not know all earlier writes. */
        lines_add(lines, "last related write: none since the set-up");
    if (next)
        g_ptr_array_add(lines, write_text("next related write: ", start->scene, next->after, next));
}

/* A register that no timed write changed, unless the scene left it at its reset value. */
static char *setup_text(const scene *s, const watch *w) {
    const uint32_t index = (w->address - DOTCLOCK_IO) / 2;
    if (index >= G_N_ELEMENTS(s->register_sources) || s->register_sources[index].line == 0)
        return NULL;
    const uint16_t *halves = &s->setup.registers[index];
    GString *text = g_string_new(NULL);
    g_string_printf(text, "  %s = 0x%0*" PRIX32 " in the set-up", address_format(w->address).text,
                    2 * (int)w->bytes, halves[0] | (w->bytes == 4 ? (uint32_t)halves[1] << 16 : 0));
    append_source(text, s, s->register_sources[index]);
    return g_string_free(text, false);
}

static void add_once(GPtrArray *lines, char *line) {
    if (line && !g_ptr_array_find_with_equal_func(lines, line, g_str_equal, NULL))
        g_ptr_array_add(lines, line);
    else
        g_free(line);
}

void writes_tell_all(const player *start, GArray *watches, GPtrArray *lines) {
    const scene *s = start->scene;
    find_writes(start, watches);
    lines_add(lines, "writes that mattered:");
    const guint before = lines->len;
    for (guint i = 0; i < watches->len; i++) {
        const watch *w = &g_array_index(watches, watch, i);
        add_once(lines, w->before.access ? write_text("  ", s, w->before, NULL) : setup_text(s, w));
        if (w->after.access && w->after.time < w->time + NEAR_MISS)
            add_once(lines, write_text("  ", s, w->after, w));
    }
    if (lines->len == before)
        lines_add(lines, "  none");
}
