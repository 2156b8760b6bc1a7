#!/bin/bash
# A converted core's waveform, line coverage and log speak of its VHDL.
source "$SOURCE/tests/lib.sh"
source "$SOURCE/tests/share/project.sh"

project stream vhdl "my core"
config="my core/adapter/core.conf"
picture=$SOURCE/tests/share/picture.scene
line_of() { grep -nF "$1" "my core/rtl/${2:-my_ppu}.vhd" | cut -d: -f1; }

printf 'level raster\nat 0:0:0 write32 VRAM 0xBAD00003\nat 0:2:0 write32 VRAM 0xBAD00007\n' >asserts.scene
exits 0 "$DOTCLOCK" cosim --dut "$config" --level status -j 1 -o out --line-coverage lines.info asserts.scene
exits 0 cat out/asserts/core.log
says "my_ppu.vhd:$(line_of "last words"): an assertion fails"
says "0:2:1 my_ppu.vhd:$(line_of "100%"): report \"100% -- severity; \\\" & std_logic'image(write)"
exits 0 cat lines.info
says "SF:$PWD/my core/rtl/my_ppu.vhd"
# DISPSTAT is written as the core is cleared, and in the set-up.
output | grep -qx "DA:$(line_of "if rising_edge(clk) and"),2" || die "a wrong count in: $(output)"
output | grep -q "^DA:$(line_of "if cycle = 1230" my_bare_ppu),[1-9]" || die "a line that ran has no count"
lacks converted

exits 0 "$DOTCLOCK" waves --dut "$config" "$picture" --lines 1 -o inner.vcd
says "Comparing the conversion" # The run above compared the build that counts lines, not this one.
awk '$1 == "$scope" { path = path "." $3 } $1 == "$upscope" { sub(/\.[^.]*$/, "", path) }
     $1 == "$var" { print path "." $5; if (path "." $5 ~ /core.whole.core.column$/) code = $4 }
     /^b/ && $2 == code { seen[$1] = 1 }
     END { for (value in seen) n++; print n " columns" }' inner.vcd >names
exits 0 cat names
says ".core.irq_enable" ".core.whole.register_file.written_o" "240 columns"
