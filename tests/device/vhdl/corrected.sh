#!/bin/bash
# What GHDL's own synthesis gets wrong gives the same, converted, as under native GHDL.
source "$SOURCE/tests/lib.sh"

cp "$SOURCE/tests/device/vhdl"/{parts,designs_adapter,corrected}.vhd .
printf '%s\n' "wrapper designs_adapter.vhd" "source parts.vhd corrected.vhd" "vhdl converted" >core.conf
exits 2 "$DOTCLOCK" cosim --dut core.conf -j 1 "$SOURCE/tests/share/picture.scene"
says "no difference in 12 lines, with 14,785 pixels" "the self-check failed"
lacks "They differ"
