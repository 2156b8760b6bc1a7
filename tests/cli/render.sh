#!/bin/bash
# dotclock render.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

mkdir one
cat >one/scene.txt <<'SCENE'
frames 2
at 0:40:1006 read16 DISPSTAT
at 0:41:0 read32 BLDY
at 0:42:46 read8 PRAM+1
at 0:200:0 write16 PRAM 0x7C1F
at 1:0:0 read32 PRAM
SCENE
exits 0 "$DOTCLOCK" render one -o out
diff - out/reads.txt <<'READS'
0:40:1006 0x0002
0:41:0 0xxxxxxxxx
0:42:47 0x00
1:0:1 0x00007C1F
READS
if cmp -s out/frame-0000.png out/frame-0001.png; then die "the write changed nothing"; fi

# Past the scene's own frames the bus is idle.
exits 0 "$DOTCLOCK" render one --frames 3
[ "$(output | cut -d' ' -f3 | uniq | wc -l)/$(output | wc -l)" = 2/3 ] || die "hashes: $(output)"

# Nothing of an earlier run stays to pass for this one's.
echo "set16 PRAM 0x7C1F" >still.scene
cp out/frame-0001.png magenta.png
exits 0 "$DOTCLOCK" render still.scene -o out
[ "$(ls out)" = frame-0000.png ] || die "left: $(ls -A out)"
cmp magenta.png out/frame-0000.png

printf 'frames 1\nat 0:227:1231 read32 VRAM\n' >late.scene
for command in "render -o late" render "waves -o late/w.vcd" "cosim -o broken"; do
    read -ra words <<<"$command"
    exits 2 "$DOTCLOCK" "${words[@]}" late.scene
    says "late.scene:2: this access cannot complete"
done
[ -z "$(find . -path './late/*' -type f -not -name '.*')" ] || die "a bad scene wrote files"
[ "$(jq .status broken/report.json)" = 2 ] || die "the report does not say that the run broke"
[ -z "$(find broken -name '*.png')" ] || die "a bad scene wrote pictures"

exits 2 "$DOTCLOCK" render . -o none
says "holds 3 scenes"
exits 2 "$DOTCLOCK" render still.scene --frames 0
exits 2 "$DOTCLOCK" render still.scene -o still.scene/under
says "cannot write"
