# shellcheck shell=bash
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

# copy_rtl [MODULE SED_SCRIPT]: puts the RTL in the present folder, with a fault if one is given.
copy_rtl() {
    cp "$SOURCE"/rtl/dotclock* .
    [ $# -gt 0 ] || return 0
    sed -i "$2" "dotclock_$1.sv"
    if cmp -s "$SOURCE/rtl/dotclock_$1.sv" "dotclock_$1.sv"; then die "'$2' does not change $1"; fi
}

# compile BENCH [FLAG...]
compile() {
    exits 0 iverilog -g2012 "${@:2}" -o bench -c dotclock.f "$SOURCE/tests/rtl/$1.sv"
}
