/* The changes of VCOUNT, the flags and the requests, sorted by kind. */
#ifndef SIM_JUDGE_EDGES_H
#define SIM_JUDGE_EDGES_H

#include "judge/trial.h"

typedef struct {
    GArray *of[EDGE_KINDS]; /* Of capture_edge. */
} edge_lists;

/* A capture's, or the model's from a few lines before the run until a few after it. */
void edge_lists_sort(edge_lists *lists, const GArray *edges);
void edge_lists_draw(edge_lists *lists, const scene *s);
void edge_lists_clear(edge_lists *lists);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(edge_lists, edge_lists_clear)

/* The edge of a list that is nearest to `time`, or NULL if none is within `reach` cycles. */
const capture_edge *edge_nearest(const GArray *list, int64_t time, int64_t reach);

/* Only the rule for a new match target bears on these signals, of all the open ones. */
void edge_allow_open_rule(const trial *t, pin_id pin, finding *f);

/* The two halves of the status level. Each adds a finding for what differs, and adds the number of
 * checks that it made to `compared`. `timed` is the capture of the scene's register accesses on
 * the model, each in the cycle in which the core completed it. */
bool edges_agree(trial *t, const edge_lists *expected, size_t *compared);
bool reads_agree(trial *t, const edge_lists *expected, const capture *timed, size_t *compared);

#endif
