#!/bin/bash
# splice.sh FOLDER: writes there the designs that tests put together from fragments, for the linter.
set -euo pipefail
cd "$(dirname "$0")/../.."
top=rtl/dotclock_ppu.sv
mapfile -t units < <(sed -n '/dotclock_ppu/!s|^|rtl/|p' rtl/dotclock.f)
mkdir "$1/faults" "$1/delay"

sed 's/^module dotclock_ppu/module sound_ppu/' $top >"$1/faults/sound_ppu.sv"
{
    sed -n '/^module dotclock_ppu/,/^);/p' $top | sed 's/output *logic/output wire/'
    echo '`include "tests/bridges/faults.svh"'
} >"$1/faults/dotclock_ppu.sv"
printf '%s\n' "${units[@]}" "$1"/faults/*.sv >"$1/faults.f"

sed -e 's/\.hofs_i *(hofs)/.hofs_i(late_hofs)/' \
    -e '/^  dotclock_text /i `include "tests/judge/sweep/delay.svh"' $top >"$1/delay/dotclock_ppu.sv"
printf '%s\n' "${units[@]}" "$1"/delay/*.sv >"$1/delay.f"

sed s/dotclock_adapter/my_whole_ppu/ sim/share/templates/bare/sv/adapter.sv >"$1/my_whole_ppu.sv"
printf '%s\n' tests/lint/waivers.vlt sim/share/glue/*.sv tests/share/sv/my_*.sv "$1/my_whole_ppu.sv" \
    sim/share/templates/stream/sv/adapter.sv >"$1/template-stream.f"
