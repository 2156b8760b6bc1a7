/* The quick scenes catch a core that lacks any one field, or follows any one variant, and the first
 * entry of its list of faults cites a rule that it breaks. */
#include "judge/faults.h"
#include "judge/judge.h"
#include "scene/address.h"
#include "vectors/shipped.h"

enum { WORD_BYTES = 4, ENTRY_BYTES = 8 };

/* Bits of a halfword, which comes `count` times at intervals of `stride` bytes. */
typedef struct {
    uint32_t address;
    uint16_t mask;
    const char *rules; /* A pattern for those that its loss breaks. */
    unsigned count, stride;
} field;

#define REGISTER(name, mask, rules)                                                                \
    { DOTCLOCK_IO + DOTCLOCK_##name, mask, rules, 1, 0 }
#define ATTRIBUTE(n, mask, rules)                                                                  \
    { DOTCLOCK_OAM + 2 * (n), mask, rules, DOTCLOCK_SPRITES, ENTRY_BYTES }

static const field fields[] = {
    REGISTER(DISPCNT, 0x0007, "bg-mode|affine-step|bitmap-format|sprite-mapping"),
    REGISTER(DISPCNT, 0x0010, "bitmap-format"),
    REGISTER(DISPCNT, 0x0020, "sprite-hblank-free"),
    REGISTER(DISPCNT, 0x0040, "sprite-mapping|sprite-odd-tile"),
    REGISTER(DISPCNT, 0x0080, "compose-blank"),
    REGISTER(DISPCNT, 0xE000, "window-order"),
    REGISTER(GREENSWAP, 0x0001, "green-swap"),
    REGISTER(BG0CNT + 2, 0x0003, "compose-priority"),
    REGISTER(BG0CNT + 4, 0x000C, "text-tile|affine-step"),
    REGISTER(BG0CNT + 6, 0x0040, "mosaic-bg"),
    REGISTER(BG0CNT + 4, 0x2000, "affine-wrap"),
    REGISTER(BG0CNT, 0xC000, "text-tile"),
    REGISTER(BG0HOFS + 4, 0x0107, "text-tile"),
    REGISTER(BG0HOFS + 10, 0x0107, "text-tile"),
    REGISTER(BG2PA, 0x8001, "affine-step"),
    REGISTER(BG2PA + 2, 0x8001, "reference-step"),
    REGISTER(BG2PA + 20, 0x8001, "affine-step"),
    REGISTER(BG2PA + 22, 0x8001, "reference-step"),
    REGISTER(BG2X, 0x0081, "affine-step"),
    REGISTER(BG2X + 18, 0x0800, "affine-step"),
    REGISTER(WIN0H, 0x0101, "window-flags"),
    REGISTER(WIN0H + 6, 0x0101, "window-flags"),
    REGISTER(WININ, 0x1111, "window-order"),
    REGISTER(WINOUT, 0x1204, "window-order"),
    REGISTER(WININ, 0x2020, "blend-targets"),
    REGISTER(WINOUT, 0x2020, "blend-targets"),
    REGISTER(MOSAIC, 0x0012, "mosaic-bg"),
    REGISTER(MOSAIC, 0x0200, "mosaic-obj-horizontal"),
    REGISTER(MOSAIC, 0x4000, "mosaic-obj-vertical"),
    REGISTER(BLDCNT, 0x3F3F, "blend-targets"),
    REGISTER(BLDCNT, 0x00C0, "blend-targets|blend-arithmetic"),
    REGISTER(BLDALPHA, 0x1111, "blend-arithmetic"),
    REGISTER(BLDY, 0x0011, "blend-arithmetic"),
    ATTRIBUTE(0, 0x0100, "sprite-affine"),
    ATTRIBUTE(0, 0x0200, "sprite-lookup|sprite-affine"),
    ATTRIBUTE(0, 0x0400, "blend-semi"),
    ATTRIBUTE(0, 0x0800, "sprite-window"),
    ATTRIBUTE(0, 0x1000, "mosaic-obj"),
    ATTRIBUTE(0, 0x2000, "sprite-regular"),
    ATTRIBUTE(0, 0xC000, "sprite-box"),
    ATTRIBUTE(1, 0xC101, "sprite-box"),
    ATTRIBUTE(1, 0x3000, "sprite-regular|sprite-affine"),
    ATTRIBUTE(2, 0x0C00, "sprite-priority|compose-priority"),
    ATTRIBUTE(2, 0x9000, "sprite-regular"),
};

static scene *without(const scene *original, const field *f, uint16_t bit) {
    scene *s = scene_copy(original);
    for (unsigned n = 0; n < f->count; n++) {
        const uint32_t address = f->address + n * f->stride;
        *scene_setup_at(&s->setup, address) &= ~bit;
        for (guint i = 0; i < s->accesses->len; i++) {
            scene_access *access = &g_array_index(s->accesses, scene_access, i);
            const uint32_t first = access->address & ~((1U << access->size) - 1);
            if (access->write && first / WORD_BYTES == address / WORD_BYTES)
                access->value &=
                    ~((uint32_t)bit << address % WORD_BYTES * 8 >> first % WORD_BYTES * 8);
        }
    }
    return s;
}

/* Whether the first entry is right for a core with no wait states that lacks this bit, or else has
 * this variant. Its registers still read back. */
static bool is_named(const field *f, uint16_t bit, unsigned variant, const char *rules) {
    const device core = {.name = "core", .pins = 1U << PIN_PIXEL_COLOR};
    const judge_options options = {.level = LEVEL_RASTER, .verdicts_only = true};
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        if (!s->quick)
            continue;
        g_autoptr(scene) lacking = f ? without(s, f, bit) : scene_copy(s);
        g_autoptr(capture) actual = capture_model(lacking, variant | device_variants(&core), NULL);
        g_ptr_array_add(results, judge_capture(&core, s, actual, &options));
    }
    g_autoptr(GPtrArray) faults = faults_find((result **)results->pdata, results->len, NULL, NULL);
    const finding *lead = faults->len ? ((fault *)faults->pdata[0])->lead.finding : NULL;
    const check *c = lead ? lead->check : NULL;
    const bool right = c && g_regex_match_simple(rules, rule_names[c->rule], 0, 0);
    if (!right) {
        print_error("%s bit 0x%04X, variant %u: the first of %u entries is %s\n",
                    f ? address_format(f->address).text : "no", bit, variant, faults->len,
                    c ? c->name : "no check's");
    }
    return right;
}

static void a_missing_bit_is_named(void **state G_GNUC_UNUSED) {
    unsigned wrong = 0;
    for (const field *f = fields; f < fields + G_N_ELEMENTS(fields); f++)
        for (uint16_t bit = 1; bit; bit <<= 1)
            wrong += f->mask & bit && !is_named(f, bit, 0, f->rules);
    assert_int_equal(wrong, 0);
}

static void a_variant_is_named(void **state G_GNUC_UNUSED) {
    assert_true(is_named(NULL, 0, DOTCLOCK_GBATEK_SPRITE_BUDGET, "sprite-budget"));
    assert_true(is_named(NULL, 0, DOTCLOCK_NO_SPRITE_LIMIT, "sprite-budget"));
    assert_true(is_named(NULL, 0, DOTCLOCK_GBATEK_DARKEN, "blend-arithmetic"));
    assert_true(is_named(NULL, 0, DOTCLOCK_ROUNDED_BLENDING, "blend-arithmetic"));
    assert_true(is_named(NULL, 0, DOTCLOCK_NO_GREEN_SWAP, "green-swap"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_bit_is_named),
        cmocka_unit_test(a_variant_is_named),
    };
    return cmocka_run_group_tests(tests, load_suite, free_suite);
}
