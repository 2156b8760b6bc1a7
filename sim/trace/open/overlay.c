/* What each column of the sprite line buffer may hold, given what each sprite may plot. */
#include "trace/open/sprites.h"

enum { NO_COLOR = DOTCLOCK_LOWEST_PRIORITY + 1, BANK_COLORS = 16 };

/* A column while sprites are laid over it. */
typedef struct {
    rule_id rule, window_rule;
    uint8_t covered;  /* Every reading has a colour here of this priority number or a lower one, */
    uint8_t best;     /* and none has one lower than this. */
    bool colored;     /* Some reading has a colour. */
    bool in_window;   /* Every reading has the window bit. */
    bool lent_semi;   /* sprite-semi-flag: a transparent texel may have changed that flag, */
    bool lent_mosaic; /* mosaic-obj-window: and a window sprite's the mosaic flag. */
} column_state;

/* What a sprite may plot in one column. */
typedef struct {
    option color; /* With no count if it cannot be opaque. */
    bool clear;   /* It may be transparent. */
} texel;

static void add_both(choice *c, rule_id rule) {
    choice_add(c, option_of(false, rule));
    choice_add(c, option_of(true, rule));
}

static void clear_colors(sprite_choices *out) {
    out->index.count = out->priority.count = out->semi.count = out->mosaic.count = 0;
}

static texel texel_of(const sprite_doubt *s, const pass_origin *pass, int x) {
    const sprite_plot *plot = s->unknown ? NULL : pass->last[x];
    while (plot && plot->entry > s->entry)
        plot = plot->earlier;
    if (plot && plot->entry == s->entry && plot->outcome != DOTCLOCK_PLOT_DROPPED) {
        const bool clear = plot->index == 0 && plot->outcome != DOTCLOCK_PLOT_OUTSIDE;
        return (texel){option_pixel(plot->index, false, SETTLED), clear};
    }
    if (!s->unknown && s->rule == SETTLED)
        return (texel){0};
    const unsigned bank = dotclock_field(s->attr[2], DOTCLOCK_ATTR2_BANK) * BANK_COLORS;
    const option of_bank = {(uint16_t)(bank + 1), BANK_COLORS - 1, false, SETTLED};
    return (texel){s->attr[0] & DOTCLOCK_ATTR0_8BPP ? option_any_opaque(false, SETTLED) : of_bank,
                   true};
}

/* sprite-priority. OBJ mode 3 may act as any of the others. */
static void lay_texel(const sprite_doubt *s, texel t, column_state *state, sprite_choices *out) {
    const unsigned mode = sprite_mode(s->attr);
    const uint8_t priority = (uint8_t)dotclock_field(s->attr[2], DOTCLOCK_ATTR2_PRIORITY);
    const bool mosaic = s->attr[0] & DOTCLOCK_ATTR0_MOSAIC;
    const bool certain = s->rule == SETTLED && !t.clear;
    if (t.color.count && mode >= DOTCLOCK_SPRITE_WINDOW) {
        state->in_window |= certain;
        state->window_rule = first_rule(state->window_rule, s->rule);
    }
    const bool colors = t.color.count && mode != DOTCLOCK_SPRITE_WINDOW;
    if (priority >= state->covered || !(colors || t.clear))
        return;
    if (colors && certain && (!state->colored || priority < state->best)) {
        clear_colors(out);
        *state = (column_state){.rule = SETTLED,
                                .window_rule = state->window_rule,
                                .in_window = state->in_window,
                                .best = priority};
    }
    const bool sure = s->rule == SETTLED && !s->unknown;
    if (sure && (colors || state->covered != NO_COLOR))
        state->covered = priority;
    if (colors || state->colored)
        choice_add(&out->semi, option_of(mode == DOTCLOCK_SPRITE_SEMI, SETTLED));
    if (colors && mode == DOTCLOCK_SPRITE_INVALID)
        add_both(&out->semi, SETTLED);
    if (colors)
        choice_add(&out->index, t.color);
    choice_add(&out->priority, option_of(priority, SETTLED));
    choice_add(&out->mosaic, option_of(mosaic, SETTLED));
    state->lent_semi |= t.clear && state->colored;
    state->lent_mosaic |= t.clear && mosaic && mode >= DOTCLOCK_SPRITE_WINDOW;
    state->rule = first_rule(state->rule, s->rule);
    state->best = MIN(state->best, priority);
    state->colored |= colors;
}

/* Puts the model's value first, and keeps the others if a rule allows them. */
static void settle(choice *c, option own, rule_id rule) {
    if (rule == SETTLED) {
        c->options[0] = own;
        c->count = 1;
        return;
    }
    const choice others = *c;
    *c = (choice){1, {own}};
    choice_join(c, &others, rule);
}

static void finish_column(const column_state *state, unsigned own, sprite_choices *out) {
    if (state->covered == NO_COLOR)
        choice_add(&out->index, option_pixel(0, false, SETTLED));
    if (state->covered == NO_COLOR || state->lent_mosaic)
        choice_add(&out->mosaic, option_of(false, SETTLED));
    if (state->window_rule != SETTLED)
        add_both(&out->window, SETTLED);
    settle(&out->index, option_pixel(own & UINT8_MAX, false, SETTLED), state->rule);
    settle(&out->priority, option_of(own >> DOTCLOCK_OBJ_PRIORITY_SHIFT, SETTLED), state->rule);
    settle(&out->semi, option_of(!!(own & DOTCLOCK_OBJ_SEMI), SETTLED),
           first_rule(state->rule, state->lent_semi ? RULE_SPRITE_SEMI_FLAG : SETTLED));
    settle(&out->mosaic, option_of(!!(own & DOTCLOCK_OBJ_MOSAIC), SETTLED),
           first_rule(state->rule, state->lent_mosaic ? RULE_MOSAIC_OBJ_WINDOW : SETTLED));
    settle(&out->window, option_of(!!(own & DOTCLOCK_OBJ_WINDOW), SETTLED),
           state->in_window ? SETTLED : state->window_rule);
}

static void scramble(column_state *state, sprite_choices *out, rule_id rule) {
    state->rule = state->window_rule = rule;
    choice_add(&out->index, option_any_opaque(false, SETTLED));
    for (unsigned priority = 0; priority < NO_COLOR; priority++)
        choice_add(&out->priority, option_of(priority, SETTLED));
    add_both(&out->semi, SETTLED);
    add_both(&out->mosaic, SETTLED);
}

void sprites_overlay(const sprite_doubt *sprites, size_t count, const pass_origin *pass,
                     const uint16_t *own, rule_id scrambled, open_line *line) {
    column_state states[DOTCLOCK_WIDTH];
    for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++) {
        states[x] = (column_state){
            .rule = SETTLED, .window_rule = SETTLED, .covered = NO_COLOR, .best = NO_COLOR};
        clear_colors(&line->obj[x]);
        line->obj[x].window.count = 0;
    }
    for (const sprite_doubt *s = sprites; s < sprites + count && scrambled == SETTLED; s++)
        for (int x = MAX(s->box.left, 0); x < MIN(s->box.left + s->box.width, DOTCLOCK_WIDTH); x++)
            lay_texel(s, texel_of(s, pass, x), &states[x], &line->obj[x]);
    for (unsigned x = 0; x < DOTCLOCK_WIDTH; x++) {
        if (scrambled != SETTLED)
            scramble(&states[x], &line->obj[x], scrambled);
        finish_column(&states[x], own[x], &line->obj[x]);
    }
}
