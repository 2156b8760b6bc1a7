/* The results of a run so far, on disk while it goes on, so that even SIGKILL loses
 * none. It has a result in JSON on each line. Their keys cover the program that wrote them, so
 * another version takes none of them. */
#ifndef SIM_REPORT_JOURNAL_H
#define SIM_REPORT_JOURNAL_H

#include "judge/result.h"

typedef struct journal journal;

/* Makes the folder if need be, and adds to what an earlier attempt left. Runs with another `run`
 * digest have a journal of their own. */
journal *journal_open(const char *folder, uint64_t run, GError **error);

bool journal_add(journal *j, const result *r, GError **error);

/* Appends its results. A line that was cut short is passed over. */
void journal_read(journal *j, GPtrArray *results);

/* Removes the file, and the folder if it was made for it and is empty. */
void journal_remove(journal *j);

/* An empty one is removed. */
void journal_free(journal *j);

#endif
