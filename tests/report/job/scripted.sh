# shellcheck shell=bash
# For tests on the scripted device of scripted.c, in place of lib.sh.
# shellcheck source=tests/lib.sh
. "$SOURCE/tests/lib.sh"
SCRIPTED=$BUILD/bin/dotclock-scripted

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
