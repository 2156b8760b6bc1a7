/* A device under test: the bundled RTL, or a user's core behind its adapter. */
#ifndef SIM_DEVICE_DEVICE_H
#define SIM_DEVICE_DEVICE_H

#include "scene/capture.h"

typedef struct device device;

struct device {
    char *name;
    bool bundled; /* The bundled RTL, which is held to strict `cycle`. */
    pin_set pins; /* Those that it has. The cycle level compares these, and needs all of them. */
    /* Rules whose behaviour the glue supplies, not the core, so they count as not tested. */
    bool supplied[RULE_COUNT];
    GPtrArray *notes; /* Lines for the head of a report: the self-check, the time offset. */
    char *identity;   /* A digest of a core's sources and config; NULL for the bundled RTL. */
    char *printed;    /* What a core printed in its last run, or NULL. */
    uint64_t cycles;  /* Simulated so far in this process, overhead included. */

    /* Runs a scene from its set-up state, whatever ran before. With `with_record`, it also keeps
     * the pins of every cycle. It fails with the cause if the core hangs, crashes or finishes,
     * and can run the next scene all the same. */
    capture *(*run)(device *self, const scene *s, bool with_record, GError **error);
    /* Stops the simulation and frees what its kind added to this struct. May be NULL. */
    void (*close)(device *self);
};

/* The variants that the reference must follow beside this device. No access waits in an adapter
 * without bus_ready, and that is no fault of the core's pictures. */
static inline unsigned device_variants(const device *d) {
    return d->pins >> PIN_BUS_READY & 1 ? 0 : DOTCLOCK_NO_WAIT_STATES | DOTCLOCK_ONE_CYCLE_WORDS;
}

/* Opens the core that an adapter's config describes, or the bundled RTL for NULL. This builds it
 * and runs the self-check, and leaves no simulation running: each process forked afterwards
 * starts its own on its first run(). */
device *device_open(const char *config, GError **error);
device *lockstep_device_open(void); /* The bundled RTL. */
void device_close(device *d);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(device, device_close)

#endif
