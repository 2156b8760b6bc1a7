/* Scenes as a cartridge that makes each access in its cycle. docs/cartridge.md is its manual. */
#ifndef SIM_CONVERT_ROM_ROM_H
#define SIM_CONVERT_ROM_ROM_H

#include <glib.h>
#include <stdbool.h>

/* `argument` is a scene, a folder of them, or NULL for the suite and its probes. One scene gives
 * FOLDER/NAME.gba, or is refused. Several give FOLDER/dotclock.gba, without the checks that it
 * cannot hold. `logo` is NULL, or a ROM whose header has the logo that a console's BIOS asks for.
 */
bool rom_export(const char *argument, const char *logo, const char *folder, GError **error);

#endif
