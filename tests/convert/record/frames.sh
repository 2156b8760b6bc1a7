#!/bin/bash
# A ROM with H-blank DMA is recorded as the pictures that it means, from reset and from a savestate.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
# shellcheck source=tests/convert/record/roms.sh
source "$SOURCE/tests/convert/record/roms.sh"
make_savestate=$1
assemble gradient

# shows DIR FIRST KEYS...: the recording has frames FIRST onward, with these keys held before each.
# The expected pictures are still bitmaps, so they owe nothing to timed writes.
shows() {
    local folder=$1 frame=$2 keys
    shift 2
    for keys; do
        printf '%s\n' "set16 DISPCNT 0x0403" \
            "paint16 VRAM 240 160 x < 120 ? 129 * ((y + $frame) % 256) & 0x7FFF : $keys" >still.scene
        hashes still.scene
        frame=$((frame + 1))
    done >expected
    hashes "$folder/scene.txt" | diff expected - || die "$folder has the wrong pictures"
}

exits 0 "$DOTCLOCK" record gradient.gba --skip 5 --frames 3 --screenshots -o plain
says "3 frames, 486 writes, level raster"
shows plain 5 0 0 0
exits 0 "$DOTCLOCK" cosim plain -o cosim
says "1 passed, 0 failed"

# The DMA's writes come in the same cycle of each line.
[ "$(grep -cE '^at [0-2]:[0-9]+:1011 write16 PRAM 0x' plain/scene.txt)" = 480 ] ||
    die "the H-blank writes are not all in cycle 1011"

"$DOTCLOCK" render plain -o model
for frame in 0000 0001 0002; do cmp "plain/mgba-$frame.png" "model/frame-$frame.png"; done

exits 0 "$DOTCLOCK" record gradient.gba -o first
says "1 frame,"

exits 0 "$DOTCLOCK" record gradient.gba --skip 5 --frames 3 --changes-only -o fewer
says "483 writes"
shows fewer 5 0 0 0

printf '%s\n' "4 a" "5-6 start+l" "6 b, select right left up down r  # the rest" "900 a" >keys.txt
exits 0 "$DOTCLOCK" record gradient.gba --skip 4 --frames 5 --keys keys.txt -o keyed
shows keyed 4 0 0x001 0x208 0x3FE 0
{ printf '\xEF\xBB\xBF\r\n' && sed 's/ /\t/; s/$/\r/' keys.txt | tr '[:lower:]' '[:upper:]'; } >saved.txt
exits 0 "$DOTCLOCK" record gradient.gba --skip 4 --frames 5 --keys saved.txt -o saved
cmp keyed/scene.txt saved/scene.txt

"$make_savestate" gradient.gba 20 gradient.ss1
exits 0 "$DOTCLOCK" record gradient.gba --state gradient.ss1 --frames 2 -o resumed
shows resumed 20 0 0
exits 0 "$DOTCLOCK" record gradient.gba --state gradient.ss1 --skip 5 --keys keys.txt -o later
shows later 25 0x001

cp gradient.gba 'a "#b" <c>.gba'
exits 0 "$DOTCLOCK" record 'a "#b" <c>.gba' --skip 5 -o 'odd name'
shows 'odd name' 5 0
[ -z "$(find . -name '*.sav')" ] || die "a save file was left"

exits 0 "$DOTCLOCK" record gradient.gba --frames 3 --screenshots -o twice
exits 0 "$DOTCLOCK" record gradient.gba --screenshots -o twice
[ "$(echo twice/*)" = "twice/mgba-0000.png twice/scene.txt" ] || die "old screenshots were left"
echo "frames 2" >twice/scene.txt
exits 2 "$DOTCLOCK" record gradient.gba -o twice
says "not an earlier recording"
