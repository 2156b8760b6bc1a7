#include "judge/stream.h"

#include "judge/evidence.h"
#include "judge/wording.h"

#include <string.h>

enum { FRAME_SHIFT = 40 };

static guint hash_cause(gconstpointer of) {
    const finding *f = of;
    return f->cause ? g_str_hash(f->cause) : 0;
}

static gboolean are_alike(gconstpointer one, gconstpointer other) {
    const finding *a = one, *b = other;
    return a->level == b->level && a->verdict == b->verdict && a->subject == b->subject &&
           g_strcmp0(a->cause, b->cause) == 0;
}

static void tell_total(finding *f) {
    static const char later[] = " Later frames bring the count to ";
    g_autofree char *first = f->summary;
    char *told = strstr(first, later);
    f->summary = g_strdup_printf("%.*s%s%s.", (int)(told ? told - first : (ptrdiff_t)strlen(first)),
                                 first, later, count_format(f->extent).text);
}

/* Takes the finding. The count of segments tells its outputs from those of the others. */
static void add_up(stream *s, finding *f) {
    for (guint i = 0; i < f->wrong->len; i++)
        g_array_index(f->wrong, wrong_output, i).place += s->segments << FRAME_SHIFT;
    finding *earlier = g_hash_table_lookup(s->unlike, f);
    if (!earlier) {
        g_hash_table_add(s->unlike, f);
        g_ptr_array_add(s->result->findings, f);
        s->differing |= (unsigned)finding_differs(f) << f->level;
        return;
    }
    earlier->extent += f->extent;
    if (f->extent)
        tell_total(earlier);
    for (guint i = 0; i < f->wrong->len; i++)
        finding_add_wrong(earlier, g_array_index(f->wrong, wrong_output, i));
    finding_free(f);
}

static void drop_refuted_passes(stream *s) {
    for (guint i = s->result->findings->len; i-- > 0;) {
        const finding *f = result_finding(s->result, i);
        if (f->verdict == VERDICT_PASS && s->differing >> f->level & 1) {
            g_hash_table_remove(s->unlike, f);
            g_ptr_array_remove_index(s->result->findings, i);
        }
    }
}

static void keep(char **slot, char **text) {
    g_free(*slot);
    *slot = g_steal_pointer(text);
}

static void keep_evidence(stream *s, const segment *part, result *own, const finding *first) {
    const capture_window window = part->capture->window;
    const int64_t time = CLAMP(first->first.time, window.from, window.seen - 1);
    s->stamp = part->stamps[time];
    s->first = first;
    g_free(s->unknown_memories);
    s->unknown_memories = segment_unknown_memories(part);
    keep(&s->result->expected, &own->expected);
    keep(&s->result->actual, &own->actual);
    keep(&s->result->difference, &own->difference);
    if (s->options.folder && !s->output_error) {
        g_autofree player *start = segment_player(part);
        const waves_device core = {"core", s->follower->pins, .record = part->capture->record};
        evidence_waves(s->result, s->options.folder, start,
                       waves_around(time, window.from, window.seen), &core, &s->output_error);
    }
}

static result *judge_part(const stream *s, const segment *part, bool whole, const char *folder) {
    const judge_options options = {s->options.level, part->variants, folder, false};
    result *own = judge_capture(&part->device, part->scene, part->capture, &options);
    for (guint i = own->findings->len; i-- > 0;) {
        const finding *f = result_finding(own, i);
        /* Part of a picture can fail a level that was asked for, but not pass it. */
        const bool too_little = f->verdict == VERDICT_PASS && f->level == part->scene->level &&
                                !whole && s->options.level < LEVEL_CYCLE;
        if ((f->level > s->options.level && f->verdict != VERDICT_ERROR) || too_little)
            g_ptr_array_remove_index(own->findings, i);
    }
    return own;
}

/* As in a scene, only the writes since the last picture count. */
static level picture_level(const scene *part) {
    for (guint i = 0; i < part->accesses->len; i++) {
        const scene_access *access = scene_access_at(part, i);
        if (access->write && access->time >= SEGMENT_FROM - SEGMENT_LAG &&
            access->time < SEGMENT_UNTIL - SEGMENT_LAG)
            return scene_picture_level(part, DOTCLOCK_FRAME_CYCLES, SEGMENT_UNTIL);
    }
    return LEVEL_FRAME;
}

static void judge_segment(void *context, segment *part) {
    stream *s = context;
    const capture_window window = part->capture->window;
    const bool whole = window.from <= DOTCLOCK_FRAME_CYCLES + DOTCLOCK_CYCLE_SELECT &&
                       window.until >= SEGMENT_UNTIL;
    part->scene->level = picture_level(part->scene);
    s->pictures[part->scene->level] += whole && part->device.pins >> PIN_PIXEL_COLOR & 1;
    g_autoptr(result) own = judge_part(s, part, whole, s->first ? NULL : s->options.folder);
    const finding *first = result_plainest(own, NULL);
    if (first && s->first && first->verdict > s->first->verdict) { /* Its files take their place. */
        s->first = NULL;
        result_free(own);
        own = judge_part(s, part, whole, s->options.folder);
        first = result_plainest(own, NULL);
    }
    if (first && !s->first)
        keep_evidence(s, part, own, first);
    while (own->findings->len) {
        finding *f = g_ptr_array_steal_index(own->findings, 0);
        f->first.time = scene_shown_time(part->scene, f->first.time);
        add_up(s, f);
    }
    drop_refuted_passes(s);
    s->segments++;
}

stream *stream_new(const char *name, level up_to) {
    stream *s = g_new0(stream, 1);
    s->follower = follower_new(judge_segment, s);
    s->follower->level = s->options.level = up_to;
    s->result = result_named(name);
    s->unlike = g_hash_table_new(hash_cause, are_alike);
    return s;
}

void stream_free(stream *s) {
    follower_free(s->follower);
    g_hash_table_unref(s->unlike);
    g_clear_pointer(&s->result, result_free);
    g_clear_error(&s->output_error);
    g_free(s->unknown_memories);
    g_free(s);
}

void stream_describe(const stream *s, GPtrArray *lines) {
    const follower *f = s->follower;
    if (f->judged)
        g_ptr_array_add(lines, follower_extent(f));
    if (f->offset != f->start)
        lines_add(lines,
                  "time offset: the PPU leaves reset %+" PRId64
                  " cycles into its frame, by the VCOUNT pin",
                  f->offset);
    if (f->held && f->other_waits)
        lines_add(lines,
                  "requests that last over a cycle count as repeats, since the reference's wait "
                  "states do not account for them; if the core has wait states, map bus_ready");
    const guint before = lines->len;
    for (level at = 0; at < G_N_ELEMENTS(s->pictures); at++)
        if (s->pictures[at])
            lines_add(lines, "%s the pictures of %s of level %s",
                      at <= s->options.level ? "compared" : "left out",
                      phrase_count(s->pictures[at], "frame").text, level_names[at]);
    if (lines->len == before)
        lines_add(lines,
                  "compared no whole picture: that needs pixel_valid and pixel_color, from line 0 "
                  "to line %d",
                  SEGMENT_FROM / DOTCLOCK_LINE_CYCLES);
}
