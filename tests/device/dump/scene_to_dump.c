/* scene-to-dump SCENE exact|burst LINES: plays a scene on the model from reset, so its warm-up is
 * the dump's frame 0. Prints a VCD, and writes the memory images to the current folder.
 *
 * `burst` behaves as most real cores do: two clocks to a cycle, every access done in one cycle, and
 * each line's pixels written out during H-blank. */
#include "base/clock.h"
#include "base/outfile.h"
#include "device/dump/follower.h"
#include "scene/player.h"

#include <stdlib.h>
#include <string.h>

static const unsigned clock_code = SIGNAL_COUNT;

typedef struct {
    uint64_t time;
    bool started;
    uint32_t now[SIGNAL_COUNT], written[SIGNAL_COUNT];
    unsigned burst_x, burst_y;
} writer;

static void write_header(void) {
    puts("$timescale 10ns $end\n$scope module bench $end\n$scope module ppu $end");
    printf("$var wire 1 i%u clock $end\n", clock_code);
    for (unsigned i = 0; i < SIGNAL_COUNT; i++)
        printf("$var wire %u i%u %s $end\n", signal_bits(i), i, signal_name(i));
    puts("$upscope $end\n$upscope $end\n$enddefinitions $end");
}

static void write_value(unsigned signal, uint32_t value) {
    if (signal_bits(signal) > 1)
        putchar_unlocked('b');
    for (unsigned bit = g_bit_storage(value); bit-- > 0;)
        putchar_unlocked('0' + (int)(value >> bit & 1));
    printf(signal_bits(signal) > 1 ? " i%u\n" : "i%u\n", signal);
}

/* The signals change in the step of the edge before, as they do in a simulator. */
static void write_clock(writer *w) {
    for (unsigned i = 0; i < SIGNAL_COUNT; i++)
        if (!w->started || w->now[i] != w->written[i])
            write_value(i, w->written[i] = w->now[i]);
    w->started = true;
    printf("#%" PRIu64 "\n0i%u\n#%" PRIu64 "\n1i%u\n", w->time + 1, clock_code, w->time + 2,
           clock_code);
    w->time += 2;
}

static void write_burst_clock(writer *w, const dotclock_ppu *ppu, bool enabled) {
    w->now[INPUT_ENABLE] = enabled;
    w->now[PIN_PIXEL_VALID] = w->burst_x < DOTCLOCK_WIDTH;
    if (w->now[PIN_PIXEL_VALID]) {
        w->now[PIN_PIXEL_COLOR] = dotclock_frame(ppu)[w->burst_y * DOTCLOCK_WIDTH + w->burst_x];
        w->now[PIN_PIXEL_Y] = w->burst_y;
        w->now[PIN_PIXEL_X] = w->burst_x++;
    }
    write_clock(w);
}

static void write_cycle(writer *w, player *p, bool burst) {
    dotclock_request request = {0};
    dotclock_pins pins;
    const bool requested = player_request(p, &request);
    player_step(p, &pins, NULL);
    for (pin_id pin = 0; pin < PIN_COUNT; pin++)
        w->now[pin] = pin_get(&pins, pin);
    w->now[INPUT_BUS_REQ] = burst ? pins.bus_ready : requested;
    w->now[INPUT_BUS_WE] = request.write;
    w->now[INPUT_BUS_SIZE] = request.size;
    w->now[INPUT_BUS_ADDR] = request.address;
    w->now[INPUT_BUS_WDATA] = request.data;
    if (!burst) {
        write_clock(w);
        return;
    }
    if (pins.dma_hblank) {
        w->burst_x = 0;
        w->burst_y = pins.vcount;
    }
    write_burst_clock(w, &p->ppu, false);
    write_burst_clock(w, &p->ppu, true);
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autoptr(scene) s = argc == 4 ? scene_load(argv[1], &error) : NULL;
    if (!s || !write_file("pram.bin", s->setup.pram, sizeof s->setup.pram, &error) ||
        !write_file("vram.bin", s->setup.vram, sizeof s->setup.vram, &error) ||
        !write_file("oam.bin", s->setup.oam, sizeof s->setup.oam, &error)) {
        fprintf(stderr, "%s\n", error ? error->message : "usage: SCENE exact|burst LINES");
        return EXIT_FAILURE;
    }
    const bool burst = strcmp(argv[2], "burst") == 0;
    g_autofree player *p = player_new(s, burst ? DOTCLOCK_NO_WAIT_STATES : 0);
    writer w = {.now = {[INPUT_RESET] = 1, [INPUT_ENABLE] = 1}, .burst_x = DOTCLOCK_WIDTH};
    write_header();
    puts("#0");
    write_clock(&w);
    w.now[INPUT_RESET] = 0;
    for (long left = strtol(argv[3], NULL, 10) * DOTCLOCK_LINE_CYCLES; left > 0; left--)
        write_cycle(&w, p, burst);
    return EXIT_SUCCESS;
}
