/* A scene as a cartridge that shows its frames over and over. */
#ifndef SIM_CONVERT_ROM_ROM_H
#define SIM_CONVERT_ROM_ROM_H

#include "scene/scene.h"

/* Writes FOLDER/NAME.gba, or fails if that would not show the scene's pictures. `logo` is NULL, or
 * a ROM whose header has the logo that a console's BIOS asks for. */
bool rom_export(const scene *s, const char *logo, const char *folder, GError **error);

#endif
