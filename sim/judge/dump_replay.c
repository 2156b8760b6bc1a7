#include "judge/dump_replay.h"

#include "base/clock.h"
#include "judge/evidence.h"
#include "trace/explain/explain.h"

level pin_level(pin_id pin) {
    if (pin <= PIN_DMA_VIDEO || pin == PIN_BUS_RDATA || pin == PIN_BUS_RLANES)
        return LEVEL_STATUS;
    return pin == PIN_BUS_READY ? LEVEL_WAIT : LEVEL_CYCLE;
}

static bool set_up_checker(replay *r, GError **error) {
    /* Below the midline level no verdict may depend on how long an access takes. */
    signal_map map = *r->map;
    map.variants |= r->level < LEVEL_MIDLINE ? DOTCLOCK_NO_WAIT_STATES : 0;
    for (pin_id pin = 0; pin < PIN_COUNT; pin++)
        map.pins &= ~((pin_set)(pin_level(pin) > r->level) << pin);
    checker_init(&r->checker);
    r->checker.registers_only = r->level < LEVEL_WAIT;
    r->checker.needed = r->has_pictures ? CANVAS_PINS : 0;
    return map_apply(&map, &r->checker, error);
}

replay *replay_new(vcd_reader *reader, const signal_map *map, level at, GError **error) {
    g_autoptr(replay) r = g_new0(replay, 1);
    r->reader = reader;
    r->map = map;
    r->level = at;
    r->past = recent_new();
    r->has_pictures = (map->pins & CANVAS_PINS) == CANVAS_PINS;
    r->canvas.addressed = map->roles[PIN_PIXEL_X].line && map->roles[PIN_PIXEL_Y].line;
    r->fault_notes = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(r->tallies); i++)
        r->tallies[i].notes = g_ptr_array_new_with_free_func(g_free);
    if (!set_up_checker(r, error))
        return NULL;

    g_autoptr(catalog) signals = catalog_new(map);
    if (!vcd_header(reader, catalog_declare, signals)) {
        g_propagate_error(error, g_steal_pointer(&reader->words.error));
        return NULL;
    }
    if (!(r->sampler = sampler_new(map, signals, &r->checker, error)))
        return NULL;
    for (unsigned i = 0; i < r->sampler->tap_count; i++)
        vcd_watch(reader, r->sampler->taps[i].from.code);
    return g_steal_pointer(&r);
}

void replay_free(replay *r) {
    for (size_t i = 0; i < G_N_ELEMENTS(r->tallies); i++)
        g_ptr_array_unref(r->tallies[i].notes);
    g_ptr_array_unref(r->fault_notes);
    g_clear_error(&r->evidence_error);
    recent_free(r->past);
    g_free(r->sampler);
    g_free(r);
}

static void write_evidence(replay *r, int64_t time, int64_t end) {
    if (r->evidence_written || !r->folder)
        return;
    r->evidence_written = true;
    const player *start = &r->past->older;
    const waves_range range = waves_around(time, MAX(start->now, end - RECENT_CYCLES), end);
    const waves_device core = recent_waves(r->past, r->map->pins);
    size_t first = 0;
    if (evidence_waves(r->outcome, r->folder, start, range, &core, &r->evidence_error) &&
        r->has_pictures && canvas_compare(&r->canvas, &first))
        evidence_pictures(r->outcome, r->folder, 0, r->canvas.expected.pixels,
                          r->canvas.actual.pixels, &r->evidence_error);
}

/* This waits until the frame is drawn, or the run ends at `end`, so as to show what followed. */
static void explain_fault(replay *r, int64_t end) {
    const checker *c = &r->checker;
    if (c->first_fault == PIN_COUNT || r->fault_explained)
        return;
    r->fault_explained = true;
    const int64_t time = c->faults[c->first_fault].first.time;
    explain_pin(&r->past->older, time, c->first_fault, r->fault_notes);
    write_evidence(r, time, end);
}

