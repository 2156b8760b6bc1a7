/* The script of a ROM with a menu. With no key pressed it goes through all of its pages. */
#ifndef SIM_CONVERT_ROM_MENU_MENU_H
#define SIM_CONVERT_ROM_MENU_MENU_H

#include "convert/rom/menu/sheet.h"

void menu_add(image *rom, const GPtrArray *exams, const GArray *lines);

#endif
