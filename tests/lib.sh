# shellcheck shell=bash
# Sourced by every script test. CTest sets DOTCLOCK, SOURCE and BUILD. The test runs in a scratch
# folder that is removed afterwards.
set -euo pipefail
: "${DOTCLOCK:?}" "${SOURCE:?}" "${BUILD:?}"
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"
export XDG_CACHE_HOME=$BUILD/test-cache

die() {
    echo "FAILED: $*" >&2
    exit 1
}

# exits STATUS COMMAND...: runs the command, and keeps all that it prints for says and lacks.
exits() {
    local want=$1 got=0
    shift
    "$@" >"$SCRATCH/.output" 2>&1 || got=$?
    [ "$got" = "$want" ] || die "$* exited with $got, not $want:"$'\n'"$(output)"
}

output() {
    cat "$SCRATCH/.output"
}

printed() {
    grep -qF -- "$1" "$SCRATCH/.output" || grep -qF -- "$1" <(sed -z 's/\n  */ /g' "$SCRATCH/.output")
}

# says TEXT...: the last command printed each of these, to the letter but for where a report wraps.
says() {
    local text
    for text; do
        printed "$text" || die "no '$text' in:"$'\n'"$(output)"
    done
}

# lacks TEXT: it did not print this.
lacks() {
    if printed "$1"; then die "'$1' in:"$'\n'"$(output)"; fi
}
