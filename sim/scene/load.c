#include "scene/reader.h"

#include "base/error.h"
#include "base/names.h"
#include "base/text.h"

#include <string.h>

enum { MAX_LINES = 100000000, MAX_KEPT_STATEMENTS = 200000 };

static bool fail_unknown_statement(const scene_reader *reader, const char *word, GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    statement_keywords(known);
    for (const directive *next = directives; next->keyword; next++)
        g_ptr_array_add(known, (void *)next->keyword);
    for (guint i = 0; i < reader->context.names.open->len; i++) {
        symbol *entry = reader->context.names.open->pdata[i];
        if (entry->kind == SYMBOL_MACRO)
            g_ptr_array_add(known, entry->name);
    }
    g_ptr_array_add(known, NULL);
    return name_unknown("statement", (const char **)known->pdata, word, error);
}

static const directive *directive_named(const char *word) {
    for (const directive *next = directives; next->keyword; next++)
        if (g_ascii_strcasecmp(next->keyword, word) == 0)
            return next;
    return NULL;
}

static bool is_end(const char *word) {
    return g_ascii_strcasecmp(word, "end") == 0;
}

static bool opens_block(const statement *st) {
    return st->kind == STATEMENT_FOR || st->kind == STATEMENT_IF || st->kind == STATEMENT_MACRO;
}

static bool check_macro(const scene_reader *reader, const char *name, GError **error) {
    if (reader->depth > 0)
        return fail(error, "'macro' cannot stand inside a block");
    return (!is_end(name) && !directive_named(name) &&
            !statement_reserved(&reader->context, name)) ||
           fail(error, "the name '%s' is already in use", name);
}

/* Adds a statement to the innermost block, and opens its own if it has one. */
static bool keep(scene_reader *reader, const statement *parsed, guint mark, GError **error) {
    if (reader->kept->len == MAX_KEPT_STATEMENTS)
        return fail(error, "the blocks hold over %d statements", MAX_KEPT_STATEMENTS);
    if (parsed->kind == STATEMENT_MACRO && !check_macro(reader, parsed->subject->name, error))
        return false;
    statement *st = g_memdup2(parsed, sizeof *parsed);
    g_ptr_array_add(reader->kept, st);
    if (reader->depth > 0) {
        open_block *outer = &reader->blocks[reader->depth - 1];
        *outer->link = st;
        outer->link = &st->next;
    }
    if (!opens_block(st))
        return true;
    if (reader->depth == SCENE_MAX_NESTING)
        return fail(error, "blocks are nested over %d deep", SCENE_MAX_NESTING);
    reader->blocks[reader->depth++] = (open_block){st, &st->body, mark};
    return true;
}

static bool close_block(scene_reader *reader, GError **error) {
    if (reader->depth == 0)
        return fail(error, "'end' without a 'for', 'if', 'macro' or 'picture'");
    const open_block *block = &reader->blocks[--reader->depth];
    scope_close(&reader->context.names, block->mark);
    if (block->head->kind == STATEMENT_MACRO) {
        block->head->subject->body = block->head->body;
        scope_open(&reader->context.names, block->head->subject);
    }
    return reader->depth > 0 || statement_execute(&reader->run, block->head, error);
}

static bool read_statement(scene_reader *reader, const char *keyword, const char *rest,
                           GError **error) {
    const size_t used = reader->context.used;
    const guint mark = scope_mark(&reader->context.names);
    statement st;
    if (!statement_parse(&reader->context, keyword, rest, &st, error))
        return false;
    st.source = reader->run.source;
    if (reader->depth > 0 || opens_block(&st))
        return keep(reader, &st, mark, error);
    if (st.kind == STATEMENT_FUNCTION)
        return true;
    /* Plain text pays for itself, so a recording's length is not limited by the steps. */
    reader->run.steps_left += reader->context.used - used + 1;
    const bool ok = statement_execute(&reader->run, &st, error);
    reader->context.used = used;
    return ok;
}

static bool read_row(scene_reader *reader, const char *line, GError **error) {
    if (!is_end(line))
        return picture_add_row(reader->picture, line, error);
    if (reader->picture->pixels->len == 0)
        return fail(error, "the picture has no rows");
    scope_open(&reader->context.names, g_steal_pointer(&reader->picture));
    return true;
}

static bool read_line(scene_reader *reader, char *line, GError **error) {
    if (reader->picture)
        return read_row(reader, line, error);
    const char *keyword = text_word(&line);
    if (statement_known(&reader->context, keyword))
        return read_statement(reader, keyword, line, error);
    if (is_end(keyword))
        return expect_end(line, error) && close_block(reader, error);
    const directive *found = directive_named(keyword);
    if (!found)
        return fail_unknown_statement(reader, keyword, error);
    if (reader->depth > 0)
        return fail(error, "'%s' cannot stand inside a block", found->keyword);
    return found->read(reader, &line, error) && expect_end(line, error);
}

