/* libmgba's headers. flags.h must come first, or its structs have the wrong layout. */
#ifndef SIM_CONVERT_RECORD_MGBA_H
#define SIM_CONVERT_RECORD_MGBA_H

#include <mgba/flags.h>

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/core/serialize.h>
#include <mgba/internal/arm/arm.h>
#include <mgba/internal/gba/bios.h>
#include <mgba/internal/gba/gba.h>

#endif
