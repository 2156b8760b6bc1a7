/* The passes that judge a check's edges. They make the scene's writes, and in place of its reads
 * they watch one pin:
 *
 *   VCOUNT or a flag  is read in the cycle before each edge, and by another pass in its cycle
 *   an IRQ            likewise in IF, which also keeps any that should not have come
 *   a DMA request     starts a DMA that notes the timer */
#include "convert/rom/exam/exam.h"

#include "trace/open.h"

#include <stdlib.h>

enum {
    CLEARANCE = 12, /* Between an errand that may go anywhere, and other errands or edges. */
    WIDEST_DOUBT = 4,
};

typedef struct {
    int64_t time;
    bool covered;    /* The check looks at it. */
    int early, late; /* How far an open rule lets it move. */
    bool optional;   /* An open rule lets it stay away. */
} edge;

typedef struct {
    exam *exam;
    const check *check;
    pin_id pin;
    uint32_t kinds;   /* Those of the pin's edges. */
    int64_t from, to; /* Around all of the check's parts that have them. */
    GArray *edges;    /* All of the pin's in the scene. */
    GArray *errands;  /* Of the pass that is being made. */
} watch;

static const edge *edge_at(const watch *w, guint index) {
    return &g_array_index(w->edges, edge, index);
}

static bool is_watched(const watch *w, const check_part *part) {
    return part->subject == SUBJECT_EDGES && part->mask & w->kinds;
}

static int open_reach(open_rules *open, const edge_kind *kind, int64_t time, int direction) {
    int reach = 0;
    while (reach < WIDEST_DOUBT &&
           open_edge(open, kind, time, direction * (reach + 1)) != RULE_COUNT)
        reach++;
    return reach;
}

static void find_edges(watch *w) {
    g_autoptr(open_rules) open = open_rules_new(w->exam->scene, 0);
    const GArray *all = w->exam->reference->edges;
    for (guint i = 0; i < all->len; i++) {
        const capture_edge *found = &g_array_index(all, capture_edge, i);
        for (unsigned k = 0; k < EDGE_KINDS; k++) {
            const edge_kind *kind = &edge_kinds[k];
            if (found->pin != w->pin || kind->pin != w->pin ||
                kind->rising != (found->value || w->pin == PIN_VCOUNT))
                continue;
            const uint32_t covered =
                check_covers(w->check, SUBJECT_EDGES, found->time, found->time);
            edge e = {found->time, .covered = covered >> k & 1};
            if (e.covered) {
                e.early = open_reach(open, kind, e.time, -1);
                e.late = open_reach(open, kind, e.time, 1);
                e.optional = open_edge(open, kind, e.time, 0) != RULE_COUNT;
            }
            g_array_append_val(w->edges, e);
        }
    }
}

/* ---- Placing errands ---- */

static void begin_errands(watch *w) {
    g_clear_pointer(&w->errands, g_array_unref);
    w->errands = errands_writes(w->exam->errands, w->to);
}

/* Whether an errand is due less than `before` cycles before that time, or `after` cycles after. */
static bool is_crowded(const watch *w, int64_t time, int before, int after) {
    for (guint i = 0; i < w->errands->len; i++) {
        const errand *e = errand_at(w->errands, i);
        if (time < e->due + e->cycles - 1 + before && e->due < time + after)
            return true;
    }
    return false;
}

static bool is_near_edge(const watch *w, int64_t time, int64_t distance, bool only_uncovered) {
    for (guint i = 0; i < w->edges->len; i++)
        if (llabs(edge_at(w, i)->time - time) < distance &&
            !(only_uncovered && edge_at(w, i)->covered))
            return true;
    return false;
}

/* The nearest time in that direction that is clear of errands and edges. */
static int64_t clear_time(const watch *w, int64_t time, int direction) {
    while (is_crowded(w, time, CLEARANCE, CLEARANCE) || is_near_edge(w, time, CLEARANCE, false))
        time += direction;
    return time;
}

/* Only what a write to DISPSTAT does bears on an edge. */
static void end_errands(watch *w, bool lends_dma) {
    errands_sort(w->errands);
    bool exact = exam_add_pass(w->exam, w->errands, lends_dma);
    const errand *blamed = NULL;
    for (guint i = 0; exact && i < w->errands->len; i++) {
        const errand *e = errand_at(w->errands, i);
        blamed = e->access == OWN_ERRAND ? blamed : e;
        exact = !e->late || e->due < 0 ||
                !(e->keep || (e->address & ~3U) == DOTCLOCK_IO + DOTCLOCK_DISPSTAT);
    }
    if (!exact)
        exam_complain(w->exam, w->check,
                      g_strdup_printf("%s: a ROM cannot watch %s and also make the writes up to %s",
                                      scene_path(w->exam->scene),
                                      edge_kinds[__builtin_ctz(w->kinds)].noun,
                                      time_format(blamed ? blamed->due : w->to).text));
}

