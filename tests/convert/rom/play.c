/* Runs a ROM on the test machine, and audits it against the scenes that follow it. */
#include "machine.h"

#include "base/clock.h"

static audit *auditor;
static char *shots;
static gboolean hashes;

/* Each picture that differs from the one before. */
static void on_frame(const dotclock_ppu *ppu) {
    static uint64_t last;
    static unsigned frame;
    audit_picture(auditor, dotclock_frame(ppu));
    const uint64_t hash = shots || hashes ? picture_hash(dotclock_frame(ppu)) : 0;
    if (hashes)
        printf("frame %u %016" PRIx64 " mode %u\n", frame, hash,
               dotclock_peek16(ppu, DOTCLOCK_IO) & DOTCLOCK_DISPCNT_MODE);
    g_autofree char *path =
        shots && hash != last ? picture_series_path(shots, "frame", frame) : NULL;
    g_assert(!path || picture_write(dotclock_frame(ppu), path, NULL));
    last = hash;
    frame++;
}

static bool has_verdicts(const machine *m) {
    return memcmp(m->sram + 12, "DONE", 4) == 0 || memcmp(m->sram + 12, "LOST", 4) == 0;
}

int main(int argc, char **argv) {
    enum { SETTLING_FRAMES = 6 };
    int phase = 0, frames = 0;
    gboolean no_waits = false, until_verdicts = false;
    faults fault = {0};
    g_autofree char *keys = NULL;
    const GOptionEntry entries[] = {
        {"phase", 0, 0, G_OPTION_ARG_INT, &phase, "Start the CPU so many cycles after the PPU",
         "N"},
        {"frames", 0, 0, G_OPTION_ARG_INT, &frames, "Stop after so many", "N"},
        {"keys", 0, 0, G_OPTION_ARG_STRING, &keys, "Press these; by default, stop after them",
         "ABLRUD"},
        {"until-verdicts", 0, 0, G_OPTION_ARG_NONE, &until_verdicts, "Stop when SRAM has them",
         NULL},
        {"shots", 0, 0, G_OPTION_ARG_FILENAME, &shots, "Write the pictures", "DIR"},
        {"hashes", 0, 0, G_OPTION_ARG_NONE, &hashes, "Print their hashes", NULL},
        {"no-waits", 0, 0, G_OPTION_ARG_NONE, &no_waits, "A fault", NULL},
        {"late-irq", 0, 0, G_OPTION_ARG_INT, &fault.irq, "A fault", "N"},
        {"late-dma", 0, 0, G_OPTION_ARG_INT, &fault.dma, "A fault", "N"},
        {"late-status", 0, 0, G_OPTION_ARG_INT, &fault.status, "A fault", "1"},
        {"slow-load", 0, 0, G_OPTION_ARG_INT, &fault.load, "A fault", "N"},
        {"slow-rom", 0, 0, G_OPTION_ARG_INT, &fault.rom, "A fault", "N"},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new("ROM SCENE...");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autofree char *rom = NULL;
    gsize bytes;
    if (!g_option_context_parse(context, &argc, &argv, NULL) || argc < 3 ||
        !g_file_get_contents(argv[1], &rom, &bytes, NULL))
        return 2;

    g_autofree machine *m = machine_new(rom, bytes, no_waits ? DOTCLOCK_NO_WAIT_STATES : 0, phase);
    m->audit = auditor = audit_new(m->rom, argv + 2);
    m->fault = fault;
    m->on_frame = on_frame;
    m->keys = keys ? keys : "";
    for (int left = frames ? frames : SETTLING_FRAMES; left > 0;) {
        for (const int64_t end = m->now + DOTCLOCK_FRAME_CYCLES; m->now < end;)
            cpu_step(m);
        machine_catch_up(m);
        left -= frames || (until_verdicts ? has_verdicts(m) : !*m->keys);
    }
    audit_end(auditor);
    for (size_t i = 0; i < sizeof m->sram && m->sram[i] != 0xFF; i++)
        putchar(m->sram[i]);
    return 0;
}
