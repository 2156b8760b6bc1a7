/* The status level on the bus: the data of each read. */
#include "judge/edges.h"

#include "base/clock.h"
#include "judge/wording.h"
#include "scene/address.h"

enum { STATUS_WORD = DOTCLOCK_IO + DOTCLOCK_DISPSTAT, REACH = DOTCLOCK_LINE_CYCLES / 8 };

/* A flag is called stuck only if so many reads are wrong, one of them so far from its edges. */
enum { STUCK_READS = 4, STUCK_CYCLES = 64 };

typedef struct {
    size_t index; /* Of the access. */
    int64_t time;
    uint32_t expected, actual, care; /* On their byte lanes. */
} reading;

static const struct {
    pin_id pin;
    uint32_t bits;
    rule_id rule;
} flags[] = {{PIN_VCOUNT, 0x00FF0000, RULE_TIME_LINE},
             {PIN_VBLANK, DOTCLOCK_DISPSTAT_VBLANK, RULE_TIME_VBLANK},
             {PIN_HBLANK, DOTCLOCK_DISPSTAT_HBLANK, RULE_TIME_HBLANK},
             {PIN_VMATCH, DOTCLOCK_DISPSTAT_MATCH, RULE_TIME_MATCH}};

typedef struct {
    comparison *comparison;
    const edge_lists *edges;
    edge_lists pins; /* The core's. */
    /* What the reads near each kind of edge say of its offset. */
    int64_t least[EDGE_KINDS], most[EDGE_KINDS];
    uint32_t seen_high, seen_low; /* The bits of DISPSTAT that the core has shown so. */
    unsigned misread[G_N_ELEMENTS(flags)];
    uint32_t misread_far; /* The flags that were wrong STUCK_CYCLES from their edges. */
} reader;

/* The kind of the flag's edge whose moving could account for a read, or EDGE_KINDS. */
static size_t nearest_kind(const reader *r, size_t flag, reading read, int64_t *since) {
    size_t nearest = EDGE_KINDS;
    int64_t reach = REACH;
    for (size_t k = 0; k < EDGE_KINDS && read.care & flags[flag].bits; k++) {
        const capture_edge *edge = edge_kinds[k].pin == flags[flag].pin
                                       ? edge_nearest(r->edges->of[k], read.time, reach)
                                       : NULL;
        if (edge) {
            nearest = k;
            *since = read.time - edge->time;
            reach = llabs(*since);
        }
    }
    const unsigned line = (uint8_t)(read.expected >> 16), shown = (uint8_t)(read.actual >> 16);
    const unsigned neighbour = (line + (*since >= 0 ? DOTCLOCK_LINES - 1 : 1)) % DOTCLOCK_LINES;
    return flags[flag].pin == PIN_VCOUNT && shown != line && shown != neighbour ? EDGE_KINDS
                                                                                : nearest;
}

static void bound_offsets(reader *r, reading read) {
    r->seen_high |= read.actual & read.care;
    r->seen_low |= ~read.actual & read.care;
    for (size_t flag = 0; flag < G_N_ELEMENTS(flags); flag++) {
        int64_t since = 0;
        const size_t k = nearest_kind(r, flag, read, &since);
        const bool wrong = (read.expected ^ read.actual) & read.care & flags[flag].bits;
        r->misread[flag] += wrong;
        if (wrong && (k == EDGE_KINDS || llabs(since) >= STUCK_CYCLES))
            r->misread_far |= flags[flag].bits;
        if (k < EDGE_KINDS && (since >= 0) != wrong)
            r->most[k] = MIN(r->most[k], since);
        else if (k < EDGE_KINDS)
            r->least[k] = MAX(r->least[k], since + 1);
    }
}

/* Of a flag that has one level in every read. */
static cause cause_of_steady(const reader *r, size_t flag, const edge_kind *kind) {
    if (r->misread[flag] < STUCK_READS || !(r->misread_far & flags[flag].bits))
        return cause_new(kind->rule, "read:DISPSTAT");
    return cause_explained(cause_new(kind->rule, "read:%s:stuck", pin_names[kind->pin]),
                           "On the bus, %s is %d in every read.", kind->noun,
                           !!(r->seen_high & flags[flag].bits));
}

