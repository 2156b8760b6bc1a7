#!/bin/bash
# What an export of vectors holds, and what it leaves alone.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

cat >red.scene <<'END'
set16 PRAM 0x001F
set16 BLDCNT 0x00E0
at 0:40:1006 read16 DISPSTAT
at 0:99:1010 write16 BLDY 1
END
exits 0 "$DOTCLOCK" export red.scene --format text -o out
says "561,792 cycles"
[ "$(wc -l <out/cycles.txt)" = 561792 ] || die "a whole scene is its warm-up and its frame"
[ "$(cut -d' ' -f1 out/header.txt | head -3 | xargs)" = "1 280896 561792" ] || die "bad header"

# has FRAME:LINE:CYCLE FIELD VALUE: the README's column for that field holds the value.
has() {
    local column got
    column=$(awk -v field="$2" '$1 == field && $2 ~ /^[0-9]+$/ { print $2 }' out/README-text.txt)
    got=$(grep -m1 -- "^${1//:/ } " out/cycles.txt | cut -d' ' -f"$column")
    [ "$got" = "$3" ] || die "$2 at $1 is '$got', not '$3'"
}
has -1:0:20 bus_wdata 000000E0
has 0:40:1005 hblank 0
has 0:40:1006 hblank 1
has 0:40:1006 bus_addr 4000004
has 0:40:1007 bus_rdata XXXX0002
has 0:99:53 pixel_color 001F
has 0:99:54 pixel_color XXXX
has 0:100:53 pixel_color 001D
has 0:227:1231 vcount 00

echo "-- my core" >out/dotclock_tb.vhd
exits 0 "$DOTCLOCK" export red.scene -f TEXT --no-warm-up --lines 101 --variant gbatek-darken -o out
says "was there and is unchanged"
[ "$(cat out/dotclock_tb.vhd)" = "-- my core" ] || die "the user's top was replaced"
has 0:100:53 pixel_color 001E

# A disk that fills up leaves the last export as it was.
cp -r out before
exits 2 bash -c 'trap "" XFSZ; ulimit -f 1000; exec "$@"' - "$DOTCLOCK" export red.scene -f text -o out
says "cannot write"
diff -r before out

refuses() {
    exits 2 "$DOTCLOCK" export "${@:2}"
    says "$1"
    [ -z "$(ls -A none 2>/dev/null)" ] || die "export ${*:2} left files"
}
echo "at 0:227:1231 read16 VCOUNT repeat 2" >late.scene
echo "frames 1001" >long.scene
refuses "usage:" red.scene -o none
refuses "unknown format 'vhd'" red.scene -f vhd -o none
refuses "--lines takes a number from 1 to 228" red.scene -f hex --lines 229 -o none
refuses "do not apply to --format gba" red.scene -f gba --lines 2 -o none
refuses "only to --format gba" red.scene -f hex --logo red.scene -o none
refuses "late.scene:1: this access cannot complete" late.scene -f hex -o none
refuses "at most 1000 frames" long.scene -f hex -o none
