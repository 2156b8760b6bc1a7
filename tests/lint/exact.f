tests/lint/waivers.vlt
-F rtl/dotclock.f
tests/device/adapter/exact/adapter.sv
