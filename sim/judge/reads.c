/* The status level on the bus: the data of each read. */
#include "judge/edges.h"

#include "base/clock.h"
#include "scene/address.h"

#include <stdlib.h>

enum { STATUS_WORD = DOTCLOCK_IO + DOTCLOCK_DISPSTAT, REACH = DOTCLOCK_LINE_CYCLES / 8 };

typedef struct {
    size_t index; /* Of the access. */
    int64_t time;
    uint32_t expected, actual, care; /* On their byte lanes. */
} reading;

/* Reads that are wrong in the same way. */
typedef struct {
    size_t count;
    reading first;
    uint32_t bits;
} tally;

static void count_wrong(tally *wrong, reading r, uint32_t bits) {
    wrong->first = wrong->count++ ? wrong->first : r;
    wrong->bits |= bits;
}

/* What the reads near one kind of edge say of its offset. */
typedef struct {
    tally wrong;
    int64_t least, most;
} bounds;

typedef struct {
    trial *trial;
    const edge_lists *edges;
    edge_lists pins; /* The core's. */
    bounds flags[EDGE_KINDS];
    uint32_t seen_high, seen_low;            /* The bits of DISPSTAT that the core has shown so. */
    tally places[DOTCLOCK_IO_BYTES / 2 + 3]; /* Register halfwords, then the memories. */
} reader;

static uint32_t status_bits(pin_id pin) {
    static const uint32_t bits[] = {
        [PIN_VCOUNT] = 0x00FF0000, [PIN_VBLANK] = 1, [PIN_HBLANK] = 2, [PIN_VMATCH] = 4};
    return pin < G_N_ELEMENTS(bits) ? bits[pin] : 0;
}

/* The kind of the flag's edge that is nearest to a read, or EDGE_KINDS. */
static size_t nearest_kind(const edge_lists *edges, pin_id pin, int64_t time, int64_t *since) {
    size_t nearest = EDGE_KINDS;
    int64_t reach = REACH;
    for (size_t k = 0; k < EDGE_KINDS; k++) {
        const capture_edge *edge =
            edge_kinds[k].pin == pin ? edge_nearest(edges->of[k], time, reach) : NULL;
        if (edge) {
            nearest = k;
            *since = time - edge->time;
            reach = llabs(*since);
        }
    }
    return nearest;
}

/* Whether the core's pin, which is judged by itself, made its edge on the other side of the read
 * than the reference did. */
static bool pin_explains(const reader *r, size_t k, int64_t time, int64_t since) {
    const capture_edge *own = edge_nearest(r->pins.of[k], time - since, REACH);
    return own && (time >= own->time) != (since >= 0) && trial_has_pin(r->trial, own->pin) &&
           !r->trial->device->supplied[edge_kinds[k].rule];
}

/* Returns the bits that a displaced edge accounts for. */
static uint32_t see_flags(reader *r, reading read) {
    uint32_t displaced = 0;
    r->seen_high |= read.actual & read.care;
    r->seen_low |= ~read.actual & read.care;
    for (pin_id pin = PIN_VCOUNT; pin <= PIN_VMATCH; pin++) {
        int64_t since = 0;
        const size_t k = nearest_kind(r->edges, pin, read.time, &since);
        const uint32_t bits = read.care & status_bits(pin);
        if (k == EDGE_KINDS || !bits)
            continue;
        const bool wrong = (read.expected ^ read.actual) & bits;
        const unsigned neighbour =
            ((read.expected >> 16) + (since >= 0 ? DOTCLOCK_LINES - 1 : 1)) % DOTCLOCK_LINES;
        if (wrong && pin == PIN_VCOUNT && (read.actual & bits) >> 16 != neighbour)
            continue;
        bounds *b = &r->flags[k];
        if ((since >= 0) != wrong)
            b->most = MIN(b->most, since);
        else
            b->least = MAX(b->least, since + 1);
        if (wrong && !pin_explains(r, k, read.time, since))
            count_wrong(&b->wrong, read, bits);
        displaced |= bits;
    }
    return displaced;
}

static void see_read(reader *r, const scene_access *access, reading read) {
    uint32_t wrong = (read.expected ^ read.actual) & read.care;
    const uint32_t word = access->address & ~3U;
    if (word == STATUS_WORD)
        wrong &= ~see_flags(r, read);
    if (word >= DOTCLOCK_PRAM) {
        if (wrong)
            count_wrong(&r->places[DOTCLOCK_IO_BYTES / 2 + ((word - DOTCLOCK_PRAM) >> 24)], read,
                        0);
        return;
    }
    for (unsigned half = 0; half < 2; half++)
        if (wrong >> 16 * half & UINT16_MAX)
            count_wrong(&r->places[(word - DOTCLOCK_IO) / 2 + half], read,
                        wrong >> 16 * half & UINT16_MAX);
}

