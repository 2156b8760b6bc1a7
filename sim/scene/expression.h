/* The integer expressions of a scene file: expression.c parses them and evaluate.c runs them. */
#ifndef SIM_SCENE_EXPRESSION_H
#define SIM_SCENE_EXPRESSION_H

#include "scene/scope.h"

enum { EXPRESSION_MAX_NODES = 500000, EXPRESSION_MAX_DEPTH = 200 };

/* clang-format off */
typedef enum {
    OP_NUMBER, OP_VARIABLE, OP_CALL, OP_HASH, OP_CHOOSE, OP_BOTH, OP_EITHER,
    OP_PICK, OP_NEGATE, OP_NOT, OP_INVERT, OP_ABS, OP_SQRT,
    /* From here on, each always evaluates two operands. */
    OP_PIXEL, OP_MULTIPLY, OP_DIVIDE, OP_REMAINDER, OP_ADD, OP_SUBTRACT, OP_LEFT, OP_RIGHT,
    OP_LESS, OP_AT_MOST, OP_GREATER, OP_AT_LEAST, OP_EQUAL, OP_UNEQUAL,
    OP_AND, OP_XOR, OP_OR, OP_MIN, OP_MAX, OP_SIN, OP_COS,
} operation;
/* clang-format on */

typedef struct expression {
    operation op;
    unsigned depth;
    uint64_t cost; /* The most steps that evaluating it can take, known before it runs. */
    struct expression *operands, *next; /* The first of its own, and its next sibling. */
    int64_t number;
    symbol *symbol;
} expression;

/* Nodes come from one block, so that a statement's are dropped by restoring `used`. */
typedef struct {
    scope names;
    expression *nodes;
    size_t used;
    GStringChunk *texts; /* The words of statements. */
} expression_context;

void expression_context_init(expression_context *context);
void expression_context_clear(expression_context *context);

/* Cuts an expression off the front of `*text`. Unless it is `spaced`, it ends at the first space
 * outside brackets. `what` names it in an error. */
expression *expression_parse(expression_context *context, const char **text, bool spaced,
                             const char *what, GError **error);

/* A formula is evaluated for many pixels at once, each in a lane, which is three times as fast. */
enum { LANES = 64 };
typedef uint64_t lane_set;

/* A division by zero or the like: the first, in the lowest lane that has one. */
typedef struct {
    const char *cause; /* Or NULL. */
    unsigned lane;
} expression_fault;

/* Writes those lanes of `out`, and no others. */
void expression_values(const expression *e, lane_set lanes, int64_t *out, expression_fault *fault);

static inline const char *skip_spaces(const char *text) {
    while (g_ascii_isspace(*text))
        text++;
    return text;
}

#endif
