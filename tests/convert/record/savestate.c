/* make-savestate ROM FRAMES FILE: saves as mGBA's own window does, as V-blank begins. */
#include "convert/record/emulator.h"

int main(int argc, char **argv) {
    g_autoptr(emulator) e = argc == 4 ? emulator_open(argv[1], NULL, NULL) : NULL;
    struct VFile *file = e ? VFileOpen(argv[3], O_RDWR | O_CREAT | O_TRUNC) : NULL;
    if (!file)
        return 1;
    /* The first run ends the part of a frame that follows reset. */
    for (long frames = strtol(argv[2], NULL, 10); frames >= 0; frames--)
        e->core->runFrame(e->core);
    const bool saved = mCoreSaveStateNamed(e->core, file, SAVESTATE_ALL);
    file->close(file);
    return !saved;
}
