/* Holds Ctrl-C and SIGTERM back, so that a run can report what it finished before it ends. */
#ifndef SIM_BASE_INTERRUPT_H
#define SIM_BASE_INTERRUPT_H

/* Returns a descriptor that poll() finds readable once one is waiting, or -1 with errno set. */
int interrupt_hold(void);

/* One that is waiting now ends the process. */
void interrupt_release(int descriptor);

#endif
