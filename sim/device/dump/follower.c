#include "device/dump/follower.h"

#include "base/error.h"

#include <string.h>

enum {
    LONGEST_HOLD = 32 * DOTCLOCK_LINE_CYCLES, /* Edges: two lines on the fastest clock. */
    OVERDUE = 2 * DOTCLOCK_LINE_CYCLES,       /* No access to the reference takes so long. */
};

typedef struct {
    logic_value signals[SIGNAL_COUNT];
    uint64_t stamp;
} held_edge;

follower *follower_new(segment_handler *handler, void *context) {
    follower *f = g_new(follower, 1);
    *f = (follower){.pins = PINS_ALL,
                    .level = LEVEL_CYCLE,
                    .handler = handler,
                    .context = context,
                    .segment = segment_new(),
                    .held_back = g_array_new(false, false, sizeof(held_edge))};
    return f;
}

void follower_free(follower *f) {
    segment_free(f->segment);
    g_array_unref(f->held_back);
    g_clear_error(&f->broken);
    g_free(f);
}

bool follower_break(follower *f, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return !f->broken && fail(&f->broken, "%s", text);
}

static time_text place_of(int64_t time) {
    const moment at = time_split(time);
    time_text out;
    g_snprintf(out.text, sizeof out.text, "frame %" PRId64 ", line %u, cycle %u", at.frame, at.line,
               at.cycle);
    return out;
}

time_text follower_place(const follower *f) {
    return place_of(f->running ? scene_shown_time(f->segment->scene, f->segment->now)
                               : f->start + f->held_cycles);
}

/* Time is anchored on the first change of VCOUNT, as it is for an adapter. */
static void begin_run(follower *f, int64_t start) {
    segment *s = f->segment;
    const pin_set pixels = 1U << PIN_PIXEL_VALID | 1U << PIN_PIXEL_COLOR;
    s->device.pins = (f->pins & pixels) == pixels ? f->pins | 1U << PIN_PIXEL_X | 1U << PIN_PIXEL_Y
                                                  : f->pins & ~pixels;
    f->offset = start;
    f->running = true;
    f->requesting = f->answer_due = false;
    f->run_cycles = f->held_cycles = f->pulses = 0;
    f->streamed = start < SEGMENT_FROM ? MAX(start, 0) / DOTCLOCK_LINE_CYCLES * DOTCLOCK_WIDTH : 0;
    segment_begin(s, start, f->skip);
    const uint64_t stamp = f->stamp;
    const held_edge *held = (const held_edge *)f->held_back->data;
    for (guint i = 0; i < f->held_back->len && !f->broken; i++) {
        f->stamp = held[i].stamp;
        follower_take(f, held[i].signals);
    }
    f->stamp = stamp;
    g_array_set_size(f->held_back, 0);
}

static void hold_back(follower *f, const logic_value *signals) {
    held_edge edge = {.stamp = f->stamp};
    memcpy(edge.signals, signals, sizeof edge.signals);
    g_array_append_val(f->held_back, edge);
    f->held_cycles += signals[INPUT_ENABLE].bits;
    const held_edge *held = (const held_edge *)f->held_back->data;
    const logic_value before = held[0].signals[PIN_VCOUNT], now = signals[PIN_VCOUNT];
    const bool counted =
        !before.unknown && !now.unknown && now.bits == (before.bits + 1) % DOTCLOCK_LINES;
    if (f->pinned || !follower_has(f, PIN_VCOUNT) || f->held_back->len == LONGEST_HOLD)
        begin_run(f, f->start);
    else if (counted && signals[INPUT_ENABLE].bits)
        begin_run(f, time_at(0, before.bits + 1, 0) - f->held_cycles);
}

/* Without bus_ready, a request that lasts is one access that waits, or the same access again. Only
 * a core that has always agreed with the reference's wait states is taken to have any. */
static void infer_wait_states(follower *f) {
    segment *s = f->segment;
    if (follower_has(f, PIN_BUS_READY) || s->variants & DOTCLOCK_NO_WAIT_STATES)
        return;
    f->other_waits = f->other_waits || !segment_split_requests(s);
    s->device.pins &= ~(1U << PIN_BUS_READY);
    s->device.pins |= (pin_set)(f->held && !f->other_waits) << PIN_BUS_READY;
}

/* Only bus_ready, in a run that goes on, can still show that the access is just late. */
static void stop_at_hang(follower *f) {
    const segment *s = f->segment;
    const bool may_end = follower_has(f, PIN_BUS_READY) && s->now == SEGMENT_END;
    if (!f->requesting || s->now - f->since < OVERDUE || may_end)
        return;
    f->hung = true;
    follower_break(
        f, "the request for 0x%08" PRIX32 " is still not complete at %s, after %" PRId64 " cycles",
        f->request.address, follower_place(f).text, s->now - f->since);
}

static void stop_at_unknown_memory(follower *f) {
    segment *s = f->segment;
    pin_set relied = s->device.pins;
    if (f->level < LEVEL_CYCLE)
        relied &= 1U << PIN_PIXEL_COLOR | (f->level >= LEVEL_STATUS) << PIN_BUS_RDATA |
                  (f->level >= LEVEL_WAIT) << PIN_BUS_READY;
    const mismatch unknowable = segment_first_unknowable(s, relied);
    if (unknowable.pin == PIN_COUNT)
        return;
    g_autofree char *memories = segment_unknown_memories(s);
    g_clear_error(&f->broken); /* This came first. */
    follower_break(
        f, "%s at %s depends on memory that was never loaded or written; load, or declare zero:%s",
        pin_names[unknowable.pin], place_of(scene_shown_time(s->scene, unknowable.time)).text,
        memories);
    /* A pixel is composed, and a read made, a few cycles before its pin shows it. */
    s->capture->window.until = unknowable.time - (DOTCLOCK_CYCLE_PIXEL - DOTCLOCK_CYCLE_SELECT);
}

