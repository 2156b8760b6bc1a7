/* A bad scene is refused with its file, its line and the cause. */
#include "sample.h"

typedef struct {
    const char *text;
    unsigned line;
    const char *cause;
} bad_scene;

static void assert_refused(const bad_scene *bad) {
    sample_write("a.scene", bad->text);
    g_autoptr(GError) error = NULL;
    g_autoptr(scene) s = scene_load("a.scene", &error);
    g_autofree char *place = g_strdup_printf("a.scene:%u: ", bad->line);
    const char *message = s ? "no error" : error->message;
    if (!g_str_has_prefix(message, place) || !strstr(message, bad->cause))
        fail_msg("%.60s\ngave '%s', not '%s... %s'", bad->text, message, place, bad->cause);
}

static void assert_all_refused(const bad_scene *cases) {
    for (; cases->text; cases++)
        assert_refused(cases);
}

static void malformed(void **state G_GNUC_UNUSED) {
    assert_all_refused(
        (const bad_scene[]){{"", 1, "no statements"},
                            {"# A comment.\n\nsett16 BLDY 1", 3, "set16"},
                            {"\"\"", 1, "unknown statement"},
                            {"set16 DISPCTN 1", 1, "DISPCNT"},
                            {"set16 BLDY", 1, "expected a value"},
                            {"set16 BLDY 12a", 1, "a decimal or 0x number"},
                            {"set16 BLDY 0x", 1, "a decimal or 0x number"},
                            {"set16 PRAM 16#1F#", 1, "is written 0x1F"},
                            {"set16 PRAM 1+2#0001_1111# 3", 1, "is written 0x1F"},
                            {"set16 PRAM 16#7c1f", 1, "is written 0x1F"},
                            {"set16 PRAM 16'h1F", 1, "written as 31 or 0x1F"},
                            {"set16 PRAM x\"1F\"", 1, "written as 31 or 0x1F"},
                            {"set16 PRAM $1F", 1, "written as 31 or 0x1F"},
                            {"frames 1\n #include \"x\"", 2, "no preprocessor"},
                            {"#include <x>", 1, "no preprocessor"},
                            {"#if 0\nset16 PRAM 1\n#endif", 3, "no preprocessor"},
                            {"set16 PRAM 1 // red", 1, "only a # starts a comment"},
                            {"set16 PRAM 1;", 1, "only a # starts a comment"},
                            {"let red = 1\nlet c = 31 -- red", 2, "only a # starts a comment"},
                            {"set16 BLDY 1,2", 1, "expected a space"},
                            {"set16 VRAM + 2 1", 1, "'+'"},
                            {"set16 BLDY (1", 1, "')'"},
                            {"set16 BLDY 0x10000", 1, "does not fit 16 bits"},
                            {"set16 BLDY -32769", 1, "does not fit 16 bits"},
                            {"fill16 VRAM 1 2 3", 1, "the end of the line"},
                            {"at 0:1 read16 VCOUNT", 1, "frame:line:cycle"},
                            {"at 0:1:2 peek16 VCOUNT", 1, "unknown access"},
                            {"at 0:1:2 read16 VCOUNT 5", 1, "the end of the line"},
                            {"at 0:1:2 write8 PRAM 256", 1, "does not fit 8 bits"},
                            {"at 0:1:2 read16 VCOUNT repeat 0", 1, "the repeat count 0"},
                            {"frames 0", 1, "1 to 15,000 frames"},
                            {"version 99", 1, "format version 99"},
                            {"level pixel", 1, "unknown level"},
                            {"features txt", 1, "text"},
                            {"rule bus-wait X", 1, "a grade is C, E or O"},
                            {"set16 VRAM\xC2\xA0 1", 1, "no-break space"},
                            {"title caf\xE9", 1, "not UTF-8"},
                            {NULL, 0, NULL}});
}

static void bad_programs(void **state G_GNUC_UNUSED) {
    assert_all_refused((const bad_scene[]){
        {"frames 1\nfor i = 0 to 1\nset16 BLDY i", 2, "no 'end'"},
        {"end", 1, "'end' without"},
        {"for i = 0 to 1\nframes 2\nend", 2, "inside a block"},
        {"for i = 0 to 1 step 0\nend", 1, "the step is 0"},
        {"for i = 0 to 1\nlet j = i\nend\nset16 BLDY j", 4, "unknown name 'j'"},
        {"for i = 0 to 1\n\nset16 BLDY 1/i\nend", 3, "division by zero"},
        {"let VRAM = 1", 1, "already in use"},
        {"let f(a) = f(a)", 1, "unknown name 'f'"},
        {"let f(a, a) = a", 1, "two parameters"},
        {"let v = min(1)", 1, "takes 2 arguments"},
        {"let v = 1 << 62 << 1", 1, "64 bits"},
        {"let v = 1 << -1", 1, "shift count"},
        {"let v = 9223372036854775808", 1, "below 2^63"},
        {"let v = sqrt(-1)", 1, "negative"},
        {"let v = pick(2, 0, 1)", 1, "no choice"},
        {"macro m\nm\nend", 2, "unknown statement 'm'"},
        {"macro set16\nend", 1, "already in use"},
        {"macro m a\nend\nm", 3, "takes 1 argument, not 0"},
        {"macro m a\nset16 a 0\nend\nm 5", 4, "in the macro 'm': the address"},
        {"tiles4 VRAM 1 1 8 * y + x", 1, "at x 0, y 2"},
        {"paint8 VRAM 50 2 1 / (x - 30 + y * 50) + 1 / (x - 20)", 1, "at x 20, y 0: division"},
        {"paint8 VRAM 50 2 x < 20 || y < 1 ? 1 : pick(x - 20, 1, 2)", 1, "at x 22, y 1: pick()"},
        {"paint8 VRAM 9 1 x && 1 / x < 2 ? 64 * x : 1 / (x - 5) + 1", 1, "at x 4, y 0: the value"},
        {"picture p\n12\n1\nend", 3, "this row has 1"},
        {"picture p\n1g\nend", 2, "hex digits"},
        {"picture p\nend", 2, "no rows"},
        {NULL, 0, NULL}});
}

