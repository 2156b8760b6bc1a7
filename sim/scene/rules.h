/* The vocabulary that scenes and reports share: rules, comparison levels and features. */
#ifndef SIM_SCENE_RULES_H
#define SIM_SCENE_RULES_H

#include <stdint.h>

typedef enum {
#define RULE(symbol, id, grade, statement) RULE_##symbol,
#include "scene/rules.def"
#undef RULE
    RULE_COUNT
} rule_id;

/* A level includes those before it. */
typedef enum {
    LEVEL_FRAME,
    LEVEL_RASTER,
    LEVEL_STATUS,
    LEVEL_MIDLINE,
    LEVEL_WAIT,
    LEVEL_CYCLE,
    LEVEL_COUNT
} level;

/* The rows of the score card. */
typedef enum {
    FEATURE_TIMING,
    FEATURE_BUS,
    FEATURE_ENABLE,
    FEATURE_TEXT,
    FEATURE_AFFINE,
    FEATURE_BITMAP,
    FEATURE_SPRITES,
    FEATURE_AFFINE_SPRITES,
    FEATURE_SPRITE_BUDGET,
    FEATURE_WINDOWS,
    FEATURE_MOSAIC,
    FEATURE_BLEND,
    FEATURE_GREEN_SWAP,
    FEATURE_COUNT
} feature;
typedef uint32_t feature_set; /* Bit n is feature n. */

/* These lists end in NULL; name_index() in base/names.h searches them. */
extern const char *const rule_names[RULE_COUNT + 1];
extern const char *const level_names[LEVEL_COUNT + 1];
extern const char *const feature_names[FEATURE_COUNT + 1];

char rule_grade(rule_id rule); /* 'C', 'E' or 'O'. */
const char *rule_statement(rule_id rule);

#endif
