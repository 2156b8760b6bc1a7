#include "convert/rom/menu/sheet.h"

#include <string.h>

static const observation *observation_at(const exam *x, guint index) {
    return &g_array_index(x->observations, observation, index);
}

static void add_lines(GArray *lines, const exam *x, const check *c) {
    for (guint i = 0; exam_holds(x, c) && i < x->observations->len; i++) {
        const sheet_line line = {x, c, x->probe ? observation_at(x, i) : NULL};
        if (observation_at(x, i)->check != c)
            continue;
        g_array_append_val(lines, line);
        if (!x->probe)
            return;
    }
}

GArray *sheet_lines(const GPtrArray *exams) {
    GArray *lines = g_array_new(false, false, sizeof(sheet_line));
    for (guint i = 0; i < exams->len; i++) {
        const exam *x = exams->pdata[i];
        for (guint j = 0; j < x->scene->checks->len; j++)
            add_lines(lines, x, scene_check_at(x->scene, j));
    }
    return lines;
}

/* Gives the sheet a state, and copies it to SRAM. */
static void save(image *rom, const GArray *lines, const char *state) {
    uint32_t word;
    memcpy(&word, state, sizeof word);
    script_set(rom, EWRAM + HEAD_STATE, word);
    script_do(rom, DO_COPY, EWRAM, SRAM, sheet_address(lines->len) - EWRAM, 0);
}

static void clear_words(image *rom, uint32_t address, size_t count) {
    g_autofree uint32_t *zeros = g_new0(uint32_t, count);
    script_store(rom, address, zeros, count * sizeof *zeros, true);
}

void sheet_clear(image *rom, const GArray *lines, const char *state) {
    enum { NAME_BYTES = LINE_BYTES - LINE_NAME - 1 };
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%-*s\n", LINE_BYTES - 1,
                    "dotclock 1  ---- PASS 0000 OPEN 0000 FAIL 0000 LATE 0000");
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *name = g_str_to_ascii(sheet_line_at(lines, i)->check->name, "C");
        g_string_append_printf(text, "%-*s%-*.*s\n", LINE_NAME, "----", NAME_BYTES, NAME_BYTES,
                               name);
    }
    script_store(rom, EWRAM, text->str, text->len, false);
    clear_words(rom, sheet_mark_address(0), SHEET_MAX_LINES);
    save(rom, lines, state);
}

/* Those of the observations that are for this line. */
static GArray *entries_for(const sheet_line *line, const observation *first, guint count) {
    GArray *entries = g_array_new(false, false, sizeof(judge_entry));
    for (const observation *o = first; o < first + count; o++)
        if (line->only ? o == line->only : o->check == line->check)
            g_array_append_val(entries, o->entry);
    return entries;
}

/* The pass that begins with this observation. Returns how many it has. */
static guint run_pass(image *rom, const exam *x, guint index, const GArray *lines, label unlocked) {
    const observation *first = observation_at(x, index);
    guint count = 1;
    while (index + count < x->observations->len && first[count].pass == first->pass)
        count++;
    bool run = false;
    for (guint i = 0; i < lines->len; i++) {
        const sheet_line *line = sheet_line_at(lines, i);
        g_autoptr(GArray) entries = line->exam == x ? entries_for(line, first, count) : NULL;
        if (!entries || entries->len == 0)
            continue;
        if (!run) {
            script_load(rom, x->scene, true);
            clear_words(rom, RESULTS, RESULT_WORDS);
            script_do(rom, DO_RUN, first->pass, 1, 0, 0);
            script_branch(rom, DO_IF, VAR_LOCKED, false, unlocked);
            script_blank(rom);
        }
        run = true;
        script_do(rom, DO_JUDGE,
                  image_share(rom, entries->data, entries->len * sizeof(judge_entry)), entries->len,
                  sheet_address(i), sheet_mark_address(i));
    }
    return count;
}

static void count_line(image *rom, guint line) {
    for (sheet_mark mark = MARK_PASS; mark < MARKS; mark++) {
        const label other = script_when(rom, sheet_mark_address(line), mark);
        script_do(rom, DO_COUNT, sheet_count_address(mark) + HEAD_COUNT_BYTES - 2, 0, 0, 0);
        script_place(rom, other);
    }
}

void sheet_fill(image *rom, const GPtrArray *exams, const GArray *lines, label unlocked) {
    sheet_clear(rom, lines, "BUSY");
    for (guint i = 0; i < exams->len; i++) {
        const exam *x = exams->pdata[i];
        for (guint j = 0; j < x->observations->len;)
            j += run_pass(rom, x, j, lines, unlocked);
    }
    for (guint i = 0; i < lines->len; i++)
        if (!sheet_line_at(lines, i)->only)
            count_line(rom, i);
    save(rom, lines, "DONE");
}
