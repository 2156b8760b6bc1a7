/* A ROM in the making: its bytes, its runtime, and the script that it will run. */
#ifndef SIM_CONVERT_ROM_IMAGE_H
#define SIM_CONVERT_ROM_IMAGE_H

#include "convert/rom/code/runtime.h"
#include "scene/scene.h"

typedef guint label; /* A place in the script, which may be named before it is reached. */

typedef struct {
    GByteArray *bytes; /* Its header is zero but for the first word. */
    runtime routines;
    GHashTable *shared; /* The addresses of what image_share() has added, by content. */
    GArray *script;     /* Of words. */
    GArray *labels;     /* Of the script's words that they stand before. */
    GArray *jumps;      /* Of the script's words that hold a label. */
    uint32_t script_pointer;
} image;

image *image_new(void);
void image_free(image *rom);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(image, image_free)

/* cartridge.c. The logo is copied from the ROM at `logo`, or left blank. */
bool image_fill_header(image *rom, const char *title, const char *logo, GError **error);

/* ---- Data. Each returns its address in the cartridge. ---- */

uint32_t image_add(image *rom, const void *data, size_t bytes);
uint32_t image_add_words(image *rom, const GArray *words);

/* Adds it only once. */
uint32_t image_share(image *rom, const void *data, size_t bytes);

/* For DO_UNPACK. Only with `squeeze` does that read the target, and take a varying time. */
uint32_t image_pack(image *rom, const uint16_t *halves, size_t count, bool squeeze);

void image_patch(image *rom, uint32_t address, uint32_t word);

static inline bool image_overflows(const image *rom) {
    return rom->bytes->len > CARTRIDGE_BYTES;
}

/* ---- The script ---- */

void script_do(image *rom, runtime_command command, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

/* The first of `count` new labels that are numbered in a row. */
label script_labels(image *rom, guint count);
void script_place(image *rom, label place);
label script_here(image *rom); /* A new one, already placed. */

/* `command` is DO_IF or DO_UNLESS. */
void script_branch(image *rom, runtime_command command, uint32_t address, uint32_t value, label to);
void script_jump(image *rom, label to);

/* What follows is run only if the word has that value. It ends where the label is placed. */
label script_when(image *rom, uint32_t address, uint32_t value);

/* Packs these bytes, for DO_UNPACK to store them there. */
void script_store(image *rom, uint32_t address, const void *data, size_t bytes, bool squeeze);

static inline void script_set(image *rom, uint32_t address, uint32_t value) {
    script_do(rom, DO_SET, address, value, 0, 0);
}

/* Turns on forced blank, and resets all other registers. */
void script_blank(image *rom);

/* That, and then it loads the scene's memories. */
void script_load(image *rom, const scene *s, bool squeeze);

/* Adds the script to the bytes. */
void image_finish(image *rom);

#endif
