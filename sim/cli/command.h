/* A subcommand. Its file here defines `const command command_NAME`, and commands.def lists it. */
#ifndef SIM_CLI_COMMAND_H
#define SIM_CLI_COMMAND_H

#include "base/error.h"
#include "scene/scene.h"

/* Each says what an option's `value` points to. What is not given is left alone. */
typedef enum {
    OPTION_FLAG,    /* A gboolean. */
    OPTION_INTEGER, /* An int. */
    OPTION_TEXT,    /* A string that lasts as long as the process. The last one given counts. */
    OPTION_PATH,    /* The same, but an empty or a repeated one is refused. */
    OPTION_LIST,    /* The same, but repeats are joined with commas. */
} option_kind;

typedef struct {
    const char *name; /* NULL ends a list of them. */
    char letter;
    option_kind kind;
    void *value;
    const char *value_name, *help;
} option;

enum { ANY_NUMBER = G_MAXINT };

typedef struct {
    const char *name;
    const char *arguments; /* For the usage line: "SCENE X,Y". */
    const char *summary;
    unsigned least, most;                   /* How many arguments it takes. */
    const option *options, *shared_options; /* The second may be NULL. */
    /* It has one of these, which is called once the options have their values. Only `judge` can
     * find a mismatch. With the error set, the exit status is 2. */
    bool (*run)(char **arguments, GError **error);
    exit_status (*judge)(char **arguments, GError **error);
} command;

/* As they were typed, from the command's name on. */
extern char **command_words;

/* All of a main(): handles --help, or runs it. argv[0] is its name. */
int command_main(const command *self, char **argv);

/* The end of that: prints the error, if there is one or standard output has failed. */
int command_finish(exit_status status, const GError *error);

/* Parses the comma-separated names of --variant into a set of dotclock_variant; NULL is none. */
bool command_variants(const char *list, unsigned *variants, GError **error);

/* Checks that --frame names one of the scene's frames, or its warm-up. */
bool command_frame(const scene *s, int frame, GError **error);

#endif
