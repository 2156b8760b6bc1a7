tests/lint/waivers.vlt
-Wno-PINMISSING
-F rtl/dotclock.f
tests/faults/adapter.sv
