--timing
-f tests/lint/example.f
tests/device/dump/example_tb.sv
