/* The statements that describe checks. Their names and sentences may hold {EXPRESSION} and
 * {EXPRESSION, FIRST, SECOND...}, so that a loop or a macro can make many. */
#ifndef SIM_SCENE_CHECK_STATEMENT_H
#define SIM_SCENE_CHECK_STATEMENT_H

#include "scene/statement.h"

/* Keeps `text` as the statement's words, and appends the expressions in it at `link`. */
bool check_words_parse(expression_context *context, const char *text, statement *out,
                       expression **link, GError **error);

bool check_statement_execute(executor *run, const statement *st, GError **error);

#endif