static cause cause_of_flag(const reader *r, size_t flag, size_t k) {
    const edge_kind *kind = &edge_kinds[k];
    const bool late = r->least[k] > 0, exact = r->least[k] == r->most[k];
    const int64_t offset = late ? r->least[k] : r->most[k];
    if (!(r->seen_high & r->seen_low & flags[flag].bits) && kind->pin != PIN_VCOUNT)
        return cause_of_steady(r, flag, kind);
    if (r->least[k] > r->most[k])
        return cause_new(kind->rule, "read:%s:erratic", kind->name);
    const cause why =
        exact ? cause_new(kind->rule, "read:%s:%+" PRId64, kind->name, offset)
              : cause_new(kind->rule, "read:%s:%s", kind->name, late ? "late" : "early");
    return cause_explained(why, "On the bus, %s %s %s%s.", kind->noun, kind->verb,
                           exact ? "" : "at least ", phrase_offset(offset).text);
}

/* If the core's pin made its edge on the other side of the read, the read only echoes that. */
static cause cause_near_edge(const reader *r, size_t flag, size_t k, reading read, int64_t since) {
    const comparison *c = r->comparison;
    const capture_edge *own = edge_nearest(r->pins.of[k], read.time - since, REACH);
    if (own && (read.time >= own->time) != (since >= 0) && comparison_has_pin(c, own->pin) &&
        !c->device->supplied[edge_kinds[k].rule])
        return cause_of_offset(&edge_kinds[k], own->time - (read.time - since));
    return cause_of_flag(r, flag, k);
}

static void blame(const reader *r, reading read, uint32_t bits, cause why) {
    comparison *c = r->comparison;
    const scene_access *access = scene_access_at(c->scene, read.index);
    const uint32_t address = access->address, size = access->size;
    const difference d = {SUBJECT_READS,
                          LEVEL_STATUS,
                          open_read(c->open, read.index, read.time, bits),
                          {read.time, dotclock_from_lanes(address, size, read.expected),
                           dotclock_from_lanes(address, size, read.actual & read.care), 0, 0},
                          {read.index, (uint64_t)bits << 32 | (read.actual & bits)}};
    comparison_blame(c, &why, &d, access->time, access->time,
                     dotclock_from_lanes(address, size, bits));
}

static void blame_read(const reader *r, reading read) {
    const uint32_t word = scene_access_at(r->comparison->scene, read.index)->address & ~3U;
    uint32_t wrong = (read.expected ^ read.actual) & read.care;
    for (size_t flag = 0; word == STATUS_WORD && flag < G_N_ELEMENTS(flags); flag++) {
        int64_t since = 0;
        const size_t k = nearest_kind(r, flag, read, &since);
        if (wrong & flags[flag].bits)
            blame(r, read, wrong & flags[flag].bits,
                  k < EDGE_KINDS
                      ? cause_near_edge(r, flag, k, read, since)
                      : cause_new(flags[flag].rule, "read:%s", flag ? "DISPSTAT" : "VCOUNT"));
        wrong &= ~flags[flag].bits;
    }
    if (word >= DOTCLOCK_PRAM && wrong)
        blame(r, read, wrong, cause_new(RULE_COUNT, "read:%s", address_owner(word)->name));
    for (unsigned half = 0; word < DOTCLOCK_PRAM && half < 2; half++)
        if (wrong & 0xFFFFU << 16 * half)
            blame(r, read, wrong & 0xFFFFU << 16 * half,
                  cause_new(RULE_BUS_REGISTER, "read:%s", address_format(word + 2 * half).text));
}

/* Whether a write reaches a halfword, through any mirror. */
static bool reaches(const scene *s, const scene_access *write, uint32_t address) {
    scene_setup *setup = (scene_setup *)&s->setup;
    const uint32_t first = write->address & (write->size == DOTCLOCK_WORD ? ~3U : ~1U);
    const uint16_t *half = scene_setup_at(setup, address);
    return write->write &&
           (scene_setup_at(setup, first) == half ||
            (write->size == DOTCLOCK_WORD && scene_setup_at(setup, first + 2) == half));
}

