#!/bin/bash
# Builds and runs one example in the current folder. Further arguments go to the simulation.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
prefix=$(cd "$here/../../../.." && pwd)
hdl=$prefix/share/dotclock/bridges/hdl
rtl=$prefix/share/dotclock/rtl
lib=$prefix/lib/dotclock

backdrop=("$here/backdrop_ppu.vhd" "$here/backdrop_system.vhd")
mapfile -t ppu <"$rtl/dotclock.f"
ppu=("${ppu[@]/#/$rtl/}")

case ${1-} in
dpi)
    verilator --binary --trace -j 0 --top-module system "${ppu[@]}" "$here/system.sv" \
        "$hdl/dotclock_dpi.sv" "$hdl/dotclock_checker.sv" "$here/system_bind.sv" \
        "$lib/libdotclock_bridge.so" >verilator.log
    obj_dir/Vsystem "${@:2}"
    ;;
vpi-icarus)
    iverilog -g2012 -s system -o system.vvp "${ppu[@]}" "$here/system.sv"
    vvp -n -M "$lib" -m dotclock system.vvp "+dotclock_map=$here/system.map" "${@:2}"
    ;;
vpi-ghdl)
    ghdl -a --std=08 "${backdrop[@]}"
    ghdl --elab-run --std=08 backdrop_system "--vpi=$lib/dotclock.vpi" \
        "+dotclock_map=$here/backdrop.map" "${@:2}"
    ;;
vhpidirect)
    export LD_LIBRARY_PATH=$lib
    ghdl -a --std=08 "${backdrop[@]}" "$hdl/dotclock_vhpidirect.vhd" "$hdl/dotclock_checker.vhd" \
        "$here/backdrop_checked.vhd"
    ghdl --elab-run --std=08 backdrop_checked "${@:2}"
    ;;
*)
    echo "usage: $0 dpi|vpi-icarus|vpi-ghdl|vhpidirect [ARGUMENT...]" >&2
    exit 2
    ;;
esac
