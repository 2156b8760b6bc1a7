#include "device/dump/catalog.h"

#include "base/error.h"
#include "base/names.h"

#include <string.h>

enum {
    MAX_KEPT = 1 << 14,        /* Variables with a name that the map uses. */
    MAX_NAME_BYTES = 16 << 20, /* Of names to suggest. */
    MAX_SUGGESTED_LENGTH = 512,
    SUGGESTIONS = 3,
};

struct catalog {
    GHashTable *wanted; /* From a folded name to a GArray of variable. */
    GStringChunk *kept_names;
    size_t kept;
    GString *names; /* Each ends in a NUL. */
    size_t last_name;
    GHashTable *left_out; /* Folded names that the simulator could not dump. */
};

/* Verilator puts a scope of its own around the design. */
static const char *without_top(const char *name) {
    return g_str_has_prefix(name, "TOP.") ? name + strlen("TOP.") : name;
}

/* VHDL has no letter case, and some simulators write paths with slashes. */
static char *fold(const char *name) {
    return g_strdelimit(g_ascii_strdown(name, -1), "/", '.');
}

/* The name before its slice, or NULL if it has none. */
static char *unsliced(const char *name, bit_range *slice) {
    const size_t length = range_split(name, slice);
    return length ? g_strndup(name, length) : NULL;
}

static void want(catalog *c, const char *name) {
    g_hash_table_insert(c->wanted, fold(name), g_array_new(false, false, sizeof(variable)));
}

catalog *catalog_new(const signal_map *map) {
    catalog *c = g_new0(catalog, 1);
    c->wanted =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    c->kept_names = g_string_chunk_new(4096);
    c->names = g_string_new(NULL);
    c->left_out = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const map_role *role = map->roles; role < map->roles + ROLE_COUNT; role++) {
        for (const map_term *term = role->terms; term < role->terms + role->count; term++) {
            if (!term->name)
                continue;
            bit_range slice;
            g_autofree char *whole = unsliced(term->name, &slice);
            want(c, term->name);
            if (whole)
                want(c, whole);
        }
    }
    return c;
}

void catalog_free(catalog *c) {
    g_hash_table_unref(c->wanted);
    g_string_chunk_free(c->kept_names);
    g_string_free(c->names, true);
    g_hash_table_unref(c->left_out);
    g_free(c);
}

static GArray *candidates(const catalog *c, const char *name) {
    g_autofree char *key = fold(name);
    return g_hash_table_lookup(c->wanted, key);
}

static void keep(catalog *c, variable declared) {
    GArray *list = candidates(c, declared.name);
    if (list && c->kept++ < MAX_KEPT) {
        declared.name = g_string_chunk_insert_const(c->kept_names, declared.name);
        g_array_append_val(list, declared);
    }
}

void catalog_leave_out(catalog *c, const char *name) {
    if (g_hash_table_size(c->left_out) < MAX_KEPT)
        g_hash_table_add(c->left_out, fold(name));
}

void catalog_declare(catalog *c, const variable *declared) {
    variable inner = *declared;
    inner.name = without_top(declared->name);
    keep(c, *declared);
    if (inner.name != declared->name)
        keep(c, inner);

    const size_t size = strlen(inner.name) + 1;
    const bool repeated = strcmp(c->names->str + c->last_name, inner.name) == 0;
    if (!repeated && size <= MAX_SUGGESTED_LENGTH && c->names->len + size < MAX_NAME_BYTES) {
        c->last_name = c->names->len;
        g_string_append_len(c->names, inner.name, (gssize)size);
    }
}

static const char *leaf(const char *name) {
    const char *start = name + strlen(name);
    while (start > name && start[-1] != '.' && start[-1] != '/')
        start--;
    return start;
}

/* Lower is nearer; SIZE_MAX is too far to suggest. The right name in another scope is near. */
static size_t remoteness(const char *declared, const char *name) {
    const size_t distance = name_distance(leaf(declared), leaf(name));
    if (distance > strlen(leaf(name)) / 3 + 1 && !strcasestr(leaf(declared), leaf(name)))
        return SIZE_MAX;
    return 3 * distance + name_distance(declared, name);
}

