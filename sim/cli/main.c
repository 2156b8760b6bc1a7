#include "base/names.h"
#include "cli/command.h"

#include <string.h>

#define COMMAND(name) extern const command command_##name;
#include "commands.def"
#undef COMMAND

static const command *const commands[] = {
#define COMMAND(name) &command_##name,
#include "commands.def"
#undef COMMAND
    NULL};

static void print_usage(FILE *out) {
    fputs("Usage: dotclock COMMAND [OPTION...] [ARGUMENT...]\n\n"
          "Verifies a Game Boy Advance PPU against a cycle-accurate reference.\n\n",
          out);
    for (const command *const *each = commands; *each; each++)
        fprintf(out, "  %-8s %s\n", (*each)->name, (*each)->summary);
    fputs("\ndotclock COMMAND --help lists a command's options.\n"
          "Exit status: 0 agreement, 1 mismatch, 2 bad usage, bad input or a broken run.\n",
          out);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return STATUS_BROKEN;
    }
    if (name_index((const char *[]){"--help", "-h", "help", NULL}, argv[1]) >= 0) {
        print_usage(stdout);
        return command_finish(STATUS_AGREE, NULL);
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("dotclock " DOTCLOCK_VERSION);
        return command_finish(STATUS_AGREE, NULL);
    }
    const char *names[G_N_ELEMENTS(commands)] = {0};
    for (size_t i = 0; commands[i]; i++)
        names[i] = commands[i]->name;
    g_autoptr(GError) error = NULL;
    const int index = name_parse("command", names, argv[1], &error);
    return index < 0 ? command_finish(STATUS_BROKEN, error)
                     : command_main(commands[index], argv + 1);
}
