#!/bin/bash
# netlist.sh GENERATOR MUTATOR [SEED [COUNT]]: a spoiled netlist never crashes the converter.
source "$SOURCE/tests/lib.sh"

"$1" 3 1 >designs.vhd
ghdl --synth --std=08 -fsynopsys -frelaxed --out=dump -de "$SOURCE/tests/device/vhdl/parts.vhd" designs.vhd \
    -e design_0 2>/dev/null | grep -v '^ *connect ' >netlist.txt
exits 0 "$2" netlist.txt "${3:-1200}" "${4:-400}"
says ": converted" "is cut short" "GHDL's netlist is not as expected"

# chain CELLS: a netlist whose output is its input, inverted so many times.
chain() {
    sed '/module {m[0-9]*} \\/,$d' netlist.txt
    awk -v cells="$1" 'BEGIN {
        print "module {m100} \\chain\ninput \\i;\noutput \\o;\n# chain.vhd:7:1"
        print "instance \\chain{i2}: \\chain\ninput o <- {n" cells "w1}\noutputs {n0w1}"
        for (i = 0; i < cells; i++) print "instance %{i3}: $not\ninput i <- {n" i "w1}\noutputs {n" i + 1 "w1}"
        print "instance $top{i1}: $top" }'
}
chain 99000 >deep.txt
exits 0 "$2" deep.txt 0 0
chain 101000 >deep.txt
exits 2 "$2" deep.txt 0 0
says "chain.vhd:7: this lies in a chain of over 100,000 operations"
