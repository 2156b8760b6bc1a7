/* Horizontal mosaic: which columns' pixels a column may show. */
#include "trace/open/compose.h"

enum { LONGEST_HOLD = 15, SAMPLE_REACH = 3 };

typedef struct {
    unsigned first; /* The earliest column at which the block may have begun. */
    rule_id rule;
} block;

/* mosaic-change. Only a change within the line can make a counter run on. */
static block block_of(const open_line *line, unsigned x, unsigned field) {
    const int64_t time = column_time(line, x, DOTCLOCK_CYCLE_SELECT) + SAMPLE_REACH;
    const register_span sizes = mosaic_sizes(line->timeline, field, line->start, time);
    if (!sizes.changed)
        return (block){x - x % (sizes.value + 1), SETTLED};
    const bool here =
        timeline_span(line->timeline, DOTCLOCK_MOSAIC, line->start, time).changed & field;
    return (block){x - MIN(x, here ? LONGEST_HOLD : ever_set(sizes)), RULE_MOSAIC_CHANGE};
}

void column_backgrounds(const open_line *line, unsigned x, choice layers[BG_LAYERS]) {
    const pixel_origin *own = &line->pixels[x];
    const block b = block_of(line, x, DOTCLOCK_MOSAIC_BG_X);
    const int64_t time = column_time(line, x, DOTCLOCK_CYCLE_SELECT);
    for (unsigned layer = 0; layer < BG_LAYERS; layer++) {
        const choice *columns = line->bg[layer];
        choice *out = &layers[layer];
        *out = columns[own->select.held >> layer & 1 ? own->block : x];
        if (b.first == x)
            continue;
        const register_span control = timeline_span(line->timeline, DOTCLOCK_BG0CNT + 2 * layer,
                                                    time - SAMPLE_REACH, time + SAMPLE_REACH);
        if (control.changed & DOTCLOCK_BGCNT_MOSAIC) {
            choice_join(out, &columns[x], RULE_COMPOSE_SAMPLE);
            choice_join(out, &columns[own->block], RULE_COMPOSE_SAMPLE);
        }
        if (b.rule != SETTLED && ever_set(control) & DOTCLOCK_BGCNT_MOSAIC)
            for (unsigned source = b.first; source <= x; source++)
                choice_join(out, &columns[source], b.rule);
    }
}

static rule_id rule_of(const choice *c) {
    return c->count > 1 ? c->options[1].rule : SETTLED;
}

void column_sprites(const open_line *line, unsigned x, sprite_choices *out) {
    const sprite_choices *here = &line->obj[x];
    *out = line->obj[line->pixels[x].obj_source];
    out->window = here->window;
    if (here->mosaic.count == 1 && !here->mosaic.options[0].first)
        return;
    /* A doubt anywhere in the block may change where the held pixel reloads. */
    block b = block_of(line, x, DOTCLOCK_MOSAIC_OBJ_X);
    for (const sprite_choices *c = &line->obj[b.first]; c <= here; c++)
        b.rule = first_rule(first_rule(b.rule, rule_of(&c->index)),
                            first_rule(rule_of(&c->priority), rule_of(&c->mosaic)));
    for (const sprite_choices *c = &line->obj[b.first]; c <= here && b.rule != SETTLED; c++) {
        choice_join(&out->index, &c->index, b.rule);
        choice_join(&out->priority, &c->priority, b.rule);
        choice_join(&out->semi, &c->semi, b.rule);
    }
}
