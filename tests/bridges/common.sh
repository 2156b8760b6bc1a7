# shellcheck shell=bash disable=SC2034
# The examples run from a copy of the installed layout, whose RTL can be told to go wrong.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

mkdir -p prefix/share/dotclock
cp -rL "$BUILD/share/dotclock/bridges" "$BUILD/share/dotclock/rtl" prefix/share/dotclock
ln -s "$BUILD/lib" prefix/lib
LIB=$PWD/prefix/lib/dotclock
HDL=$PWD/prefix/share/dotclock/bridges/hdl
EXAMPLES=$PWD/prefix/share/dotclock/bridges/examples

top=prefix/share/dotclock/rtl/dotclock_ppu.sv
{
    sed 's/^module dotclock_ppu/module sound_ppu/' "$top"
    sed -n '/^module dotclock_ppu/,/^);/p' "$top" | sed 's/output *logic/output wire/'
    cat "$SOURCE/tests/bridges/faults.svh"
} >wrapped.sv
mv wrapped.sv "$top"

LATE_HBLANK='HBLANK rises 1 cycle late: 1 edge at 0:4:1006'
WRONG_PIXEL='(100,4)'
ALL_PINS='compared 25 of 25 pins in 7392 cycles, up to frame 0, line 5, cycle 1231'
