#!/bin/bash
source "$SOURCE/tests/lib.sh"

exits 0 "$DOTCLOCK" init "my adapter"
says "dotclock cosim --quick --dut 'my adapter/core.conf'"
exits 2 "$DOTCLOCK" cosim --quick --dut "my adapter/core.conf"
says "my adapter/core.conf:7: no file matches '../rtl/*v'"

# An edited file is never overwritten, and nothing is written beside it.
rm "my adapter/core.conf"
echo mine >"my adapter/adapter.sv"
exits 2 "$DOTCLOCK" init "my adapter"
says "adapter.sv: this file exists already"
[ "$(ls -A "my adapter")" = adapter.sv ] || die "init left files behind"
[ "$(cat "my adapter/adapter.sv")" = mine ] || die "init overwrote a file"

exits 2 "$DOTCLOCK" init --template mistr other
says "unknown template 'mistr'" mister
exits 2 "$DOTCLOCK" init --language chisel other
says "unknown language 'chisel'"
exits 2 "$DOTCLOCK" init --template example --language vhdl other
says "only written in SystemVerilog"
exits 2 "$DOTCLOCK" init ""
exits 2 "$DOTCLOCK" init
[ ! -e other ] || die "a refused init made its folder"
