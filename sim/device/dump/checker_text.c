#include "device/dump/checker_text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

checker_phrase checker_place(int64_t time) {
    checker_phrase out;
    snprintf(out.text, sizeof out.text, "frame %" PRId64 ", line %d, cycle %d",
             time / DOTCLOCK_FRAME_CYCLES, (int)(time / DOTCLOCK_LINE_CYCLES % DOTCLOCK_LINES),
             (int)(time % DOTCLOCK_LINE_CYCLES));
    return out;
}

/* In binary if any bit is unknown. */
static checker_phrase spell(pin_id pin, logic_value value) {
    checker_phrase out = {"0b"};
    if (!value.unknown) {
        snprintf(out.text, sizeof out.text, "%s", pin_format(pin, value.bits).text);
        return out;
    }
    char *next = out.text + (pin_bits(pin) > 1 ? 2 : 0);
    for (unsigned bit = pin_bits(pin); bit-- > 0;)
        *next++ = "01XX"[(value.bits >> bit & 1) | (value.unknown >> bit & 1) << 1];
    *next = '\0';
    return out;
}

checker_phrase checker_unknown_memories(const checker *c) {
    checker_phrase out = {""};
    if (!c->twin_needed)
        return out;
    snprintf(out.text, sizeof out.text, "%s%s%s",
             memcmp(c->ppu.pram, c->twin.pram, sizeof c->ppu.pram) ? " PRAM" : "",
             memcmp(c->ppu.vram, c->twin.vram, sizeof c->ppu.vram) ? " VRAM" : "",
             memcmp(c->ppu.oam, c->twin.oam, sizeof c->ppu.oam) ? " OAM" : "");
    return out;
}

checker_text checker_describe(const checker *c, pin_id pin) {
    const pin_fault *fault = &c->faults[pin];
    checker_text out;
    snprintf(out.text, sizeof out.text, "%s differs at %s: expected %s, core gave %s%s",
             pin_names[pin], checker_place(fault->first.time).text,
             pin_format(pin, fault->first.expected).text,
             spell(pin, (logic_value){fault->first.actual, fault->unknown}).text,
             fault->inferred ? " (inferred, as the request ended there; a core without wait states "
                               "needs the variant no-wait-states)"
                             : "");
    return out;
}

checker_text checker_coverage(const checker *c) {
    checker_text out;
    int length = snprintf(out.text, sizeof out.text,
                          "compared %d of %d pins in %" PRIu64 " cycles, up to %s, with %" PRIu64
                          " writes and %" PRIu64 " reads",
                          __builtin_popcount(c->exercised), PIN_COUNT, c->cycles,
                          checker_place(c->last).text, c->writes, c->reads);
    const char *lead = "; never in use:";
    for (pin_id pin = 0; pin < PIN_COUNT; pin++) {
        if ((c->compared & ~c->exercised) >> pin & 1) {
            length += snprintf(out.text + length, sizeof out.text - (size_t)length, "%s %s", lead,
                               pin_names[pin]);
            lead = "";
        }
    }
    return out;
}