static void explain_picture(replay *r, size_t index, int64_t end, GPtrArray *notes) {
    const pixel_position at = {time_split(end).frame, index % DOTCLOCK_WIDTH,
                               index / DOTCLOCK_WIDTH};
    const uint16_t actual = r->canvas.actual.pixels[index];
    g_ptr_array_add(
        notes, g_strdup_printf(
                   "first at frame %" PRId64 ", line %u, x %u: expected %s, core gave %s", at.frame,
                   at.y, at.x, pin_format(PIN_PIXEL_COLOR, r->canvas.expected.pixels[index]).text,
                   actual == PIXEL_MISSING ? "none" : pin_format(PIN_PIXEL_COLOR, actual).text));
    explain_pixel_briefly(&r->past->older, at, notes);
    write_evidence(r, time_at(at.frame, at.y, DOTCLOCK_CYCLE_PIXEL + 4 * at.x), end);
}

/* Part of a picture can fail its level, but not pass it. */
static void judge_picture(replay *r, bool whole, int64_t end) {
    picture_tally *tally = &r->tallies[r->canvas.needed];
    size_t first = 0;
    const size_t wrong = r->canvas.needed <= r->level ? canvas_compare(&r->canvas, &first) : 0;
    tally->frames += whole || wrong;
    tally->wrong_pixels += wrong;
    if (wrong && tally->wrong_frames++ == 0)
        explain_picture(r, first, end, tally->notes);
}

static void end_frame(replay *r) {
    explain_fault(r, r->checker.time);
    if (r->has_pictures && r->canvas.expected_count == DOTCLOCK_PIXELS)
        judge_picture(r, true, r->checker.time);
    canvas_clear(&r->canvas);
    recent_turn_over(r->past, &r->checker);
    if (time_split(r->checker.time).frame + 1 == SCENE_MAX_FRAMES)
        checker_break(&r->checker, "over %d frames since reset", SCENE_MAX_FRAMES - 1);
}

/* The run ends, or is reset, at `end`. The cycle level has compared every pixel as it came. */
static void end_run(replay *r, int64_t end) {
    explain_fault(r, end);
    if (r->has_pictures && r->level < LEVEL_CYCLE && canvas_cut(&r->canvas, time_split(end).line))
        judge_picture(r, false, end);
}

static void restart(replay *r, int64_t end) {
    end_run(r, end);
    recent_restart(r->past, &r->checker);
    canvas_clear(&r->canvas);
    r->canvas.needed = LEVEL_FRAME;
    r->canvas.written_in_blank = false;
}

static void end_step(replay *r, uint64_t dump_time) {
    checker *c = &r->checker;
    const bool was_in_reset = c->in_reset;
    const int64_t before = c->time;
    const bool edge = sampler_step(r->sampler);
    if (c->in_reset && !was_in_reset)
        restart(r, before);
    if (!edge || c->in_reset || !c->was_reset || c->broken)
        return;
    const bool ran = c->time != before;
    if (ran) {
        recent_add_cycle(r->past, c);
        canvas_add_cycle(&r->canvas, c);
    }
    if (r->has_pictures)
        canvas_add_edge(&r->canvas, c, r->sampler->sampled, ran);
    if (c->first_fault != PIN_COUNT && r->fault_notes->len == 0)
        g_ptr_array_add(r->fault_notes,
                        g_strdup_printf("in the dump: just before the edge at %s",
                                        vcd_time_format(r->reader, dump_time).text));
    if (ran && dotclock_cycle(&c->ppu) == 0 && dotclock_line(&c->ppu) == CANVAS_DONE_LINE)
        end_frame(r);
}

/* While a dump is off its signals are unknown, which matters only if it comes on again. */
static void resume(replay *r) {
    if (r->checker.was_reset && !r->checker.in_reset)
        tokens_fail(&r->reader->words, "the dump has a gap ($dumpoff), so the PPU's state is lost");
    sampler_forget(r->sampler);
}

bool replay_run(replay *r, GError **error) {
    vcd_reader *reader = r->reader;
    uint64_t dump_time = 0;
    vcd_change change;
    while (!r->checker.broken && !reader->words.error) {
        const vcd_event event = vcd_next(reader, &change);
        if (event == VCD_VALUE) {
            if (!reader->off &&
                !sampler_change(r->sampler, change.code, change.digits.text, change.digits.length))
                tokens_fail(&reader->words, "the value does not fit its variable's width");
        } else if (event == VCD_ON) {
            resume(r);
        } else if (event == VCD_TIME || event == VCD_END) {
            end_step(r, dump_time);
            dump_time = reader->time;
            if (event == VCD_END)
                break;
        }
    }
    end_run(r, r->checker.time);
    if (!reader->words.error)
        return true;
    g_propagate_error(error, g_steal_pointer(&reader->words.error));
    return false;
}
