#!/bin/bash
# An exported ROM's header, and the scenes that are refused.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

# bytes FILE OFFSET COUNT, in decimal.
bytes() {
    od -An -v -tu1 -j "$2" -N "$3" "$1" | xargs
}

echo "set16 PRAM 0x001F" >red.scene
exits 0 env PATH=/nowhere "$DOTCLOCK" export red.scene --format gba -o out
[ "$(bytes out/red.gba $((0xB2)) 1)" = $((0x96)) ] || die "the fixed byte is wrong"
sum=$(bytes out/red.gba $((0xA0)) 30)
[ $(((${sum// /+} + 0x19) % 256)) = 0 ] || die "the header's check byte is wrong"

{ seq 100 | head -c $((0xB2)) && printf '\x96' && seq 100; } >donor.gba
exits 0 "$DOTCLOCK" export red.scene --format gba --logo donor.gba -o signed
[ "$(bytes signed/red.gba 4 156)" = "$(bytes donor.gba 4 156)" ] || die "the logo was not copied"
[ "$(cmp -l out/red.gba signed/red.gba | wc -l)" = 156 ] || die "more than the logo was copied"
exits 2 "$DOTCLOCK" export red.scene --format gba --logo out/red.gba -o none
says "out/red.gba: not a GBA ROM with a logo"

# refuses TEXT...: the scene on standard input.
refuses() {
    cat >refused.scene
    exits 2 "$DOTCLOCK" export refused.scene --format gba -o none
    says "$@"
    [ ! -e none ] || die "a refused scene left a ROM"
}

refuses "refused.scene:2: a ROM cannot keep the timing" "PRAM at 0:40:312" "line 40, x 0" <<'END'
at 0:20:1010 write16 PRAM 0x001F
at 0:40:312 write16 PRAM 0x03E0
END
refuses "refused.scene:1:" "read of DISPSTAT" <<<"at 0:40:1010 read16 DISPSTAT"
refuses "refused.scene:3:" "frame 1 would be wrong from line 8" <<'END'
frames 2
for n = 1 to 100
    at 1:7:1010 write16 PRAM n
end
END
# The last write has a V-blank's worth of others in front of it.
refuses "refused.scene:2:" "frame 1 would be wrong from line 0" <<'END'
frames 2
at 0:160:0 write16 PRAM+2 1 repeat 40000
at 0:160:0 write16 PRAM 0x001F
END
refuses "refused.scene:1: this access cannot complete" <<<"at 0:227:1231 write16 BLDY 1 repeat 2"
