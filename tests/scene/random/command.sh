#!/bin/bash
# dotclock random: its files, its shards and its refusals.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

exits 0 "$DOTCLOCK" random --seed 7 --count 3 -o "all of them"
says "3 scenes in all of them"
exits 0 "$DOTCLOCK" render "all of them/seed-9.scene"

# A scene depends on its seed alone, not on its place in a run.
exits 0 "$DOTCLOCK" random --seed 0x8 -o one
cmp one/seed-8.scene "all of them/seed-8.scene"
cmp -s one/seed-8.scene "all of them/seed-7.scene" && die "two seeds gave one scene"

exits 0 "$DOTCLOCK" random --seed 7 --count 3 --shard 2/2 -o parts
[ "$(ls parts)" = seed-8.scene ] || die "shard 2/2 wrote $(ls parts)"
exits 0 "$DOTCLOCK" random --seed 7 --count 3 --shard 1/2 -o parts
diff -r parts "all of them"

exits 0 "$DOTCLOCK" random --seed 1 --level Frame --features "Bitmap, mosaic" --frames 2 -o still
exits 0 cat still/seed-1.scene
says "frames 2" "set16 MOSAIC"
lacks "at 0:"
lacks "set16 OAM"

refuses() {
    local text=$1
    shift
    exits 2 "$DOTCLOCK" random -o refused "$@"
    says "$text"
    [ ! -e refused ] || die "$* left a folder"
}
refuses "needs --seed N"
refuses "--seed takes a number" --seed -1
refuses "--seed takes a number" --seed 18446744073709551615 --count 2
refuses "--count takes a number from 1 to 100,000" --seed 1 --count 0
refuses "--frames takes a number from 1 to 1,000" --seed 1 --frames 1001
refuses "unknown level 'rastr'" --seed 1 --level rastr
refuses "windows" --seed 1 --features text,windws
refuses "names no feature" --seed 1 --features ""
refuses "the feature bus needs --level status" --seed 1 --features bus --level frame

touch taken
exits 2 "$DOTCLOCK" random --seed 1 -o taken
says "taken"
