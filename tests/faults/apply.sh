#!/bin/bash
# Every fault still applies to the RTL, and each batch gives a core that Verilator takes.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
# shellcheck source=tests/faults/plant.sh
source "$SOURCE/tests/faults/plant.sh"

for file in "$FAULTS"/batches/*.txt; do read_batch "$file"; done
for batch in "${!faults_in[@]}"; do
    plant "$batch" "$batch"
    for name in ${faults_in[$batch]}; do
        grep -qrw "faults::has_${name//-/_}" "$batch/rtl" || die "$name does not depend on FAULT"
    done
    exits 0 env -C "$batch" verilator --lint-only -Wno-lint -Wno-style --top-module dotclock_adapter \
        faults.sv rtl/dotclock_pkg.sv -y rtl adapter.sv
done
