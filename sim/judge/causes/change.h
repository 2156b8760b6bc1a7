/* One thing done differently, as a faulty core might. Nearly all need no code in the model, only
 * other values in its registers and memories, or other accesses. */
#ifndef SIM_JUDGE_CAUSES_CHANGE_H
#define SIM_JUDGE_CAUSES_CHANGE_H

#include "judge/comparison.h"

typedef enum {
    CHANGE_VARIANTS, /* The model follows those in `amount`. */
    /* A field, wherever it is stored or written: */
    CHANGE_CLEAR, /* the bits `amount`, */
    CHANGE_SET,
    CHANGE_INVERT,
    CHANGE_ADD,  /* `amount`, */
    CHANGE_COPY, /* from `source`, shifted left by `amount`. */
    /* The writes to a register or a memory: */
    CHANGE_DELAY, /* by `amount` cycles, */
    CHANGE_TO_LINE_START,
    CHANGE_TO_LINE_END,
    CHANGE_TO_VBLANK,
    CHANGE_DROP,       /* those whose size has its bit in `amount`, */
    CHANGE_WIDEN,      /* a byte fills its halfword, */
    CHANGE_LOWER_HALF, /* a word stores only that. */
} change_kind;

enum {
    TEXT_MAPS = 1
}; /* In place of a field's address: in every entry of the text layers' maps. */

typedef struct {
    change_kind kind;
    int amount;
    /* A field is `mask` of the word at `address`, and again at each `stride`. Writes are those to
     * `count` bytes from `address`. */
    uint32_t address, stride, count, mask, source;
    bool lasting; /* What it does to a line may have begun many lines earlier. */
    cause cause;  /* Its explanation is only the words after "as if". */
} change;

/* The model on its way through a changed scene. */
typedef struct {
    player player;
    scene scene; /* Only its frames and accesses mean anything. */
} changed_run;

changed_run *changed_run_new(void);
void changed_run_free(changed_run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(changed_run, changed_run_free)

/* Makes `run` a copy of `from`, which is past its set-up, with the change in force from now on. It
 * is good until the time `until`. */
void change_apply(const change *what, const player *from, int64_t until, changed_run *run);

/* False if it is sure to change nothing until then, which is much quicker to tell. */
bool change_bites(const change *what, const player *from, int64_t until);

/* candidates.c: those worth trying for a wrong line that begins at `time`, the likeliest first. Of
 * change; variants are left to the caller. */
GArray *changes_for(const scene *s, int64_t time);

#endif
