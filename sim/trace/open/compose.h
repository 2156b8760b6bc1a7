/* The ways in which a column may be composed, under all readings together. */
#ifndef SIM_TRACE_OPEN_COMPOSE_H
#define SIM_TRACE_OPEN_COMPOSE_H

#include "trace/open/line.h"

typedef struct {
    option pixel; /* Its indexes are entries of the whole palette. */
    uint8_t layer;
} picked;

typedef struct {
    bool blank;
    picked top, under;
    uint16_t effect;
    dotclock_weights weights;
    rule_id rule; /* One that it needs; SETTLED for the model's own. */
} composition;

/* A test may name the rule that it needs, if `rule` is SETTLED. */
typedef bool composition_test(const composition *c, const void *data, rule_id *rule);

/* Whether any passes the test, and by which rule. The model's own is tried first. */
bool compositions_find(const open_line *line, unsigned x, composition_test *test, const void *data,
                       rule_id *rule);

/* compose-sample: the values of a register that column x may be composed with. */
void compose_samples(const open_line *line, unsigned x, const open_point *point, unsigned offset,
                     choice *out);

/* What each layer may show in column x, after mosaic. */
void column_backgrounds(const open_line *line, unsigned x, choice layers[BG_LAYERS]);
void column_sprites(const open_line *line, unsigned x, sprite_choices *out);

/* The open rule that allows this colour in column x, or SETTLED. */
rule_id color_rule(const open_line *line, unsigned x, uint16_t color, unsigned variants);

/* The same for the palette's port in a cycle: taken or not, and if `entry` is not negative,
 * for that one. */
rule_id palette_rule(const open_line *line, unsigned cycle, bool taken, int entry);

#endif