/* Puts "file:line: " before the error, and returns false. */
static bool locate(const scene *s, scene_source source, GError **error) {
    g_prefix_error(error, "%s:%u: ", (char *)s->files->pdata[source.file], (unsigned)source.line);
    return false;
}

/* For a line that was refused, and shows a habit of another language. */
static void add_hints(const char *line, GError **error) {
    static const char *const hints[][2] = {
        {"\xC2\xA0", "the line has a no-break space, as pasted text may"},
        {"(^|\\s)(//|/\\*|--(\\s|$))|;", "only a # starts a comment, and a line needs no ;"},
        {"(?i)'[bodh][[:xdigit:]]|\\b[box]\"|[$][[:xdigit:]]+\\b|\\b0[bo]\\d|\\b\\d[[:xdigit:]]*"
         "h\\b",
         "numbers are written as 31 or 0x1F"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++)
        if (g_regex_match_simple(hints[i][0], line, G_REGEX_RAW, 0))
            g_prefix_error(error, "%s: ", hints[i][1]);
}

static bool check_closed(const scene_reader *reader, GError **error) {
    if (!reader->picture && reader->depth == 0)
        return true;
    fail(error, "this block has no 'end'");
    return locate(reader->run.scene,
                  reader->picture ? reader->picture_source
                                  : reader->blocks[reader->depth - 1].head->source,
                  error);
}

/* Reads the last of the scene's files. */
static bool read_file(scene_reader *reader, GError **error) {
    scene *s = reader->run.scene;
    const unsigned file = s->files->len - 1;
    g_autoptr(text_reader) text = text_open(s->files->pdata[file], error);
    if (!text)
        return file > 0 && locate(s, reader->run.source, error);
    g_autoptr(GString) original = g_string_new(NULL);
    bool empty = true;
    for (char *line; (line = text_next(text, error)); empty = false) {
        if (text->line > MAX_LINES)
            return fail_at(error, text->path, text->line, "the file has over %s lines",
                           count_format(MAX_LINES).text);
        reader->run.source = (scene_source){file, text->line};
        g_string_assign(original, line);
        if (!read_line(reader, line, error)) {
            add_hints(original->str, error);
            return locate(s, reader->run.source, error);
        }
        if (reader->include) {
            g_ptr_array_add(s->files, g_steal_pointer(&reader->include));
            if (!read_file(reader, error))
                return false;
        }
    }
    if (*error)
        return false;
    if (empty && file == 0)
        return fail_at(error, text->path, 1, "the file has no statements, so it is not a scene");
    return check_closed(reader, error);
}

/* This waits for the end, as `frames` may come after the accesses. */
static bool check_times(const scene *s, GError **error) {
    for (size_t i = 0; i < s->accesses->len; i++) {
        const scene_access *access = scene_access_at(s, i);
        if (access->time >= time_at(s->frames, 0, 0)) {
            fail(error, "the time %s is outside the run, which has %" PRIu32 " frame%s",
                 time_format(access->time).text, s->frames, plural(s->frames));
            return locate(s, access->source, error);
        }
    }
    return true;
}

static char *name_of(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL),
                    *folder = g_path_get_dirname(whole);
    g_autofree char *name = g_path_get_basename(path);
    if (g_ascii_strcasecmp(name, "scene.txt") == 0 && strcmp(folder, G_DIR_SEPARATOR_S) != 0)
        return g_path_get_basename(folder);
    const char *extension = strrchr(name + strspn(name, "."), '.');
    return extension ? g_strndup(name, extension - name) : g_strdup(name);
}

static scene *load(const char *path, bool outline, GError **error) {
    g_autoptr(scene) s = scene_new(path);
    g_free(s->name);
    s->name = name_of(path);

    g_autoptr(GArray) sources = g_array_new(false, false, sizeof(scene_source));
    scene_reader reader = {.run = {.scene = s,
                                   .steps_left = SCENE_MAX_STEPS,
                                   .check_sources = sources,
                                   .outline = outline},
                           .kept = g_ptr_array_new_with_free_func(g_free)};
    expression_context_init(&reader.context);
    GError *cause = NULL;
    bool ok = read_file(&reader, &cause) && check_times(s, &cause);
    if (ok) {
        guint culprit = 0;
        scene_sort(s);
        ok = scene_classify_checks(s, &culprit, &cause) ||
             locate(s, g_array_index(sources, scene_source, culprit), &cause);
    }
    expression_context_clear(&reader.context);
    g_ptr_array_unref(reader.kept);
    if (!ok) {
        g_propagate_error(error, cause);
        return NULL;
    }
    if (!reader.has_level)
        s->level = scene_needed_level(s);
    if (!reader.has_features)
        s->features = scene_used_features(s);
    return g_steal_pointer(&s);
}

scene *scene_load(const char *path, GError **error) {
    return load(path, false, error);
}

scene *scene_outline(const char *path, GError **error) {
    return load(path, true, error);
}