static char *last_write_words(const scene *s, size_t read, uint32_t address) {
    for (size_t i = read; i-- > 0;) {
        const scene_access *write = scene_access_at(s, i);
        if (reaches(s, write, address))
            return g_strdup_printf(" The last write there was write%u %s 0x%0*X at %s.",
                                   8U << write->size, address_format(write->address).text,
                                   2 << write->size, write->value,
                                   scene_time_format(s, write->time).text);
    }
    return g_strdup(s->start ? "" : " Only the set-up wrote there."); /* A dump has a past. */
}

static void describe(const comparison *c, finding *f, const void *context G_GNUC_UNUSED) {
    const wrong_output first = g_array_index(f->wrong, wrong_output, 0);
    const scene_access *access = scene_access_at(c->scene, first.place);
    const uint32_t word = access->address & ~3U, bits = (uint32_t)(first.value >> 32);
    const bool of_flag = word == STATUS_WORD && !(bits & UINT16_MAX & ~DOTCLOCK_DISPSTAT_FLAGS);
    g_autofree char *write =
        of_flag ? g_strdup("")
                : last_write_words(c->scene, first.place, word + (bits & 0xFFFF ? 0 : 2));
    g_autofree char *all = g_strdup_printf(" %s differ.", phrase_count(f->extent, "read").text);
    const bool undriven = bits & ~bits_of_lanes(access_of(c->actual, first.place));
    g_autofree char *given = undriven
                                 ? g_strdup("X, Z or no data")
                                 : g_strdup_printf("0x%0*X", 2 << access->size, f->first.actual);
    f->summary =
        g_strdup_printf("At %s, read%u %s gives %s, not 0x%0*X.%s%s",
                        scene_time_format(c->scene, f->first.time).text, 8U << access->size,
                        address_format(access->address).text, given, 2 << access->size,
                        f->first.expected, write, f->extent > 1 ? all : "");
    g_autofree char *file = g_path_get_basename(c->scene->files->pdata[access->source.file]);
    if (access->source.line)
        lines_add(f->notes, "the read is at %s:%u", file, access->source.line);
}

static GArray *list_readings(const comparison *c, const capture *timed) {
    GArray *readings = g_array_new(false, false, sizeof(reading));
    for (size_t i = 0, registers = 0; i < c->actual->accesses->len; i++) {
        const scene_access *access = scene_access_at(c->scene, i);
        const capture_access *actual = access_of(c->actual, i);
        const capture_access *model = timed && access->address < DOTCLOCK_PRAM
                                          ? access_of(timed, registers++)
                                          : access_of(c->expected, i);
        const uint32_t care = bits_of_lanes(model);
        /* A lane that the core leaves undriven is wrong, whatever is on it. */
        const uint32_t driven = bits_of_lanes(actual);
        const reading read = {i, actual->end, model->data,
                              (actual->data & driven) | (~model->data & ~driven), care};
        if (!access->write && care && comparison_has_pin(c, PIN_BUS_RDATA) &&
            comparison_judges(c, access->time))
            g_array_append_val(readings, read);
    }
    return readings;
}

size_t compare_reads(comparison *c, const edge_lists *expected, const capture *timed) {
    reader r = {.comparison = c, .edges = expected};
    edge_lists_sort(&r.pins, c->actual->edges, INT64_MAX);
    for (size_t k = 0; k < EDGE_KINDS; k++) {
        r.least[k] = INT64_MIN;
        r.most[k] = INT64_MAX;
    }
    g_autoptr(GArray) readings = list_readings(c, timed);
    const reading *all = (const reading *)readings->data;
    for (guint i = 0; i < readings->len; i++)
        if ((scene_access_at(c->scene, all[i].index)->address & ~3U) == STATUS_WORD)
            bound_offsets(&r, all[i]);
    for (guint i = 0; i < readings->len; i++)
        if ((all[i].expected ^ all[i].actual) & all[i].care)
            blame_read(&r, all[i]);
    edge_lists_clear(&r.pins);
    comparison_describe(c, SUBJECT_READS, describe, NULL);
    return readings->len;
}
