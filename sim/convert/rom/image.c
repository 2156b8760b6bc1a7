#include "convert/rom/image.h"

#include "convert/rom/code/font.h"

#include <string.h>

/* With the port that some cartridges have for a clock or a sensor. */
enum { HEADER_BYTES = 0xCC };

uint32_t image_add(image *rom, const void *data, size_t bytes) {
    static const guint8 padding[4];
    const uint32_t address = CARTRIDGE + rom->bytes->len;
    g_byte_array_append(rom->bytes, data, bytes);
    g_byte_array_append(rom->bytes, padding, -bytes % sizeof padding);
    return address;
}

/* The console is little-endian, as are all hosts that the harness runs on. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

void image_patch(image *rom, uint32_t address, uint32_t word) {
    memcpy(rom->bytes->data + (address - CARTRIDGE), &word, sizeof word);
}

uint32_t image_add_words(image *rom, const GArray *words) {
    return image_add(rom, words->data, 4 * (size_t)words->len);
}

uint32_t image_share(image *rom, const void *data, size_t bytes) {
    g_autoptr(GBytes) key = g_bytes_new(data, bytes);
    uint32_t address = GPOINTER_TO_UINT(g_hash_table_lookup(rom->shared, key));
    if (!address) {
        address = image_add(rom, data, bytes);
        g_hash_table_insert(rom->shared, g_bytes_ref(key), GUINT_TO_POINTER(address));
    }
    return address;
}

/* ---- Packing. A piece is a count, a distance back, and for distance 0 the halfwords. ---- */

enum { SHORTEST_REPEAT = 8, PLACE_BITS = 14 };

static void add_piece(GArray *out, const uint16_t *halves, size_t count, size_t distance) {
    const uint16_t head[] = {count, distance};
    if (count)
        g_array_append_vals(out, head, G_N_ELEMENTS(head));
    if (!distance)
        g_array_append_vals(out, halves, count);
}

/* Where `places` keeps the last that began like this. */
static uint16_t *place_of(uint16_t *places, const uint16_t *halves) {
    uint64_t start[2];
    memcpy(start, halves, sizeof start);
    return &places[(start[0] * 3 + start[1]) * 0x9E3779B97F4A7C15U >> (64 - PLACE_BITS)];
}

uint32_t image_pack(image *rom, const uint16_t *halves, size_t count, bool squeeze) {
    g_autoptr(GArray) out = g_array_new(true, false, sizeof(uint16_t));
    uint16_t places[1 << PLACE_BITS] = {0};
    size_t done = 0;
    for (size_t at = 1; squeeze && at + SHORTEST_REPEAT <= count; at++) {
        uint16_t *place = place_of(places, halves + at);
        size_t length = 0;
        while (at + length < count && halves[*place + length] == halves[at + length])
            length++;
        const size_t distance = at - *place;
        *place = at;
        if (length < SHORTEST_REPEAT)
            continue;
        add_piece(out, halves + done, at - done, 0);
        add_piece(out, NULL, length, distance);
        done = at + length;
        at = done - 1;
    }
    add_piece(out, halves + done, count - done, 0);
    return image_share(rom, out->data, (out->len + 1) * sizeof(uint16_t));
}

/* ---- The script ---- */

void script_do(image *rom, runtime_command command, uint32_t a, uint32_t b, uint32_t c,
               uint32_t d) {
    const uint32_t words[COMMAND_WORDS] = {a, b, c, d, rom->routines.commands[command]};
    g_array_append_vals(rom->script, words, COMMAND_WORDS);
}

label script_labels(image *rom, guint count) {
    const label first = rom->labels->len;
    g_array_set_size(rom->labels, first + count);
    return first;
}

void script_place(image *rom, label place) {
    g_array_index(rom->labels, guint, place) = rom->script->len;
}

label script_here(image *rom) {
    const label place = script_labels(rom, 1);
    script_place(rom, place);
    return place;
}

static void branch(image *rom, runtime_command command, uint32_t address, uint32_t mask,
                   uint32_t value, label to) {
    script_do(rom, command, address, mask, value, to);
    const guint word = rom->script->len - 2;
    g_array_append_val(rom->jumps, word);
}

void script_branch(image *rom, runtime_command command, uint32_t address, uint32_t value,
                   label to) {
    branch(rom, command, address, UINT32_MAX, value, to);
}

void script_jump(image *rom, label to) {
    branch(rom, DO_IF, IWRAM, 0, 0, to);
}

label script_when(image *rom, uint32_t address, uint32_t value) {
    const label end = script_labels(rom, 1);
    script_branch(rom, DO_UNLESS, address, value, end);
    return end;
}

