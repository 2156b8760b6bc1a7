#include "base/error.h"
#include "base/names.h"
#include "base/outfile.h"
#include "base/paths.h"
#include "base/printable.h"
#include "cli/command.h"

#include <unistd.h>

static const char *const templates[] = {"stream",  "mister",        "bare",
                                        "example", "mister-master", NULL};
enum { TEMPLATE_EXAMPLE = 3, TEMPLATE_MASTER };

static char *template_folder(int template, const char *language, GError **error) {
    static const char *const languages[] = {"sv", "vhdl", NULL};
    const bool vhdl_only = template == TEMPLATE_MASTER;
    const int index = language ? name_parse("language", languages, language, error) : vhdl_only;
    if (index < 0 ||
        (vhdl_only && index == 0 && !fail(error, "this template is only written in VHDL")))
        return NULL;
    if (template != TEMPLATE_EXAMPLE) {
        g_autofree char *name =
            g_build_filename("templates", templates[template], languages[index], NULL);
        return data_path(name);
    }
    if (index == 0)
        return data_path("examples/linebuffer");
    return no_result(fail(error, "the example core is only written in SystemVerilog"));
}

static void free_outfile(void *file) {
    outfile_free(file);
}

/* Writes a copy, which takes its name when it is committed. */
static bool stage(GPtrArray *staged, const char *from, const char *to, GError **error) {
    if (access(to, F_OK) == 0)
        return fail_at(error, to, 0, "this file exists already, so nothing was written");
    g_autofree char *text = NULL;
    outfile *file = g_file_get_contents(from, &text, NULL, error) ? outfile_open(to, error) : NULL;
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
    g_autoptr(GPtrArray) staged = g_ptr_array_new_with_free_func(free_outfile);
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

static void print_next_steps(int template, const char *folder) {
    g_autofree char *config = g_build_filename(folder, "core.conf", NULL);
    g_autofree char *word = printable_word(config);
    if (template == TEMPLATE_EXAMPLE)
        printf("Wrote the example core and its adapter. Next:\n");
    else
        printf("Wrote an adapter. List your sources in %s, connect your core in the wrapper\n"
               "beside it (both are marked EDIT), and then:\n",
               word);
    printf("  dotclock cosim --quick --dut %s\n", word);
}

static exit_status run(const command *self, char **argv, GError **error) {
    g_autofree char *name = NULL;
    g_autofree char *language = NULL;
    const GOptionEntry options[] = {
        {"template", 't', 0, G_OPTION_ARG_STRING, &name,
         "stream (the default): a PPU with its bus, its memories and a pixel stream; mister: "
         "gba_gpu of gbatang, or in VHDL of GBA_MiSTer's accuracy branch; mister-master: of its "
         "master branch; bare: registers and memories outside; example: a whole core to try",
         "T"},
        {"language", 'l', 0, G_OPTION_ARG_STRING, &language, "sv (the default) or vhdl", "L"},
        G_OPTION_ENTRY_NULL};
    g_auto(GStrv) arguments = command_parse(self, argv, options, error);
    if (!arguments)
        return STATUS_BROKEN;
    if (!*arguments[0]) {
        fail(error, "the folder's name is empty");
        return STATUS_BROKEN;
    }
    const int template = name ? name_parse("template", templates, name, error) : 0;
    g_autofree char *from = template <0 ? NULL : template_folder(template, language, error);
    if (!from || !copy_folder(from, arguments[0], error))
        return STATUS_BROKEN;
    print_next_steps(template, arguments[0]);
    return STATUS_AGREE;
}

const command command_init = {"init", "DIR", "Write an adapter to fill in for your own core",
                              1,      1,     run};
