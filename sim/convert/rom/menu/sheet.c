#include "convert/rom/menu/sheet.h"

#include <string.h>

static const pass *pass_at(const exam *x, guint index) {
    return &g_array_index(x->passes, pass, index);
}

static const observation *observation_at(const pass *p, guint index) {
    return &g_array_index(p->observations, observation, index);
}

static void add_lines(GArray *lines, const exam *x, guint index) {
    for (guint i = 0; i < x->passes->len; i++) {
        for (guint j = 0; j < pass_at(x, i)->observations->len; j++) {
            const observation *o = observation_at(pass_at(x, i), j);
            const sheet_line line = {x, index, x->probe ? o : NULL};
            if (o->check != index)
                continue;
            g_array_append_val(lines, line);
            if (!x->probe)
                return;
        }
    }
}

GArray *sheet_lines(const GPtrArray *exams) {
    GArray *lines = g_array_new(false, false, sizeof(sheet_line));
    for (guint i = 0; i < exams->len; i++) {
        const exam *x = exams->pdata[i];
        for (guint j = 0; j < x->scene->checks->len; j++)
            if (exam_holds(x, j))
                add_lines(lines, x, j);
    }
    return lines;
}

static void save(image *rom, const GArray *lines) {
    script_do(rom, DO_COPY, EWRAM, SRAM, sheet_address(lines->len) - EWRAM, 0);
}

static void set_state(image *rom, const char *state) {
    uint32_t word;
    memcpy(&word, state, sizeof word);
    script_set(rom, EWRAM + HEAD_STATE, word);
}

static void clear_words(image *rom, uint32_t address, size_t count) {
    g_autofree uint16_t *zeros = g_new0(uint16_t, 2 * count);
    script_do(rom, DO_UNPACK, image_pack(rom, zeros, 2 * count, true), address, 0, 0);
}

void sheet_clear(image *rom, const GArray *lines, const char *state) {
    enum { NAME_BYTES = LINE_BYTES - LINE_NAME - 1 };
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%-*s\n", LINE_BYTES - 1,
                    "dotclock 1  ---- PASS 0000 OPEN 0000 FAIL 0000 LATE 0000");
    for (guint i = 0; i < lines->len; i++) {
        const sheet_line *line = &g_array_index(lines, sheet_line, i);
        g_autofree char *name =
            g_str_to_ascii(scene_check_at(line->exam->scene, line->check)->name, "C");
        g_string_append_printf(text, "%-*s%-*.*s\n", LINE_NAME, "----", NAME_BYTES, NAME_BYTES,
                               name);
    }
    script_do(rom, DO_UNPACK, image_pack(rom, (uint16_t *)(void *)text->str, text->len / 2, false),
              EWRAM, 0, 0);
    clear_words(rom, sheet_mark_address(0), SHEET_MAX_LINES);
    set_state(rom, state);
    save(rom, lines);
}

/* Empty if the pass has nothing for this line. */
static GArray *entries_for(const sheet_line *line, const pass *p) {
    GArray *entries = g_array_new(false, false, sizeof(judge_entry));
    for (guint i = 0; i < p->observations->len; i++) {
        const observation *o = observation_at(p, i);
        if (line->only ? o == line->only : o->check == line->check)
            g_array_append_val(entries, o->entry);
    }
    return entries;
}

static void run_pass(image *rom, const exam *x, const pass *p, const GArray *lines,
                     label unlocked) {
    bool run = false;
    for (guint i = 0; i < lines->len; i++) {
        const sheet_line *line = &g_array_index(lines, sheet_line, i);
        g_autoptr(GArray) entries = line->exam == x ? entries_for(line, p) : NULL;
        if (!entries || entries->len == 0)
            continue;
        if (!run) {
            script_load(rom, x->scene, true);
            clear_words(rom, RESULTS, RESULT_WORDS);
            script_do(rom, DO_RUN, p->start, 1, 0, 0);
            script_branch(rom, DO_IF, VAR_LOCKED, false, unlocked);
            script_blank(rom);
        }
        run = true;
        script_do(rom, DO_JUDGE,
                  image_share(rom, entries->data, entries->len * sizeof(judge_entry)), entries->len,
                  sheet_address(i), sheet_mark_address(i));
    }
}

static void count_line(image *rom, guint line) {
    for (sheet_mark mark = MARK_PASS; mark < MARKS; mark++) {
        const label other = script_labels(rom, 1);
        script_branch(rom, DO_UNLESS, sheet_mark_address(line), mark, other);
        script_do(rom, DO_COUNT, sheet_count_address(mark) + HEAD_COUNT_BYTES - 2, 0, 0, 0);
        script_place(rom, other);
    }
}

void sheet_fill(image *rom, const GPtrArray *exams, const GArray *lines, label unlocked) {
    sheet_clear(rom, lines, "BUSY");
    for (guint i = 0; i < exams->len; i++) {
        const exam *x = exams->pdata[i];
        for (guint j = 0; j < x->passes->len; j++)
            run_pass(rom, x, pass_at(x, j), lines, unlocked);
    }
    for (guint i = 0; i < lines->len; i++)
        if (!g_array_index(lines, sheet_line, i).only)
            count_line(rom, i);
    set_state(rom, "DONE");
    save(rom, lines);
}
