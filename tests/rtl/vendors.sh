#!/usr/bin/env bash
# No Verilog that we ship has what vendors' tools are known to refuse.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

# A module's own items are indented by two spaces, so a `for` or an `if` there generates.
lint() {
    awk '
        function refuse(cause) { print FILENAME ":" FNR ": " cause; refused = 1 }
        FNR == 1 { generating = 0 }
        { sub(/\/\/.*/, "") }
        /^ *(end)?generate/ { generating = $1 == "generate" }
        /\( *genvar/ { refuse("Quartus 17 needs a genvar declared before its loop") }
        /^  (for|if|case) *\(/ && !generating { refuse("Quartus 17 needs generate and endgenerate") }
        /`timescale|^ *time(unit|precision) / { refuse("Vivado needs a timescale in all files or none") }
        END { exit refused }' "$@"
}

mapfile -t shipped < <(find "$SOURCE"/{rtl,sim} -regextype egrep -regex '.*\.(s?vh?)(\.in)?')
[ ${#shipped[@]} -gt 20 ] || die "found only ${shipped[*]}"
exits 0 lint "${shipped[@]}"

cat >bad.sv <<'END'
`timescale 1ns / 1ps
module bad;
  for (genvar i = 0; i < 2; i++) begin : g_each
  end
endmodule
END
exits 1 lint bad.sv
says "bad.sv:1: Vivado" "bad.sv:3: Quartus 17 needs a genvar" "bad.sv:3: Quartus 17 needs generate"
