#!/bin/bash
# Under native GHDL, X and Z never pass for 0. Reports are logged, and waves show inner signals.
source "$SOURCE/tests/lib.sh"
source "$SOURCE/tests/share/project.sh"

project stream vhdl core
config=core/adapter/core.conf
sed -i '/^vhdl /d' $config
cat >>$config <<'CONFIG'
patch ../rtl/my_bare_ppu.vhd "pixel       <=" "pixel <= (others => 'X') when registers(4) = '1' and line = 9 else"
patch ../rtl/my_bare_ppu.vhd "hblank      <=" "hblank <= 'Z' when registers(5) = '1' and cycle = 7 else"
patch ../rtl/my_bare_ppu.vhd "column      <=" "assert registers(4) = '0' or line /= 3 or cycle /= 5 severity warning; column <="
patch ../rtl/dotclock_glue_registers.vhd "when 16#50# =>" "when 16#50# => io_rdata_o <= (others => 'Z'); when 16#7C# =>"
CONFIG
printf 'set16 DISPCNT 0x10\nat 0:1:0 read16 BLDCNT\n' >black.scene
printf 'set16 DISPCNT 0x20\n' >flag.scene
cat >checked.scene <<'SCENE'
version 3
set16 DISPCNT 0x20
check rises time-hblank "HBLANK rises."
edges 0:1:0 0:2:0 hblank-rise
SCENE

exits 1 "$DOTCLOCK" cosim --dut $config --level status -j 1 black.scene flag.scene
says "X or Z for" "240 pixels" BLDCNT "hblank is X or Z at 0:0:7"
grep -q "my_bare_ppu.vhd:.*Assertion violation" out/black/core.log || die "no report in the log"

exits 1 "$DOTCLOCK" cosim --dut $config --level status -j 1 checked.scene
says "0 passed" "not judged: hblank is X or Z"

exits 0 "$DOTCLOCK" waves --dut $config black.scene -o w.vcd
# The core's own cycle counter, in binary, at the marker where it sends column 0.
read -r _ sent _ < <(grep '^\*' w.gtkw)
cycle=$(awk -v sent="$sent" '
    $1 == "$var" && $5 == "cycle" && $4 ~ /^~~/ { code = $4 }
    /^#/ && substr($1, 2) + 0 > sent { exit }
    /^b/ && $2 == code { value = $1 }
    END { sub(/^b0*/, "", value); print value }' w.vcd)
[ "$cycle" = 1 ] || die "the core's cycle is $cycle at its marker"
