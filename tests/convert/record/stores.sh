#!/bin/bash
# Every way of writing to the PPU reaches the scene.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
# shellcheck source=tests/convert/record/roms.sh
source "$SOURCE/tests/convert/record/roms.sh"
assemble stores flood

cat >expected.scene <<'END'
set16 DISPCNT 0x0403
set32 VRAM+0x100 1 2
set32 VRAM+0x124 1 2
set32 VRAM+0x13C 1 2
set32 VRAM+0x158 1 2
set16 VRAM+0x180 0x7878 0 0x5678 0 0x5678 0x1234
set32 VRAM+0x1A0 0x12345678 0x12345678
set16 VRAM+0x200 0x2211 0x4433
fill16 VRAM+0x220 0x4210 16
END
for option in --screenshots --changes-only; do
    exits 0 "$DOTCLOCK" record stores.gba --frames 3 "$option" -o out
    [ "$(hashes out/scene.txt | tail -1)" = "$(hashes expected.scene)" ] ||
        die "with $option, the last picture is wrong"
    for text in "write8 VRAM+0x181 0x78" "write16 VRAM+0x184 0x5678" "write32 PRAM 0x00000000" \
        "write32 OAM 0x00000000"; do
        grep -qF "$text" out/scene.txt || die "with $option, there is no '$text'"
    done
done

# Writes that the model cannot finish in time are left out, so the scene still runs.
exits 0 "$DOTCLOCK" record flood.gba --frames 2 -o flood
exits 0 "$DOTCLOCK" render flood
