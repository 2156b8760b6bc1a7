/* Apart from device.c, so that a program with no bundled RTL can still link that. */
#include "device/device.h"

#include "device/adapter/core.h"

device *device_open(const char *config, GError **error) {
    return config ? dut_device_open(config, false, error) : lockstep_device_open();
}
