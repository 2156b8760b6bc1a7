/* Judges one mutant as a user's core: on the suite and, if it survives that, on random scenes. */
#ifndef TESTS_MUTATION_FATE_H
#define TESTS_MUTATION_FATE_H

#include "mutation/ledger.h"

enum { RANDOM_SCENES = 200 };

typedef enum {
    FATE_CAUGHT,    /* A scene of the suite FAILs it. */
    FATE_MISSED,    /* None does, but a random scene does; or a pin differs, and all pass. */
    FATE_OPEN,      /* No scene FAILs it, and one is UNSETTLED. */
    FATE_SET_ASIDE, /* No pin differs in any scene. */
    FATE_BROKEN,    /* The run gave no verdict. */
    FATE_COUNT
} fate;

/* Loads the scenes that the arguments stand for, with the likeliest to catch something first. */
GPtrArray *load_suite(char *const *arguments, GError **error);

/* `mutant` is 0 for the RTL as it is. Sets `detail` to one line on what decided it. */
fate fate_of(unsigned mutant, const GPtrArray *suite, const ledger *known, char **detail);

/* mutation.sv calls this as each simulation starts. */
int mutation_selected(void);

#endif
