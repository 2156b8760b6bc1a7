/* One entry of a report in words, which each form lays out in its own way. */
#ifndef SIM_REPORT_ENTRY_H
#define SIM_REPORT_ENTRY_H

#include "report/review.h"

typedef enum { DETAIL_BRIEF, DETAIL_ROOMY, DETAIL_FULL } detail;

typedef struct {
    char *headline;
    char *rule;           /* "rule window-order, grade E", or NULL. */
    GPtrArray *sentences; /* What the core does instead, and how far that reaches. */
    GPtrArray *lines;     /* Notes and commands, which keep their own line. */
    char *again, *look;   /* Those commands alone, or NULL. */
} entry_words;

/* The entry may have a lead and no array of members. */
entry_words *entry_words_new(const run_record *run, const fault *entry, detail depth);
void entry_words_free(entry_words *words);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(entry_words, entry_words_free)

/* "name and 3 more: summary". */
char *entry_in_one_line(const fault *entry, bool with_count);

/* "3 checks and 1 scene", for its lead and all that is folded into it. */
char *entry_extent(const fault *entry);

/* Its members of one role but for `besides` (or NULL), with each check and each scene once. */
GArray *entry_members(const fault *entry, role which, const sighting *besides);

#endif
