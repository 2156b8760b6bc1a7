#include "scene/reader.h"

#include "base/error.h"
#include "base/names.h"
#include "base/text.h"

#include <string.h>
#include <sys/stat.h>

enum { PICTURE_MAX_PIXELS = 1 << 18 };

static char *need_word(char **rest, const char *what, GError **error) {
    char *word = text_word(rest);
    if (!word)
        fail_expected(error, what, "");
    return word;
}

static bool need_value(scene_reader *reader, char **rest, const char *what, int64_t *value,
                       GError **error) {
    const size_t used = reader->context.used;
    const char *text = skip_spaces(*rest);
    const expression *e = expression_parse(&reader->context, &text, false, what, error);
    *rest += text - *rest;
    reader->context.used = used;
    return e && executor_value(&reader->run, e, value, error);
}

/* The file that the rest of a line names. A pipe or a device could keep us waiting for ever. */
static char *need_file(const scene_reader *reader, char **rest, GError **error) {
    const char *name = need_word(rest, "a file name", error);
    if (!name)
        return NULL;
    if (*skip_spaces(*rest))
        return no_result(
            fail(error, "expected one file name; put a name with spaces in double quotes"));
    g_autofree char *folder =
        g_path_get_dirname(reader->run.scene->files->pdata[reader->run.source.file]);
    const bool as_given = g_path_is_absolute(name) || strcmp(folder, ".") == 0;
    g_autofree char *path = as_given ? g_strdup(name) : g_build_filename(folder, name, NULL);
    struct stat status;
    if (stat(path, &status) != 0)
        return no_result(fail_errno(error, path, "open"));
    return S_ISREG(status.st_mode) ? g_steal_pointer(&path)
                                   : no_result(fail_at(error, path, 0, "not a regular file"));
}

static bool read_version(scene_reader *reader, char **rest, GError **error) {
    int64_t version = 0;
    if (!need_value(reader, rest, "a version number", &version, error))
        return false;
    return (version >= 1 && version <= SCENE_VERSION) ||
           fail(error, "this is format version %" G_GINT64_FORMAT ", and this dotclock reads 1-%d",
                version, SCENE_VERSION);
}

static bool read_frames(scene_reader *reader, char **rest, GError **error) {
    int64_t frames = 0;
    if (!need_value(reader, rest, "a number of frames", &frames, error))
        return false;
    if (frames < 1 || frames > SCENE_MAX_FRAMES)
        return fail(error, "a scene has 1 to %s frames, not %" G_GINT64_FORMAT,
                    count_format(SCENE_MAX_FRAMES).text, frames);
    reader->run.scene->frames = frames;
    return true;
}

static bool read_title(scene_reader *reader, char **rest, GError **error) {
    const char *word = need_word(rest, "a title", error);
    if (!word)
        return false;
    GString *title = g_string_new(word);
    while ((word = text_word(rest)))
        g_string_append_printf(title, " %s", word);
    g_free(reader->run.scene->title);
    reader->run.scene->title = g_string_free(title, false);
    return true;
}

static bool read_level(scene_reader *reader, char **rest, GError **error) {
    const char *word = need_word(rest, "a level", error);
    reader->has_level = true;
    return word && name_choose("level", level_names, word, &reader->run.scene->level, error);
}

static bool read_features(scene_reader *reader, char **rest, GError **error) {
    reader->has_features = true;
    for (const char *word; (word = text_word(rest));)
        if (!name_add("feature", feature_names, word, &reader->run.scene->features, error))
            return false;
    return true;
}

/* The grade is only a note: grades change with the evidence, and the scene must still open. */
static bool read_rule(scene_reader *reader, char **rest, GError **error) {
    const char *word = need_word(rest, "a rule's ID", error);
    const int index = word ? name_parse("rule", rule_names, word, error) : -1;
    if (index < 0)
        return false;
    reader->run.scene->rules[index] = true;
    const char *grade = text_word(rest);
    return !grade || name_index((const char *[]){"C", "E", "O", NULL}, grade) >= 0 ||
           fail(error, "a grade is C, E or O, not '%s'", grade);
}

static bool read_quick(scene_reader *reader, G_GNUC_UNUSED char **rest,
                       G_GNUC_UNUSED GError **error) {
    reader->run.scene->quick = true;
    return true;
}

static bool read_include(scene_reader *reader, char **rest, GError **error) {
    if (reader->run.scene->files->len == SCENE_MAX_FILES)
        return fail(error, "over %d includes; does a file include itself?", SCENE_MAX_FILES - 1);
    reader->include = need_file(reader, rest, error);
    return reader->include != NULL;
}

static bool read_load(scene_reader *reader, char **rest, GError **error) {
    int64_t address = 0;
    uint32_t room;
    if (!need_value(reader, rest, "an address", &address, error) ||
        !executor_room(address, &room, error))
        return false;
    g_autofree char *path = need_file(reader, rest, error);
    if (!path)
        return false;
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return fail_errno(error, path, "open");
    g_autofree uint8_t *bytes = g_malloc(room + 1); /* One more shows an overrun. */
    const size_t count = fread(bytes, 1, room + 1, stream);
    const bool whole = !ferror(stream) || fail_errno(error, path, "read");
    fclose(stream);
    return whole && executor_store(&reader->run, address, bytes, count, error);
}

static bool read_picture(scene_reader *reader, char **rest, GError **error) {
    char name[SCOPE_MAX_NAME + 1];
    g_strchug(*rest);
    if (!scope_read_name((const char **)rest, "a name", name, error) ||
        !(reader->picture = scope_create(&reader->context.names, name, SYMBOL_PICTURE, error)))
        return false;
    reader->picture->pixels = g_byte_array_new();
    reader->picture_source = reader->run.source;
    return true;
}

bool picture_add_row(symbol *art, const char *row, GError **error) {
    const guint before = art->pixels->len;
    for (; *row; row = skip_spaces(row + 1)) {
        if (*row != '.' && !g_ascii_isxdigit(*row))
            return fail_expected(error, "a row of hex digits and dots, or 'end'", row);
        const guint8 value = *row == '.' ? 0 : g_ascii_xdigit_value(*row);
        g_byte_array_append(art->pixels, &value, 1);
    }
    const guint width = art->pixels->len - before;
    if (before == 0)
        art->value = width;
    if (width != art->value)
        return fail(error, "this row has %u pixels, and the first has %u", width,
                    (unsigned)art->value);
    return art->pixels->len <= PICTURE_MAX_PIXELS ||
           fail(error, "the picture has over %s pixels", count_format(PICTURE_MAX_PIXELS).text);
}

const directive directives[] = {
    {"version", read_version},
    {"frames", read_frames},
    {"title", read_title},
    {"level", read_level},
    {"features", read_features},
    {"rule", read_rule},
    {"quick", read_quick},
    {"include", read_include},
    {"load", read_load},
    {"picture", read_picture},
    {NULL, NULL},
};
