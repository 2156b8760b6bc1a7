--timing
-Wno-PINMISSING
-F rtl/dotclock.f
tests/rtl/bus_tb.sv