void script_store(image *rom, uint32_t address, const void *data, size_t bytes, bool squeeze) {
    script_do(rom, DO_UNPACK, image_pack(rom, data, bytes / 2, squeeze), address, 0, 0);
}

/* All the windows' edges are then at 0, which clears their flags as the next frame begins. */
void script_blank(image *rom) {
    static const uint16_t blank[DOTCLOCK_IO_BYTES / 2] = {DOTCLOCK_DISPCNT_BLANK};
    script_store(rom, DOTCLOCK_IO, blank, sizeof blank, false);
}

void script_load(image *rom, const scene *s, bool squeeze) {
    const scene_setup *setup = &s->setup;
    script_blank(rom);
    script_set(rom, VAR_SCENE, image_share(rom, s->name, strlen(s->name) + 1));
    script_store(rom, DOTCLOCK_PRAM, setup->pram, sizeof setup->pram, false);
    script_store(rom, DOTCLOCK_OAM, setup->oam, sizeof setup->oam, false);
    script_store(rom, DOTCLOCK_VRAM, setup->vram, sizeof setup->vram, squeeze);
}

/* ---- The whole ---- */

/* Copies the runtime to internal RAM, and enters it. A flash cartridge's menu may have run before,
 * so it takes nothing for granted. */
static void add_boot(image *rom, const assembly *resident) {
    const uint32_t source = image_add_words(rom, resident->words);
    rom->script_pointer = image_add(rom, &(uint32_t){0}, 4);
    g_autoptr(assembly) a = assembly_new(CARTRIDGE + rom->bytes->len);
    emit_constant(a, R_IO, DOTCLOCK_IO);
    emit_constant(a, R0, 0);
    const int cleared[] = {IO_IME, IO_WAITCNT, IO_TIMER};
    for (size_t i = 0; i < G_N_ELEMENTS(cleared); i++)
        emit(a, arm_at(STORE, DOTCLOCK_WORD, R0, R_IO, cleared[i]));
    for (int channel = IO_DMA0; channel <= IO_DMA3; channel += DMA_CONTROL + 4)
        emit(a, arm_at(STORE, DOTCLOCK_WORD, R0, R_IO, channel + DMA_CONTROL));
    emit_constant(a, R0, TIMER_ON);
    emit(a, arm_at(STORE, DOTCLOCK_WORD, R0, R_IO, IO_TIMER));
    emit_constant(a, R0, source);
    emit_constant(a, R1, IWRAM);
    emit_constant(a, R2, DMA_ON | DMA_WORDS | resident->words->len);
    emit_dma(a, R0);
    emit_near(a, LOAD, R_SCRIPT, rom->script_pointer);
    emit_constant(a, R0, rom->routines.next);
    emit(a, arm_move(PC, R0));

    g_autoptr(assembly) first = assembly_new(CARTRIDGE);
    emit_jump(first, ALWAYS, image_add_words(rom, a->words));
    image_patch(rom, CARTRIDGE, g_array_index(first->words, uint32_t, 0));
}

image *image_new(void) {
    static const guint8 header[HEADER_BYTES];
    image *rom = g_new0(image, 1);
    rom->bytes = g_byte_array_new();
    rom->shared =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    rom->script = g_array_new(false, false, sizeof(uint32_t));
    rom->labels = g_array_new(false, true, sizeof(guint));
    rom->jumps = g_array_new(false, false, sizeof(guint));
    image_add(rom, header, sizeof header);

    const glyph_table glyphs = font_glyphs();
    g_autoptr(assembly) resident = assembly_new(IWRAM);
    while (here(resident) < RUNTIME)
        emit(resident, 0);
    emit_commands(resident, &rom->routines, image_add(rom, &glyphs, sizeof glyphs));
    emit_timing(resident, &rom->routines);
    g_assert(here(resident) <= RING);
    add_boot(rom, resident);
    return rom;
}

void image_finish(image *rom) {
    const uint32_t start = CARTRIDGE + rom->bytes->len;
    for (guint i = 0; i < rom->jumps->len; i++) {
        uint32_t *word = &g_array_index(rom->script, uint32_t, g_array_index(rom->jumps, guint, i));
        *word = start + 4 * g_array_index(rom->labels, guint, *word);
    }
    image_patch(rom, rom->script_pointer, image_add_words(rom, rom->script));

    /* A stream's last copy can go on past its end. */
    static const uint32_t padding[RING_WORDS];
    image_add(rom, padding, sizeof padding);
}

void image_free(image *rom) {
    g_byte_array_unref(rom->bytes);
    g_hash_table_unref(rom->shared);
    g_array_unref(rom->script);
    g_array_unref(rom->labels);
    g_array_unref(rom->jumps);
    g_free(rom);
}
