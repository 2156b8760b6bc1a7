#include "device/adapter/play.h"

#include "base/clock.h"
#include "base/error.h"
#include "scene/address.h"
#include "trace/waves/waves.h"

enum { SHORT_RUN = 64 };
G_STATIC_ASSERT((int)BENCH_UNKNOWN_COLOR == (int)PIXEL_UNKNOWN);

static int64_t script_now(const playback *p) {
    return simulation_now(p->sim) - p->origin;
}

static int64_t capture_end(const playback *p) {
    return time_at(p->capture->frames->len, 0, 0);
}

static void queue_accesses(const playback *p) {
    bench_shared *shared = p->sim->shared;
    const size_t most = MIN(p->script->accesses->len - p->completed, BENCH_BATCH);
    size_t count = 0;
    for (; count < most; count++) {
        const scene_access *access = scene_access_at(p->script, p->completed + count);
        if (p->origin + access->time >= shared->until)
            break;
        const uint32_t address = access->address & ~((1U << access->size) - 1);
        const uint32_t data =
            access->write ? dotclock_to_lanes(address, access->size, access->value) : 0;
        shared->accesses[count] =
            (bench_access){p->origin + access->time, {address, data, access->size, access->write}};
    }
    shared->access_count = (uint32_t)count;
}

static void take_pixel(playback *p, int64_t time, bench_pixel pixel) {
    const int64_t frame = time_split(time + p->pixel_lead).frame;
    if (frame < 0 || frame >= p->capture->frames->len)
        return;
    p->pixel_writes++;
    if (p->sim->adapter->stream) {
        if (frame != p->stream_frame)
            p->stream_position = 0;
        p->stream_frame = frame;
        pixel.x = p->stream_position % DOTCLOCK_WIDTH;
        pixel.y = MIN(p->stream_position / DOTCLOCK_WIDTH, DOTCLOCK_HEIGHT);
        p->stream_position++;
        GArray *record = p->capture->record;
        if (record && time >= 0 && time < record->len) {
            g_array_index(record, dotclock_pins, time).pixel_x = pixel.x;
            g_array_index(record, dotclock_pins, time).pixel_y = pixel.y;
        }
    }
    if (p->pixels) {
        const waves_pixel sent = {(int32_t)time,       (uint16_t)frame, pixel.color,
                                  (uint8_t)pixel.tick, pixel.x,         pixel.y};
        g_array_append_val(p->pixels, sent);
    }
    if (pixel.x < DOTCLOCK_WIDTH && pixel.y < DOTCLOCK_HEIGHT)
        capture_frame(p->capture, frame)->pixels[pixel.y * DOTCLOCK_WIDTH + pixel.x] = pixel.color;
}

static void take_reply(const playback *p, const scene_access *access, const bench_reply *reply) {
    capture_access taken = {.start = reply->start - p->origin, .end = reply->end - p->origin};
    if (taken.end >= capture_end(p))
        return;
    if (!access->write) {
        taken.data = reply->data;
        taken.lanes = reply->lanes;
    }
    g_array_append_val(p->capture->accesses, taken);
}

static void collect(playback *p, int64_t start) {
    const bench_shared *shared = p->sim->shared;
    const int64_t end = capture_end(p);
    for (size_t i = 0; i < shared->sample_count; i++) {
        const int64_t time = shared->samples[i].time - p->origin;
        if (time < end)
            capture_cycle(p->capture, MAX(time, -1), &shared->samples[i].pins);
        if (p->pins && shared->samples[i].time >= shared->trace_from)
            g_array_append_val(p->pins, shared->samples[i].pins);
        if (time >= 0 && time < end)
            capture_note_unknown(p->capture, time, shared->samples[i].unknown);
    }
    for (size_t i = 0; i < shared->pixel_count; i++)
        take_pixel(p, start + shared->pixels[i].cycle, shared->pixels[i]);
    for (size_t i = 0; i < shared->reply_count; i++)
        take_reply(p, scene_access_at(p->script, p->answered + i), &shared->replies[i]);
}

static bool check_progress(const playback *p, GError **error) {
    const bench_shared *shared = p->sim->shared;
    if (!shared->waiting || shared->now - shared->since < DOTCLOCK_FRAME_CYCLES)
        return true;
    const scene_access *access = scene_access_at(p->script, p->completed);
    return fail(error, "the core hung: bus_ready_o stayed %s for a whole frame, on a %s %s",
                shared->samples[0].unknown >> PIN_BUS_READY & 1 ? "X or Z" : "low",
                access->write ? "write to" : "read of", address_format(access->address).text);
}

/* Runs up to a time of the script. */
static bool play_until(playback *p, int64_t time, GError **error) {
    bench_shared *shared = p->sim->shared;
    shared->record_from = p->capture && p->capture->record ? p->origin : shared->trace_from;
    for (int64_t start; (start = script_now(p)) < time;) {
        shared->until = p->origin + MIN(time, start + BENCH_BATCH);
        queue_accesses(p);
        if (!simulation_command(p->sim, BENCH_RUN, error))
            return false;
        if (p->capture)
            collect(p, start);
        p->completed += shared->completed;
        p->answered += shared->reply_count;
        if (!check_progress(p, error))
            return false;
    }
    return true;
}

bool play_idle(simulation *sim, int64_t until, GError **error) {
    g_autoptr(scene) nothing = scene_new("idle");
    return play_until(&(playback){.sim = sim, .script = nothing}, until, error);
}

bool play_script(simulation *sim, const scene *script, capture *c, GError **error) {
    playback p = {.sim = sim, .script = script, .origin = simulation_now(sim), .capture = c};
    for (size_t left; (left = script->accesses->len - p.answered) > 0;)
        if (!play_until(&p, script_now(&p) + (int64_t)MAX(left, SHORT_RUN), error))
            return false;
    return true;
}

/* The record has read data where the reference does, in the cycle after its access. */
static void align_read_data(const playback *p) {
    dotclock_pins *record = (dotclock_pins *)p->capture->record->data;
    const int64_t length = p->capture->record->len;
    for (int64_t time = 0; time < length; time++)
        record[time].bus_rdata = record[time].bus_rlanes = 0;
    for (size_t i = 0; i < p->capture->accesses->len; i++) {
        const capture_access *access = &g_array_index(p->capture->accesses, capture_access, i);
        if (access->end + 1 < length) {
            record[access->end + 1].bus_rdata = access->data;
            record[access->end + 1].bus_rlanes = access->lanes;
        }
    }
}

bool play_frames(playback *p, int64_t end, GError **error) {
    const adapter *a = p->sim->adapter;
    if (!play_until(p, end + a->read_latency, error))
        return false;
    /* An access that is still held is either just late, or never going to complete. */
    for (const size_t held = p->completed; p->sim->shared->waiting && p->completed == held;)
        if (!play_until(p, script_now(p) + DOTCLOCK_LINE_CYCLES, error))
            return false;
    if (p->capture->record && (a->read_latency != 1 || !adapter_has(a, PIN_BUS_RLANES)))
        align_read_data(p);
    return true;
}
