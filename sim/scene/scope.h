/* The names that a scene defines, block by block. Letter case never matters. */
#ifndef SIM_SCENE_SCOPE_H
#define SIM_SCENE_SCOPE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { SCOPE_MAX_NAME = 63, SCOPE_MAX_PARAMETERS = 16 };

typedef enum {
    SYMBOL_ADDRESS,
    SYMBOL_VARIABLE,
    SYMBOL_BUILTIN,
    SYMBOL_FUNCTION,
    SYMBOL_PICTURE,
    SYMBOL_MACRO,
} symbol_kind;

/* Nothing can call itself, so a variable or a parameter needs only the one value that is here. */
typedef struct symbol {
    char name[SCOPE_MAX_NAME + 1];
    symbol_kind kind;
    struct symbol *shadowed;
    int64_t value; /* Of an address or a variable; a builtin's operation; a picture's width. */
    const int64_t *lanes; /* In its place, for a formula's x and y and a function's parameters. */
    size_t parameter_count;
    struct symbol *parameters[SCOPE_MAX_PARAMETERS];
    const struct expression *result; /* Of a function. */
    const struct statement *body;    /* Of a macro. */
    GByteArray *pixels;              /* Of a picture. */
} symbol;

typedef struct {
    GHashTable *visible;
    GPtrArray *open; /* The symbols of all open blocks, oldest first. */
    GPtrArray *all;  /* Owns every symbol, since expressions outlive their blocks. */
} scope;

/* It starts with the registers and the memories. */
void scope_init(scope *names);
void scope_clear(scope *names);

/* Cuts a name off the front of `*text`, and fails with "expected WHAT" if there is none. */
bool scope_read_name(const char **text, const char *what, char name[SCOPE_MAX_NAME + 1],
                     GError **error);

/* Or NULL. */
symbol *scope_find(const scope *names, const char *name);

/* Fails with "unknown KIND", and a visible name that is close. */
bool scope_fail_unknown(const scope *names, const char *kind, const char *name, GError **error);

/* A new symbol, which scope_open() makes visible until scope_close() is given an earlier mark. */
symbol *scope_create(scope *names, const char *name, symbol_kind kind, GError **error);
void scope_open(scope *names, symbol *entry);
guint scope_mark(const scope *names);
void scope_close(scope *names, guint mark);

/* "expected WHAT, not 'the next word of text'". */
bool fail_expected(GError **error, const char *what, const char *text);

#endif
