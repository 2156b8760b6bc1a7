-Ibuild/sim
-F rtl/dotclock.f
sim/device/bundled/lockstep_top.sv
