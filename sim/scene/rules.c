#include "scene/rules.h"

#include <stddef.h>

const char *const rule_names[RULE_COUNT + 1] = {
#define RULE(symbol, id, grade, statement) id,
#include "scene/rules.def"
#undef RULE
    NULL};

const char *const level_names[LEVEL_COUNT + 1] = {"frame", "raster", "status", "midline",
                                                  "wait",  "cycle",  NULL};

const char *const feature_names[FEATURE_COUNT + 1] = {
    "timing",         "bus",           "enable",  "text",   "affine", "bitmap",     "sprites",
    "affine-sprites", "sprite-budget", "windows", "mosaic", "blend",  "green-swap", NULL};

static const struct {
    char grade;
    const char *statement;
} rules[RULE_COUNT] = {
#define RULE(symbol, id, grade, statement) {grade, statement},
#include "scene/rules.def"
#undef RULE
};

char rule_grade(rule_id rule) {
    return rules[rule].grade;
}

const char *rule_statement(rule_id rule) {
    return rules[rule].statement;
}
