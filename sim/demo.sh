#!/bin/bash
# Installs what is missing, builds dotclock, and co-simulates the demo scene. Arguments go to CMake.
# shellcheck source=sim/setup.sh
source "$(dirname "$0")/setup.sh"

install_packages sim
build "$@"

scene=sim/share/demo/demo.scene
out=$PWD/build/demo
echo
build/bin/dotclock cosim "$scene" -o "$out"
build/bin/dotclock render "$scene" -o "$out"
build/bin/dotclock waves "$scene" --lines 130-133 -o "$out/demo.fst" >/dev/null
printf '\npicture:  %s\nwaveform: gtkwave %q\n' "$out/frame-0000.png" "$out/demo.gtkw"
