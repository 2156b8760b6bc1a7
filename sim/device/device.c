#include "device/device.h"

void device_close(device *d) {
    if (d->close)
        d->close(d);
    g_free(d->name);
    g_free(d->identity);
    g_free(d->printed);
    g_ptr_array_unref(d->notes);
    g_free(d);
}
