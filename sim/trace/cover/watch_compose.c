/* The rules compose-*, blend-* and green-swap. */
#include "trace/cover/watch.h"
#include "trace/history.h"

enum { CHANNEL_BITS = 5 };

static unsigned asked_effect(const watch *w) {
    return dotclock_field(live(w, DOTCLOCK_BLDCNT), DOTCLOCK_BLDCNT_EFFECT);
}

static void watch_priority(watch *w) {
    static const uint8_t first_pair_of[DOTCLOCK_RANKS] = {0, 4, 7, 9}; /* By the better rank. */
    const dotclock_pick_trace *top = &w->now.trace.select.top, *under = &w->now.trace.select.under;
    if (top->layer == DOTCLOCK_BACKDROP)
        return;
    HIT(w, COVER_PRIORITY, top->layer, top->priority);
    if (under->layer == DOTCLOCK_BACKDROP)
        return;
    const unsigned top_rank = dotclock_depth(top->layer, 0),
                   under_rank = dotclock_depth(under->layer, 0);
    const unsigned better = MIN(top_rank, under_rank), worse = MAX(top_rank, under_rank);
    HIT_ROW(w, COVER_PRIORITY_PAIR, first_pair_of[better % DOTCLOCK_RANKS] + worse - better - 1,
            top->priority == under->priority, top_rank > under_rank);
}

static void watch_targets(watch *w) {
    const dotclock_select_trace *select = &w->now.trace.select;
    const unsigned asked = asked_effect(w);
    const bool allowed = select->allowed & DOTCLOCK_WINDOW_EFFECTS;
    const bool first = live(w, DOTCLOCK_BLDCNT) >> select->top.layer & 1;
    const bool second = live(w, DOTCLOCK_BLDCNT) >> (8 + select->under.layer) & 1;
    const bool alpha = select->effect == DOTCLOCK_EFFECT_ALPHA;

    if (alpha) {
        HIT(w, COVER_SECOND_TARGET, select->under.layer);
        HIT(w, COVER_PALETTE_SLOT, 0, select->top.direct);
        HIT(w, COVER_PALETTE_SLOT, 1, select->under.direct);
    }
    HIT_IF(w, select->under.semi_transparent && second, COVER_SEMI_CASE, 2);
    if (select->top.semi_transparent) {
        HIT(w, COVER_SEMI, asked, alpha);
        HIT_EACH(w, COVER_SEMI_CASE, alpha && !allowed, alpha && !first, false);
    } else if (select->effect) {
        HIT(w, COVER_FIRST_TARGET, select->top.layer, select->effect - DOTCLOCK_EFFECT_ALPHA);
    } else if (asked && !allowed + !first + (asked == DOTCLOCK_EFFECT_ALPHA && !second) == 1) {
        HIT(w, COVER_NO_TARGET, !allowed ? select->region - DOTCLOCK_REGION_WIN0 : 4 + first);
    }
}

static void watch_coefficient(watch *w, unsigned which, unsigned field) {
    field %= 32;
    HIT(w, COVER_COEFFICIENT, which,
        (field > 0) + (field >= DOTCLOCK_FULL_WEIGHT) + (field > DOTCLOCK_FULL_WEIGHT));
}

/* It is still the brightest with a whole step taken off. */
static bool saturates(const dotclock_effect_trace *e, unsigned shift) {
    const dotclock_mixture less = {e->top, e->under, e->eva, e->evb,
                                   (uint16_t)-DOTCLOCK_FULL_WEIGHT};
    return e->effect == DOTCLOCK_EFFECT_ALPHA &&
           (e->color & dotclock_mix_channel(less, shift)) >> shift == DOTCLOCK_RED;
}

static void watch_arithmetic(watch *w) {
    const dotclock_effect_trace *effect = &w->now.trace.effect;
    if (effect->effect == DOTCLOCK_EFFECT_ALPHA) {
        watch_coefficient(w, 0, live(w, DOTCLOCK_BLDALPHA));
        watch_coefficient(w, 1, live(w, DOTCLOCK_BLDALPHA) >> 8);
    } else {
        watch_coefficient(w, 2, live(w, DOTCLOCK_BLDY));
    }
    const dotclock_weights weights = {effect->eva, effect->evb, effect->evy};
    const unsigned dropped =
        effect->color ^ dotclock_blend(effect->effect, effect->top, effect->under, weights,
                                       DOTCLOCK_ROUNDED_BLENDING);
    HIT_IF(w, dropped & DOTCLOCK_RED, COVER_TRUNCATION, effect->effect - DOTCLOCK_EFFECT_ALPHA);
    HIT_IF(w, dropped & DOTCLOCK_GREEN, COVER_GREEN_TRUNCATION,
           effect->effect - DOTCLOCK_EFFECT_ALPHA);
    for (unsigned channel = 0; channel < 3; channel++)
        HIT_IF(w, saturates(effect, CHANNEL_BITS * channel), COVER_SATURATION, channel);
}

static void watch_writes(watch *w) {
    static const unsigned sampled[] = {DOTCLOCK_DISPCNT,  DOTCLOCK_BG0CNT,   DOTCLOCK_WININ,
                                       DOTCLOCK_WINOUT,   DOTCLOCK_BLDCNT,   DOTCLOCK_BLDY,
                                       DOTCLOCK_BLDALPHA, DOTCLOCK_GREENSWAP};
    unsigned controls = 0; /* BG0CNT stands for those of all shown layers. */
    for (unsigned layer = 0; layer < 4; layer++)
        controls |= is_shown(w, layer) ? changed(w, DOTCLOCK_BG0CNT + 2 * layer) : 0;
    for (unsigned i = 0; i < G_N_ELEMENTS(sampled); i++) {
        const unsigned offset = sampled[i];
        const open_point *point = open_point_for(RULE_COMPOSE_SAMPLE, offset);
        const unsigned bits = offset == DOTCLOCK_BG0CNT ? controls : changed(w, offset);
        const unsigned stored =
            offset == DOTCLOCK_BLDY ? DOTCLOCK_BLDY_EVY : dotclock_readable_bits(offset);
        if (bits & stored & point->move.bits)
            HIT_ROW(w, COVER_COMPOSE_WRITE, i, (w->now.cycle + 1) % 4 == point->cycle % 4,
                    w->now.cycle % 4 == point->cycle % 4);
    }
}

void watch_compose(watch *w) {
    const dotclock_select_trace *select = &w->now.trace.select;
    const dotclock_effect_trace *effect = &w->now.trace.effect;
    if (select->blank) {
        HIT_EACH(w, COVER_WHITE, select->top.layer == DOTCLOCK_OBJ,
                 asked_effect(w) == DOTCLOCK_EFFECT_DARKEN && live(w, DOTCLOCK_BLDY) % 32,
                 w->drew && select->column > 0);
    } else if (select->active) {
        watch_priority(w);
        watch_targets(w);
    }
    if (select->active)
        w->drew = !select->blank;
    if (effect->active) {
        if (effect->effect)
            watch_arithmetic(w);
        HIT_IF(w,
               effect->green_swapped &&
                   (effect->color ^ w->log.line.pixels[effect->column - 1].effect.color) &
                       DOTCLOCK_GREEN,
               COVER_GREEN_SWAP, effect->effect != DOTCLOCK_EFFECT_NONE);
    }
    if (accesses_registers(w, true) && is_drawing(w))
        watch_writes(w);
}
