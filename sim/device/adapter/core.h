/* A user's core, behind its adapter, as a device. */
#ifndef SIM_DEVICE_ADAPTER_CORE_H
#define SIM_DEVICE_ADAPTER_CORE_H

#include "device/adapter/config.h"
#include "device/device.h"
#include "trace/waves/waves.h"

/* See device_open(). With `counting`, the core is built to count the runs of each line. */
device *dut_device_open(const char *config, bool counting, GError **error);

/* Writes those counts, over all scenes so far in any process, as lcov data. Returns a summary. */
char *dut_write_line_counts(const device *core, FILE *lcov);

/* Runs a scene, and appends a waves_pixel for each pixel that the core sends. */
capture *dut_watch(device *core, const scene *s, GArray *pixels, GError **error);

/* Runs that scene again, and appends the dotclock_pins of each cycle of a range. With `inside` it
 * runs a traced build, whose signals go there. */
bool dut_trace(device *core, const scene *s, waves_range range, GArray *pins, hierarchy *inside,
               GError **error);

const adapter *dut_adapter(const device *core);

#endif
