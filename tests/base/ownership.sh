#!/bin/bash
# dotclock replaces or removes only files that it wrote.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

printf 'frames 2\nat 0:1:0 read16 VCOUNT\nat 0:200:0 write16 PRAM 31\n' >two.scene
echo "set16 PRAM 0x7C00" >one.scene

state() {
    find d -type f -exec cksum {} + | sort
}

mine() {
    rm -rf d
    mkdir -p "$(dirname "$1")"
    echo "my work" >"$1"
}

# refuses FILE ARGUMENT...: dotclock names the file, and changes nothing in the folder d.
refuses() {
    local before
    before=$(state)
    exits 2 "$DOTCLOCK" "${@:2}"
    says "$1: this is not an earlier"
    [ "$(state)" = "$before" ] || die "${*:2} changed files: $(state)"
}

# guards FILE ARGUMENT...: the command spares a user's file, and its own once that is edited, and
# otherwise runs twice.
guards() {
    mine "$1"
    refuses "$@"
    rm "$1"
    for _ in first second; do exits 0 "$DOTCLOCK" "${@:2}"; done
    echo >>"$1"
    refuses "$@"
}

guards d/frame-0001.png render two.scene -o d
guards d/reads.txt render two.scene -o d
guards d/vram.hex export one.scene -f hex --lines 1 --no-warm-up -o d
guards d/header.txt export one.scene -f text --lines 1 --no-warm-up -o d
guards d/dotclock_replay.v export one.scene -f hex --lines 1 --no-warm-up -o d
guards d/one.gba export one.scene -f gba -o d
guards d/tb.gtkw waves one.scene --lines 0 -o d/tb.vcd
guards d/tb.fst waves one.scene --lines 0 -o d/tb.fst
guards d/seed-3.scene random --seed 1 --count 3 -o d
mine d/notes.txt
refuses d/notes.txt shrink one.scene -o d/notes.txt
refuses d/notes.txt cover one.scene --json d/notes.txt

# A shorter run removes its own leftovers, also past a gap, and nobody else's.
rm -r d
exits 0 "$DOTCLOCK" render two.scene --frames 5 -o d
cp d/frame-0000.png d/frame-0001.png
rm d/frame-0002.png
echo "my work" >d/reads.txt
exits 0 "$DOTCLOCK" render one.scene -o d
[ "$(echo d/*)" = "d/frame-0000.png d/frame-0001.png d/reads.txt" ] || die "left: $(echo d/*)"

# A folder may be copied or moved. A picture that is copied out of it, or linked to, is the user's.
exits 0 "$DOTCLOCK" render two.scene -o first
cp -r first copied
mv first moved
for folder in copied moved; do exits 0 "$DOTCLOCK" render one.scene -o $folder; done
rm -r d/* d/.dotclock
cp moved/frame-0000.png d
refuses d/frame-0000.png render one.scene -o d
ln -sf ../moved/frame-0000.png d
refuses d/frame-0000.png render one.scene -o d

# A scene's folder among the results may be the one where the user keeps the scene.
mkdir -p t/blend
cp one.scene t/blend/scene.txt
for name in expected.png diff.png fail.gtkw; do cp moved/frame-0000.png t/blend/$name; done
exits 0 "$DOTCLOCK" cosim -j 1 t/blend -o t
for name in expected.png diff.png fail.gtkw; do cmp moved/frame-0000.png t/blend/$name; done
printf 'set16 PRAM 0x7FFF\nset16 BLDCNT 0x00E0\nset16 BLDY 1\n' >t/blend/scene.txt
exits 2 "$DOTCLOCK" cosim -j 1 t/blend --variant gbatek-darken -o t
says "t/blend/expected.png: this is not an earlier"
for name in expected.png diff.png fail.gtkw; do cmp moved/frame-0000.png t/blend/$name; done

# A picture that is renamed to serve as a reference is the user's, even among the results.
exits 1 "$DOTCLOCK" cosim -j 1 t/blend --variant gbatek-darken -o results
mv results/blend/{actual,expected}.png
exits 0 "$DOTCLOCK" cosim -j 1 t/blend -o results
[ "$(ls results/blend)" = expected.png ] || die "left: $(ls results/blend)"

# A report is known alone, as after a checkout, but only a report of its kind replaces it.
rm -r d
mkdir d
sed 's/$/\r/' t/report.json >d/baseline.json
refuses d/baseline.json cover one.scene --json d/baseline.json
refuses d/baseline.json shrink one.scene -o d/baseline.json
ln -s d/baseline.json link.json
exits 0 "$DOTCLOCK" cosim -j 1 one.scene --json link.json
[ -L link.json ] || die "the link was replaced"
grep -q '"one"' d/baseline.json || die "the baseline is the old one"
[ "$(ls -A d)" = baseline.json ] || die "beside the baseline: $(ls -A d)"

# An empty file holds no work. Descriptors and pipes are written as they are.
: >empty.json
exits 0 "$DOTCLOCK" cover one.scene --json empty.json
exits 0 "$DOTCLOCK" cover one.scene --json /dev/stdout
says dotclock-coverage
exits 0 "$DOTCLOCK" cover one.scene --json /dev/fd/3 3>third.json
cmp empty.json third.json
"$DOTCLOCK" cover one.scene --json /dev/fd/3 3>&1 >/dev/null | cmp empty.json

# Runs that race for the same names leave files that the next run still knows.
for frames in 1 2 1 2 1 2; do
    "$DOTCLOCK" random --seed 1 --count 4 --frames $frames --level frame -o shared >/dev/null &
done
for job in $(jobs -p); do wait "$job"; done
exits 0 "$DOTCLOCK" random --seed 1 --count 4 -o shared
[ "$(find shared/.dotclock -type f | wc -l)" = 4 ] || die "receipts: $(ls shared/.dotclock)"
