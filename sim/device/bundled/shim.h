/* The Verilated RTL, for C. */
#ifndef SIM_DEVICE_BUNDLED_SHIM_H
#define SIM_DEVICE_BUNDLED_SHIM_H

#include "dotclock/dotclock.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rtl rtl;

rtl *rtl_new(void);
void rtl_free(rtl *top);

/* The next cycle is cycle 0 of line 0. */
void rtl_reset(rtl *top);

/* Runs `cycles` cycles with one request, or NULL, and writes the pins of each. As the model's,
 * a pin whose qualifier is low is 0. */
void rtl_run(rtl *top, const dotclock_request *request, uint32_t cycles, dotclock_pins *pins);

/* The signals of probes.def in the cycle that ran last. */
void rtl_probe(const rtl *top, uint32_t *probes);

#ifdef __cplusplus
}
#endif
#endif
