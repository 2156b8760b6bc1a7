#!/bin/bash
# bench.sh FOLDER: makes FOLDER/bench/Vdotclock_top.h, which the adapters' bench includes.
set -euo pipefail
cd "$(dirname "$0")/../.."
{
    echo 'module dotclock_top ('
    sed -n 's/^PIN([A-Z_]*, \([a-z_]*\), \([0-9]*\),.*/output wire [\2-1:0] \1,/p' sim/pins/pins.def
    sed -n '/^@SIGNALS@/,/^);/{s/@SIGNALS@//;p}' sim/share/bench/top.sv.in
    echo endmodule
} >"$1/dotclock_top.sv"
verilator --cc --Mdir "$1/bench" "$1/dotclock_top.sv"