/* The nearest declared names, with "or" between them. */
static char *suggestions(const catalog *c, const char *name) {
    const char *nearest[SUGGESTIONS + 1] = {NULL};
    size_t scores[SUGGESTIONS + 1] = {0};
    for (size_t at = 0; at < c->names->len; at += strlen(c->names->str + at) + 1) {
        const size_t score = remoteness(c->names->str + at, without_top(name));
        size_t place = SUGGESTIONS;
        for (; score != SIZE_MAX && place > 0 && (!nearest[place - 1] || score < scores[place - 1]);
             place--) {
            nearest[place] = nearest[place - 1];
            scores[place] = scores[place - 1];
        }
        nearest[place] = c->names->str + at;
        scores[place] = score;
    }
    nearest[SUGGESTIONS] = NULL;
    return g_strjoinv(" or ", (char **)nearest);
}

static bool fail_unknown(const catalog *c, const char *name, GError **error) {
    g_autofree char *outer = fold(name);
    for (char *end = outer + strlen(outer); end; end = strrchr(outer, '.')) {
        *end = '\0';
        if (g_hash_table_contains(c->left_out, outer))
            return fail(
                error,
                "GHDL left %s out of this dump, as it does with every record; assign the field to "
                "a plain signal in your bench and name that, or write an FST with GHDL 5",
                outer);
    }
    if (!c->names->len)
        return fail(error, "there is no signal %s, nor any other", name);
    g_autofree char *list = suggestions(c, name);
    if (*list)
        return fail(error, "there is no signal %s; did you mean %s?", name, list);
    return fail(error, "there is no signal %s, nor one like it; the first is %s", name,
                c->names->str);
}

/* The variables that make up a signal: one, or one for each bit. The exact spelling wins. */
static GArray *pieces_of(const catalog *c, const char *name) {
    const GArray *all = candidates(c, name);
    GArray *pieces = g_array_new(false, false, sizeof(variable));
    for (guint i = 0; i < all->len; i++)
        if (strcmp(g_array_index(all, variable, i).name, name) == 0)
            g_array_append_val(pieces, g_array_index(all, variable, i));
    return pieces->len ? pieces : g_array_append_vals(pieces, all->data, all->len);
}

/* The declared range. Where it is in pieces, they come from left to right. */
static bit_range whole_range(const GArray *pieces) {
    const bit_range first = g_array_index(pieces, variable, 0).range;
    int32_t low = MIN(first.left, first.right), high = MAX(first.left, first.right);
    bool ascending = first.left < first.right;
    for (guint i = 1; i < pieces->len; i++) {
        const bit_range next = g_array_index(pieces, variable, i).range;
        ascending |= i == 1 && first.left == first.right && next.left > first.left;
        low = MIN(low, MIN(next.left, next.right));
        high = MAX(high, MAX(next.left, next.right));
    }
    return ascending ? (bit_range){low, high} : (bit_range){high, low};
}

static bool find_bit(const GArray *pieces, int32_t index, bit_source *bit, GError **error) {
    const variable *found = NULL;
    for (guint i = 0; i < pieces->len; i++) {
        const variable *piece = &g_array_index(pieces, variable, i);
        const bit_range range = piece->range;
        if (index < MIN(range.left, range.right) || index > MAX(range.left, range.right))
            continue;
        if (!piece->logic)
            return fail(error, "%s is a real, a string or an event, not bits", piece->name);
        if (found && found->code != piece->code)
            return fail(error, "two signals have that name: %s and %s", found->name, piece->name);
        found = piece;
        *bit = (bit_source){piece->code, range_width(range), (uint32_t)ABS(index - range.right)};
    }
    if (found)
        return true;
    const bit_range whole = whole_range(pieces);
    return fail(error, "%s[%d:%d] has no bit %d", g_array_index(pieces, variable, 0).name,
                whole.left, whole.right, index);
}

unsigned catalog_find(const catalog *c, const char *name, bit_source bits[MAP_MAX_BITS],
                      GError **error) {
    if (c->kept > MAX_KEPT)
        return fail(error, "over %d variables have the names that the map uses", MAX_KEPT);
    /* memory[3] is a word of that name if there is one, and otherwise a bit of `memory`. */
    bit_range range;
    g_autofree char *whole = candidates(c, name)->len ? NULL : unsliced(name, &range);
    g_autoptr(GArray) pieces = pieces_of(c, whole ? whole : name);
    if (!pieces->len)
        return fail_unknown(c, whole ? whole : name, error);
    if (!whole)
        range = whole_range(pieces);
    const uint32_t width = range_width(range);
    const int32_t step = range.left > range.right ? 1 : -1;
    for (uint32_t i = 0; i < MIN(width, MAP_MAX_BITS); i++)
        if (!find_bit(pieces, range.right + step * (int32_t)i, &bits[i], error))
            return 0;
    if (width > MAP_MAX_BITS)
        return fail(error, "%s has %u bits; take a slice, as in name[7:0]", name, width);
    return width;
}
