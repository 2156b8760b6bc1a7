#include "scene/check.h"

#include "scene/player.h"

const char *const subject_names[SUBJECT_COUNT + 1] = {"pixels", "reads", "edges",
                                                      "waits",  "pins",  NULL};

const edge_kind edge_kinds[EDGE_KINDS] = {
    {"vcount", PIN_VCOUNT, true, "VCOUNT", "changes", RULE_TIME_LINE, NULL},
    {"hblank-rise", PIN_HBLANK, true, "HBLANK", "rises", RULE_TIME_HBLANK, NULL},
    {"hblank-fall", PIN_HBLANK, false, "HBLANK", "falls", RULE_TIME_HBLANK, NULL},
    {"vblank-rise", PIN_VBLANK, true, "VBLANK", "rises", RULE_TIME_VBLANK, NULL},
    {"vblank-fall", PIN_VBLANK, false, "VBLANK", "falls", RULE_TIME_VBLANK, NULL},
    {"vmatch-rise", PIN_VMATCH, true, "the match flag", "rises", RULE_TIME_MATCH, NULL},
    {"vmatch-fall", PIN_VMATCH, false, "the match flag", "falls", RULE_TIME_MATCH, NULL},
    {"irq-vblank", PIN_IRQ_VBLANK, true, "the V-blank IRQ", "comes", RULE_TIME_IRQ, "vblank-rise"},
    {"irq-hblank", PIN_IRQ_HBLANK, true, "the H-blank IRQ", "comes", RULE_TIME_IRQ, "hblank-rise"},
    {"irq-vcount", PIN_IRQ_VCOUNT, true, "the V-count IRQ", "comes", RULE_TIME_IRQ, "vmatch-rise"},
    {"dma-vblank", PIN_DMA_VBLANK, true, "the V-blank DMA request", "comes", RULE_TIME_DMA,
     "vblank-rise"},
    {"dma-hblank", PIN_DMA_HBLANK, true, "the H-blank DMA request", "comes", RULE_TIME_DMA,
     "hblank-rise"},
    {"dma-video", PIN_DMA_VIDEO, true, "the video DMA request", "comes", RULE_TIME_DMA, NULL},
};

check *check_new(const char *name, rule_id rule, const char *sentence) {
    check *c = g_atomic_rc_box_new(check);
    *c = (check){.name = g_strdup(name),
                 .sentence = g_strdup(sentence),
                 .needs = g_ptr_array_new_with_free_func(g_free),
                 .rule = rule,
                 .parts = g_array_new(false, false, sizeof(check_part))};
    return c;
}

check *check_ref(check *c) {
    return g_atomic_rc_box_acquire(c);
}

static void check_clear(void *data) {
    check *c = data;
    g_free(c->name);
    g_free(c->sentence);
    g_free(c->family);
    g_ptr_array_unref(c->needs);
    g_array_unref(c->parts);
}

void check_unref(check *c) {
    g_atomic_rc_box_release_full(c, check_clear);
}

uint32_t check_covers(const check *c, subject kind, int64_t from, int64_t to) {
    uint32_t mask = 0;
    for (guint i = 0; i < c->parts->len; i++) {
        const check_part *part = check_part_at(c, i);
        if (part->subject == kind && to >= part->from && from <= part->to)
            mask |= part->mask;
    }
    return mask;
}

check *scene_find_check(const scene *s, const char *name) {
    for (guint i = 0; i < s->checks->len; i++)
        if (g_ascii_strcasecmp(scene_check_at(s, i)->name, name) == 0)
            return scene_check_at(s, i);
    return NULL;
}

int64_t scene_judged_end(const scene *s) {
    enum { LAG = 4 * DOTCLOCK_LINE_CYCLES }; /* For a core's late pixels, edges and answers. */
    const int64_t whole = time_at(s->frames, 0, 0);
    int64_t end = time_at(s->frames - 1, DOTCLOCK_HEIGHT, 0);
    end = MAX(end, scene_accesses_end(s));
    for (guint i = 0; i < s->checks->len; i++)
        for (guint j = 0; j < scene_check_at(s, i)->parts->len; j++)
            end = MAX(end, check_part_at(scene_check_at(s, i), j)->to);
    return s->checks->len ? MIN(end + LAG, whole) : whole;
}
