#include "scene/scene.h"

#include "base/digits.h"
#include "base/outfile.h"
#include "scene/address.h"
#include "scene/statement.h"

#include <string.h>

enum { VALUES_PER_LINE = 16, VALUES_PER_BURST = 64, SHORTEST_FILL = 8, VERSION_WITHOUT_CHECKS = 2 };

/* A recording has millions of lines, so the common ones are put together here, without printf(). */
typedef char line_buffer[VALUES_PER_BURST * sizeof " 0x12345678" + 128];

static inline char *add_value(char *end, uint32_t value, dotclock_size size) {
    return digits_append(end, " 0x", value, 16, 2U << size);
}

static void put_line(FILE *out, const char *line, char *end) {
    *end++ = '\n';
    fwrite_unlocked(line, 1, end - line, out);
}

static void put_title(FILE *out, const char *title) {
    g_autofree char *text = g_utf8_make_valid(title, -1);
    g_strdelimit(text, "\"", '\'');
    g_strdelimit(text, "\r\n", ' ');
    fprintf(out, "title \"%s\"\n", text);
}

/* Level and features are left out where reading works them out, so that they follow edits. */
static void put_description(FILE *out, const scene *s) {
    fprintf(out, "version %d\n", s->checks->len ? SCENE_VERSION : VERSION_WITHOUT_CHECKS);
    if (s->title)
        put_title(out, s->title);
    if (s->level != scene_needed_level(s))
        fprintf(out, "level %s\n", level_names[s->level]);
    if (s->features != scene_used_features(s)) {
        fputs("features", out);
        for (unsigned i = 0; i < FEATURE_COUNT; i++)
            if (s->features >> i & 1)
                fprintf(out, " %s", feature_names[i]);
        fputc('\n', out);
    }
    for (unsigned i = 0; i < RULE_COUNT; i++)
        if (s->rules[i])
            fprintf(out, "rule %s\n", rule_names[i]);
    if (s->quick)
        fputs("quick\n", out);
    fprintf(out, "frames %" PRIu32 "\n", s->frames);
}

static void put_registers(FILE *out, const uint16_t *registers) {
    g_autoptr(scene) reset = scene_new("");
    for (unsigned i = 0; i < DOTCLOCK_IO_BYTES / 2;) {
        const uint32_t address = DOTCLOCK_IO + 2 * i;
        const named_address *owner = address_owner(address);
        const bool wide = owner && owner->bytes == 4;
        const uint32_t value = registers[i] | (wide ? (uint32_t)registers[i + 1] << 16 : 0);
        if (value != reset->setup.registers[i])
            fprintf(out, wide ? "set32 %s 0x%08X\n" : "set16 %s 0x%04X\n",
                    address_format(address).text, value);
        i += wide ? 2 : 1;
    }
}

static size_t equal_run(const uint16_t *first, const uint16_t *end) {
    const uint16_t *next = first;
    while (next < end && *next == *first)
        next++;
    return next - first;
}

static void put_memory(FILE *out, uint32_t base, const uint16_t *memory, size_t bytes) {
    const uint16_t *end = memory + bytes / 2;
    for (const uint16_t *next = memory; next < end;) {
        const size_t run = equal_run(next, end);
        const uint32_t address = base + 2 * (next - memory);
        if (*next == 0) {
            next += run;
        } else if (run >= SHORTEST_FILL) {
            fprintf(out, "fill16 %s 0x%04X %zu\n", address_format(address).text, *next, run);
            next += run;
        } else {
            line_buffer line;
            char *filled = stpcpy(stpcpy(line, "set16 "), address_format(address).text);
            for (const uint16_t *last = next + MIN(VALUES_PER_LINE, end - next);
                 next < last && equal_run(next, end) < SHORTEST_FILL; next++)
                filled = add_value(filled, *next, DOTCLOCK_HALF);
            put_line(out, line, filled);
        }
    }
}

/* Where most sprites are hidden, the others then stand out. */
static void put_oam(FILE *out, const uint16_t *oam) {
    static const uint16_t hidden[4] = {DOTCLOCK_ATTR0_DOUBLE};
    enum { ENTRIES = DOTCLOCK_OAM_BYTES / sizeof hidden };
    unsigned count = 0;
    for (unsigned entry = 0; entry < ENTRIES; entry++)
        count += memcmp(oam + 4 * entry, hidden, sizeof hidden) == 0;
    if (count < ENTRIES * 3 / 4) {
        put_memory(out, DOTCLOCK_OAM, oam, DOTCLOCK_OAM_BYTES);
        return;
    }
    fprintf(out, "paint16 OAM 4 %d x == 0 ? 0x%04X : 0  # hides every sprite\n", ENTRIES, *hidden);
    for (unsigned entry = 0; entry < ENTRIES; entry++) {
        const uint16_t *attr = oam + 4 * entry;
        if (memcmp(attr, hidden, sizeof hidden) != 0)
            fprintf(out, "set16 %s 0x%04X 0x%04X 0x%04X 0x%04X  # entry %u\n",
                    address_format(DOTCLOCK_OAM + 8 * entry).text, attr[0], attr[1], attr[2],
                    attr[3], entry);
    }
}

