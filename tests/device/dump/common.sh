# shellcheck shell=bash disable=SC2034
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

# dump SCENE exact|burst LINES: prints a VCD of the model, and writes the images that maps load.
dump() {
    "$BUILD/bin/scene-to-dump" "$@"
}

# map_for PIN...: prints a map of such a dump.
map_for() {
    printf 'scope bench.ppu\nload PRAM pram.bin\nload VRAM vram.bin\nload OAM oam.bin\n'
    for name in clock reset enable bus_req bus_we bus_size bus_addr bus_wdata "$@"; do
        echo "$name $name"
    done
}

# code NAME: the identifier of a signal in short.vcd.
code() {
    awk -v name="$1" '$1 == "$var" && $5 == name { print $4; exit }' short.vcd
}

mapfile -t PINS < <(sed -n 's/^PIN([A-Z_]*, \([a-z_]*\),.*/\1/p' "$SOURCE/sim/pins/pins.def")

# Four lines from reset: a bitmap from line 2 on, over a red backdrop.
cat >short.scene <<'SCENE'
set16 DISPCNT 0x0403
set16 PRAM 0x001F
fill16 VRAM 0x03E0 1000
SCENE
dump short.scene exact 4 >short.vcd
{
    map_for "${PINS[@]}"
    echo 'span 4 lines'
} >short.map
AGREES='of 25 pins in 4928 cycles, up to frame 0, line 3, cycle 1231, with 22 writes and 0 reads'

check() {
    "$DOTCLOCK" check "$@"
}
