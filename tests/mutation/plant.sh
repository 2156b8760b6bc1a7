#!/bin/bash
# The planter finds the mutants that it should, and all of those of the RTL are legal SystemVerilog.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
plant=$BUILD/bin/mutation-plant

cat >small.sv <<'END'
module small (input wire clk_i, rst_i, ce_i, a, b, input wire [3:0] n, output logic [1:0] q);
  localparam logic [3:0] Limit = 4'd8 + 4'd1;  // if (comment) x = y;
  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      q <= '0;
    end else if (ce_i) begin
      if (a && n <= Limit) q <= n[2:1];
    end
  end
endmodule
END
exits 0 "$plant" 1 100 small small.sv
says "picks 10 of 10"
cut -d' ' -f2- small/mutants.txt | diff - <(
    cat <<'END'
after `a`, `&&` becomes `||`
`a &&` is dropped
`&& n <= Limit` is dropped
after `n`, `<=` becomes `<`
after `<=`, `Limit` becomes `(Limit ^ 1'b1)`
`if (a && n <= Limit)` is never taken
`if (a && n <= Limit)` is always taken
after `n`, `[2:1]` becomes `[1:0]`
`q` keeps its value
bit 20, modulo the width, of `q` sticks at 0
END
)
exits 0 cat small/small.sv
says "mutation::selected == 7 ? (1'b1) : a && n <= Limit)" "selected == 9 ? (q) : "

mapfile -t files <"$SOURCE/rtl/dotclock.f"
rtl=("${files[@]/#/$SOURCE/rtl/}")
exits 0 "$plant" 5 200 first "${rtl[@]}"
exits 0 "$plant" 5 200 again "${rtl[@]}"
exits 0 "$plant" 6 200 other "${rtl[@]}"
diff -r first again
cmp -s first/mutants.txt other/mutants.txt && die "two seeds picked the same mutants"
[ "$(wc -l <first/mutants.txt)" = 200 ] || die "the sample is not of the size asked for"
for file in "${rtl[@]}"; do
    if grep -q '^module' "$file" && [[ $file != *_assert.sv ]]; then
        grep -q "^${file##*/}:" first/mutants.txt || die "$file has no mutant"
    fi
done

exits 0 "$plant" 1 1000000 all "${rtl[@]}"
exits 0 verilator --lint-only -Wno-fatal --top-module dotclock_ppu \
    "$SOURCE/tests/mutation/mutation.sv" "${files[@]/#/all/}"
