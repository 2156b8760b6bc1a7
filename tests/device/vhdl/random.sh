#!/bin/bash
# random.sh GENERATOR [SEED [COUNT]]: random designs give the same, converted, as under native GHDL.
# A difference at the pixel (N,0) is in design_N.
source "$SOURCE/tests/lib.sh"

latches=(latches)
if [[ $(ghdl --version) == "GHDL 2."* ]]; then latches=(); fi
"$1" "${2:-1}" "${3:-10}" "${latches[@]}" >designs.vhd
cp "$SOURCE/tests/device/vhdl"/{parts,designs_adapter}.vhd .
printf '%s\n' "wrapper designs_adapter.vhd" "source parts.vhd designs.vhd" "vhdl converted" >core.conf
exits 2 "$DOTCLOCK" cosim --dut core.conf -j 1 "$SOURCE/tests/share/picture.scene"
says "no difference in 12 lines, with 14,785 pixels" "the self-check failed"
lacks "They differ"
