tests/lint/waivers.vlt
sim/share/glue/dotclock_glue_decode.sv
sim/share/glue/dotclock_glue_memories.sv
sim/share/glue/dotclock_glue_registers.sv
tests/share/sv/my_bare_ppu.sv
sim/share/templates/bare/sv/adapter.sv
