tests/lint/waivers.vlt
sim/share/glue/dotclock_glue_decode.sv
sim/share/glue/dotclock_glue_registers.sv
tests/share/sv/my_requests.sv
tests/share/sv/my_bare_ppu.sv
tests/share/sv/gba_gpu.sv
sim/share/templates/mister/sv/adapter.sv
