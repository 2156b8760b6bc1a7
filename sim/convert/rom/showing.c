#include "convert/rom/showing.h"

#include <string.h>

enum { LOOP_LINE = 208, FLAG_LINE = LOOP_LINE - 2, NO_LINE = 0xFF };

static int64_t picture_end(int64_t frame) {
    return time_at(frame, DOTCLOCK_HEIGHT, 0) - 1;
}

/* Brings the PPU from how the last frame leaves it to `wanted`. */
static void add_undoing(showing *show, const player *wanted) {
    const int64_t end = picture_end(show->how.last_frame);
    g_autofree player *held = g_memdup2(wanted, sizeof *wanted);
    player_run(held, end, NULL);
    const dotclock_ppu *to = &wanted->ppu, *from = &held->ppu;
    errands_add_words(show->errands, end, DOTCLOCK_OAM, to->oam, from->oam, DOTCLOCK_OAM_BYTES);
    errands_add_words(show->errands, end, DOTCLOCK_PRAM, to->pram, from->pram, DOTCLOCK_PRAM_BYTES);
    errands_add_words(show->errands, end, DOTCLOCK_VRAM, to->vram, from->vram, DOTCLOCK_VRAM_BYTES);

    /* A window's vertical flag outlasts a frame, so an edge on the next line puts it back. */
    uint16_t edges[G_N_ELEMENTS(to->windows.vertical)];
    for (size_t n = 0; n < G_N_ELEMENTS(edges); n++)
        edges[n] = to->windows.vertical[n] ? FLAG_LINE << 8 | NO_LINE : NO_LINE << 8 | FLAG_LINE;
    errands_add_words(show->errands, time_at(show->how.last_frame, FLAG_LINE - 1, 0),
                      DOTCLOCK_IO + DOTCLOCK_WIN0V, edges, NULL, sizeof edges);

    uint16_t registers[DOTCLOCK_IO_BYTES / 2];
    for (size_t i = 0; i < G_N_ELEMENTS(registers); i++)
        registers[i] = dotclock_peek16(to, DOTCLOCK_IO + 2 * i);
    errands_add_words(show->errands,
                      time_at(show->how.last_frame, FLAG_LINE, DOTCLOCK_CYCLE_SELECT), DOTCLOCK_IO,
                      registers, NULL, sizeof registers);
}

static void compare(showing *show, const player *ours, const player *reference, int64_t frame) {
    const uint16_t *drawn = dotclock_frame(&ours->ppu), *right = dotclock_frame(&reference->ppu);
    if ((show->wrong_frame >= 0 && show->wrong_frame != frame) ||
        memcmp(drawn, right, DOTCLOCK_PIXELS * sizeof *drawn) == 0)
        return;
    show->wrong_frame = frame;
    for (size_t i = 0; i < DOTCLOCK_PIXELS; i++)
        show->wrong[i] |= drawn[i] != right[i];
}

/* One round, of the errands from `next` on, made `shift` cycles after their times. */
static void rehearse(showing *show, player *ours, const player *start, guint next, int64_t shift) {
    g_autofree player *reference = g_memdup2(start, sizeof *start);
    for (int64_t frame = show->how.first_frame;; frame++) {
        const bool over = frame > show->how.last_frame;
        for (; next < show->errands->len; next++) {
            const errand *e = errand_at(show->errands, next);
            if (!over && errand_start(e) >= picture_end(frame))
                break;
            errand_make(ours, errand_start(e) + shift, e);
        }
        if (over)
            return;
        errands_idle(ours, picture_end(frame) + shift);
        player_run(reference, picture_end(frame), NULL);
        compare(show, ours, reference, frame);
    }
}

/* Numbers each line's two parts. */
static int64_t part_of_line(int64_t time) {
    const unsigned cycle = time_split(time).cycle;
    return time - cycle + (cycle >= DOTCLOCK_CYCLE_HBLANK);
}

static bool make_hurried(image *rom, showing *show, timetable_options options) {
    g_autoptr(GArray) sooner = g_array_copy(show->errands);
    for (guint i = 1; i < sooner->len; i++) {
        errand *e = errand_at(sooner, i);
        if (part_of_line(e->due) == part_of_line(e[-1].due))
            e->due = e[-1].due;
    }
    const bool in_time = timetable_make(rom, show->scene, sooner, options, &show->start);
    for (guint i = 0; i < sooner->len; i++) {
        errand *e = errand_at(show->errands, i);
        e->late = (int32_t)(errand_start(errand_at(sooner, i)) - e->due);
    }
    return in_time;
}

showing *showing_new(image *rom, const scene *s, showing_options how) {
    const uint32_t first_frame = how.first_frame, last_frame = how.last_frame;
    g_autoptr(GArray) all = errands_of_scene(s, picture_end(last_frame));
    showing *show = g_new(showing, 1);
    *show = (showing){s, how, .wrong_frame = -1, .errands = errands_writes(all, INT64_MAX)};
    const timetable_options options = {
        .loop_start = time_at((int64_t)first_frame - 1, LOOP_LINE, 0),
        .loop_cycles = how.repeats ? time_at(last_frame - first_frame + 1, 0, 0) : 0};
    g_autofree player *start = player_new(s, 0);
    player_run(start, options.loop_start, NULL);
    if (how.repeats)
        add_undoing(show, start);
    else
        errands_add(show->errands, picture_end(last_frame), DOTCLOCK_BYTE,
                    DOTCLOCK_IO + DOTCLOCK_VCOUNT, false, 0);
    const bool in_time = how.hurries ? make_hurried(rom, show, options)
                                     : timetable_make(rom, s, show->errands, options, &show->start);

    g_autofree player *ours = player_new(s, 0);
    rehearse(show, ours, start, 0, 0);
    const bool first_right = show->wrong_frame < 0;
    if (!in_time && (first_right || first_frame == last_frame)) {
        show->wrong_frame = first_right ? first_frame : show->wrong_frame;
        memset(show->wrong, true, sizeof show->wrong);
    } else if (how.repeats && in_time) {
        guint again = 0;
        while (errand_at(show->errands, again)->due < options.loop_start)
            again++;
        rehearse(show, ours, start, again, options.loop_cycles);
    }
    show->repeats_badly = first_right && show->wrong_frame >= 0;
    return show;
}

void showing_free(showing *show) {
    g_array_unref(show->errands);
    g_free(show);
}

static char *complaint_at(const showing *show, unsigned x, unsigned y) {
    const errand *blamed =
        errands_blame(show->errands, time_at(show->wrong_frame, y, 4 * x + DOTCLOCK_CYCLE_PIXEL));
    g_autofree char *cause =
        blamed && !show->repeats_badly
            ? errand_complaint(show->scene, blamed)
            : g_strdup_printf("%s: a ROM cannot restore the state before a frame",
                              scene_path(show->scene));
    return g_strdup_printf("%s, and frame %" PRId64 " would be wrong from line %u, x %u", cause,
                           show->wrong_frame, y, x);
}

char *showing_complaint(const showing *show, const check_part *area) {
    for (unsigned y = area->y; y < area->y + area->height; y++)
        for (unsigned x = area->x; x < area->x + area->width; x++)
            if (show->wrong[y * DOTCLOCK_WIDTH + x])
                return complaint_at(show, x, y);
    return NULL;
}
