#include "base/error.h"
#include "base/names.h"
#include "base/outfile.h"
#include "base/paths.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/command.h"

#include <unistd.h>

static const char *const templates[] = {"stream",  "mister",        "bare",
                                        "example", "mister-master", NULL};
enum { TEMPLATE_EXAMPLE = 3, TEMPLATE_MASTER };

static struct { const char *name, *language; } given;

static const option options[] = {
    {"template", 't', OPTION_TEXT, &given.name, "T",
     "stream (the default): a PPU with its bus, its memories and a pixel stream; mister: gba_gpu "
     "of gbatang, or in VHDL of GBA_MiSTer's accuracy branch; mister-master: of its master branch; "
     "bare: registers and memories outside; example: a whole core to try"},
    {"language", 'l', OPTION_TEXT, &given.language, "L", "sv (the default) or vhdl"},
    {0}};

static char *template_folder(unsigned kind, GError **error) {
    enum { SV, VHDL };
    static const char *const languages[] = {[SV] = "sv", [VHDL] = "vhdl", NULL};
    unsigned language = kind == TEMPLATE_MASTER ? VHDL : SV;
    if (!name_choose("language", languages, given.language, &language, error))
        return NULL;
    if (kind == TEMPLATE_MASTER && language != VHDL)
        return no_result(fail(error, "this template is only written in VHDL"));
    if (kind == TEMPLATE_EXAMPLE && language != SV)
        return no_result(fail(error, "the example core is only written in SystemVerilog"));
    g_autofree char *name =
        g_build_filename("templates", templates[kind], languages[language], NULL);
    return data_path(kind == TEMPLATE_EXAMPLE ? "examples/linebuffer" : name);
}

/* Writes a copy, which takes its name when it is committed. */
static bool stage(GPtrArray *staged, const char *from, const char *to, GError **error) {
    if (access(to, F_OK) == 0)
        return fail_at(error, to, 0, "this file exists already, so nothing was written");
    g_autofree char *text = text_read(from, error);
    outfile *file = text ? outfile_open(to, error) : NULL;
    if (!file)
        return false;
    g_ptr_array_add(staged, file);
    file->for_user = true;
    fputs(text, file->stream);
    return true;
}

static bool copy_folder(const char *from, const char *to, GError **error) {
    g_autoptr(GDir) folder = g_dir_open(from, 0, error);
    if (!folder)
        return false;
    g_autoptr(GPtrArray) staged = g_ptr_array_new_with_free_func((GDestroyNotify)outfile_free);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *original = g_build_filename(from, name, NULL);
        g_autofree char *copy = g_build_filename(to, name, NULL);
        if (!stage(staged, original, copy, error))
            return false;
    }
    for (size_t i = 0; i < staged->len; i++)
        if (!outfile_commit(g_ptr_array_index(staged, i), error))
            return false;
    return true;
}

static void print_next_steps(unsigned kind, const char *folder) {
    g_autofree char *config = g_build_filename(folder, "core.conf", NULL);
    g_autofree char *word = printable_word(config);
    if (kind == TEMPLATE_EXAMPLE)
        printf("Wrote the example core and its adapter. Next:\n");
    else
        printf("Wrote an adapter. List your sources in %s, connect your core in the wrapper\n"
               "beside it (both are marked EDIT), and then:\n",
               word);
    printf("  dotclock cosim --quick --dut %s\n", word);
}

static bool run(char **arguments, GError **error) {
    if (!*arguments[0])
        return fail(error, "the folder's name is empty");
    unsigned kind = 0;
    if (!name_choose("template", templates, given.name, &kind, error))
        return false;
    g_autofree char *from = template_folder(kind, error);
    if (!from || !copy_folder(from, arguments[0], error))
        return false;
    print_next_steps(kind, arguments[0]);
    return true;
}

static const char summary[] = "Write an adapter to fill in for your own core";
const command command_init = {"init", "DIR", summary, 1, 1, options, .run = run};