void follower_hand_on(follower *f) {
    segment *s = f->segment;
    capture_window *window = &s->capture->window;
    window->seen = s->now;
    window->until = s->now < SEGMENT_END ? s->now : SEGMENT_UNTIL;
    infer_wait_states(f);
    stop_at_hang(f);
    /* A late access belongs to the segment in which it began, and is unfinished there. */
    const scene_access late = follower_access(f);
    if (f->requesting && follower_has(f, PIN_BUS_READY) && f->since < window->until)
        g_array_append_val(s->scene->accesses, late);
    stop_at_unknown_memory(f);
    if (window->from < window->until) {
        f->judged += (uint64_t)(window->until - window->from);
        f->last = scene_shown_time(s->scene, window->until - 1);
        f->handler(f->context, s);
    }
    g_array_set_size(s->scene->accesses, s->capture->accesses->len);
}

static void end_run(follower *f) {
    if (!f->running && f->held_back->len)
        begin_run(f, f->start);
    if (!f->running)
        return;
    segment *s = f->segment;
    /* An access that the end cuts off is not judged, nor is what comes after its start. */
    const bool cut_off = (f->requesting || f->answer_due) && s->now - f->since < OVERDUE;
    if (f->answer_due) { /* Its data was never seen. */
        g_array_set_size(s->scene->accesses, s->scene->accesses->len - 1);
        g_array_set_size(s->capture->accesses, s->capture->accesses->len - 1);
    }
    if (cut_off)
        s->now = f->since;
    follower_hand_on(f);
    /* With no bus_ready to deny it, a last write was made. */
    if (f->requesting && f->request.write && !follower_has(f, PIN_BUS_READY))
        follower_end_access(f, s->now);
    segment_finish(s);
    f->running = false;
}

bool follower_reset_if_active(follower *f, const logic_value signals[SIGNAL_COUNT]) {
    if (signals[INPUT_RESET].bits && !f->in_reset) {
        end_run(f);
        f->was_reset = f->in_reset = true;
    }
    return signals[INPUT_RESET].bits;
}

void follower_edge(follower *f, const logic_value signals[SIGNAL_COUNT]) {
    if (f->broken || follower_reset_if_active(f, signals) || !f->was_reset)
        return;
    f->in_reset &= !signals[INPUT_ENABLE].bits && !signals[INPUT_ENABLE].unknown;
    if (f->running)
        follower_take(f, signals);
    else if (!f->in_reset)
        hold_back(f, signals);
}

void follower_poke16(follower *f, uint32_t address, uint16_t value) {
    segment *s = f->segment;
    const bool begun = f->running || f->held_back->len;
    const scene_access poke = {.time = f->running ? (uint32_t)s->now : f->held_cycles,
                               .address = address & ~1U,
                               .value = value};
    if (begun)
        g_array_append_val(s->scene->pokes, poke);
    for (size_t i = 0; !begun && i < G_N_ELEMENTS(s->starts); i++)
        dotclock_poke16(&s->starts[i], address, value);
}

void follower_zero(follower *f, unsigned memories) {
    for (memory_id memory = 0; memory < MEMORY_COUNT; memory++)
        for (uint32_t at = memory_at(memory)->address, end = at + memory_at(memory)->bytes;
             memories >> memory & 1 && at < end; at += 2)
            follower_poke16(f, at, 0);
}

bool follower_load(follower *f, memory_id memory, uint32_t offset, const char *path,
                   GError **error) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail_errno(error, path, "open");
    const size_t room = memory_at(memory)->bytes - offset;
    g_autofree uint8_t *bytes = g_malloc(room + 1); /* One more shows an overrun. */
    const size_t size = fread(bytes, 1, room + 1, file);
    const bool read = !ferror(file) || fail_errno(error, path, "read");
    fclose(file);
    if (!read)
        return false;
    if (size > room)
        return fail(error, "%s runs past the end of %s", path, memory_names[memory]);
    if (!size || size % 2)
        return fail(error, "%s is empty or ends in half a halfword", path);
    for (uint32_t i = 0, first = memory_at(memory)->address + offset; i < size; i += 2)
        follower_poke16(f, first + i, (uint16_t)(bytes[i] | bytes[i + 1] << 8));
    return true;
}

void follower_finish(follower *f, uint64_t required) {
    end_run(f);
    if (!f->was_reset)
        follower_break(
            f, "nothing was compared: reset was never seen active, so the PPU's state is unknown");
    else if (!f->followed)
        follower_break(
            f,
            "nothing was compared: no enabled clock edge came after reset; is its polarity right?");
    else if (f->followed < required)
        follower_break(f,
                       "the run is cut short: %" PRIu64 " cycles, where the span asks for %" PRIu64,
                       f->followed, required);
    else if (!f->judged)
        follower_break(f, "nothing was compared: all %" PRIu64 " cycles were skipped", f->followed);
    else if (f->foreign && !f->reads && !f->writes)
        follower_break(f,
                       "none of the bus's requests, in %" PRIu64
                       " cycles, has an address in the PPU; bus_addr must be the whole address, as "
                       "in 4'h4 offset[23:0]",
                       f->foreign);
}

char *follower_extent(const follower *f) {
    const pin_set used = f->pins & f->segment->device.pins;
    return g_strdup_printf("compared %d of %d pins in %" PRIu64 " cycles, up to %s, with %" PRIu64
                           " writes and %" PRIu64 " reads",
                           __builtin_popcount(used), PIN_COUNT, f->judged, place_of(f->last).text,
                           f->writes, f->reads);
}