/* ---- VCOUNT, flags and IRQs ---- */

/* Where a program reads each pin. */
static const struct {
    uint32_t offset, bits;
    const char *name;
} shown_in[] = {
    [PIN_VCOUNT] = {DOTCLOCK_VCOUNT, UINT8_MAX, "VCOUNT"},
    [PIN_VBLANK] = {DOTCLOCK_DISPSTAT, DOTCLOCK_DISPSTAT_VBLANK, "DISPSTAT"},
    [PIN_HBLANK] = {DOTCLOCK_DISPSTAT, DOTCLOCK_DISPSTAT_HBLANK, "DISPSTAT"},
    [PIN_VMATCH] = {DOTCLOCK_DISPSTAT, DOTCLOCK_DISPSTAT_MATCH, "DISPSTAT"},
    [PIN_IRQ_VBLANK] = {IO_IF, 1 << DOTCLOCK_IRQ_VBLANK, "IF"},
    [PIN_IRQ_HBLANK] = {IO_IF, 1 << DOTCLOCK_IRQ_HBLANK, "IF"},
    [PIN_IRQ_VCOUNT] = {IO_IF, 1 << DOTCLOCK_IRQ_VCOUNT, "IF"},
};

static bool is_irq(const watch *w) {
    return shown_in[w->pin].offset == IO_IF;
}

/* The cycle from which a read shows it. */
static int64_t seen_from(const watch *w, const edge *e) {
    return e->time + (is_irq(w) ? DOTCLOCK_IRQ_LATENCY : 0);
}

static void add_sample(watch *w, int64_t time) {
    errands_add(w->errands, time, DOTCLOCK_BYTE, DOTCLOCK_IO + shown_in[w->pin].offset, false, 0)
        ->keep = true;
}

static void add_acknowledgement(watch *w, int64_t time) {
    errands_add(w->errands, time, DOTCLOCK_BYTE, DOTCLOCK_IO + IO_IF, true, shown_in[w->pin].bits);
}

/* An edge that a write makes is open, and no read can come right beside that write. */
static bool sample_edges(watch *w, int offset) {
    bool any = false;
    for (guint i = 0; i < w->edges->len; i++) {
        const edge *e = edge_at(w, i);
        const int64_t time = seen_from(w, e) + offset;
        if (!e->covered || offset < -e->early - 1 || offset > e->late ||
            (e->late && is_crowded(w, time, ARM_STORE_CYCLES, ARM_LOAD_CYCLES)))
            continue;
        add_sample(w, time);
        any = true;
    }
    return any;
}

/* Looks for edges that should not be there. IF keeps them to the end. A level is read once a line,
 * but not where an edge of another check could make it wrong. */
static void sample_levels(watch *w, const check_part *part) {
    if (is_irq(w)) {
        add_sample(w, clear_time(w, part->to + DOTCLOCK_IRQ_LATENCY, -1));
        return;
    }
    for (int64_t time = part->from + DOTCLOCK_LINE_CYCLES / 2; time <= part->to;
         time += DOTCLOCK_LINE_CYCLES)
        if (!is_near_edge(w, time, 2LL * DOTCLOCK_LINE_CYCLES, true))
            add_sample(w, clear_time(w, time, -1));
}

static void acknowledge_irqs(watch *w, const check_part *part) {
    add_acknowledgement(w, clear_time(w, part->from, -1));
    for (guint i = 0; i < w->edges->len; i++)
        if (edge_at(w, i)->time >= part->from && edge_at(w, i)->time <= part->to)
            add_acknowledgement(w, clear_time(w, edge_at(w, i)->time, 1));
}

static void observe_samples(watch *w) {
    const uint32_t bits = shown_in[w->pin].bits;
    int64_t cleared = 0;
    for (guint i = 0; i < w->errands->len; i++) {
        const errand *sample = errand_at(w->errands, i);
        if (sample->write && sample->address == DOTCLOCK_IO + IO_IF)
            cleared = sample->due;
        if (!sample->keep)
            continue;
        judge_entry entry = {sample->slot, .mask = bits, .expected = sample->value};
        for (guint j = 0; j < w->edges->len; j++) {
            const edge *e = edge_at(w, j);
            const int64_t since = sample->due - seen_from(w, e);
            if (is_irq(w) && since >= 0 && seen_from(w, e) > cleared)
                entry.expected = bits;
            if ((since >= -e->early && since < e->late) ||
                (e->optional && llabs(since) <= WIDEST_DOUBT))
                entry.open = bits;
        }
        exam_observe(w->exam, w->check, entry, sample->due, shown_in[w->pin].name);
    }
}

