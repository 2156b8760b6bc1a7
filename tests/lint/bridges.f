--timing
--top-module system
-F rtl/dotclock.f
sim/share/bridges/hdl/dotclock_dpi.sv
sim/share/bridges/hdl/dotclock_checker.sv
sim/share/bridges/examples/system.sv
sim/share/bridges/examples/system_bind.sv
