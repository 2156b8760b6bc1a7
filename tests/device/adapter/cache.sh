#!/bin/bash
# An installed copy, in paths with spaces, builds once and notices every change to the sources.
source "$SOURCE/tests/lib.sh"
source "$SOURCE/tests/share/project.sh"

mkdir -p "my prefix/bin" "my prefix/share/dotclock"
cp "$DOTCLOCK" "my prefix/bin"
cp -rL "$BUILD"/share/dotclock/{bench,bench-include,glue,templates} "my prefix/share/dotclock"
DOTCLOCK="$PWD/my prefix/bin/dotclock"
export XDG_CACHE_HOME="$PWD/my cache"
project bare sv "my core"

run() {
    exits "$1" "$DOTCLOCK" cosim --dut "my core/adapter/core.conf" --level status "$SOURCE/tests/share/picture.scene"
}

# The cycle of HBLANK now comes from a header that the config does not name.
mkdir "my core/first" "my core/två-Å"
echo "1006" >"my core/två-Å/hblank.svh"
sed -i 's/cycle >= 1006/cycle >=\n`include "hblank.svh"\n/' "my core/rtl/my_bare_ppu.sv"
echo "include ../first ../två-Å" >>"my core/adapter/core.conf"
run 0
says Building
touch "my core/rtl/my_bare_ppu.sv"
run 0
lacks Building

# An edit that keeps the file's size and time.
cp -p "my core/två-Å/hblank.svh" before
echo "1007" >"my core/två-Å/hblank.svh"
touch -r before "my core/två-Å/hblank.svh"
run 1
says Building "1 cycle late"
cp before "my core/två-Å/hblank.svh"
run 0
lacks Building

echo "no such thing" >"my core/first/hblank.svh"
run 2
says "the adapter does not build" "my core/first/hblank.svh:1:" "syntax error"
rm "my core/first/hblank.svh"

echo "pins dma_video" >>"my core/adapter/core.conf"
run 2
says "dma_video_o" "one for each pin that the config lists"
