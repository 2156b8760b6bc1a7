/* Each variant swaps one of the console's rules for one that cores commonly follow. */
#ifndef DOTCLOCK_VARIANTS_H
#define DOTCLOCK_VARIANTS_H

/* X(symbol, name, what a core that follows it does), in the order of their bits. */
#define DOTCLOCK_VARIANT_LIST(X)                                                                   \
    X(GBATEK_SPRITE_BUDGET, "gbatek-sprite-budget",                                                \
      "it counts 1210 cycles of sprites a line, where the console's pass runs out of time")        \
    X(GBATEK_REFERENCE_WRITE, "gbatek-reference-write",                                            \
      "it loads BGxX and BGxY at once, the console at the line's end")                             \
    X(GBATEK_DARKEN, "gbatek-darken",                                                              \
      "it darkens by top - (top*EVY >> 4), often one step lighter than the console")               \
    X(NO_GREEN_SWAP, "no-green-swap", "it has no green swap")                                      \
    X(NO_WAIT_STATES, "no-wait-states", "it has no wait states")                                   \
    X(NO_SPRITE_LIMIT, "no-sprite-limit",                                                          \
      "it draws all of a line's sprites, where the console runs out of time")                      \
    X(ROUNDED_BLENDING, "rounded-blending",                                                        \
      "it rounds colour effects, where the console truncates")                                     \
    X(ONE_CYCLE_WORDS, "one-cycle-words",                                                          \
      "it takes a word of VRAM or the palette in one cycle, not as two halves")

#define DOTCLOCK_X(symbol, name, description) DOTCLOCK_INDEX_OF_##symbol,
enum { DOTCLOCK_VARIANT_LIST(DOTCLOCK_X) DOTCLOCK_VARIANTS };
#undef DOTCLOCK_X

/* DOTCLOCK_GBATEK_SPRITE_BUDGET and so on: a bit each. */
#define DOTCLOCK_X(symbol, name, description) DOTCLOCK_##symbol = 1 << DOTCLOCK_INDEX_OF_##symbol,
typedef enum { DOTCLOCK_VARIANT_LIST(DOTCLOCK_X) } dotclock_variant;
#undef DOTCLOCK_X

#endif
