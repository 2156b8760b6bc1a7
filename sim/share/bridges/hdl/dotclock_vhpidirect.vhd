-- The reference model as a checker, through GHDL's VHPIDIRECT. See docs/bridges.md.
library ieee;
use ieee.std_logic_1164.all;

package dotclock_vhpidirect is

  -- The PPU's outputs and then its inputs, in the order in which dotclock_checker joins them.
  subtype signals_t is std_logic_vector(209 downto 0);

  -- A string of fixed length reaches C as a plain pointer.
  subtype c_string is string(1 to 4096);
  function to_c(text : string) return c_string;

  -- Returns a handle. `pins` lists the pins or groups to compare, or is "all". The PPU leaves reset
  -- in the given line and cycle, and the first `skip` cycles are not judged. A fault in any argument
  -- is reported at the first edge. The verdict is printed when the simulator exits, and a bad one
  -- becomes its exit status.
  impure function checker_open(name, pins, variants : c_string;
                               start_line, start_cycle, skip : integer) return integer;
  attribute foreign of checker_open : function is
    "VHPIDIRECT libdotclock_bridge.so dotclock_checker_open";

  -- These tell the model what got into a memory other than over the bus: all zeros, a raw
  -- little-endian image, or one halfword at a bus address.
  procedure checker_zero(handle : integer; memories : c_string);
  attribute foreign of checker_zero : procedure is
    "VHPIDIRECT libdotclock_bridge.so dotclock_checker_zero";
  procedure checker_load(handle : integer; memory, path : c_string);
  attribute foreign of checker_load : procedure is
    "VHPIDIRECT libdotclock_bridge.so dotclock_checker_load";
  procedure checker_poke16(handle, address, value : integer);
  attribute foreign of checker_poke16 : procedure is
    "VHPIDIRECT libdotclock_bridge.so dotclock_checker_poke16";

  -- Takes the signals as they are just before a rising clock edge. Returns 0 while all is well, 1
  -- after a mismatch and 2 if the run cannot be judged. It prints the first fault.
  impure function checker_edge(handle : integer; signals : signals_t) return integer;
  attribute foreign of checker_edge : function is
    "VHPIDIRECT libdotclock_bridge.so dotclock_checker_edge_std_ulogic";

end package;

package body dotclock_vhpidirect is

  function to_c(text : string) return c_string is
    variable padded : c_string := (others => nul);
  begin
    assert text'length < c_string'length report "the string is too long" severity failure;
    padded(1 to text'length) := text;
    return padded;
  end function;

  -- VHDL requires the bodies below. They run only in a simulator that has no VHPIDIRECT.
  constant unsupported : string := "dotclock_vhpidirect needs GHDL";

  impure function checker_open(name, pins, variants : c_string;
                               start_line, start_cycle, skip : integer) return integer is
  begin
    report unsupported severity failure;
    return 0;
  end function;

  procedure checker_zero(handle : integer; memories : c_string) is
  begin
    report unsupported severity failure;
  end procedure;

  procedure checker_load(handle : integer; memory, path : c_string) is
  begin
    report unsupported severity failure;
  end procedure;

  procedure checker_poke16(handle, address, value : integer) is
  begin
    report unsupported severity failure;
  end procedure;

  impure function checker_edge(handle : integer; signals : signals_t) return integer is
  begin
    report unsupported severity failure;
    return 2;
  end function;

end package body;
