#!/bin/bash
# What stops a conversion, and what the guard lets through. None of these cores passes the self-check.
source "$SOURCE/tests/lib.sh"

printf '%s\n' "wrapper adapter.vhd" "source old.vhd" "vhdl converted" "pixels stream" "pins hblank" >core.conf
echo "entity old is end; architecture a of old is signal force : bit; begin end;" >old.vhd

# with STATEMENTS: runs the core with those on line 28, or from line 29 if they are for simulation.
with() {
    sed "s|-- FAULT|$1|" "$SOURCE/tests/device/vhdl/black_adapter.vhd" >adapter.vhd
    exits 2 "$DOTCLOCK" cosim --dut core.conf -j 1 "$SOURCE/tests/share/picture.scene"
}

in_simulation() {
    with "-- synthesis translate_off\n$1\n-- synthesis translate_on"
}

with "pixel_color_o <= (others => 'X');"
says "the pixel (0,0) is X or Z" "there is no verdict"
lacks "self-check"
with "bus_rdata_o <= (others => 'Z');"
says "a read of 0x0" "is X or Z"

in_simulation "if cycle mod 8192 = 100 then hblank_o <= '1'; end if;"
says "differs from native GHDL" "hblank is 1 under GHDL, but 0 converted" "the cause is not known" "vhdl native"
lacks "self-check"

# What power-on leaves undefined has a frame to settle, as it has before a scene.
in_simulation "if cycle < 100000 then hblank_o <= 'U'; end if;"
says "They differ just after reset" "no difference in 12 lines" "the self-check failed"
exits 2 "$DOTCLOCK" cosim --dut core.conf -j 1 "$SOURCE/tests/share/picture.scene"
lacks "Comparing"

# A value out of its range stops GHDL. Half of the stretch must have been compared by then.
with "small <= cycle / 1500;"
says "native GHDL stopped" "adapter.vhd:28" "patch FILE"
lacks "self-check"
with "small <= cycle / 3500;"
says "no difference in 8 lines" "left its range at adapter.vhd:28" "the self-check failed"
in_simulation "if cycle = 14000 then small <= to_integer(unsigned'(x\"FFFFFFFFFF\")); end if;"
says "no difference in 8 lines" "left its range at"
in_simulation "assert cycle < 14000 severity failure;"
says "native GHDL stopped" "adapter.vhd:29"
lacks "self-check"

with "end if; if falling_edge(clk_i) then hblank_o <= bus_we_i;"
says "$PWD/adapter.vhd:" "this cannot be converted (GHDL's cell \$mdff)" "vhdl native"
with "std.env.finish;"
says "GHDL cannot synthesise it" "vhdl native"

# Sources that need the user's help.
# refused SED MESSAGE...: the core, so edited, does not build.
refused() {
    sed "$1" "$SOURCE/tests/device/vhdl/black_adapter.vhd" >adapter.vhd
    exits 2 "$DOTCLOCK" cosim --dut core.conf "$SOURCE/tests/share/picture.scene"
    says "does not build" "${@:2}"
}
refused 's/^library ieee;/library ieee, mem;/' "library mem PATTERN"
refused 's/^library ieee;/library ieee, altera_mf;/' "glue altsyncram"
refused 's/^begin/component pll port (o : out std_logic); end component; begin p : pll port map (open);/' \
    "adapter.vhd:19: no entity is bound to the component pll"

# What GHDL's synthesis would lose. Version 2 loses a signal's latch too.
latch='process (all) variable held : std_logic; begin if ce_i then held := rst_i; end if;'
refused "s/^begin/signal seen : std_logic; begin $latch seen <= held when bus_we_i else '0'; end process;/
         s/-- FAULT/hblank_o <= seen;/" "adapter.vhd:19: GHDL's synthesis has no value for" "with an else"
if [[ $(ghdl --version) == "GHDL 2."* ]]; then
    refused "s/^begin/signal held : std_logic; begin held <= rst_i when ce_i;/; s/-- FAULT/hblank_o <= held;/" \
        "adapter.vhd:19: GHDL's synthesis has no value for held"
else # Only later versions take this choice at all.
    refused "s/^begin/constant TWO : unsigned(1 downto 0) := \"10\"; begin/
             s/-- FAULT/case small is when to_integer(TWO) => null; when others => null; end case;/" \
        "$PWD/adapter.vhd:28:" "Write its value"
fi
refused "s/-- FAULT/case? bus_size_i is when \"1-\" => hblank_o <= '1'; when others => null; end case?;/" \
    "$PWD/adapter.vhd:28: GHDL's synthesis drops this choice" std_match
start='to_integer(resize(unsigned(bus_addr_i), 3))'
refused "s/-- FAULT/bus_rdata_o(1 downto 0) <= bus_wdata_i($start + 1 downto $start);/" \
    "$PWD/adapter.vhd:28:" "in an integer variable"

echo "entity counts is port (n : out natural); end; architecture a of counts is begin n <= 1; end;" >>old.vhd
refused 's/^begin/begin c : entity work.counts port map (small);/' "$PWD/adapter.vhd:19: GHDL needs an integer port"

sed -i 's/vhdl converted/vhdl fast/' core.conf
with ""
says "core.conf:3: unknown way to run VHDL 'fast'"
