/* The pages that flip between what the PPU draws and what it should draw. */
#ifndef SIM_CONVERT_ROM_MENU_GALLERY_H
#define SIM_CONVERT_ROM_MENU_GALLERY_H

#include "convert/rom/exam/exam.h"

/* Script with a page for each check and frame, of the probes or of the other exams. It begins at
 * once, and ends by going on to what follows it. Key B leads to `menu`. */
void gallery_add(image *rom, const GPtrArray *exams, bool probes, label menu);

#endif