static void bad_places_and_times(void **state G_GNUC_UNUSED) {
    sample_write("three.bin", "abc");
    assert_all_refused((const bad_scene[]){
        {"load VRAM absent.bin", 1, "absent.bin: cannot open"},
        {"include absent.inc", 1, "absent.inc: cannot open"},
        {"load VRAM .", 1, "not a regular file"},
        {"load VRAM two words.bin", 1, "double quotes"},
        {"load OAM+0x3FE three.bin", 1, "overruns OAM"},
        {"fill16 PRAM 0 513", 1, "overruns PRAM"},
        {"set32 VRAM+0x17FFE 0", 1, "overruns VRAM"},
        {"tiles8 VRAM 64 25 0", 1, "overruns VRAM"},
        {"set16 BLDY 0 0 0", 1, "overruns the registers"},
        {"set16 VRAM+0x18000 0", 1, "no mirrors"},
        {"set16 VRAM+1 0", 1, "is odd"},
        {"set16 0x03000000 0", 1, "outside the PPU"},
        {"at 0:0:0 read16 0x04000058", 1, "outside the PPU"},
        {"at 0:0:0 read16 0x08000000", 1, "outside the PPU"},
        {"at 0:0:0 read16 0x105000000", 1, "outside the PPU"},
        {"at 0:0:0 write16 BLDY 0 0 0", 1, "outside the PPU"},
        {"at 0:228:0 read16 VCOUNT", 1, "line 228 is outside 0-227"},
        {"at 0:0:1232 read16 VCOUNT", 1, "cycle 1232 is outside 0-1231"},
        {"at -1:0:0 read16 VCOUNT", 1, "frame -1"},
        {"at 2:0:0 read16 VCOUNT\nframes 2", 1, "2:0:0 is outside the run"},
        {"at 0:0:0 read16 VCOUNT repeat 229 every 1232", 1, "1:0:0 is outside the run"},
        {NULL, 0, NULL}});
}

/* Each of these would take hours or gigabytes if it were tried. */
static void huge_requests(void **state G_GNUC_UNUSED) {
    assert_all_refused((const bad_scene[]){
        {"frames 15001", 1, "1 to 15,000 frames"},
        {"at 0:0:0 read16 VCOUNT repeat 14000001", 1, "over 14,000,000 accesses"},
        {"at 0:0:0 read16 VCOUNT repeat 2 every 0xFFFFFFFF", 1, "past frame 14999"},
        {"for i = 0 to 1 << 60\nend", 1, "over 50,000,000 steps"},
        {"for i = -0x7FFFFFFFFFFFFFFF-1 to 0x7FFFFFFFFFFFFFFF\nend", 1, "over 50,000,000 steps"},
        {"for i = 0 to 99999\nfor j = 0 to 999999\nend\nend", 2, "over 50,000,000 steps"},
        {"include a.scene", 1, "does a file include itself?"},
        {NULL, 0, NULL}});
}

/* `head`, then `count` copies of `piece` with each @ as the copy's number and $ as the one before,
 * then `tail`. */
static void assert_too_many(const char *head, const char *piece, unsigned count, const char *tail,
                            unsigned line, const char *cause) {
    g_autoptr(GString) text = g_string_new(head);
    for (unsigned i = 1; i <= count; i++)
        for (const char *next = piece; *next; next++)
            if (*next == '@' || *next == '$')
                g_string_append_printf(text, "%u", i - (*next == '$'));
            else
                g_string_append_c(text, *next);
    g_string_append(text, tail);
    assert_refused(&(bad_scene){text->str, line, cause});
}

static void long_texts(void **state G_GNUC_UNUSED) {
    assert_too_many("title ", "a", 65536, "", 1, "over 65536 bytes");
    assert_too_many("let ", "a", 64, " = 1", 1, "over 63 letters");
    assert_too_many("macro m", " p@", 17, "", 1, "over 16 parameters");
    assert_too_many("let v = ", "(", 60000, "", 1, "nested over 200 deep");
    assert_too_many("let v = ", "-", 60000, "", 1, "nested over 200 deep");
    assert_too_many("let v = 1", "+1", 30000, "", 1, "nested over 200 deep");
    assert_too_many("", "if 1\n", 33, "", 33, "nested over 32 deep");
    assert_too_many("macro m0\nend\n", "macro m@\nm$\nend\n", 32, "m32", 99, "nested over 32 deep");
    assert_too_many("let f0(a) = a\n", "let f@(a) = f$(a) + f$(a)\n", 60, "let v = f60(1)", 62,
                    "steps");
    assert_too_many("if 0\n", "if 0\nend\n", 200000, "", 400000, "over 200000 statements");
    assert_too_many("if 0\n", "set16 0 0 0 0 0\n", 100000, "", 100001, "over 500000 terms");
    assert_too_many("picture p\n", "1111\n", 65537, "", 65538, "over 262,144 pixels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(malformed),
        cmocka_unit_test(bad_programs),
        cmocka_unit_test(bad_places_and_times),
        cmocka_unit_test(huge_requests),
        cmocka_unit_test(long_texts),
    };
    return cmocka_run_group_tests(tests, sample_enter, sample_leave);
}
