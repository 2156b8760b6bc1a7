#include "convert/rom/menu/menu.h"

#include "convert/rom/menu/screen.h"

typedef enum { ITEM_RUN, ITEM_VERDICTS, ITEM_PROBES, ITEM_PICTURES, ITEMS } item;
static const char *const item_names[ITEMS] = {"Run the checks", "Verdicts", "Probes of open rules",
                                              "Pictures"};

enum { PAGE_FRAMES = 3 * SECOND, LINES_ON_PAGE = (ROWS - 3) / 2, MARK_COLUMNS = 5, DIGITS = 8 };
static const char *const page_help = "Left, right: turn    B: menu";

typedef struct {
    image *rom;
    const GArray *lines;
    label menu;  /* With the cursor on each item. */
    label items; /* Where each leads. */
} plan;

static const check *check_of(const plan *p, guint line) {
    return sheet_line_at(p->lines, line)->check;
}

/* Ends a page, and begins the next. */
static void turn_page(const plan *p, label previous, label next, unsigned frames) {
    screen_hold(p->rom, &(links){previous, next, previous, next, next, p->menu}, frames, next);
    script_place(p->rom, next);
}

static void print_counts(image *rom, unsigned row) {
    static const ink inks[MARKS] = {[MARK_PASS] = INK_GOOD,
                                    [MARK_OPEN] = INK_TITLE,
                                    [MARK_FAIL] = INK_BAD,
                                    [MARK_LATE] = INK_DIM};
    for (sheet_mark mark = MARK_PASS; mark < MARKS; mark++)
        screen_field(rom, row, (mark - MARK_PASS) * HEAD_COUNT_BYTES, inks[mark],
                     sheet_count_address(mark), HEAD_COUNT_BYTES - 1);
}

static void add_menu(const plan *p, item cursor) {
    enum { FIRST_ROW = 4 };
    image *rom = p->rom;
    const label self = p->menu + cursor, chosen = p->items + cursor;
    script_place(rom, self);
    screen_begin(rom, "dotclock " DOTCLOCK_VERSION, "Up, down: choose    A: start");
    screen_print(rom, 1, 0, INK_DIM, "Checks of the GBA's PPU");
    for (item i = 0; i < ITEMS; i++)
        screen_print(rom, FIRST_ROW + i, 2, i == cursor ? INK_TITLE : INK_TEXT, item_names[i]);
    screen_print(rom, FIRST_ROW + cursor, 0, INK_TITLE, ">");
    print_counts(rom, FIRST_ROW + ITEMS + 1);
    screen_paragraph(rom, FIRST_ROW + ITEMS + 3, INK_DIM,
                     "With no key pressed, all of them run in turn. The screen will flash.", 3);
    screen_hold(rom,
                &(links){self, chosen, p->menu + (cursor + ITEMS - 1) % ITEMS,
                         p->menu + (cursor + 1) % ITEMS, chosen, self},
                PAGE_FRAMES, chosen);
}

static void add_unlocked(const plan *p) {
    image *rom = p->rom;
    sheet_clear(rom, p->lines, "LOST");
    screen_begin(rom, "No lock: no verdicts", "A: pictures    B: menu");
    screen_paragraph(
        rom, 2, INK_BAD,
        "This program could not find the PPU's cycle, so it judges nothing. It needs VCOUNT to "
        "count every 1232 cycles, timer 0, and a CPU with the console's timing in internal RAM.",
        ROWS);
    const label pictures = p->items + ITEM_PICTURES, again = script_here(rom);
    screen_hold(rom, &(links){p->menu, pictures, again, again, pictures, p->menu}, SECOND, again);
}

static void print_mark_if(image *rom, unsigned row, guint line, sheet_mark mark, ink colour) {
    const label other = script_when(rom, sheet_mark_address(line), mark);
    screen_field(rom, row, 0, colour, sheet_address(line), MARK_COLUMNS - 1);
    script_place(rom, other);
}

static void print_mark(image *rom, unsigned row, guint line) {
    screen_field(rom, row, 0, INK_TITLE, sheet_address(line), MARK_COLUMNS - 1);
    print_mark_if(rom, row, line, MARK_PASS, INK_GOOD);
    print_mark_if(rom, row, line, MARK_FAIL, INK_BAD);
}

/* What was looked at, and the expected and the actual value. */
static void print_values(image *rom, unsigned row, ink colour, guint line) {
    enum { VALUES = 2 * DIGITS + 1 };
    screen_field(rom, row, 0, colour, sheet_address(line) + LINE_WHAT, COLUMNS - VALUES - 1);
    screen_field(rom, row, COLUMNS - VALUES, colour, sheet_address(line) + LINE_EXPECTED, VALUES);
}

static void print_headings(image *rom, unsigned row) {
    screen_print(rom, row, COLUMNS - 2 * DIGITS - 1, INK_DIM, "Expected   Actual");
}

