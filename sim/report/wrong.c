#include "report/wrong.h"

#include <string.h>
#include <zlib.h>

#define LIST_PREFIX "z:"
#define DIGEST_PREFIX "d:"

enum { MOST_PACKED = 24 << 10, MOST_PLAIN = 4 << 20, DIGIT_BITS = 7, MORE = 1 << DIGIT_BITS };

/* LEB128. */
static void put_number(GByteArray *bytes, uint64_t number) {
    do {
        const uint8_t digit = number % MORE + (number >= MORE ? MORE : 0);
        g_byte_array_append(bytes, &digit, 1);
    } while (number >>= DIGIT_BITS);
}

static bool take_number(const uint8_t **next, const uint8_t *end, uint64_t *number) {
    *number = 0;
    for (unsigned shift = 0; *next < end && shift < 64; shift += DIGIT_BITS) {
        const uint8_t digit = *(*next)++;
        *number |= (uint64_t)(digit % MORE) << shift;
        if (digit < MORE)
            return true;
    }
    return false;
}

char *wrong_text(const finding *f) {
    const GArray *outputs = f->wrong;
    if (!outputs->len)
        return g_strdup(f->packed);
    g_autoptr(GByteArray) plain = g_byte_array_new();
    uint64_t place = 0;
    for (guint i = 0; i < outputs->len; i++) {
        const wrong_output *output = &g_array_index(outputs, wrong_output, i);
        put_number(plain, output->place - place);
        put_number(plain, output->value);
        place = output->place;
    }
    uint8_t packed[MOST_PACKED];
    uLongf size = sizeof packed;
    const bool fits = plain->len <= MOST_PLAIN &&
                      compress2(packed, &size, plain->data, plain->len, Z_BEST_SPEED) == Z_OK;
    g_autofree char *text =
        fits ? g_base64_encode(packed, size)
             : g_compute_checksum_for_data(G_CHECKSUM_SHA1, plain->data, plain->len);
    return g_strconcat(fits ? LIST_PREFIX : DIGEST_PREFIX, text, NULL);
}

/* Appends to an array of wrong_output. False if the finding has no list, or a damaged one. */
static bool unpack(const finding *f, GArray *outputs) {
    const char *packed = f->packed;
    g_array_append_vals(outputs, f->wrong->data, f->wrong->len);
    if (f->wrong->len)
        return true;
    if (!packed || !g_str_has_prefix(packed, LIST_PREFIX))
        return false;
    gsize packed_size = 0;
    g_autofree uint8_t *bytes = g_base64_decode(packed + strlen(LIST_PREFIX), &packed_size);
    g_autofree uint8_t *plain = g_malloc(MOST_PLAIN);
    uLongf size = MOST_PLAIN;
    if (uncompress(plain, &size, bytes, packed_size) != Z_OK)
        return false;
    wrong_output output = {0};
    for (const uint8_t *next = plain, *end = plain + size; next < end;) {
        uint64_t step = 0;
        if (!take_number(&next, end, &step) || !take_number(&next, end, &output.value))
            return false;
        output.place += step;
        g_array_append_val(outputs, output);
    }
    return true;
}

static int by_place_and_value(const void *first, const void *second) {
    const wrong_output *a = first, *b = second;
    if (a->place != b->place)
        return a->place > b->place ? 1 : -1;
    return (a->value > b->value) - (a->value < b->value);
}

bool wrong_within(const finding *now, const GPtrArray *earlier) {
    g_autofree char *text = wrong_text(now);
    for (guint i = 0; text && i < earlier->len; i++)
        if (g_strcmp0(text, ((const finding *)earlier->pdata[i])->packed) == 0)
            return true;
    g_autoptr(GArray) outputs = g_array_new(false, false, sizeof(wrong_output));
    g_autoptr(GArray) known = g_array_new(false, false, sizeof(wrong_output));
    if (!unpack(now, outputs))
        return false;
    for (guint i = 0; i < earlier->len; i++)
        unpack(earlier->pdata[i], known);
    g_array_sort(known, by_place_and_value);
    for (guint i = 0; i < outputs->len; i++)
        if (!g_array_binary_search(known, &g_array_index(outputs, wrong_output, i),
                                   by_place_and_value, NULL))
            return false;
    return outputs->len > 0;
}

bool wrong_is_digest(const finding *f) {
    return f->packed && g_str_has_prefix(f->packed, DIGEST_PREFIX);
}
