-- Sends black pixels. The tests put their faults in the place of the comment below.
library ieee;
use ieee.std_logic_1164.all, ieee.numeric_std.all;

entity dotclock_adapter is
  port (
    clk_i, fast_clk_i, ce_i, rst_i, bus_req_i, bus_we_i : in std_logic;
    bus_size_i              : in  std_logic_vector(1 downto 0);
    bus_addr_i              : in  std_logic_vector(27 downto 0);
    bus_wdata_i             : in  std_logic_vector(31 downto 0);
    bus_rdata_o             : out std_logic_vector(31 downto 0);
    pixel_valid_o, hblank_o : out std_logic;
    pixel_color_o           : out std_logic_vector(14 downto 0));
end entity;

architecture wrapper of dotclock_adapter is
  signal cycle : natural range 0 to 1048575 := 0;
  signal small : natural range 0 to 3;
begin
  process (clk_i)
  begin
    if rising_edge(clk_i) then
      cycle         <= (cycle + 1) mod 1048576;
      bus_rdata_o   <= (others => '0');
      pixel_color_o <= (others => '0');
      pixel_valid_o <= '1';
      hblank_o      <= '0';
      -- FAULT
    end if;
  end process;
end architecture;
