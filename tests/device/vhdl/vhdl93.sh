#!/bin/bash
# The glue, the bench and every template's wrapper are VHDL-93 as well as VHDL-2008.
source "$SOURCE/tests/lib.sh"

share=$SOURCE/sim/share
options=(--std=93c -frelaxed)
exits 0 ghdl -a "${options[@]}" "$share"/glue/*.vhd

# analyses TEMPLATE CORE: the stand-in's architecture is VHDL-2008, so only its entity is taken.
analyses() {
    sed '/^end entity/q' "$SOURCE/tests/share/vhdl/$2.vhd" >core.vhd
    exits 0 ghdl -a "${options[@]}" core.vhd "$share/templates/$1/vhdl/adapter.vhd"
}
analyses bare my_bare_ppu
analyses stream my_ppu
analyses mister gba_gpu
analyses mister-master gba_gpu_master

echo "entity old is end; architecture a of old is signal force : bit; begin end;" >old.vhd
cp "$SOURCE/tests/device/vhdl/black_adapter.vhd" .
printf '%s\n' "wrapper black_adapter.vhd" "source old.vhd" "glue decode" "pixels stream" "flags --std=93c" >core.conf
exits 2 "$DOTCLOCK" cosim --dut core.conf -j 1 "$SOURCE/tests/share/picture.scene"
says "the self-check failed: read-back"

# IEEE's corrected packages are made for either standard.
sed -i "s/-- FAULT/pixel_color_o <= std_logic_vector('1' \\& resize(3 - to_signed(cycle, 21), 14));/; s/\$/\\r/" black_adapter.vhd
echo "vhdl converted" >>core.conf
exits 2 "$DOTCLOCK" cosim --dut core.conf -j 1 "$SOURCE/tests/share/picture.scene"
says "no difference in 12 lines"
lacks "They differ"
