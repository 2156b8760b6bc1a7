/* The script of a ROM with a menu. With no key pressed it goes through all of its pages. */
#ifndef SIM_CONVERT_ROM_MENU_MENU_H
#define SIM_CONVERT_ROM_MENU_MENU_H

#include "convert/rom/menu/sheet.h"

void menu_add(image *rom, const GPtrArray *exams, const GArray *lines);

/* gallery.c: script with a page for each check and frame, of the probes or of the other exams. It
 * begins at once, and ends by going on to what follows it. Key B leads to `menu`. */
void gallery_add(image *rom, const GPtrArray *exams, bool probes, label menu);

#endif
