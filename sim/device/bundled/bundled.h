/* The bundled RTL as a device. */
#ifndef SIM_DEVICE_BUNDLED_BUNDLED_H
#define SIM_DEVICE_BUNDLED_BUNDLED_H

#include "device/device.h"

device *lockstep_device_open(void);

#endif