static void watch_by_reading(watch *w) {
    for (int offset = -WIDEST_DOUBT - 1; offset <= WIDEST_DOUBT; offset++) {
        begin_errands(w);
        if (!sample_edges(w, offset) && offset != 0)
            continue;
        for (guint i = 0; i < w->check->parts->len; i++) {
            const check_part *part = check_part_at(w->check, i);
            if (is_watched(w, part) && is_irq(w))
                acknowledge_irqs(w, part);
            if (is_watched(w, part) && offset == 0)
                sample_levels(w, part);
        }
        end_errands(w, false);
        observe_samples(w);
    }
}

/* ---- DMA requests ---- */

static int64_t add_channel_write(watch *w, int64_t time, int direction, uint32_t offset,
                                 uint32_t value) {
    return errands_add(w->errands, clear_time(w, time, direction), DOTCLOCK_WORD,
                       DOTCLOCK_IO + offset, true, value)
        ->due;
}

/* Each request fills a slot. Those after them stay 0. */
static void observe_requests(watch *w, int64_t on, int64_t off) {
    GArray *requests = w->edges;
    for (guint i = requests->len; i-- > 0;)
        if (edge_at(w, i)->time < on || edge_at(w, i)->time > off)
            g_array_remove_index(requests, i);
    if (requests->len >= RESULT_WORDS) {
        exam_complain(w->exam, w->check,
                      g_strdup_printf("%s: a ROM notes fewer than %d DMA requests",
                                      scene_path(w->exam->scene), RESULT_WORDS));
        return;
    }
    const uint32_t after = RESULTS + 4 * requests->len;
    if (requests->len)
        exam_observe(w->exam, w->check,
                     (judge_entry){after - 4, .mask = TIMER_ON, .expected = TIMER_ON}, w->to,
                     "all DMAs came");
    exam_observe(w->exam, w->check, (judge_entry){after, .mask = TIMER_ON}, w->to, "extra DMA");
    for (guint i = 0; i < requests->len; i++) {
        const edge *e = edge_at(w, i);
        const judge_entry delay = {RESULTS + 4 * i, (uint32_t)e->time, UINT32_MAX, UINT16_MAX,
                                   .expected = DOTCLOCK_DMA_LATENCY};
        if (e->covered)
            exam_observe(w->exam, w->check, delay, e->time, "DMA latency");
    }
}

/* The console starts video capture only if it is on as line 162 begins, and ends it a frame on. */
static void watch_by_dma(watch *w) {
    const bool video = w->pin == PIN_DMA_VIDEO;
    const int64_t frame = time_split(w->from).frame;
    if (video && time_split(w->to).frame != frame) {
        exam_complain(w->exam, w->check,
                      g_strdup_printf("%s: video capture cannot run in two frames in a row",
                                      scene_path(w->exam->scene)));
        return;
    }
    const uint32_t channel = video ? IO_DMA3 : IO_DMA0;
    const dma_timing timing = video                      ? DMA_AT_VIDEO
                              : w->pin == PIN_DMA_HBLANK ? DMA_AT_HBLANK
                                                         : DMA_AT_VBLANK;
    const int64_t start =
        video ? time_at(frame - 1, DOTCLOCK_HEIGHT + 1, DOTCLOCK_CYCLE_HBLANK) : w->from;
    begin_errands(w);
    const int64_t on = add_channel_write(w, start, -1, channel + DMA_CONTROL,
                                         DMA_ON | timing << DMA_TIMING | DMA_WORDS | DMA_REPEAT |
                                             DMA_FIXED << DMA_SOURCE_STEP | 1);
    add_channel_write(w, on, -1, channel + DMA_SOURCE, DOTCLOCK_IO + IO_TIMER);
    add_channel_write(w, on, -1, channel + DMA_TARGET, RESULTS);
    const int64_t off = add_channel_write(w, w->to, 1, channel + DMA_CONTROL, 0);
    end_errands(w, true);
    observe_requests(w, on, off);
}

static void watch_pin(exam *x, const check *c, pin_id pin) {
    watch w = {x, c, pin, .from = INT64_MAX, .to = -1};
    for (unsigned k = 0; k < EDGE_KINDS; k++)
        w.kinds |= (uint32_t)(edge_kinds[k].pin == pin) << k;
    for (guint i = 0; i < c->parts->len; i++) {
        const check_part *part = check_part_at(c, i);
        if (is_watched(&w, part)) {
            w.from = MIN(w.from, part->from);
            w.to = MAX(w.to, part->to);
        }
    }
    if (w.to < 0)
        return;
    w.edges = g_array_new(false, false, sizeof(edge));
    find_edges(&w);
    if (pin == PIN_DMA_VBLANK || pin == PIN_DMA_HBLANK || pin == PIN_DMA_VIDEO)
        watch_by_dma(&w);
    else
        watch_by_reading(&w);
    g_clear_pointer(&w.errands, g_array_unref);
    g_array_unref(w.edges);
}

void exam_add_edges(exam *x, const check *c) {
    for (pin_id pin = 0; PINS_WITH_EDGES >> pin & 1; pin++)
        watch_pin(x, c, pin);
}