/* How many accesses from `first` are alike and evenly spaced in time: either copies of it, or a
 * burst of writes to consecutive addresses. */
static size_t series_length(const scene_access *first, size_t available, bool burst) {
    const uint32_t stride = burst ? 1U << first->size : 0;
    size_t length = 1;
    for (; length < available; length++) {
        const scene_access *next = &first[length];
        if (next->write != first->write || next->size != first->size ||
            next->address != next[-1].address + stride || (!burst && next->value != first->value) ||
            next->time < next[-1].time || next->time - next[-1].time != first[1].time - first->time)
            break;
    }
    return length;
}

/* Writes one statement, and returns how many accesses it stands for. */
static size_t put_accesses(FILE *out, const scene_access *first, size_t available) {
    const size_t copies = series_length(first, available, false);
    size_t values = first->write;
    if (first->write && copies == 1 && first->address >= DOTCLOCK_PRAM)
        values = series_length(first, MIN(available, VALUES_PER_BURST), true);
    line_buffer line;
    char *end = stpcpy(stpcpy(line, "at "), time_format(first->time).text);
    end = digits_append(end, first->write ? " write" : " read", 8U << first->size, 10, 1);
    end = stpcpy(stpcpy(end, " "), address_format(first->address).text);
    for (size_t i = 0; i < values; i++)
        end = add_value(end, first[i].value, first->size);
    if (copies > 1)
        end = digits_append(end, " repeat ", copies, 10, 1);
    const size_t count = MAX(copies, values);
    if (count > 1 && first[1].time != first->time)
        end = digits_append(end, " every ", first[1].time - first->time, 10, 1);
    put_line(out, line, end);
    return count;
}

static void put_part(FILE *out, const check_part *part) {
    fputs(subject_names[part->subject], out);
    if (part->subject == SUBJECT_PIXELS)
        fprintf(out, " %u %u %u %u %u", part->x, part->y, part->width, part->height, part->frame);
    else
        fprintf(out, " %s %s", time_format(part->from).text, time_format(part->to).text);
    if (part->subject == SUBJECT_READS)
        fprintf(out, " 0x%08X", part->mask);
    const bool named = part->subject == SUBJECT_EDGES || part->subject == SUBJECT_PINS;
    for (unsigned i = 0; named && i < PIN_COUNT; i++)
        if (part->mask >> i & 1)
            fprintf(out, " %s", part->subject == SUBJECT_PINS ? pin_names[i] : edge_kinds[i].name);
    fputc('\n', out);
}

static void put_check(FILE *out, const check *c) {
    g_autoptr(GString) sentence = g_string_new(c->sentence);
    g_string_replace(sentence, "{", "{0,{}", 0); /* Alone, a brace would open an expression. */
    fprintf(out, "check %s %s \"%s\"\n", c->name, rule_names[c->rule], sentence->str);
    if (c->family)
        fprintf(out, "family %s\n", c->family);
    if (c->needs_all)
        fputs("needs all\n", out);
    for (guint i = 0; i < c->needs->len; i++)
        fprintf(out, "needs %s\n", (char *)c->needs->pdata[i]);
    for (guint i = 0; i < c->parts->len; i++)
        put_part(out, check_part_at(c, i));
}

bool scene_save(const scene *s, const char *path, GError **error) {
    g_autoptr(outfile) file = outfile_open(path, error);
    if (!file)
        return false;
    put_description(file->stream, s);
    for (guint i = 0; i < s->checks->len; i++)
        put_check(file->stream, scene_check_at(s, i));
    put_registers(file->stream, s->setup.registers);
    put_memory(file->stream, DOTCLOCK_PRAM, s->setup.pram, sizeof s->setup.pram);
    put_oam(file->stream, s->setup.oam);
    put_memory(file->stream, DOTCLOCK_VRAM, s->setup.vram, sizeof s->setup.vram);
    for (size_t i = 0; i < s->accesses->len;)
        i += put_accesses(file->stream, scene_access_at(s, i), s->accesses->len - i);
    return outfile_commit(file, error);
}
