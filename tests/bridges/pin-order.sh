#!/bin/bash
# The HDL checkers join their ports in the order in which the C side takes them apart.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
HDL=$SOURCE/sim/share/bridges/hdl

sed -n 's/^PIN([A-Z_]*, \([a-z_]*\),.*/\1/p' "$SOURCE/sim/pins/pins.def" >expected
[ "$(wc -l <expected)" = 25 ] || die "pins.def was not read"
for file in dotclock_checker.sv dotclock_checker.vhd; do
    sed -n '/checker_edge(/,/);/p' "$HDL/$file" | grep -ow '[a-z_]*_o' | sed 's/_o$//' >joined
    diff expected joined || die "$file has another order"
done
sed -n '/struct packed/,/signals_t/p' "$HDL/dotclock_dpi.sv" | grep -owf expected >fields
diff expected fields || die "signals_t has another order"
