#!/bin/bash
# Real cores' habits build and run, what a core prints is kept, and its lines are counted.
source "$SOURCE/tests/lib.sh"
source "$SOURCE/tests/share/project.sh"

folder="$BUILD/test-projects/vendor code"
project bare sv "$folder"
config=$folder/adapter/core.conf
picture=$SOURCE/tests/share/picture.scene

mkdir "$folder/rtl/vendor"
cp "$SOURCE/tests/device/adapter/vendor_code.txt" "$folder/rtl/vendor_code.sv"
echo '`include "../vendor/inner.svh"' >"$folder/rtl/vendor/outer.svh"
printf '`define CLEARED 11\nimport "DPI-C" function string getenv(string name);\n' >"$folder/rtl/vendor/inner.svh"
# The glue's ports are a word wide here, and the wrapper picks the half.
sed -i 's/^endmodule/  wire [31:0] bg_word, pal_word;\
  logic upper;\
  always @(posedge clk_i) upper <= bg_addr[1];\
  assign {bg_data, pal_data} = {upper ? bg_word[31:16] : bg_word[15:0], pal_word[15:0]};\
  vendor_code vendor (.clk(clk_i), .line(vcount_o), .word(bus_req_i ? bus_wdata_i : 0), .total());\n&/
    s/PORT_BITS(16)/PORT_BITS(32)/
    s/bg_data_o(bg_data)/bg_data_o(bg_word)/; s/pal_data_o(pal_data)/pal_data_o(pal_word)/' "$folder/adapter/adapter.sv"

exits 2 "$DOTCLOCK" cosim --dut "$config" "$picture"
says "imports the C function 'getenv' by DPI" 'patch FILE "import " "// import "'
cat >>"$config" <<'CONFIG'
patch ../rtl/vendor/inner.svh "import " "// import "
patch ../rtl/vendor/inner.svh 11 22
CONFIG

for word in 1 2 3; do
    printf 'level raster\nat 0:210:7 write32 VRAM 0xFEED000%d\n' $word >word-$word.scene
done
exits 0 "$DOTCLOCK" cosim --dut "$config" --level status -j 2 --json r.json --line-coverage lines.info \
    "$picture" word-*.scene
says "4 passed" "the core printed in" "no scene reached"
grep -qx "0:210:8 cleared to 22" out/word-1/core.log || die "log: $(cat out/word-1/core.log)"
grep -q "^0:210:8 .*vendor_code.sv:.*the wrong word" out/word-2/core.log ||
    die "log: $(cat out/word-2/core.log)"
! grep -q "cleared" out/word-2/core.log || die "a log has another scene's output"
grep -q "bytes left out" out/word-3/core.log || die "a flood is not cut"
[ "$(wc -c <out/word-3/core.log)" -lt 300000 ] || die "a log has no bound"
grep -q '"log": *"out/word-1/core.log"' r.json || die "the report names no log"

# count TEXT: how often the line of vendor_code.sv that holds it ran.
count() {
    local line
    line=$(grep -n -F "$1" "$folder/rtl/vendor_code.sv" | cut -d: -f1)
    sed -n "\\|^SF:$folder/rtl/vendor_code.sv|,/end_of_record/s/^DA:$line,//p" lines.info
}
[ "$(count "cleared to")" = 1 ] || die "not one run, in: $(cat lines.info)"
[ "$(count "no scene gets here")" = 0 ] || die "a line that never ran is counted"
[ "$(count "// odd")" != 0 ] || die "a branch that returns is called unreached"
output | grep -q "vendor_code.sv'\?: .*\b46-47" || die "that line is not listed: $(output)"

exits 2 "$DOTCLOCK" cosim --line-coverage lines.info "$picture"
says "needs --dut"

printf 'module old(output reg do);\nendmodule\n' >"$folder/rtl/old.v"
exits 2 "$DOTCLOCK" cosim --dut "$config" "$picture"
says "If 'do' is a name" "flags +1364-2005ext+v"
