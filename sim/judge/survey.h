/* What the reference was doing at each pixel of a frame. */
#ifndef SIM_JUDGE_SURVEY_H
#define SIM_JUDGE_SURVEY_H

#include "scene/player.h"

typedef enum {
#define TRAIT(symbol, key, words) TRAIT_##symbol,
#include "judge/traits.def"
#undef TRAIT
    TRAIT_COUNT
} trait;

typedef uint64_t trait_set; /* Bit n is trait n. */
#define TRAITS(symbol) (UINT64_C(1) << TRAIT_##symbol)

const char *trait_key(trait which);
const char *trait_words(trait which);

typedef struct {
    unsigned sprites, cycles; /* Drawn for the line, and the time that the draw stage took. */
} sprite_load;

typedef struct {
    trait_set traits[DOTCLOCK_PIXELS];
    uint8_t top[DOTCLOCK_PIXELS]; /* A dotclock_layer. */
    sprite_load loads[DOTCLOCK_HEIGHT];
} survey;

/* A scene's frames, each surveyed when it is first asked for. Ask in order where possible. */
typedef struct surveys surveys;
surveys *surveys_new(const scene *s, unsigned variants);
void surveys_free(surveys *all);

/* It is valid until the next call. */
const survey *surveys_get(surveys *all, size_t frame);

#endif
