#!/bin/bash
# No verdict outlives a file that it rests on, whoever reads that and whenever.
# shellcheck disable=SC2016
source "$SOURCE/tests/lib.sh"
source "$SOURCE/tests/share/project.sh"

project bare sv core
cd core/adapter
cat >../rtl/spoiler.sv <<'SV'
module spoiler (input wire clk, input wire [31:0] word, output wire spoiled);
  import "DPI-C" function int from_cpp();
  logic [3:0] early[1], late[1], computed[1], outside;
  string name = "early";
  initial $readmemh({name, ".hex"}, early);
  always @(posedge clk) begin
    if (word == 32'hFEED_0001) begin
      $readmemh("late.hex", late);
      $readmemh($sformatf("computed-%0d.hex", word[3:0]), computed);
      outside <= 4'(from_cpp()) | early[0] | `include "value.svh"
      ;
    end
  end
  assign spoiled = |{late[0], computed[0], outside};
endmodule
SV
sed -i 's/\.pixel(pixel_color_o)/.pixel(color)/
    s/^  wire \[703:0\]/  wire [14:0] color;\n  wire spoiled;\n  assign pixel_color_o = color ^ {15{spoiled}};\
  spoiler s (clk_i, bus_req_i ? bus_wdata_i : 0, spoiled);\n&/' adapter.sv
mkdir first second
for file in early.hex late.hex computed-1.hex second/value.svh; do echo 0 >$file; done
echo "+incdir+first -Isecond" >options.f
echo "#define OWN 0" >own.h
printf '#include "own.h"\nextern "C" int in_library();\nextern "C" int from_cpp() { return OWN | in_library(); }\n' >own.cpp
library() {
    echo "int in_library(void) { return $1; }" | cc -x c -fPIC -c -o library.o -
    ar rcD libown.a library.o
}
library 0
echo "flags -f options.f own.cpp -LDFLAGS \"-L$PWD -lown\"" >>core.conf
printf 'level raster\nat 0:0:0 write32 VRAM 0xFEED0001\n' >s.scene

run() {
    exits "$1" "$DOTCLOCK" cosim --dut core.conf --level raster -o out s.scene "${@:2}"
}

# A name that is computed in a scene is known only after that has run.
run 0
run 0
run 0 --resume
says resumed
lacks Building
for file in early.hex late.hex computed-1.hex; do
    echo 1 >$file
    run 1 --resume
    lacks Building
    echo 0 >$file
    run 0 --resume
done

run 0 --shard 1/2 --json 1.json
echo 00 >early.hex
run 0 --shard 2/2 --json 2.json
exits 2 "$DOTCLOCK" merge 1.json 2.json
says core

echo "run-flags +any" >>core.conf
run 0
lacks Building

# rebuilds_for FILE TEXT: that change starts a build. Each of these breaks it, which saves time.
rebuilds_for() {
    rm -f before
    [ ! -e "$1" ] || mv "$1" before
    echo "$2" >"$1"
    run 2
    says Building
    rm "$1"
    [ ! -e before ] || mv before "$1"
}
rebuilds_for first/value.svh "no such thing"
rebuilds_for options.f "--no-such-option"
rebuilds_for own.h "#error changed"
run 0
lacks Building
exits 2 env VERILATOR_TEST_FLAGS=--no-such-option "$DOTCLOCK" cosim --dut core.conf s.scene
library 1
run 1
