#include "cli/record.h"

#include "base/count.h"
#include "base/paths.h"

#include <errno.h>
#include <unistd.h>

enum { MAX_SKIP = 216000 }; /* An hour. */

static struct {
    const char *skip, *frames;
    record_options request;
} given;

static const option options[] = {
    {"output", 'o', OPTION_PATH, &given.request.folder, "DIR", "Write DIR/scene.txt"},
    {"skip", 0, OPTION_TEXT, &given.skip, "N", "Run N frames before recording (0)"},
    {"frames", 0, OPTION_TEXT, &given.frames, "N", "Record N frames (1)"},
    {"state", 0, OPTION_PATH, &given.request.state, "FILE", "Start from this mGBA savestate"},
    {"keys", 0, OPTION_PATH, &given.request.keys, "FILE",
     "Hold keys as this file says, in lines such as \"120-125 start a\""},
    {"changes-only", 0, OPTION_FLAG, &given.request.changes_only, NULL,
     "Leave out writes that do not change the palette, VRAM or OAM"},
    {"screenshots", 0, OPTION_FLAG, &given.request.screenshots, NULL,
     "Also write mGBA's own pictures, as DIR/mgba-0000.png onward"},
    {0}};

const record_options *record_request(const char *rom, GError **error) {
    uint64_t skip = 0;
    given.request.frames = 1;
    if (!parse_number("--skip", given.skip, 0, MAX_SKIP, &skip, error) ||
        !parse_count("--frames", given.frames, SCENE_MAX_FRAMES, &given.request.frames, error))
        return NULL;
    if (!given.request.folder)
        return no_result(fail(error, "usage: dotclock record ROM [--skip N] [--frames N] -o DIR"));
    given.request.skip = (uint32_t)skip;
    given.request.rom = rom;
    return &given.request;
}

/* This process becomes the recorder, so there is no child to look after. */
static bool run(char **arguments, GError **error) {
    if (!record_request(arguments[0], error))
        return false;
    g_autofree char *recorder = program_path("dotclock-record");
    command_words[0] = recorder;
    execv(recorder, command_words);
    if (errno != ENOENT)
        return fail_errno(error, recorder, "run");
    return fail(error,
                "this copy of dotclock was built without the recorder (%s): install libmgba-dev, "
                "then configure and build again",
                recorder);
}

static const char summary[] = "Run a ROM in mGBA, and write its frames as a scene";
const command command_record = {"record", "ROM", summary, 1, 1, options, .run = run};
