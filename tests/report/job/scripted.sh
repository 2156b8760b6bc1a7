# shellcheck shell=bash
# For tests on the scripted device of scripted.c, in place of lib.sh.
# shellcheck source=tests/lib.sh
. "$SOURCE/tests/lib.sh"
SCRIPTED=$BUILD/bin/dotclock-scripted
export XDG_CACHE_HOME=$SCRATCH/.cache

# core LINE...: writes the device's script.
core() {
    printf '%s\n' "$@" >core
}

# scenes NAME...: makes s/NAME.scene.
scenes() {
    local name
    for name; do
        name=s/$name
        [ -d "${name%/*}" ] || mkdir -p "${name%/*}"
        echo "frames 1" >"$name.scene"
    done
}

# check SCENE NAME RULE SENTENCE [STATEMENT...]: adds a check to s/SCENE.scene.
check() {
    printf '%s\n' "check $2 $3 \"$4\"" "pixels 0 0 8 8" "${@:5}" >>"s/$1.scene"
}

# Three scenes whose checks form a ladder, and one with none.
ladder() {
    scenes tiles sprites windows game
    check tiles backdrop compose-priority "The backdrop shows where nothing is drawn"
    check tiles tile text-tile "A text layer shows its tiles" "needs backdrop"
    check tiles flip-bg0 text-tile "BG0 flips a tile" "needs tile" "family flip"
    check tiles flip-bg1 text-tile "BG1 flips a tile" "needs tile" "family flip"
    check tiles bank text-tile "A tile uses its palette bank" "needs tile"
    check sprites sprite sprite-regular "A sprite shows" "needs backdrop"
    check sprites sprite-behind sprite-priority "A sprite can be behind a flipped tile" \
        "needs sprite flip-bg0"
    check windows obj-window-off window-order \
        "A window sprite does nothing while DISPCNT bit 15 is clear" "needs sprite"
}

cosim() {
    "$SCRIPTED" cosim --dut core "$@"
}

merge() {
    "$SCRIPTED" merge "$@"
}

# is EXPECTED ACTUAL
is() {
    [ "$1" = "$2" ] || die "line ${BASH_LINENO[0]}: expected '$1', got '$2'"
}

# The scenes that ran since `: >ran`, sorted.
ran() {
    cut -d' ' -f1 ran | sort | paste -sd' '
}

# Those of a JSON report, in its order.
outcomes() {
    jq -r '[.results[] | "\(.name)=\(.outcome)"] | join(" ")' "$1"
}

eventually() {
    for _ in {1..1200}; do
        if "$@"; then return; fi
        sleep 0.05
    done
    die "never true: $*"
}

# A zombie has ended too, whether or not anything reaps it.
ended() {
    ! grep -qs '^State:.[^Z]' "/proc/$1/status"
}

# stop_hung SIGNAL STATUS ARGUMENT...: runs cosim until it reaches a `hang stuck`, signals it, and
# checks that it ends with STATUS and leaves no process behind.
stop_hung() {
    local signal=$1 want=$2 got=0 pid worker child
    shift 2
    touch stuck
    # Bash starts a background job with SIGINT ignored.
    env --default-signal "$SCRIPTED" cosim --dut core "$@" >"$SCRATCH/.output" 2>&1 &
    pid=$!
    eventually test -e stuck.pids
    kill "-$signal" "$pid"
    wait "$pid" 2>/dev/null || got=$?
    is "$want" "$got"
    read -r worker child <stuck.pids
    eventually ended "$worker"
    eventually ended "$child"
    rm stuck stuck.pids
}

: >core
