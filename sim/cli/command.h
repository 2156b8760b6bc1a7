/* A subcommand. Its file here defines `const command command_NAME`, and commands.def lists it. */
#ifndef SIM_CLI_COMMAND_H
#define SIM_CLI_COMMAND_H

#include "base/error.h"
#include "scene/scene.h"

typedef struct command command;
struct command {
    const char *name;
    const char *arguments; /* For the usage line: "SCENE X,Y". */
    const char *summary;
    int least, most; /* How many arguments it takes; -1 for any number. */
    /* argv[0] is the command's name. If it sets the error, main() prints that and exits with 2. */
    exit_status (*run)(const command *self, char **argv, GError **error);
};

/* Parses the options, which end in G_OPTION_ENTRY_NULL, and handles --help. Returns the other
 * arguments, having checked their number. Take paths with G_OPTION_ARG_FILENAME, which refuses an
 * empty or a repeated one. Repeats of --variant, --features and --check add up. */
GStrv command_parse(const command *self, char **argv, const GOptionEntry *options, GError **error);

/* Parses the comma-separated names of --variant into a set of dotclock_variant; NULL is none. */
bool command_variants(const char *list, unsigned *variants, GError **error);

/* Checks that --frame names one of the scene's frames, or its warm-up. */
bool command_frame(const scene *s, int frame, GError **error);

#endif
