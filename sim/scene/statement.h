/* The statements that build a scene. load.c reads the files, statement.c parses a line and
 * execute.c runs it. A statement outside any block runs at once and is then dropped, so a long
 * file takes no memory beyond its accesses. */
#ifndef SIM_SCENE_STATEMENT_H
#define SIM_SCENE_STATEMENT_H

#include "scene/expression.h"
#include "scene/scene.h"

enum {
    SCENE_VERSION = 3,
    SCENE_MAX_STEPS = 50000000, /* What loops, formulas and fills may add to the plain text. */
    SCENE_MAX_NESTING = 32,
};

typedef enum {
    STATEMENT_ACCESS,  /* Frame, line, cycle, address, values. */
    STATEMENT_SET,     /* Address, values. */
    STATEMENT_FILL,    /* Address, value, count. */
    STATEMENT_PAINT,   /* Address, width, height, formula. */
    STATEMENT_TILES,   /* The same, with the size in tiles. */
    STATEMENT_LET,     /* Value. */
    STATEMENT_FOR,     /* First, last, and perhaps a step. */
    STATEMENT_IF,      /* Condition. */
    STATEMENT_CALL,    /* Arguments. */
    STATEMENT_CHECK,   /* Words. */
    STATEMENT_NEEDS,   /* Words. */
    STATEMENT_FAMILY,  /* Words. */
    STATEMENT_PART,    /* A rectangle or two times, and perhaps words. `bits` is the subject. */
    STATEMENT_MACRO,   /* A definition, which does nothing when it runs, */
    STATEMENT_FUNCTION /* like this one. */
} statement_kind;

typedef struct statement {
    statement_kind kind;
    scene_source source;
    unsigned bits;              /* Of each value. */
    expression *operands;       /* As listed with its kind. */
    expression *repeat, *every; /* Of an access, or NULL. */
    symbol *subject;            /* What it sets, defines or calls. */
    symbol *x, *y;              /* A formula's coordinates. */
    const char *words;          /* Or NULL. Their expressions follow */
    size_t leading;             /* this many other operands. */
    struct statement *body, *next;
} statement;

/* Parses a line whose first word has been cut off. A `for` or a `macro` leaves its variables open
 * in the scope, and the caller closes them and opens the macro at the block's end. */
bool statement_parse(expression_context *context, const char *keyword, const char *rest,
                     statement *out, GError **error);

/* Fails if there is more on the line. */
bool expect_end(const char *rest, GError **error);

/* The keywords that statement_parse() knows, for a hint. */
void statement_keywords(GPtrArray *names);
bool statement_known(const expression_context *context, const char *keyword);

/* Whether no macro may have this name. One may hide a keyword of checks. */
bool statement_reserved(const expression_context *context, const char *keyword);

typedef struct {
    scene *scene;
    uint64_t steps_left;
    unsigned depth;      /* Of blocks and calls. */
    bool in_macro;       /* Then `source` stays on the call, which is the line that people wrote. */
    scene_source source; /* Of the running statement, and so of a failure. */
    GArray *check_sources; /* Of scene_source, one for each of the scene's checks. */
    bool outline;          /* Nothing is painted or filled. */
} executor;

bool statement_execute(executor *run, const statement *st, GError **error);
bool check_statement_execute(executor *run, const statement *st, GError **error);

/* A whole expression's value, paid for from the steps that are left. */
bool executor_value(executor *run, const expression *e, int64_t *value, GError **error);

/* Each fails for a value that is outside its range. `parts` are a frame, a line and a cycle. */
bool executor_range(const char *what, int64_t value, int64_t least, int64_t most, GError **error);
bool executor_time(const int64_t parts[3], int64_t *time, GError **error);

/* How many bytes of set-up there are from an address to the end of its memory. */
bool executor_room(int64_t address, uint32_t *room, GError **error);

/* Stores bytes in the set-up, or fails if they overrun the memory. */
bool executor_store(executor *run, int64_t address, const uint8_t *bytes, size_t count,
                    GError **error);

#endif
