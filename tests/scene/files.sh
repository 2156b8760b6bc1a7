#!/usr/bin/env bash
# Scene files through the command: bad ones, ones as people save them, and folders of them.
# shellcheck source=tests/lib.sh
. "$SOURCE/tests/lib.sh"

# refused STATEMENT CAUSE: as the second line of a scene, it gives status 2 and writes nothing.
refused() {
    printf 'frames 1\n%s\n' "$1" >bad.scene
    exits 2 "$DOTCLOCK" render bad.scene -o out
    says "bad.scene:2: " "$2"
    [ ! -e out ] || die "'$1' left output behind"
}
head -c 1025 /dev/zero >big.bin
mkfifo pipe
refused 'set16 DISPCNT' 'expected a value'
refused 'load VRAM absent.bin' 'absent.bin: cannot open'
refused 'load VRAM pipe' 'not a regular file'
refused 'load PRAM big.bin' 'overruns PRAM'
refused 'at 0:0:0 write16 0x03000000 1' 'outside the PPU'
refused 'at 1:0:0 read16 VCOUNT' 'outside the run'
refused 'at 0:227:1231 read32 VRAM' 'cannot complete'
exits 2 "$DOTCLOCK" render absent.scene
says 'absent.scene: cannot open'

# The manual's first example, as different editors save it.
sed -n '/^    title "A striped/,/^$/p' "$SOURCE/docs/scenes.md" >clean.scene
"$DOTCLOCK" render clean.scene -o clean
[ "$(cat clean/reads.txt)" = '0:40:1006 0x0002' ] || die "the example reads $(cat clean/reads.txt)"
same_result() {
    cat >saved.scene
    "$DOTCLOCK" render saved.scene -o saved
    diff -r clean saved || die "$1 changed the result"
}
sed 's/$/\r/' clean.scene | same_result CRLF
sed '1s/^/\xEF\xBB\xBF/' clean.scene | same_result 'a byte order mark'
tr ' ' '\t' <clean.scene | same_result tabs
tr '[:lower:]' '[:upper:]' <clean.scene | same_result capitals
tr '[:upper:]' '[:lower:]' <clean.scene | same_result 'small letters'
sed 's/$/  \n/' clean.scene | same_result 'blank lines'
printf %s "$(cat clean.scene)" | same_result 'no last newline'
printf '%s\n' '# include "a"' '#include b.inc' '#if late' 'set16 BLDY 16#fade' 'set16 BLDY 0#1 is off' \
    'set16 BLDY 0 #16#1F#' | cat - clean.scene | same_result comments

iconv -t UTF-16 clean.scene >wide.scene
exits 2 "$DOTCLOCK" render wide.scene
says 'wide.scene:1: ' 'save it as UTF-8'

# Paths are relative to the file that names them, wherever the command runs.
mkdir -p 'my scenes/one/art' 'my scenes/.hidden' empty
printf '\x1F\x00' >'my scenes/one/art/red.bin'
echo 'load PRAM red.bin' >'my scenes/one/art/red.inc'
echo 'include art/red.inc' >'my scenes/one/scene.txt'
echo 'set16 PRAM 0x001F' >red.scene
[ "$("$DOTCLOCK" render 'my scenes/one/scene.txt')" = "$("$DOTCLOCK" render red.scene)" ] ||
    die "the included load was lost"

# A folder stands for the scenes under it, each once, and for no other file.
cp red.scene 'my scenes/Two.SCENE'
cp bad.scene 'my scenes/.hidden/'
cp bad.scene 'my scenes/notes.txt'
ln -s .. 'my scenes/one/loop'
exits 0 "$DOTCLOCK" cosim 'my scenes'
says '2 passed'
exits 2 "$DOTCLOCK" cosim empty
says 'empty: no scenes'

# Scenes that were stored with 0.1.0, which wrote saved.scene, give the results that it gave.
stored=$SOURCE/tests/scene/stored
xz -d <"$stored/saved.scene.xz" >stored.scene
"$DOTCLOCK" render "$stored/version-1.scene" -o stored
for scene in "$stored"/version-[12].scene stored.scene; do "$DOTCLOCK" render "$scene"; done |
    cat - stored/reads.txt | diff "$stored/results.txt" -