static finding *report(trial *t, const tally *wrong, const char *cause, const char *what) {
    const reading read = wrong->first;
    const scene_access *access = scene_access_at(t->scene, read.index);
    const uint32_t expected = dotclock_from_lanes(access->address, access->size, read.expected);
    const uint32_t actual =
        dotclock_from_lanes(access->address, access->size, read.actual & read.care);
    finding *f =
        trial_mismatch(t, LEVEL_STATUS, VERDICT_FAIL,
                       (judge_spot){.time = read.time, .expected = expected, .actual = actual},
                       wrong->count, cause, "%s %s: %s", phrase_count(wrong->count, "read").text,
                       wrong->count == 1 ? "differs" : "differ", what);
    g_autofree char *file =
        g_path_get_basename(g_ptr_array_index(t->scene->files, access->source.file));
    finding_note(f, "first at %s: read%u %s expected 0x%0*X, core gave 0x%0*X (%s:%u)",
                 time_format(read.time).text, 8U << access->size,
                 address_format(access->address).text, 2 << access->size, expected,
                 2 << access->size, actual, file, access->source.line);
    return f;
}

static void report_flag(const reader *r, const edge_kind *kind, const bounds *b) {
    const uint32_t bits = status_bits(kind->pin);
    const bool late = b->least > 0, exact = b->least == b->most;
    const int64_t offset = late ? b->least : b->most;
    g_autofree char *cause = NULL, *what = NULL;
    if (!(r->seen_high & r->seen_low & bits) && kind->pin != PIN_VCOUNT) {
        cause = g_strdup_printf("read:%s:stuck", pin_names[kind->pin]);
        what = g_strdup_printf("on the bus, %s is %d in every read", kind->noun,
                               !!(r->seen_high & bits));
    } else if (b->least > b->most) {
        cause = g_strdup_printf("read:%s:erratic", kind->name);
        what = g_strdup_printf("on the bus, %s %s at no fixed offset, or not every time",
                               kind->noun, kind->verb);
    } else {
        cause = exact ? g_strdup_printf("read:%s:%+" PRId64, kind->name, offset)
                      : g_strdup_printf("read:%s:%s", kind->name, late ? "late" : "early");
        what = g_strdup_printf("on the bus, %s %s %s%s", kind->noun, kind->verb,
                               exact ? "" : "at least ", phrase_offset(offset).text);
    }
    edge_allow_open_rule(r->trial, kind->pin, report(r->trial, &b->wrong, cause, what));
}

static void report_place(trial *t, size_t place, const tally *wrong) {
    const size_t registers = DOTCLOCK_IO_BYTES / 2;
    const address_text name = address_format(
        place < registers ? DOTCLOCK_IO + 2 * place : DOTCLOCK_PRAM + ((place - registers) << 24));
    g_autofree char *cause = g_strconcat("read:", name.text, NULL);
    g_autofree char *what =
        wrong->bits ? g_strdup_printf("%s is wrong in bits 0x%04X", name.text, wrong->bits)
                    : g_strconcat(name.text, " holds other data", NULL);
    trial_allow_open_rule(t, report(t, wrong, cause, what));
}

bool reads_agree(trial *t, const edge_lists *expected, const capture *timed, size_t *compared) {
    reader r = {.trial = t, .edges = expected};
    edge_lists_sort(&r.pins, t->actual->edges);
    for (size_t k = 0; k < EDGE_KINDS; k++)
        r.flags[k] = (bounds){.least = INT64_MIN, .most = INT64_MAX};
    for (size_t i = 0, registers = 0; i < t->actual->accesses->len; i++) {
        const scene_access *access = scene_access_at(t->scene, i);
        const capture_access *actual = access_of(t->actual, i);
        const capture_access *model = access->address < DOTCLOCK_PRAM
                                          ? access_of(timed, registers++)
                                          : access_of(t->expected, i);
        const uint32_t care = pin_care(&(dotclock_pins){.bus_rlanes = model->lanes}, PIN_BUS_RDATA);
        if (access->write || !care)
            continue;
        /* A lane that the core leaves undriven is wrong, whatever is on it. */
        const uint32_t driven =
            pin_care(&(dotclock_pins){.bus_rlanes = actual->lanes}, PIN_BUS_RDATA);
        const uint32_t data = (actual->data & driven) | (~model->data & ~driven);
        see_read(&r, access, (reading){i, actual->end, model->data, data, care});
        ++*compared;
    }
    edge_lists_clear(&r.pins);

    const guint before = t->result->findings->len;
    for (size_t k = 0; k < EDGE_KINDS; k++)
        if (r.flags[k].wrong.count)
            report_flag(&r, &edge_kinds[k], &r.flags[k]);
    for (size_t place = 0; place < G_N_ELEMENTS(r.places); place++)
        if (r.places[place].count)
            report_place(t, place, &r.places[place]);
    return t->result->findings->len == before;
}
