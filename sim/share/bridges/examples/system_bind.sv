// This is all that the DPI-C bridge adds to the system.
bind dotclock_ppu dotclock_checker check (.*);
