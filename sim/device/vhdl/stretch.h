/* What the guard plays: much of a PPU's logic at work, in few cycles. It is always the same. */
#ifndef SIM_DEVICE_VHDL_STRETCH_H
#define SIM_DEVICE_VHDL_STRETCH_H

#include "scene/scene.h"

enum { STRETCH_LINES = 12 };

/* Sets every register, the palette, OAM and a little of VRAM, with every layer on. */
scene *stretch_load(void);

/* Reads and writes of all four for STRETCH_LINES lines, in which every video mode has its turn. */
scene *stretch_traffic(void);

#endif
