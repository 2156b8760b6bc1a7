#!/bin/bash
# template.sh TEMPLATE LANGUAGE: the template builds and runs as init writes it.
source "$SOURCE/tests/lib.sh"
source "$SOURCE/tests/share/project.sh"

folder="$BUILD/test-projects/$1 $2"
project "$1" "$2" "$folder"
scenes=("$SOURCE/tests/share/picture.scene")
if [ "$1" = stream ]; then scenes+=("$SOURCE/tests/share/glue.scene"); fi
exits 0 "$DOTCLOCK" cosim --dut "$folder/adapter/core.conf" --level status -j 1 "${scenes[@]}"
offset=+0
if [ "$1" = mister-master ]; then offset=-2; fi # Its stand-in makes its own slow clock.
says "self-check passed" "time offset: $offset cycles" "${#scenes[@]} passed, 0 failed"
if [ "$2" = vhdl ]; then says "no difference in 12 lines, with 2,880 pixels"; fi
if [ "$1 $2" = "mister vhdl" ]; then says "by reads of VCOUNT"; else says "by the VCOUNT pin"; fi
