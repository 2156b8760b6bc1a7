-- backdrop_system with the VHPIDIRECT checker beside it.
library ieee;
use ieee.std_logic_1164.all;

entity backdrop_checked is
  generic (lines : natural := 6; hblank_cycle : natural := 1006);
end entity;

architecture simulation of backdrop_checked is
  signal clk, reset_n, write, hblank, pixel_valid : std_logic;
  signal data : std_logic_vector(31 downto 0);
  signal vcount : std_logic_vector(7 downto 0);
  signal color : std_logic_vector(14 downto 0);
begin

  system : entity work.backdrop_system
    generic map (lines, hblank_cycle)
    port map (clk, reset_n, write, hblank, pixel_valid, data, vcount, color);

  check : entity work.dotclock_checker
    generic map (pins => "vcount hblank pixel_valid pixel_color")
    port map (clk_i => clk, rst_i => not reset_n, bus_req_i => write, bus_we_i => '1',
              bus_size_i => "01", bus_addr_i => x"5000000", bus_wdata_i => data,
              vcount_o => vcount, hblank_o => hblank, pixel_valid_o => pixel_valid,
              pixel_color_o => color);

end architecture;
