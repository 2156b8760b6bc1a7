/* One clock edge: the bus becomes a scene's accesses, and the outputs a capture. */
#include "device/dump/follower.h"

enum { ALL_LANES = 0xF };

static bool known(follower *f, const logic_value *in, unsigned input, uint32_t used) {
    return !(in[input].unknown & used) ||
           follower_break(f, "the input %s is X or Z at %s", signal_name(input),
                          follower_place(f).text);
}

/* Whether there is a request. One for another part of the system, as on a CPU's own bus, is none.
 */
static bool read_request(follower *f, const logic_value *in, dotclock_request *request) {
    const uint32_t address = in[INPUT_BUS_ADDR].bits, size = in[INPUT_BUS_SIZE].bits;
    if (!known(f, in, INPUT_BUS_REQ, 1) || !in[INPUT_BUS_REQ].bits ||
        !known(f, in, INPUT_BUS_ADDR, ~3U))
        return false;
    f->foreign += !address_valid(address);
    if (!address_valid(address) || !known(f, in, INPUT_BUS_WE, 1) ||
        !known(f, in, INPUT_BUS_SIZE, 3))
        return false;
    if (size > DOTCLOCK_WORD)
        return follower_break(f,
                              "bus_size is %" PRIu32 " at %s; 0 is a byte, 1 a halfword, 2 a word",
                              size, follower_place(f).text);
    const bool write = in[INPUT_BUS_WE].bits;
    const uint32_t aligned = UINT32_MAX << size;
    const uint32_t written =
        write ? dotclock_to_lanes(address, size, dotclock_from_lanes(address, size, UINT32_MAX))
              : 0;
    *request = (dotclock_request){address & aligned, in[INPUT_BUS_WDATA].bits & written,
                                  (uint8_t)size, write};
    return known(f, in, INPUT_BUS_ADDR, aligned) && known(f, in, INPUT_BUS_WDATA, written);
}

static bool same_request(const dotclock_request *a, const dotclock_request *b) {
    return a->address == b->address && a->data == b->data && a->size == b->size &&
           a->write == b->write;
}

/* A request may be older than its segment. */
scene_access follower_access(const follower *f) {
    const dotclock_request *r = &f->request;
    return (scene_access){.time = (uint32_t)MAX(f->since, 0),
                          .address = r->address,
                          .size = r->size,
                          .write = r->write,
                          .value = dotclock_from_lanes(r->address, r->size, r->data)};
}

void follower_end_access(follower *f, int64_t end) {
    segment *s = f->segment;
    const scene_access access = follower_access(f);
    g_array_append_val(s->scene->accesses, access);
    g_array_append_vals(s->capture->accesses, &(capture_access){access.time, end, 0, 0}, 1);
    g_array_index(s->capture->record, dotclock_pins, end).bus_ready = 1;
    ++*(access.write ? &f->writes : &f->reads);
    f->requesting = false;
    f->answer_due = !access.write;
}

/* A lane with an unknown bit counts as not driven. */
static void take_answer(follower *f, const logic_value *in) {
    const GArray *accesses = f->segment->capture->accesses;
    capture_access *read = &g_array_index(accesses, capture_access, accesses->len - 1);
    read->data = in[PIN_BUS_RDATA].bits;
    read->lanes = follower_has(f, PIN_BUS_RLANES) ? (uint8_t)in[PIN_BUS_RLANES].bits : ALL_LANES;
    for (unsigned lane = 0; lane < 4; lane++)
        read->lanes &= ~(!!(in[PIN_BUS_RDATA].unknown >> 8 * lane & 0xFF) << lane);
    f->answer_due = false;
}

/* Without bus_ready, an access to a memory lasts for as long as its request does. */
static void take_bus(follower *f, const logic_value *in) {
    segment *s = f->segment;
    dotclock_request request = {0};
    const bool requested = read_request(f, in, &request);
    const bool held = f->requesting && requested && same_request(&request, &f->request);
    if (f->requesting && !held && follower_has(f, PIN_BUS_READY))
        follower_break(f,
                       "the request for 0x%08" PRIX32
                       " was dropped or changed at %s, before bus_ready: the bus master is at "
                       "fault, not the PPU",
                       f->request.address, follower_place(f).text);
    else if (f->requesting && !held)
        follower_end_access(f, s->now - 1);
    f->hung |= held && s->now - f->since == DOTCLOCK_FRAME_CYCLES;
    if (f->hung)
        follower_break(
            f, "the core hung: the request for 0x%08" PRIX32 " has lasted a whole frame at %s",
            f->request.address, follower_place(f).text);
    f->held |= held;
    if (f->answer_due)
        take_answer(f, in);
    if (!requested || f->broken)
        return;
    f->since = held ? f->since : s->now;
    f->request = request;
    f->requesting = true;
    if (follower_has(f, PIN_BUS_READY) ? in[PIN_BUS_READY].bits : request.address < DOTCLOCK_PRAM)
        follower_end_access(f, s->now);
}

