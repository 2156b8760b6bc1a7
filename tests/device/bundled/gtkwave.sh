#!/bin/bash
# GTKWave opens the save files with all of their signals, and with the marker in place.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
planted=$1
scene=$SOURCE/tests/device/bundled/probe.scene

cat >show.tcl <<'TCL'
puts "shown [llength [gtkwave::getDisplayedSignals]] of [gtkwave::getNumFacs]"
puts "marker [gtkwave::getMarker]"
foreach name {{model line} {model cycle} {rtl cycle} {compare differs} {model pixel_color}
              {rtl pixel_color} {model fetch} {model effect}} {
    puts "$name = [gtkwave::getTraceValueAtMarkerFromName $name]"
}
gtkwave::/File/Quit
TCL

# shows SAVE: GTKWave drops unknown names silently, so count them.
shows() {
    local count
    count=$(grep -c '^+{' "$1")
    exits 0 xvfb-run -a gtkwave -S show.tcl "$1"
    says "shown $count of $count"
}

echo 3 >fault.hex
exits 1 "$planted" cosim "$scene"
mv out/probe "moved 'here'"
shows "moved 'here'/fail.gtkw"
# A frame of warm-up, 50 lines and 453 cycles, at 2^24 Hz, in picoseconds.
says "marker $(((280896 + 50 * 1232 + 453) * 1000000000000 / 16777216))" \
    "model line = 50" "model cycle = 453" "rtl cycle = 453" "compare differs = 1" \
    "model pixel_color = 3DF7" "rtl pixel_color = 3DF6" "model effect = brighten"

exits 0 "$DOTCLOCK" waves "$scene" --lines 20-21 -o "a <b>.FST"
shows "a <b>.gtkw"
says "model line = 20" "model cycle = 46" "compare differs = 0"
