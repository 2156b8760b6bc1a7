/* The top level that joins a wrapper to the bench: it fills in the pins that the wrapper lacks,
 * and brings its colours to the console's format. */
#ifndef SIM_DEVICE_ADAPTER_TOP_H
#define SIM_DEVICE_ADAPTER_TOP_H

#include "device/adapter/config.h"

/* Its source text, in the wrapper's language. */
char *top_text(const adapter *a, GError **error);

#endif
