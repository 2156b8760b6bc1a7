#!/bin/bash
# One dump as other simulators write it, and one map as people save it.
# shellcheck disable=SC2016 # VCD keywords and awk programs.
# shellcheck source=tests/device/dump/common.sh
source "$SOURCE/tests/device/dump/common.sh"

# same FILTER...: the filtered dump agrees, and still shows a planted fault.
sed "/^#5117\$/a b11 $(code pixel_color)" short.vcd >wrong.vcd
same() {
    "$@" <short.vcd >other.vcd
    cmp -s short.vcd other.vcd && die "$* changed nothing"
    exits 0 check other.vcd --map "${MAP:-short.map}"
    says "$AGREES"
    "$@" <wrong.vcd >other.vcd
    exits 1 check other.vcd --map "${MAP:-short.map}"
    says 'At (10,2) it shows 0x0003'
}

# ModelSim declares and changes each bit of a vector by itself.
bit_by_bit() {
    awk -v ascending="${1:-0}" '$1 == "$var" && $3 > 1 {
             width[$4] = $3
             for (i = $3 - 1; i >= 0; i--)
                 print "$var wire 1", $4 "_" i, $5, "[" (ascending ? $3 - 1 - i : i) "] $end"
             next
         }
         /^b/ {
             digits = length($1) - 1
             for (i = 0; i < width[$2]; i++)
                 print (i < digits ? substr($1, digits + 1 - i, 1) : 0) $2 "_" i
             next
         }
         { print }'
}
same bit_by_bit
same bit_by_bit 1 # As VHDL's (0 to 7).
same awk '$1 == "$var" && $3 > 1 { $5 = $5 " [" $3 - 1 ":0]" } 1'
same awk '$1 == "$var" && $3 > 1 { $5 = $5 "[" $3 - 1 ":0]" } 1'
same awk '$1 == "$var" { $5 = toupper($5) } 1'
same awk '$1 == "$var" { $5 = "\\" $5 } 1'
same sed '/^#/!{/^\$/!{s/^1/H/;s/^0/L/;s/^b/B/}}'
same sed 's/^\([01]\)\(i.*\)$/b\1 \2/'
same sed 's/$/\r/'
same sed '1s/^/\xEF\xBB\xBF/'
same sed '1s/^/$date\n\tToday\n$end\n$version\n\tSim $var 1.0\n$end\n/;s/ 10ns /\n\t10 ns\n/'
same sed 's/^\$scope module bench/$scope module TOP $end\n&/;s/^\$enddef/$upscope $end\n&/'
same sed 's/^#0$/&\n$dumpvars/;s/^#1$/$end\n&/;s/^#500$/$comment 1! #3 $end\n&\n#500/'
same sed 's/^\$enddef/$var real 64 r1 level $end\n$var string 1 s1 state $end\n&/;s/^#9$/&\nr1.5e3 r1\nsIDLE s1/'
same sed '$a#99999\n$dumpoff\nxi0\n$end'
same awk 'NR % 7 { printf "%s ", $0; next } 1; END { print "" }'

# A reset that ends before the clock starts.
same sed "/^#2\$/{n;d}"

# saved FILTER...: the filtered map means the same.
saved() {
    "$@" <short.map >saved.map
    MAP=saved.map same sed '1s/^/ /'
}
saved sed 's/$/\r/;1s/^/\xEF\xBB\xBF/'
saved sed 's/ /\t\t/;s/^/  /;s/$/  # why\n/'
saved sed '/^load/!s/.*/\U&/'
saved head -c -1
saved sed 's|^scope .*|scope /bench/ppu/|'
saved sed 's/^vcount .*/vcount = vcount/;s/^hblank .*/hblank: hblank/'
saved sed 's|^vcount .*|vcount /bench.ppu.vcount[7:4] vcount[3] vcount[2:0]|'
saved sed "s/^bus_addr .*/bus_addr 4'h4 16'd0 bus_addr[7:0]/;s/^bus_size .*/bus_be 0xF/;/^enable/d"

mkdir 'far away'
cp short.map ./*.bin 'far away'
rm ./*.bin
exits 0 check short.vcd --map 'far away/short.map'
