/* One cycle of the model, for the tools that look inside it. */
#ifndef SIM_TRACE_TRACED_H
#define SIM_TRACE_TRACED_H

#include "scene/player.h"

#include <string.h>

/* A cycle that has run. */
typedef struct {
    int64_t time;
    unsigned line, cycle;
    const dotclock_registers *registers; /* As the PPU saw them, so before the CPU's write. */
    const dotclock_ppu *after;
    bool requested;
    dotclock_request request;
    dotclock_pins pins;
    dotclock_trace trace;
} traced_cycle;

/* The model's registers, counters and latches as a cycle finds them. */
typedef struct {
    dotclock_registers registers;
    dotclock_text text[4];
    dotclock_affine affine[2];
    dotclock_mosaic mosaic;
    dotclock_sprite draw;
    uint8_t lookup_entry;
    bool drawing, first_slot, upper_half;
} latches;

/* Runs a player's next cycle. `c` then points into `before` and into the player. */
static inline void traced_step(player *p, latches *before, traced_cycle *c) {
    const dotclock_ppu *ppu = &p->ppu;
    before->registers = ppu->registers;
    memcpy(before->text, ppu->text, sizeof ppu->text);
    memcpy(before->affine, ppu->affine, sizeof ppu->affine);
    before->mosaic = ppu->mosaic;
    before->draw = ppu->sprites.draw;
    before->lookup_entry = ppu->sprites.entry;
    before->drawing = ppu->sprites.drawing;
    before->first_slot = ppu->sprites.first_slot;
    before->upper_half = dotclock_half_done(ppu);
    c->time = p->now;
    c->line = dotclock_line(ppu);
    c->cycle = dotclock_cycle(ppu);
    c->registers = &before->registers;
    c->after = ppu;
    c->request = (dotclock_request){0};
    c->requested = player_request(p, &c->request);
    player_step(p, &c->pins, &c->trace);
}

static inline unsigned traced_register(const traced_cycle *c, unsigned offset) {
    return c->registers->live[offset / 2];
}

/* enable-delay: a bit for each dotclock_layer. */
static inline unsigned shown_layers(const dotclock_registers *r) {
    return dotclock_field(r->live[DOTCLOCK_DISPCNT / 2] & r->delayed, DOTCLOCK_DISPCNT_LAYERS);
}

/* From a sprite's attributes. */
static inline bool sprite_is_affine(const uint16_t *attr) {
    return attr[0] & DOTCLOCK_ATTR0_AFFINE;
}

static inline dotclock_sprite_mode sprite_mode(const uint16_t *attr) {
    return dotclock_field(attr[0], DOTCLOCK_ATTR0_MODE);
}

static inline bool sprite_shape_is_invalid(const uint16_t *attr) {
    return (attr[0] & DOTCLOCK_ATTR0_SHAPE) == DOTCLOCK_ATTR0_SHAPE;
}

#endif
