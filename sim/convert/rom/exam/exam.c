#include "convert/rom/exam/exam.h"

#include "base/error.h"

#include <string.h>

void exam_complain(exam *x, guint index, char *complaint) {
    if (x->complaints[index])
        g_free(complaint);
    else
        x->complaints[index] = complaint;
}

static void pass_clear(void *p) {
    g_array_unref(((pass *)p)->observations);
}

bool exam_add_pass(exam *x, GArray *errands, bool lends_dma) {
    pass p = {.observations = g_array_new(false, false, sizeof(observation))};
    const bool made = timetable_make(x->rom, x->scene, errands,
                                     (timetable_options){.lends_dma = lends_dma}, &p.start);
    g_array_append_val(x->passes, p);
    return made;
}

void exam_observe(exam *x, guint index, judge_entry entry, int64_t time, const char *words) {
    g_autofree char *what = g_strdup_printf("%s %-*s", time_format(time).text, WHAT_BYTES, words);
    memcpy(entry.what, what, WHAT_BYTES);
    entry.expected &= entry.mask;
    if (x->probe || rule_grade(scene_check_at(x->scene, index)->rule) == 'O')
        entry.open = entry.mask;
    const observation o = {index, entry};
    g_array_append_val(g_array_index(x->passes, pass, x->passes->len - 1).observations, o);
}

static guint count_held(const exam *x) {
    guint count = 0;
    for (guint i = 0; i < x->scene->checks->len; i++)
        count += exam_holds(x, i);
    return count;
}

/* If that loses a check, it starts again without the reads that only that one wanted. */
static void add_access_passes(exam *x) {
    const guint size = x->rom->bytes->len;
    for (guint held = G_MAXUINT; held != count_held(x);) {
        held = count_held(x);
        g_array_set_size(x->passes, 0);
        g_byte_array_set_size(x->rom->bytes, size);
        exam_add_reads(x);
        exam_add_waits(x);
    }
}

static void add_showing(exam *x, uint32_t frame) {
    g_autoptr(showing) show = NULL;
    for (guint i = 0; i < x->scene->checks->len; i++) {
        const check *c = scene_check_at(x->scene, i);
        for (guint j = 0; check_suits_rom(c) && j < c->parts->len; j++) {
            const check_part *part = check_part_at(c, j);
            if (part->subject != SUBJECT_PIXELS || part->frame != frame)
                continue;
            show = show ? show
                        : showing_new(x->rom, x->scene,
                                      (showing_options){frame, frame, .repeats = true});
            x->showings[frame] = show->start;
            x->crowded |= errands_blame(show->errands, INT64_MAX) != NULL;
            exam_complain(x, i, showing_complaint(show, part));
        }
    }
}

static check *add_check(scene *s, const char *suffix, rule_id rule, const char *sentence) {
    g_autofree char *name = g_strconcat(s->name, suffix, NULL);
    check *c = check_new(name, rule, sentence);
    g_ptr_array_add(s->checks, c);
    return c;
}

static void add_implied_checks(scene *s) {
    check *pictures = add_check(s, "", RULE_COMPOSE_PRIORITY, s->title ? s->title : "The picture.");
    for (uint32_t frame = 0; frame < s->frames; frame++) {
        const check_part whole = {SUBJECT_PIXELS, frame, .width = DOTCLOCK_WIDTH,
                                  .height = DOTCLOCK_HEIGHT};
        g_array_append_val(pictures->parts, whole);
    }
    bool reads = false;
    for (guint i = 0; i < s->accesses->len; i++)
        reads |= !scene_access_at(s, i)->write;
    if (!reads)
        return;
    check_part all = {SUBJECT_READS, .to = time_at(s->frames, 0, 0), .mask = UINT32_MAX};
    g_array_append_val(
        add_check(s, "-reads", RULE_BUS_REGISTER, "Each read gives the model's data.")->parts, all);
    all.subject = SUBJECT_WAITS;
    g_array_append_val(
        add_check(s, "-waits", RULE_BUS_WAIT, "Each access takes as long as in the model.")->parts,
        all);
}

exam *exam_new(image *rom, scene *s, bool probe, GError **error) {
    capture *reference = s->frames <= EXAM_MAX_FRAMES ? capture_model(s, 0, error) : NULL;
    if (s->frames > EXAM_MAX_FRAMES)
        fail_at(error, scene_path(s), 0, "a ROM with a menu takes scenes of at most %d frames",
                EXAM_MAX_FRAMES);
    if (!reference) {
        scene_free(s);
        return NULL;
    }
    if (s->checks->len == 0)
        add_implied_checks(s);
    exam *x = g_new(exam, 1);
    *x = (exam){rom,
                s,
                probe,
                reference,
                errands_of_scene(s, time_at(s->frames, 0, 0)),
                g_array_new(false, false, sizeof(pass)),
                g_new0(uint32_t, s->frames),
                g_new0(char *, s->checks->len),
                .crowded = false};
    g_array_set_clear_func(x->passes, pass_clear);
    add_access_passes(x);
    for (guint i = 0; i < s->checks->len; i++)
        if (exam_holds(x, i))
            exam_add_edges(x, i);
    for (uint32_t frame = 0; frame < s->frames; frame++)
        add_showing(x, frame);
    return x;
}

void exam_free(exam *x) {

    for (guint i = 0; i < x->scene->checks->len; i++)
        g_free(x->complaints[i]);
    g_array_unref(x->passes);
    g_array_unref(x->errands);
    g_free(x->complaints);
    g_free(x->showings);
    capture_free(x->reference);
    scene_free(x->scene);
    g_free(x);
}
