/* The header that a console's BIOS checks before it starts a cartridge. */
#ifndef SIM_CONVERT_ROM_CARTRIDGE_H
#define SIM_CONVERT_ROM_CARTRIDGE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The game code and the maker code, by which an exported ROM is known. */
#define CARTRIDGE_CODES "DCLK00"

/* Fills in all but the first word. The logo is copied from the ROM at `logo`, or left blank. */
bool cartridge_header(uint8_t *header, const char *title, const char *logo, GError **error);

#endif
