--timing
--top-module system
-F rtl/dotclock.f
build/share/dotclock/bridges/hdl/dotclock_dpi.sv
build/share/dotclock/bridges/hdl/dotclock_checker.sv
sim/share/bridges/examples/system.sv
sim/share/bridges/examples/system_bind.sv
