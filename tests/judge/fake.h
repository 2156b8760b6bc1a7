/* A core made of the model, with faults planted in what it is given or in what it shows. */
#ifndef TESTS_JUDGE_FAKE_H
#define TESTS_JUDGE_FAKE_H

#include "device/device.h"
#include "scene/player.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

typedef struct fake fake;
struct fake {
    device device;
    unsigned variants;
    uint32_t address; /* These two are for the hooks. */
    int amount;
    /* Any may be NULL. They change the scene, the model before each cycle, and the pins after it.
     */
    void (*edit)(const fake *self, scene *s);
    void (*before)(const fake *self, player *p);
    void (*after)(const fake *self, const player *p, const dotclock_trace *trace,
                  dotclock_pins *pins);
    void (*finish)(const fake *self, capture *c);
    const char *crash; /* Each run fails with this. */
};

/* It has every pin and no fault. */
fake fake_core(void);

/* An `edit`: the writes to `address` come `amount` cycles later. */
void fake_delay(const fake *self, scene *s);

/* Noise in VRAM and the palette, no sprite, and maps for all four layers. */
scene *noisy_scene(uint16_t dispcnt);

static inline void set_io(scene *s, unsigned offset, uint16_t value) {
    s->setup.registers[offset / 2] = value;
}

/* A regular sprite of 64x64. */
void set_sprite(scene *s, unsigned entry, unsigned x, unsigned y);

#endif
