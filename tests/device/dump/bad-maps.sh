#!/bin/bash
# A bad map gets file:line: cause, and a wrong name gets suggestions.
# shellcheck source=tests/device/dump/common.sh
source "$SOURCE/tests/device/dump/common.sh"

# refused LINE TEXT: the map, with that line last and in place of any other for its pin.
refused() {
    {
        grep -v "^${1%% *} ${1%% *}\$" short.map
        echo "$1"
    } >bad.map
    exits 2 check short.vcd --map bad.map
    says "bad.map:$(wc -l <bad.map): " "$2"
}

refused 'hblank hblnak' 'there is no signal bench.ppu.hblnak; did you mean bench.ppu.hblank'
refused 'hblank /top.gpu.hblank' 'did you mean bench.ppu.hblank'
refused 'hblank qqqqqqqq' 'nor one like it; the first is bench.ppu.clock'
refused 'hblnk hblank' "unknown pin or statement 'hblnk'; did you mean hblank?"
refused 'HBLANK hblank' 'hblank was already given on line'
refused 'hblank' 'hblank needs a value'
refused 'hblank 1' 'needs a signal, not only a constant'
refused 'hblank vcount' 'hblank has 1 bits, but this gives 8; take a slice'
refused 'bus_addr bus_addr[9:0]' 'add the others as a constant'
refused 'vcount vcount[8:1]' 'vcount[7:0] has no bit 8'
refused 'hblank hblank & vblank' 'no operators'
refused 'bus_addr 4 bus_addr[23:0]' 'needs a width'
refused "bus_addr 4'h16 bus_addr[23:0]" 'whose value fits its width'
refused 'bus_size 4' 'does not fit the 2 bits'
refused 'bus_be 15' 'either bus_size or bus_be'
refused 'variant no-wait-state' 'did you mean no-wait-states?'
refused 'zero WRAM' "unknown memory 'WRAM'"
refused 'load OAM vram.bin' 'runs past the end of OAM'
refused 'load OAM+1 oam.bin' 'not an even number inside OAM'
refused 'load OAM absent.bin' 'cannot open'
refused 'start 228:0' 'from 0:0 to 227:1231'
refused 'span 0 frames' 'not a count'
refused 'version 2' 'maps of version 1'

grep -v '^reset' short.map >bad.map
exits 2 check short.vcd --map bad.map
says 'bad.map: the map has no reset'
map_for >bad.map
exits 2 check short.vcd --map bad.map
says 'the map has no output'
sed 's/^reset .*/reset !reset/' short.map >bad.map
exits 2 check short.vcd --map bad.map
map_for obj_addr >bad.map
exits 2 check short.vcd --map bad.map --span 4lines
says 'nothing could be checked'

# An address that never falls in the PPU leaves the model with nothing to do.
map_for vcount hblank | sed "s/^bus_addr .*/bus_addr 4'h0 bus_addr[23:0]/" >bad.map
exits 2 check short.vcd --map bad.map --span 4lines
says "none of the bus's requests"

# shellcheck disable=SC2016 # The dollars are VCD keywords.
sed 's/^$upscope/$comment gb_bus is not handled $end\n&/' short.vcd >record.vcd
sed 's/^bus_req .*/bus_req gb_bus.ena/' short.map >bad.map
exits 2 check record.vcd --map bad.map
says 'GHDL left bench.ppu.gb_bus out' 'plain signal'
iconv -t UTF-16 short.map >bad.map
exits 2 check short.vcd --map bad.map
says 'bad.map:1: ' UTF-16
