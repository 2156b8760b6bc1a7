/* The page that goes with exported vectors, and says what each field is. */
#include "convert/export/rows.h"
#include "convert/export/vectors.h"

static const char protocol[] =
    "To replay it, load the memories, reset, and take one row per clock cycle. The first row is\n"
    "the first cycle out of reset: cycle 0 of line 0. Apply a row's inputs after the rising edge\n"
    "that begins its cycle, and compare its outputs before the edge that ends it. The first rows\n"
    "write the scene's set-up registers. The bus is little-endian with data on its byte lanes,\n"
    "and bus_size is 0 for a byte, 1 for a halfword and 2 for a word.\n";

static const char hex_files[] =
    "  dotclock_tb.v       The top of the bench. Put your core in it; no export replaces it.\n"
    "  dotclock_replay.v   Loads, replays and compares. It ends with a line that begins PASS,\n"
    "                      or with $fatal.\n"
    "  header.hex          The version, the length and a checksum of the memories.\n"
    "  pram.hex, vram.hex, oam.hex   One halfword per line.\n"
    "  cycles.hex          One word per cycle. All five files suit $readmemh.\n\n"
    "An output differs if ((actual ^ expected) & care) !== 0. The bits of a word:\n\n";

static const char text_files[] =
    "  dotclock_tb.vhd     The top of the bench. Put your core in it; no export replaces it.\n"
    "  dotclock_replay.vhd Loads, replays and compares. It ends with a note that begins PASS,\n"
    "                      or with a failure.\n"
    "  header.txt          The version, the length and a checksum of the memories, in decimal.\n"
    "  pram.txt, vram.txt, oam.txt   One halfword per line, in hex.\n"
    "  cycles.txt          One line per cycle, with one space between columns.\n\n"
    "The first three columns are decimal. The others are hex of a fixed width, in which an X is a\n"
    "digit that is not compared:\n\n";

static void end_with_care(FILE *out, pin_id pin) {
    const pin_id qualifier = pin_qualifier(pin);
    if (qualifier == pin)
        fputs("always\n", out);
    else
        fprintf(out, "%s %s\n", pin_bits(qualifier) > 1 ? "the bytes in" : "while",
                pin_names[qualifier]);
}

static void describe_bits(FILE *out) {
    unsigned outputs = 0;
    for (pin_id pin = 0; pin < PIN_COUNT; pin++)
        outputs += pin_bits(pin);
    unsigned top = 2 * outputs;
    for (int i = 0; i < ROW_INPUTS; i++)
        top += row_inputs[i].bits;

    fprintf(out, "  %-12s %-7s  %-7s  %s\n", "field", "value", "care", "compared");
    fprintf(out, "  %-12s %3u:%-3u  (cycles since reset)\n", "index", top + ROW_INDEX_BITS - 1,
            top);
    for (int i = 0; i < ROW_INPUTS; top -= row_inputs[i++].bits)
        fprintf(out, "  %-12s %3u:%-3u  (input)\n", row_inputs[i].name, top - 1,
                top - row_inputs[i].bits);
    for (pin_id pin = 0; pin < PIN_COUNT; top -= pin_bits(pin++)) {
        const unsigned low = top - pin_bits(pin);
        fprintf(out, "  %-12s %3u:%-3u  %3u:%-3u  ", pin_names[pin], top - 1, low,
                top - 1 - outputs, low - outputs);
        end_with_care(out, pin);
    }
}

static void describe_columns(FILE *out) {
    static const char *const times[] = {"frame", "line", "cycle"};
    unsigned column = 1;
    fprintf(out, "  %-12s %6s  %4s  %s\n", "field", "column", "bits", "compared");
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        fprintf(out, "  %-12s %6u\n", times[i], column++);
    for (int i = 0; i < ROW_INPUTS; i++)
        fprintf(out, "  %-12s %6u  %4u  (input)\n", row_inputs[i].name, column++,
                row_inputs[i].bits);
    for (pin_id pin = 0; pin < PIN_COUNT; pin++) {
        fprintf(out, "  %-12s %6u  %4u  ", pin_names[pin], column++, pin_bits(pin));
        end_with_care(out, pin);
    }
}

void vectors_describe(FILE *out, const scene *s, const vector_options *options) {
    const int64_t first = -(int64_t)vectors_warm_up_cycles(options);
    fprintf(out,
            "Test vectors for a Game Boy Advance PPU, format version %d, from dotclock %s.\n\n",
            VECTORS_VERSION, DOTCLOCK_VERSION);
    fprintf(out, "Scene:   %s\n", s->name);
    fprintf(out, "Cycles:  %u, from %s to %s (frame:line:cycle; frame -1 is the warm-up)\n",
            vectors_cycles(options), time_format(first).text,
            time_format(first + vectors_cycles(options) - 1).text);
    for (unsigned i = 0; i < DOTCLOCK_VARIANTS; i++)
        if (options->variants >> i & 1)
            fprintf(out, "Variant: %s\n", dotclock_variant_name(i));
    const bool hex = options->format == VECTORS_HEX;
    fprintf(out, "\n%s\n%s", protocol, hex ? hex_files : text_files);
    if (hex)
        describe_bits(out);
    else
        describe_columns(out);
}
