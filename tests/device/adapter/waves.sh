#!/bin/bash
# GTKWave opens a failure of the example core with its inner signals, a whole line and both markers.
# With an argument, it leaves a screenshot there.
# shellcheck disable=SC2016
source "$SOURCE/tests/lib.sh"

core=$BUILD/test-projects/example-waves
rm -rf "$core"
exits 0 "$DOTCLOCK" init --template example "$core"
sed -i 's/^endmodule/  initial begin $dumpfile("own.vcd"); $dumpvars; end\n&/' "$core/adapter.sv"

cat >show.tcl <<'TCL'
puts "shown [llength [gtkwave::getDisplayedSignals]]"
set sent [gtkwave::getNamedMarker A]
set made [gtkwave::getNamedMarker B]
puts "opens on the core's: [expr {[gtkwave::getMarker] == $sent}]"
proc at {name} { return [gtkwave::getTraceValueAtMarkerFromName $name] }
set x [at {core pixel_x}]
set y [at {core pixel_y}]
puts "core sends ($x,$y): [at {core pixel_color}] for [at {compare pixel_expected}], differs [at {compare differs}]"
gtkwave::setMarker $made
puts "model makes ([at {model column}],[at {model line}])"
gtkwave::setMarker $sent

gtkwave::setTraceHighlightFromNameMatch {compare pixel_expected} on
set inner {adapter.core.drawing adapter.core.bursting adapter.core.mix_x[7:0] adapter.core.mixed[14:0] adapter.core.out_x[7:0]}
puts "inner [gtkwave::addSignalsFromList $inner]"
puts "inner x [expr {"0x[at {adapter.core.out_x[7:0]}]" == $x}]"

# Each change of pixel_x after the line's first pixel is another of its pixels.
foreach {time value} [gtkwave::signalChangeList core.pixel_y] {
    if {[info exists from] && ![info exists to]} { set to $time }
    if {$value == $y} { set from $time }
}
foreach {time value} [gtkwave::signalChangeList core.pixel_x -start_time $from -end_time [expr {$to - 1}]] {
    set seen([expr {$value}]) 1
}
puts "pixels [array size seen]"
if {$env(SHOT) != ""} { gtkwave::/Edit/UnHighlight_All; gtkwave::nop; gtkwave::/File/Grab_To_File $env(SHOT) }
gtkwave::/File/Quit
TCL

exits 0 "$DOTCLOCK" waves --dut "$core/core.conf" --check darken-rounds-down -o w.fst
[ ! -e "$core/own.vcd" ] || die "the core dumped its own waves"
place=$(output | sed -n 's/^At \(([0-9,]*)\).*/\1/p')
[ -n "$place" ] || die "it does not say what is wrong: $(output)"
exits 0 env "SHOT=${1:-}" xvfb-run -a -s "-screen 0 1600x1000x24" gtkwave -S show.tcl w.gtkw
says "opens on the core's: 1" "core sends $place" "differs 1" "model makes $place" "inner 5" "inner x 1" \
    "pixels 240"

# HBLANK rises two cycles late.
exits 0 "$DOTCLOCK" waves --dut "$core/core.conf" --check hblank-rise -o e.vcd
lacks Building
read -r _ _ sent made _ < <(grep '^\*' e.gtkw)
[ $(((sent - made + 100) / 59604)) = 2 ] || die "the markers are at $sent and $made"

# Without bus_ready, the reference beside it never waits either.
sed -i 's/ bus_ready//' "$core/core.conf"
printf 'set16 DISPCNT 0x0403\nat 0:5:100 read16 VRAM repeat 100\n' >wait.scene
exits 0 "$DOTCLOCK" waves --dut "$core/core.conf" wait.scene --lines 0-20 -o n.vcd
says "Only the core's pins"
code=$(awk '$5 == "bus_ready" { print $4 }' n.vcd)
[ "$(grep -cxF "1$code" n.vcd)" = 1 ] || die "the reference waits"
