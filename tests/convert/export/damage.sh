# shellcheck shell=bash
# Sourced by the tests of both benches, after lib.sh.

# refuses_damage EXTENSION RUN...: each harm to the export in good/ must make RUN end in an error.
# RUN reads the export in bad/, and does not load the memories.
refuses_damage() {
    local extension=$1 file harm cause
    shift
    while IFS='|' read -r file harm cause; do
        rm -rf bad && cp -r good bad
        if [ "$harm" ]; then sed -i "$harm" "bad/$file$extension"; else rm "bad/$file$extension"; fi
        exits 1 "$@"
        says "ERROR" "$file$extension" "$cause"
        lacks PASS
    done <<'END'
cycles||cannot open it
cycles|d|:1: it is cut short
cycles|100,$d|:100: it is cut short
cycles|$d|it is cut short
cycles|$s/..$//|it is cut short
cycles|50d|:50: it is cut short or damaged
cycles|50s/0/x/4|:50: it is cut short or damaged
cycles|50s/.$/?/|:50: it is cut short or damaged
cycles|50s/0/X/20|:50: it is cut short or damaged
cycles|$p|longer than it should be
header||cannot open it
header|3,$d|it is cut short
header|1s/1/2/|format version
END
}

# refuses_memories EXTENSION RUN...: the same, for a RUN that loads the memories.
refuses_memories() {
    local extension=$1
    shift
    rm -rf bad && cp -r good bad
    sed -i '$d' "bad/pram$extension"
    exits 1 "$@"
    says "pram$extension: it is cut short"
    rm "bad/pram$extension"
    exits 1 "$@"
    says "pram$extension: cannot open it"
}

# pins_in README: the compared pins, each with the top and bottom bit of its care mask.
pins_in() {
    sed -nE 's/^  ([a-z_]+) +[0-9]+:[0-9]+ +([0-9]+):([0-9]+) .*/\1 \2 \3/p' "$1"
}
