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

# Two halfwords back to back are beyond any CPU or DMA. That matters only if it shows.
refuses "refused.scene:2: a ROM cannot make the write to BLDY at 0:40:313" "1 cycle late" \
    "frame 0 would be wrong from line 40, x 67" <<'END'
at 0:40:312 write16 BLDCNT 0xA0
at 0:40:312 write16 BLDY 16
END
printf 'at 0:40:1010 write16 BLDCNT 0xA0\nat 0:40:1010 write16 BLDY 16\n' >harmless.scene
exits 0 "$DOTCLOCK" export harmless.scene --format gba -o out
says "1 write is out of its cycle" "harmless.scene:2:"

refuses "refused.scene:1:" "read of DISPSTAT at 0:40:1011" <<<"at 0:40:1010 read16 DISPSTAT repeat 2"
refuses "refused.scene:3:" "frame 1 would be wrong from line 8" <<'END'
frames 2
for n = 1 to 200
    at 1:7:1010 write16 PRAM n
end
END
refuses "refused.scene:1: this access cannot complete" <<<"at 0:227:1231 write16 BLDY 1 repeat 2"

# Of several scenes, only the checks that depend on such an access are left out.
mkdir several
cp red.scene several
cat >several/mixed.scene <<'END'
check quick bus-register "Two reads at once."
at 0:40:100 read16 VCOUNT repeat 2
reads 0:40:0 0:40:1231
check slow bus-register "One read."
at 0:50:100 read16 VCOUNT
reads 0:50:0 0:50:1231
END
exits 0 "$DOTCLOCK" export several --format gba -o out
says "out/dotclock.gba" "holds 2 of the 3 checks" "Left out quick" "mixed.scene:2:"
lacks "Left out slow"
exits 2 "$DOTCLOCK" export several/mixed.scene --format gba -o none
exits 2 "$DOTCLOCK" export --format hex -o none
says "needs a scene"
