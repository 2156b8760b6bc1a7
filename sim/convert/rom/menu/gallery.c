/* The pages that flip between what the PPU draws and what it should draw. */
#include "convert/rom/menu/menu.h"
#include "convert/rom/menu/screen.h"

enum { FLIP_FRAMES = 2 * SECOND / 3, LONGEST_SENTENCE = ROWS - 3 };

typedef struct {
    const exam *exam;
    const check *check;
    uint32_t frame;
} page;

static const page *page_at(const GArray *pages, guint index) {
    return &g_array_index(pages, page, index);
}

static bool is_on(const check_part *part, uint32_t frame) {
    return part->subject == SUBJECT_PIXELS && part->frame == frame;
}

static void add_pages(GArray *pages, const exam *x, bool nets) {
    for (guint i = 0; i < x->scene->checks->len; i++) {
        for (page p = {x, scene_check_at(x->scene, i), 0}; p.frame < x->scene->frames; p.frame++) {
            bool looks = false;
            for (guint j = 0; j < p.check->parts->len; j++)
                looks |= is_on(check_part_at(p.check, j), p.frame);
            if (looks && exam_holds(x, p.check) && p.check->needs_all == nets)
                g_array_append_val(pages, p);
        }
    }
}

/* Outlines what the check looks at. Returns whether more of it is in the screen's upper half. */
static bool add_outlines(image *rom, const page *p) {
    int balance = 0;
    for (guint i = 0; i < p->check->parts->len; i++) {
        const check_part *part = check_part_at(p->check, i);
        if (!is_on(part, p->frame))
            continue;
        const int x = (int)part->x - 1, y = (int)part->y - 1;
        const int width = (int)part->width + 2, height = (int)part->height + 2;
        screen_fill(rom, x, y, width, 1, INK_MARK);
        screen_fill(rom, x, y + height - 1, width, 1, INK_MARK);
        screen_fill(rom, x, y, 1, height, INK_MARK);
        screen_fill(rom, x + width - 1, y, 1, height, INK_MARK);
        balance += 2 * y + height - DOTCLOCK_HEIGHT;
    }
    return balance <= 0;
}

static void add_caption(image *rom, const page *p, guint number, guint count) {
    g_auto(GStrv) sentence = screen_wrap(p->check->sentence, LONGEST_SENTENCE);
    const unsigned rows = g_strv_length(sentence) + 2;
    unsigned row = add_outlines(rom, p) ? ROWS - rows : 0;
    screen_clear_rows(rom, row, rows);
    screen_print(rom, row++, 0, INK_TITLE, p->check->name);
    row = screen_paragraph(rom, row, INK_TEXT, p->check->sentence, LONGEST_SENTENCE);
    g_autofree char *note = g_strdup_printf(
        "%u/%u %s", number + 1, count,
        rule_grade(p->check->rule) == 'O' ? "ours; the rule is open" : "as it should be");
    screen_print(rom, row, 0, INK_DIM, note);

    /* The page's own last showing tells whether its timing can be trusted. */
    const label sound = script_labels(rom, 2), unsound = sound + 1;
    script_branch(rom, DO_IF, VAR_LOCKED, false, unsound);
    script_branch(rom, DO_IF, VAR_LATE, 0, sound);
    script_place(rom, unsound);
    screen_print(rom, row, COLUMNS - sizeof "no lock" + 1, INK_BAD, "no lock");
    script_place(rom, sound);
}

static void add_expected(image *rom, uint32_t packed) {
    script_blank(rom);
    script_do(rom, DO_UNPACK, packed, DOTCLOCK_VRAM, 0, 0);
}

/* With 0 frames it stays until a key is pressed. */
static void add_drawn(image *rom, const page *p, unsigned frames, label pressed) {
    script_load(rom, p->exam->scene, true);
    script_do(rom, DO_RUN, p->exam->showings[p->frame], frames, KEY_ANY, 0);
    script_branch(rom, DO_UNLESS, VAR_PRESSED, 0, pressed);
}

static void add_pause(image *rom, unsigned frames, label pressed) {
    screen_show(rom);
    script_do(rom, DO_WAIT, frames, KEY_ANY, 0, 0);
    script_branch(rom, DO_UNLESS, VAR_PRESSED, 0, pressed);
}

/* Drawn, expected with the caption, drawn, and expected. A probe lacks the last, so that what has
 * no caption is the PPU's answer. Key A holds what is drawn, and lets it go. */
static void add_page(image *rom, const GArray *pages, guint index, label self, links to) {
    const page *p = page_at(pages, index);
    const uint32_t packed =
        image_pack(rom, capture_frame(p->exam->reference, p->frame)->pixels, DOTCLOCK_PIXELS, true);
    const label pressed = script_labels(rom, 3), held = pressed + 1, released = pressed + 2;
    script_place(rom, self);
    add_drawn(rom, p, FLIP_FRAMES, pressed);
    add_expected(rom, packed);
    add_caption(rom, p, index, pages->len);
    add_pause(rom, p->exam->probe ? 6 * SECOND : 2 * SECOND, pressed);
    add_drawn(rom, p, p->exam->probe ? 4 * SECOND : FLIP_FRAMES, pressed);
    if (!p->exam->probe) {
        add_expected(rom, packed);
        add_pause(rom, FLIP_FRAMES, pressed);
    }
    screen_unattended(rom, to.right);
    script_jump(rom, self);

    script_place(rom, held);
    add_drawn(rom, p, 0, released);
    script_place(rom, released);
    script_branch(rom, DO_IF, VAR_PRESSED, KEY_A, self);
    script_place(rom, pressed);
    to.a = held;
    screen_follow(rom, &to);
    script_jump(rom, self);
}

static bool same_picture(const page *a, const page *b) {
    return a->exam == b->exam && a->frame == b->frame;
}

/* Left and Right lead from check to check, and Up and Down from picture to picture. */
void gallery_add(image *rom, const GPtrArray *exams, bool probes, label menu) {
    g_autoptr(GArray) pages = g_array_new(false, false, sizeof(page));
    for (int nets = false; nets <= true; nets++)
        for (guint i = 0; i < exams->len; i++)
            if (((const exam *)exams->pdata[i])->probe == probes)
                add_pages(pages, exams->pdata[i], nets);
    const label first = script_labels(rom, pages->len + 1);
    guint this_picture = 0, last_picture = 0;
    for (guint i = 0, next_picture = 0; i < pages->len; i++) {
        if (i == next_picture) {
            last_picture = this_picture;
            this_picture = i;
        }
        while (next_picture < pages->len &&
               same_picture(page_at(pages, next_picture), page_at(pages, i)))
            next_picture++;
        add_page(rom, pages, i, first + i,
                 (links){i ? first + i - 1 : menu, first + i + 1, first + last_picture,
                         first + next_picture, .b = menu});
    }
    script_place(rom, first + pages->len);
}
