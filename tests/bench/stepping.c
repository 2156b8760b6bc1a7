/* Times the ways of stepping the model: bench-stepping SCENE FRAMES [WAY]. The bus stays idle. */
#include "scene/player.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static dotclock_pins pins[DOTCLOCK_LINE_CYCLES];

static void run_line(dotclock_ppu *ppu) {
    dotclock_run(ppu, DOTCLOCK_LINE_CYCLES, NULL);
}

static void run_line_with_pins(dotclock_ppu *ppu) {
    dotclock_run(ppu, DOTCLOCK_LINE_CYCLES, pins);
}

static void step_line(dotclock_ppu *ppu) {
    for (int i = 0; i < DOTCLOCK_LINE_CYCLES; i++)
        dotclock_step(ppu, NULL, pins);
}

static const struct {
    const char *name;
    void (*line)(dotclock_ppu *ppu);
} ways[] = {{"run", run_line}, {"run+pins", run_line_with_pins}, {"step", step_line}};

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autoptr(scene) s = argc > 2 ? scene_load(argv[1], &error) : NULL;
    if (!s) {
        fprintf(stderr, "%s\n",
                error ? error->message : "usage: bench-stepping SCENE FRAMES [WAY]");
        return 2;
    }
    const long lines = strtol(argv[2], NULL, 10) * DOTCLOCK_LINES;
    for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
        if (argc > 3 && strcmp(argv[3], ways[way].name) != 0)
            continue;
        g_autofree player *p = player_new(s, 0);
        player_run(p, 0, NULL);
        const clock_t start = clock();
        for (long i = 0; i < lines; i++)
            ways[way].line(&p->ppu);
        const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        printf("%-9s %8.1f M cycles/s %7.0f frames/s\n", ways[way].name,
               (double)lines * DOTCLOCK_LINE_CYCLES / seconds / 1e6,
               (double)lines / DOTCLOCK_LINES / seconds);
    }
    return 0;
}
