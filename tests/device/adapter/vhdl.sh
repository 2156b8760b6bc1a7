#!/bin/bash
# A VHDL core with a fault, one that ends its simulation, and one that does not compile.
source "$SOURCE/tests/lib.sh"
source "$SOURCE/tests/share/project.sh"

project stream vhdl "my core"
config="my core/adapter/core.conf"
sed -i '/^vhdl /d' "$config" # As in the configs of 0.1.0.
echo 'patch ../rtl/my_bare_ppu.vhd "cycle >= 1006" "cycle >= 1009"' >>"$config"
printf 'level raster\nat 0:0:0 write32 VRAM 0xBAD00007\nat 0:1:0 write32 VRAM 0xBAD00002\n' >a-finish.scene
cp "$SOURCE/tests/share/picture.scene" b-after.scene
exits 2 "$DOTCLOCK" cosim --dut "$config" --level status -j 1 a-finish.scene b-after.scene
says "under GHDL" "the core ended the simulation with finish or stop" "3 cycles late"
output | grep -q "0:0:[01] .*my_ppu.vhd:.*100% -- severity" || die "a report has no time: $(output)"
grep -q "cycle >= 1006" "my core/rtl/my_bare_ppu.vhd" || die "a patch changed the user's file"

sed -i 's/ready <= request/ready <= requets/' "my core/rtl/my_ppu.vhd"
exits 2 "$DOTCLOCK" cosim --dut "$config" b-after.scene
says "the adapter does not build" "my core/rtl/my_ppu.vhd:" 'no declaration for "requets"'
