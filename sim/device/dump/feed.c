#include "device/dump/feed.h"

static bool take_error(vcd_reader *reader, GError **error) {
    if (!reader->words.error)
        return true;
    g_propagate_error(error, g_steal_pointer(&reader->words.error));
    return false;
}

sampler *feed_connect(vcd_reader *reader, const signal_map *map, follower *f, GError **error) {
    g_autoptr(catalog) signals = catalog_new(map);
    if (!map_apply(map, f, error) ||
        (!vcd_header(reader, catalog_declare, signals) && !take_error(reader, error)))
        return NULL;
    sampler *s = sampler_new(map, signals, f, error);
    for (unsigned i = 0; s && i < s->tap_count; i++)
        vcd_watch(reader, s->taps[i].from.code);
    return s;
}

/* While a dump is off its signals are unknown, which matters only if it comes on again. */
static void resume(vcd_reader *reader, sampler *s) {
    if (s->follower->was_reset && !s->follower->in_reset)
        tokens_fail(&reader->words, "the dump has a gap ($dumpoff), so the PPU's state is lost");
    sampler_forget(s);
}

bool feed_run(vcd_reader *reader, sampler *s, GError **error) {
    vcd_change given;
    for (vcd_event event = VCD_NOTHING;
         event != VCD_END && !s->follower->broken && !reader->words.error;) {
        event = vcd_next(reader, &given);
        if (event == VCD_VALUE) {
            if (!reader->off &&
                !sampler_change(s, given.code, given.digits.text, given.digits.length))
                tokens_fail(&reader->words, "the value does not fit its variable's width");
        } else if (event == VCD_ON) {
            resume(reader, s);
        } else if (event == VCD_TIME || event == VCD_END) {
            sampler_step(s);
            s->follower->stamp = reader->time;
        }
    }
    return take_error(reader, error);
}
