/* Prints the hash of what mGBA has drawn after some frames of a ROM. */
#include "convert/record/emulator.h"

#include <inttypes.h>

int main(int argc, char **argv) {
    g_autoptr(emulator) e = argc == 3 ? emulator_open(argv[1], NULL, NULL) : NULL;
    if (!e)
        return 2;
    for (int64_t frames = g_ascii_strtoll(argv[2], NULL, 10); frames > 0; frames--)
        e->core->runFrame(e->core);
    g_autofree picture *drawn = picture_new();
    emulator_picture(e, drawn);
    printf("%016" PRIx64 "\n", picture_hash(drawn->pixels));
    return emulator_crash() != NULL;
}
