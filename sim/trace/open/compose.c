#include "trace/open/compose.h"

/* What a composition depends on besides the layers' colours. The registers come first. */
enum {
    INPUT_BLANK_DUE = REGISTERS, /* The delayed bits. */
    INPUT_OBJ_DUE,
    INPUT_INSIDE, /* Windows 0 and 1. */
    INPUT_OBJ_WINDOW = INPUT_INSIDE + 2,
    INPUT_OBJ_PRIORITY,
    INPUT_OBJ_SEMI,
    INPUTS,
};

/* window-obj-hidden: what DISPCNT bit 15 does while OBJ is not shown. */
typedef enum { WINDOW_IS_EMPTY, BIT_IS_IGNORED, WINDOW_WORKS } hidden_obj;

enum {
    LAYERS = DOTCLOCK_BACKDROP + 1,
    EVERYTHING = DOTCLOCK_WINDOW_LAYERS | DOTCLOCK_WINDOW_EFFECTS
};

typedef struct {
    uint16_t inputs[INPUTS];
    struct {
        unsigned input;
        choice values;
    } varied[INPUTS]; /* Those that have more than one value. */
    size_t count;
    choice layers[LAYERS];
    composition_test *test;
    const void *data;
    rule_id *rule;
} search;

static void vary(search *s, unsigned input, const choice *values) {
    s->inputs[input] = values->options[0].first;
    if (values->count > 1) {
        s->varied[s->count].input = input;
        s->varied[s->count++].values = *values;
    }
}

/* Its other value is allowed unless `rule` is SETTLED. */
static void vary_flag(search *s, unsigned input, bool own, rule_id rule) {
    s->inputs[input] = own;
    if (rule != SETTLED)
        vary(s, input, &(choice){2, {option_of(own, SETTLED), option_of(!own, rule)}});
}

void compose_samples(const open_line *line, unsigned x, const open_point *point, unsigned offset,
                     choice *out) {
    const int64_t time = column_time(line, x, point->cycle);
    const register_span span = column_span(line, x, point, offset);
    const unsigned own = span.changed ? timeline_value(line->timeline, offset, time) : span.value;
    out->count = 0;
    choice_add(out, option_of(own, SETTLED));
    if (!span.changed)
        return;
    choice_add(out, option_of(span.value, point->rule));
    for (const change *c = span.changes.first; c != span.changes.end; c++)
        choice_add(out, option_of(c->value, point->rule));
}

static void vary_registers(search *s, const open_line *line, unsigned x) {
    for (const open_point *point = open_points; point < open_points + OPEN_POINTS; point++) {
        const unsigned first = point->move.address - DOTCLOCK_IO;
        if (point->rule != RULE_COMPOSE_SAMPLE)
            continue;
        for (unsigned offset = first; offset < first + point->move.bytes; offset += 2) {
            choice values;
            compose_samples(line, x, point, offset, &values);
            vary(s, offset / 2, &values);
        }
    }
}

/* enable-sample, enable-obj-restart. A core may restart the sprites' delay for any clear bit since
 * the sample that counts now, or for none. */
static void vary_enables(search *s, const open_line *line, unsigned x) {
    const open_point *point = open_point_for(RULE_ENABLE_SAMPLE, DOTCLOCK_DISPCNT);
    const int64_t sampled = line->start - 2 * DOTCLOCK_LINE_CYCLES + point->cycle;
    const int64_t from = sampled - point->latest;
    const register_span sample =
        timeline_span(line->timeline, DOTCLOCK_DISPCNT, from, sampled - point->earliest);
    const register_span since = timeline_span(line->timeline, DOTCLOCK_DISPCNT, from,
                                              column_time(line, x, DOTCLOCK_CYCLE_SELECT));
    const bool obj = line->delayed & DOTCLOCK_DISPCNT_OBJ;
    const bool restarts = (obj ? ever_clear(since) : ever_set(sample)) & DOTCLOCK_DISPCNT_OBJ;
    vary_flag(s, INPUT_BLANK_DUE, line->delayed & DOTCLOCK_DISPCNT_BLANK,
              sample.changed & DOTCLOCK_DISPCNT_BLANK ? RULE_ENABLE_SAMPLE : SETTLED);
    vary_flag(s, INPUT_OBJ_DUE, obj,
              sample.changed & DOTCLOCK_DISPCNT_OBJ ? RULE_ENABLE_SAMPLE
              : restarts                            ? RULE_ENABLE_OBJ_RESTART
                                                    : SETTLED);
}

static void vary_layers(search *s, const open_line *line, unsigned x) {
    sprite_choices obj;
    column_sprites(line, x, &obj);
    column_backgrounds(line, x, s->layers);
    s->layers[DOTCLOCK_OBJ] = obj.index;
    s->layers[DOTCLOCK_BACKDROP] = (choice){1, {option_of(0, SETTLED)}};
    vary(s, INPUT_OBJ_PRIORITY, &obj.priority);
    vary(s, INPUT_OBJ_SEMI, &obj.semi);
    vary(s, INPUT_OBJ_WINDOW, &obj.window);
    for (unsigned n = 0; n < 2; n++)
        vary_flag(s, INPUT_INSIDE + n, line->pixels[x].inside >> n & 1,
                  line->either_side[x] >> n & 1 ? RULE_WINDOW_CYCLE : SETTLED);
}

static unsigned input_register(const search *s, unsigned offset) {
    return s->inputs[offset / 2];
}

