#!/usr/bin/env bash
# Runs enable_reset_tb.sv under Icarus with the assertions, on the RTL and on copies with a fault.
# shellcheck source=tests/rtl/common.sh
source "$SOURCE/tests/rtl/common.sh"

# simulate STATUS [MODULE SED_SCRIPT]
simulate() {
    copy_rtl "${@:2}"
    compile enable_reset_tb -DDOTCLOCK_ASSERTIONS
    exits "$1" vvp -n bench
}

simulate 0
says PASS

simulate 1 ram 's/if (ce_i) begin/begin/'
says "differ"
simulate 1 timing "/^      vblank_q <= 1'b0;/d"
says "unknown"
simulate 1 ports 's/ && !rst_i//'
says "during reset"

# The assertions that induction does not prove.
simulate 1 ppu "s/3'd0: {text_layers, affine_layers} = .*/3'd0: {text_layers, affine_layers} = '1;/"
says "one_layer_fetches does not hold"
simulate 1 ports 's/ && !text_addr_i.16.//'
says "bg_stays_below_boundary does not hold"
simulate 1 compose "s/needs_under = composed_q.*/needs_under = 1'b1;/"
says "one_color_is_read does not hold"
