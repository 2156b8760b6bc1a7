#!/bin/bash
# An exported ROM, run in mGBA and recorded, gives the scene's frames, and then gives them again.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
# shellcheck source=tests/convert/record/roms.sh
source "$SOURCE/tests/convert/record/roms.sh"

# comes_back SCENE [GAP]: GAP frames pass between two showings.
comes_back() {
    local gap=${2:-0} frames
    hashes "$1" >expected
    frames=$(wc -l <expected)
    rm -rf rom
    exits 0 "$DOTCLOCK" export "$1" --format gba -o rom
    if [ "$gap" = 0 ]; then lacks afresh; else says afresh; fi
    exits 0 "$DOTCLOCK" record rom/*.gba --skip 2 --frames $((2 * frames + gap)) -o again
    hashes again/scene.txt >got
    head -n "$frames" got | diff expected - || die "$1 came back wrong"
    tail -n "$frames" got | diff expected - || die "$1 came back wrong the second time"
}

for seed in 1 2 3 4; do
    "$DOTCLOCK" random --seed $seed --level frame -o still >/dev/null
    comes_back "still/seed-$seed.scene"
done

cat >art.inc <<'END'
paint16 PRAM 256 2 hash(x, y) & 0x7FFF
paint16 VRAM 256 192 hash(x, y, 1) & 0x03FF
set16 BG0CNT 31<<8
set16 DISPCNT 0x0100
END

# Every width, runs short and long, and a write in the cycle that ends a line.
cat >widths.scene <<'END'
include art.inc
frames 3
for line = 0 to 158
    at 0:line:1010 write32 BG0HOFS hash(line)
    at 1:line:1100 write8 BG0HOFS line
    at 1:line:1231 write16 PRAM+2 hash(line)&0x7FFF
    at 2:line:1020 write8 PRAM+5 line
end
for n = 0 to 16
    at 1:80:1010 write16 PRAM+6+2*n hash(n)&0x7FFF
end
for n = 0 to 2000
    at 0:170:0 write32 VRAM+0x20000+4*n hash(n,2)
    at 1:170:0 write16 VRAM+8*n hash(n,3)&0xFFFF
end
END
comes_back widths.scene

# As many writes as the docs promise, on every line, and the last of them shows at once.
cat >full.scene <<'END'
include art.inc
for line = 0 to 158
    for n = 1 to 32
        at 0:line:1010 write16 PRAM+2*(32-n) hash(line,n)&0x7FFF
    end
end
END
comes_back full.scene

# At a pace that takes more code than there is time to copy, unless they are hurried.
cat >paced.scene <<'END'
include art.inc
for line = 0 to 158
    for n = 0 to 39
        at 0:line:1010+5*n write16 PRAM+2*(hash(n)%16) hash(line,n)&0x7FFF
    end
end
END
comes_back paced.scene

# The scene leaves its window open, and a new showing must find it closed.
cat >window.scene <<'END'
include art.inc
set16 DISPCNT 0x2100
set16 WIN0H 0x1080
set16 WIN0V 0xF0F0
set16 WININ 1
at 0:50:1010 write16 WIN0V 0x40F0
END
comes_back window.scene

# The old edge at x = 255 opens the window for the next line, unless the write comes too early.
cat >edge.scene <<'END'
include window.scene
set16 WIN0H 0xFF80
at 0:100:1020 write16 WIN0H 0x1080
END
comes_back edge.scene

# More has changed than one V-blank can undo.
cat >repaint.scene <<'END'
include art.inc
frames 4
for frame = 0 to 2
    for n = 0 to 5000
        at frame:160:0 write32 VRAM+4*(5000*frame+n) hash(frame,n)
    end
end
at 3:0:1010 write16 VRAM+0xF800 1
END
comes_back repaint.scene 2
