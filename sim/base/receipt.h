/* How dotclock knows the files that it wrote. For each, the hidden folder .dotclock beside it holds
 * a receipt: an empty file named by a digest of that file's name and contents. So a folder can be
 * moved or copied whole, while a file that is edited, renamed or copied out has no receipt. */
#ifndef SIM_BASE_RECEIPT_H
#define SIM_BASE_RECEIPT_H

#include <stdbool.h>

/* The path of the receipt for a file at `path` that holds what the file `contents` does. NULL,
 * with errno set, if that cannot be read or is a link. */
char *receipt_path(const char *path, const char *contents);

/* Sets errno if it fails. */
bool receipt_add(const char *receipt);

/* The last one takes the hidden folder with it. */
void receipt_remove(const char *receipt);

#endif