static void add_summary(const plan *p) {
    screen_begin(p->rom, "Verdicts", page_help);
    print_counts(p->rom, 2);
    screen_paragraph(
        p->rom, 4, INK_TEXT,
        "These are the reads, waits, IRQs and DMA requests. Pictures are for you to judge.", ROWS);
    screen_paragraph(p->rom, 8, INK_DIM,
                     "Open: it differs where the sources leave the rule open. Late: the cartridge "
                     "was too slow, so there is no verdict.",
                     ROWS);
}

/* A page that is passed over unless the check failed. */
static void add_failure(const plan *p, guint line) {
    image *rom = p->rom;
    const label next = script_when(rom, sheet_mark_address(line), MARK_FAIL);
    screen_begin(rom, check_of(p, line)->name, page_help);
    print_mark(rom, 2, line);
    screen_field(rom, 2, MARK_COLUMNS, INK_TEXT, sheet_address(line) + LINE_WHAT, WHAT_BYTES);
    screen_print(rom, 4, 0, INK_DIM, "Expected");
    screen_field(rom, 4, DIGITS + 1, INK_TEXT, sheet_address(line) + LINE_EXPECTED, DIGITS);
    screen_print(rom, 5, 0, INK_DIM, "Actual");
    screen_field(rom, 5, DIGITS + 1, INK_BAD, sheet_address(line) + LINE_ACTUAL, DIGITS);
    screen_paragraph(rom, 7, INK_TEXT, check_of(p, line)->sentence, ROWS - 8);
    turn_page(p, p->items + ITEM_VERDICTS, next, PAGE_FRAMES);
}

static void add_list(const plan *p, guint first, guint end) {
    screen_begin(p->rom, "All verdicts", page_help);
    print_headings(p->rom, 0);
    for (guint i = first, row = 2; i < end; i++, row += 2) {
        print_mark(p->rom, row, i);
        screen_print(p->rom, row, MARK_COLUMNS, INK_TEXT, check_of(p, i)->name);
        print_values(p->rom, row + 1, INK_DIM, i);
    }
}

/* The lines of one probe. Returns the line after them. */
static guint add_numbers(const plan *p, guint first) {
    const check *c = check_of(p, first);
    screen_begin(p->rom, c->name, page_help);
    unsigned row = screen_paragraph(p->rom, 1, INK_TEXT, c->sentence, ROWS / 2);
    print_headings(p->rom, row++);
    guint line = first;
    for (; line < p->lines->len && check_of(p, line) == c && row < ROWS - 1; line++)
        print_values(p->rom, row++, INK_GOOD, line);
    return line;
}

static void add_verdicts(const plan *p, guint checks) {
    image *rom = p->rom;
    label previous = p->items + ITEM_VERDICTS;
    script_place(rom, previous);
    add_summary(p);
    turn_page(p, p->menu, script_labels(rom, 1), PAGE_FRAMES);
    for (guint i = 0; i < checks; i++)
        add_failure(p, i);
    for (guint i = 0; i < checks; i += LINES_ON_PAGE) {
        const label self = script_here(rom);
        add_list(p, i, MIN(i + LINES_ON_PAGE, checks));
        turn_page(p, previous, script_labels(rom, 1), SECOND);
        previous = self;
    }
}

static void add_probes(const plan *p, guint first, const GPtrArray *exams) {
    label previous = p->menu;
    script_place(p->rom, p->items + ITEM_PROBES);
    for (guint i = first; i < p->lines->len;) {
        const label self = script_here(p->rom);
        i = add_numbers(p, i);
        turn_page(p, previous, script_labels(p->rom, 1), 2 * PAGE_FRAMES);
        previous = self;
    }
    gallery_add(p->rom, exams, true, p->menu + ITEM_PROBES);
}

void menu_add(image *rom, const GPtrArray *exams, const GArray *lines) {
    static const char save_kind[] = "SRAM_V113"; /* Emulators and flash cartridges look for it. */
    image_add(rom, save_kind, sizeof save_kind);
    const plan p = {rom, lines, script_labels(rom, ITEMS), script_labels(rom, ITEMS)};
    guint checks = 0;
    while (checks < lines->len && !sheet_line_at(lines, checks)->only)
        checks++;

    sheet_clear(rom, lines, "IDLE");
    for (item i = 0; i < ITEMS; i++)
        add_menu(&p, i);
    const label unlocked = script_here(rom);
    add_unlocked(&p);

    script_place(rom, p.items + ITEM_RUN);
    sheet_fill(rom, exams, lines, unlocked);
    add_verdicts(&p, checks);
    add_probes(&p, checks, exams);
    script_place(rom, p.items + ITEM_PICTURES);
    gallery_add(rom, exams, false, p.menu + ITEM_PICTURES);
    script_set(rom, VAR_TOUCHED, true);
    script_jump(rom, p.menu);
}
