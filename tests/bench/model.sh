#!/bin/bash
# Times the model: `render` with and without writes on every line, and each way of stepping. The
# scenes are the corpus's where it lies beside the checkout, and some of our own.
# shellcheck source=tests/bench/measure.sh
source "$SOURCE/tests/bench/measure.sh"

frames=2000
scenes=("$SOURCE/sim/share/demo/demo.scene")
for seed in 7001 7002 7003; do
    "$DOTCLOCK" random --seed $seed --level frame -o . >/dev/null
    scenes+=("$PWD/seed-$seed.scene")
done
for name in random/still-{text-1,affine-1,bitmap-0,sprite-budget-0,mixed-0} recorded/ucity; do
    scene=$SOURCE/../shared/corpus/$name/scene.txt
    if [ -f "$scene" ]; then scenes+=("$scene"); fi
done

# still SCENE: prints the scene's set-up, which loads the same files from any folder.
still() {
    sed -E -e '/^\s*(at|frames)\s/d' -e "s|^(load \S+\|include) (\S+)|\1 \"${1%/*}/\2\"|" "$1"
    echo "frames $frames"
}

# Four H-blank writes on each drawn line. They change nothing that makes a line more work.
every_line() {
    cat <<SCENE
for bench_frame = 0 to $frames-1
    for bench_line = 0 to 159
        at bench_frame:bench_line:1010 write16 BG0HOFS bench_line bench_line
        at bench_frame:bench_line:1014 write16 BG1HOFS bench_line
        at bench_frame:bench_line:1018 write16 PRAM bench_line
    end
end
SCENE
}

printf '%-24s %9s %12s | %s\n' '' 'still' 'with writes' 'M cycles/s: run, run with pins, step'
for scene in "${scenes[@]}"; do
    still "$scene" >still.scene
    { cat still.scene && every_line; } >writes.scene
    measure "$DOTCLOCK" render still.scene
    plain=$(calculate %.0f "$frames / $CPU")
    measure "$DOTCLOCK" render writes.scene
    name=${scene%/scene.txt}
    printf '%-24s %5s f/s %8s f/s | %s\n' "${name##*/}" "$plain" "$(calculate %.0f "$frames / $CPU")" \
        "$("$BUILD/bin/bench-stepping" still.scene 200 | awk '{ printf "%7.0f", $2 }')"
done
