/* The changes of VCOUNT, the flags and the requests, sorted by kind. */
#ifndef SIM_JUDGE_EDGES_H
#define SIM_JUDGE_EDGES_H

#include "judge/comparison.h"

enum { EDGE_REACH = 3 * DOTCLOCK_LINE_CYCLES }; /* Edges that are further apart are no pair. */

typedef struct {
    GArray *of[EDGE_KINDS]; /* Of capture_edge. */
} edge_lists;

/* A capture's before `end`, or the model's from a few lines before the run until a few after. */
void edge_lists_sort(edge_lists *lists, const GArray *edges, int64_t end);
void edge_lists_draw(edge_lists *lists, const scene *s, int64_t end);
void edge_lists_clear(edge_lists *lists);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(edge_lists, edge_lists_clear)

/* The edge of a list that is nearest to `time`, or NULL if none is within `reach` cycles. */
const capture_edge *edge_nearest(const GArray *list, int64_t time, int64_t reach);

/* The cause of edges that come `offset` cycles late. */
cause cause_of_offset(const edge_kind *kind, int64_t offset);

/* The two halves of the status level. Each returns how many outputs it compared. `timed` is the
 * capture of the scene's register accesses on the model, each in the cycle in which the core
 * completed it; NULL if the reference's own capture will do. */
size_t compare_edges(comparison *c, const edge_lists *expected);
size_t compare_reads(comparison *c, const edge_lists *expected, const capture *timed);

#endif