static bool shows_obj(const search *s) {
    return input_register(s, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_OBJ && s->inputs[INPUT_OBJ_DUE];
}

static unsigned window_allows(const search *s, hidden_obj taken_as) {
    const unsigned ignored = taken_as == BIT_IS_IGNORED ? DOTCLOCK_DISPCNT_OBJ_WIN : 0;
    const unsigned on = input_register(s, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_WINDOWS & ~ignored;
    for (unsigned n = 0; n < 2; n++)
        if (on & DOTCLOCK_DISPCNT_WIN0 << n && s->inputs[INPUT_INSIDE + n])
            return input_register(s, DOTCLOCK_WININ) >> 8 * n;
    const bool obj = on & DOTCLOCK_DISPCNT_OBJ_WIN && s->inputs[INPUT_OBJ_WINDOW] &&
                     (shows_obj(s) || taken_as == WINDOW_WORKS);
    return on ? input_register(s, DOTCLOCK_WINOUT) >> 8 * obj : EVERYTHING;
}

/* The layers that may show, nearest first. The backdrop is last. */
static void order_layers(const search *s, unsigned allowed, uint8_t *order) {
    const unsigned dispcnt = input_register(s, DOTCLOCK_DISPCNT);
    const dotclock_mode *mode = dotclock_mode_of(dispcnt);
    const unsigned exist = mode->text | mode->affine | mode->bitmap | shows_obj(s) << DOTCLOCK_OBJ;
    const unsigned shown = dotclock_field(dispcnt, DOTCLOCK_DISPCNT_LAYERS) & exist & allowed;
    unsigned depths[LAYERS];
    size_t count = 0;
    for (unsigned layer = 0; layer < LAYERS; layer++) {
        if (layer != DOTCLOCK_BACKDROP && !(shown >> layer & 1))
            continue;
        const unsigned priority =
            layer >= DOTCLOCK_OBJ
                ? s->inputs[INPUT_OBJ_PRIORITY]
                : input_register(s, DOTCLOCK_BG0CNT + 2 * layer) & DOTCLOCK_BGCNT_PRIORITY;
        size_t at = count++;
        for (; at > 0 && depths[at - 1] > dotclock_depth(layer, priority); at--) {
            depths[at] = depths[at - 1];
            order[at] = order[at - 1];
        }
        depths[at] = dotclock_depth(layer, priority);
        order[at] = (uint8_t)layer;
    }
}

static bool try_composition(const search *s, const composition *c) {
    *s->rule = c->rule;
    return s->test(c, s->data, s->rule);
}

/* Goes down through the layers for the top one, and if that may blend, for the one under it. */
static bool pick(const search *s, composition c, unsigned allowed, const uint8_t *order,
                 bool has_top) {
    /* Until the layer under it is known, any may be a second target. */
    const unsigned bldcnt =
        input_register(s, DOTCLOCK_BLDCNT) | (has_top ? 0 : DOTCLOCK_BLDCNT_SECOND);
    const choice *pixels = &s->layers[*order];
    const uint8_t *below = order + (*order != DOTCLOCK_BACKDROP);
    for (const option *o = pixels->options; o < pixels->options + pixels->count; o++) {
        composition next = c;
        next.rule = first_rule(c.rule, o->rule);
        if (!o->count) {
            if (pick(s, next, allowed, below, has_top))
                return true;
            continue;
        }
        picked *here = has_top ? &next.under : &next.top;
        *here = (picked){*o, *order};
        here->pixel.first += *order == DOTCLOCK_OBJ ? DOTCLOCK_OBJ_PALETTE : 0;
        const bool semi = next.top.layer == DOTCLOCK_OBJ && s->inputs[INPUT_OBJ_SEMI];
        next.effect = dotclock_effect_of(bldcnt, allowed, next.top.layer, semi, next.under.layer);
        if (!has_top && next.effect == DOTCLOCK_EFFECT_ALPHA ? pick(s, next, allowed, below, true)
                                                             : try_composition(s, &next))
            return true;
    }
    return false;
}

static bool try_inputs(const search *s, rule_id rule) {
    const unsigned dispcnt = input_register(s, DOTCLOCK_DISPCNT);
    composition c = {.blank = dispcnt & DOTCLOCK_DISPCNT_BLANK || s->inputs[INPUT_BLANK_DUE],
                     .weights = dotclock_weights_of(input_register(s, DOTCLOCK_BLDALPHA),
                                                    input_register(s, DOTCLOCK_BLDY)),
                     .rule = rule};
    if (c.blank)
        return try_composition(s, &c);
    const bool hidden = dispcnt & DOTCLOCK_DISPCNT_OBJ_WIN && !shows_obj(s);
    for (hidden_obj taken_as = 0; taken_as <= (hidden ? WINDOW_WORKS : WINDOW_IS_EMPTY);
         taken_as++) {
        const unsigned allowed = window_allows(s, taken_as);
        uint8_t order[LAYERS];
        order_layers(s, allowed, order);
        if (pick(s, c, allowed, order, false))
            return true;
        c.rule = first_rule(rule, RULE_WINDOW_OBJ_HIDDEN);
    }
    return false;
}

static bool try_varied(search *s, size_t index, rule_id rule) {
    if (index == s->count)
        return try_inputs(s, rule);
    const choice *values = &s->varied[index].values;
    for (const option *o = values->options; o < values->options + values->count; o++) {
        s->inputs[s->varied[index].input] = o->first;
        if (try_varied(s, index + 1, first_rule(rule, o->rule)))
            return true;
    }
    return false;
}

bool compositions_find(const open_line *line, unsigned x, composition_test *test, const void *data,
                       rule_id *rule) {
    search s;
    s.count = 0;
    s.test = test;
    s.data = data;
    s.rule = rule;
    vary_registers(&s, line, x);
    vary_enables(&s, line, x);
    vary_layers(&s, line, x);
    return try_varied(&s, 0, SETTLED);
}
