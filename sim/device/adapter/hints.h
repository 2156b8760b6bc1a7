/* What to do about a compiler's message. */
#ifndef SIM_DEVICE_ADAPTER_HINTS_H
#define SIM_DEVICE_ADAPTER_HINTS_H

/* Lines to append to it, each after a line break; or an empty text. */
char *hint_for_build(const char *message);

#endif