static void note_unknown(follower *f, const logic_value *in, const dotclock_pins *pins) {
    segment *s = f->segment;
    for (pin_id pin = 0; pin < PIN_COUNT && s->now >= s->capture->window.from; pin++)
        if (follower_has(f, pin) && pin != PIN_PIXEL_COLOR && pin != PIN_BUS_RDATA &&
            in[pin].unknown & pin_care(pins, pin))
            capture_note_unknown(s->capture, s->now, 1U << pin);
}

/* Pixels with their place may come on any edge of a faster clock. A stream has one to a cycle. */
static void take_pixel(follower *f, const logic_value *in, dotclock_pins *pins) {
    segment *s = f->segment;
    const bool placed = follower_has(f, PIN_PIXEL_X) && follower_has(f, PIN_PIXEL_Y);
    if (!placed && !in[INPUT_ENABLE].bits)
        return;
    if (!placed) {
        pins->pixel_x = f->streamed % DOTCLOCK_WIDTH;
        pins->pixel_y = MIN(f->streamed / DOTCLOCK_WIDTH, DOTCLOCK_HEIGHT);
        f->streamed++;
    }
    dotclock_pins sent = *pins;
    sent.pixel_color = in[PIN_PIXEL_COLOR].unknown ? PIXEL_UNKNOWN : pins->pixel_color;
    picture_take_pixel(capture_frame(s->capture, 1), &sent);
}

/* A request that lasts one period of a faster clock counts for its whole cycle. */
static void carry_pulses(follower *f, const logic_value *in, dotclock_pins *pins) {
    for (pin_set left = PINS_REQUESTS; left; left &= left - 1) {
        const pin_id pin = (pin_id)__builtin_ctz(left);
        f->pulses |= in[pin].bits << pin;
        pin_put(pins, pin, f->pulses >> pin & 1);
    }
    f->pulses = in[INPUT_ENABLE].bits ? 0 : f->pulses;
}

void follower_take(follower *f, const logic_value in[SIGNAL_COUNT]) {
    segment *s = f->segment;
    if (!known(f, in, INPUT_RESET, 1) || !known(f, in, INPUT_ENABLE, 1))
        return;
    dotclock_pins *pins = &g_array_index(s->capture->record, dotclock_pins, s->now);
    uint32_t any_unknown = 0;
    *pins = (dotclock_pins){0};
#define PIN(symbol, field, width, group, qualifier)                                                \
    pins->field = in[PIN_##qualifier].bits ? in[PIN_##symbol].bits : 0;                            \
    any_unknown |= in[PIN_##symbol].unknown;
#include "pins/pins.def"
#undef PIN
    if (pins->pixel_valid)
        take_pixel(f, in, pins);
    if (!in[INPUT_ENABLE].bits || f->pulses)
        carry_pulses(f, in, pins);
    if (!in[INPUT_ENABLE].bits)
        return;
    if (any_unknown)
        note_unknown(f, in, pins);
    if (f->requesting || f->answer_due || in[INPUT_BUS_REQ].bits || in[INPUT_BUS_REQ].unknown)
        take_bus(f, in);
    if (f->broken)
        return;
    if (in[INPUT_BUS_REQ].bits && !address_valid(in[INPUT_BUS_ADDR].bits))
        pins->bus_ready = 0; /* Another part of the system answers. */
    capture_edges(s->capture, f->run_cycles++ ? s->now : -1, pins);
    s->stamps[s->now++] = f->stamp;
    f->followed++;
    if (s->now < SEGMENT_END)
        return;
    follower_hand_on(f);
    segment_advance(s);
    f->since -= DOTCLOCK_FRAME_CYCLES;
    f->streamed = 0;
}
