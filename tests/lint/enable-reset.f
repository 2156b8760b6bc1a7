-DDOTCLOCK_ASSERTIONS
--timing
-F rtl/dotclock.f
tests/rtl/enable_reset_tb.sv
