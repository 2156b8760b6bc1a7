/* A user's core, behind its adapter, as a device. */
#ifndef SIM_DEVICE_ADAPTER_CORE_H
#define SIM_DEVICE_ADAPTER_CORE_H

#include "device/device.h"

/* See device_open(). */
device *dut_device_open(const char *config, GError **error);

#endif
