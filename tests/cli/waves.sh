#!/bin/bash
# dotclock waves. tests/device/bundled opens its files in GTKWave.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
scene=$SOURCE/sim/share/demo/demo.scene

# changes FILE SCOPE NAME: the signal's times and values.
changes() {
    awk -v scope="$2" -v name="$3" '
        $1 == "$scope" { here = $3 }
        $1 == "$var" && here == scope && $5 == name { code = $4 }
        /^#/ { time = substr($1, 2) }
        /^b/ && $2 == code { sub(/^b0*/, "", $1); print time, $1 }
        /^[01]/ && substr($1, 2) == code { print time, substr($1, 1, 1) }' "$1"
}

exits 0 "$DOTCLOCK" waves "$scene" --lines 130-131 -o w.vcd
[ -s w.gtkw ] || die "no save file"
[ "$(changes w.vcd model cycle | wc -l)" = 2464 ] || die "not two lines of cycles"
[ "$(changes w.vcd compare differs | wc -l)" = 1 ] || die "the sides differ"
rise=$(((280896 + 130 * 1232 + 1006) * 1000000000000 / 16777216))
grep -qx "$rise 1" <(changes w.vcd rtl hblank) || die "HBLANK does not rise at $rise ps"
for name in pixel_color bg_addr obj_addr cycle; do
    changes w.vcd model "$name" >model.txt
    changes w.vcd rtl "$name" | cmp - model.txt
    [ "$(wc -l <model.txt)" -gt 20 ] || die "$name hardly moves"
done
for name in bg2_x lookup_entry draw_column; do
    [ "$(changes w.vcd rtl "$name" | wc -l)" -gt 20 ] || die "the RTL's $name hardly moves"
done

exits 0 "$DOTCLOCK" waves "$scene" --lines 130-131 -o w.fst
fst2vcd w.fst >back.vcd
cmp <(changes w.vcd rtl pixel_color) <(changes back.vcd rtl pixel_color)

mkdir bin small
printf '#!/bin/sh\necho "opened $*"\n' >bin/gtkwave
chmod +x bin/gtkwave
exits 0 env "PATH=$PWD/bin:$PATH" "$DOTCLOCK" waves "$scene" --lines 0 -o "a b.vcd" --open
says "opened $PWD/a b.gtkw"

# A file that cannot be finished is not left behind.
exits 2 bash -c 'trap "" XFSZ; ulimit -f 8; exec "$@"' - "$DOTCLOCK" waves "$scene" -o small/w.vcd
says "small/w.vcd: cannot write"
[ -z "$(ls -A small)" ] || die "left: $(ls -A small)"

exits 2 "$DOTCLOCK" waves "$scene" -o w.txt
says "must end in .fst or .vcd"
exits 2 "$DOTCLOCK" waves "$scene" --lines 9-3 -o w.vcd
says "--lines takes"
exits 2 "$DOTCLOCK" waves
says "name a SCENE, or a check"
exits 0 "$DOTCLOCK" waves --check obj-window-off
says "wrote out/waves.vcd"
[ "$(changes out/waves.vcd model line | wc -l)" = 3 ] || die "not just the check's lines"
