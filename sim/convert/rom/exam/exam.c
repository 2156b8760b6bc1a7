#include "convert/rom/exam/exam.h"

#include "base/error.h"

#include <string.h>

void exam_complain(exam *x, const check *c, char *complaint) {
    if (complaint && exam_holds(x, c))
        g_hash_table_insert(x->complaints, (check *)c, complaint);
    else
        g_free(complaint);
}

bool exam_add_pass(exam *x, GArray *errands, bool lends_dma) {
    return timetable_make(x->rom, x->scene, errands, (timetable_options){.lends_dma = lends_dma},
                          &x->pass);
}

void exam_observe(exam *x, const check *c, judge_entry entry, int64_t time, const char *words) {
    g_autofree char *what = g_strdup_printf("%s %-*s", time_format(time).text, WHAT_BYTES, words);
    memcpy(entry.what, what, WHAT_BYTES);
    entry.expected &= entry.mask;
    if (x->probe || rule_grade(c->rule) == 'O')
        entry.open = entry.mask;
    const observation o = {c, x->pass, entry};
    g_array_append_val(x->observations, o);
}

/* If that loses a check, it starts again without the reads that only that one wanted. */
static void add_access_passes(exam *x) {
    const guint size = x->rom->bytes->len;
    for (guint lost = G_MAXUINT; lost != g_hash_table_size(x->complaints);) {
        lost = g_hash_table_size(x->complaints);
        g_array_set_size(x->observations, 0);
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
            exam_complain(x, c, showing_complaint(show, part));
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

exam *exam_new(image *rom, const char *path, bool probe, GError **error) {
    g_autoptr(scene) s = scene_load(path, error);
    if (s && s->frames > EXAM_MAX_FRAMES)
        return no_result(fail_at(error, scene_path(s), 0,
                                 "a ROM with a menu takes scenes of at most %d frames",
                                 EXAM_MAX_FRAMES));
    capture *reference = s ? capture_model(s, 0, error) : NULL;
    if (!reference)
        return NULL;
    if (s->checks->len == 0)
        add_implied_checks(s);
    exam *x = g_new(exam, 1);
    *x = (exam){rom,
                s,
                probe,
                reference,
                .errands = errands_of_scene(s, time_at(s->frames, 0, 0)),
                .observations = g_array_new(false, false, sizeof(observation)),
                .showings = g_new0(uint32_t, s->frames),
                .complaints = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    add_access_passes(x);
    for (guint i = 0; i < s->checks->len && !image_overflows(rom); i++)
        if (exam_holds(x, scene_check_at(s, i)))
            exam_add_edges(x, scene_check_at(s, i));
    for (uint32_t frame = 0; frame < s->frames && !image_overflows(rom); frame++)
        add_showing(x, frame);
    s = NULL; /* It is the exam's now. */
    return x;
}

void exam_free(exam *x) {
    g_array_unref(x->errands);
    g_array_unref(x->observations);
    g_hash_table_unref(x->complaints);
    g_free(x->showings);
    capture_free(x->reference);
    scene_free(x->scene);
    g_free(x);
}
