/* The state of reading one scene, shared by load.c, which follows its files and blocks, and
 * directive.c, which has the statements that stand only outside blocks. */
#ifndef SIM_SCENE_READER_H
#define SIM_SCENE_READER_H

#include "scene/statement.h"

typedef struct {
    statement *head;
    statement **link; /* Where its next statement goes. */
    guint mark;       /* Of the scope before it. */
} open_block;

typedef struct {
    expression_context context;
    executor run;
    open_block blocks[SCENE_MAX_NESTING];
    unsigned depth;
    GPtrArray *kept; /* Owns the statements of blocks. */
    symbol *picture; /* The one whose rows are being read. */
    scene_source picture_source;
    char *include; /* A file to read before the next line. */
    bool has_level, has_features;
} scene_reader;

typedef struct {
    const char *keyword;
    /* Cuts its operands off the front of `*rest`. */
    bool (*read)(scene_reader *reader, char **rest, GError **error);
} directive;

/* A NULL keyword ends it. */
extern const directive directives[];

bool picture_add_row(symbol *art, const char *row, GError **error);

#endif
