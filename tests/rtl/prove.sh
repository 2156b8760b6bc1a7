#!/usr/bin/env bash
# Yosys proves these assertions by induction, whatever the CPU and the PPU's units ask of the ports.
# On a copy with a fault for each, every proof fails.
# shellcheck source=tests/rtl/common.sh
source "$SOURCE/tests/rtl/common.sh"

declare -A faults=(
    [ready_needs_request]="s/bus_ready_o = 1'b0;/bus_ready_o = 1'b1;/"
    [registers_never_wait]="s/cpu_waits = 1'b0;/cpu_waits = bg_en;/"
    [lanes_follow_a_read]="s/if (!bus_we_i) source_q/source_q/"
    [second_half_follows_first]="/if (!cpu_split) second_half_q/d"
    [bg_port_has_one_user]="s/^ \{12\}cpu_waits = bg_en;/cpu_waits = 1'b0;/"
    [obj_port_has_one_user]="s/cpu_waits = obj_en;/cpu_waits = 1'b0;/"
    [palette_has_one_user]="s/cpu_waits = pal_en_i;/cpu_waits = 1'b0;/"
    [oam_has_one_user]="s/cpu_waits  = oam_en_i;/cpu_waits = 1'b0;/"
    [middle_ram_has_one_user]="s/(obj_addr_i\[14\] || !high_boundary_i)/1'b1/"
)

# Later versions of Yosys read an assertion as a cell that `sat` does not take.
lower=
if [[ $(yosys -h chformal) == *-lower* ]]; then lower="chformal -lower"; fi

# prove -verify|-falsify: each assertion alone, with only the logic that it depends on.
prove() {
    local name script="
        read_verilog -sv -formal -DDOTCLOCK_ASSERTIONS dotclock_assert.sv dotclock_ports.sv
        hierarchy -top dotclock_ports; proc; flatten; delete t:dotclock_ram; delete -output
        $lower
        opt_clean; design -save whole"
    for name in "${!faults[@]}"; do
        script+="
            design -load whole; chformal -remove t:\$assert c:*$name.* %d
            select -assert-count 1 t:\$assert; opt_clean
            sat -tempinduct -maxsteps 2 -prove-asserts $1"
    done
    exits 0 yosys -q -p "$script"
}

copy_rtl
prove -verify

copy_rtl ports "$(printf '%s\n' "${faults[@]}")"
prove -falsify
