-- Gives backdrop_ppu a new colour in each H-blank. It knows nothing of the checker.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity backdrop_system is
  generic (lines : natural := 6; hblank_cycle : natural := 1006);
  port (
    clk, reset_n, write, hblank, pixel_valid : out std_logic := '0';
    data : out std_logic_vector(31 downto 0);
    vcount : out std_logic_vector(7 downto 0);
    color : out std_logic_vector(14 downto 0)
  );
end entity;

architecture simulation of backdrop_system is
  constant period : time := 60 ns;
begin

  ppu : entity work.backdrop_ppu
    generic map (hblank_cycle)
    port map (clk, reset_n, write, x"5000000", "0011", data, vcount, hblank, pixel_valid, color);

  clock : process
  begin
    for edge in 0 to lines * 1232 loop
      clk <= '1' after period / 2, '0' after period;
      wait for period;
    end loop;
    wait;
  end process;

  master : process
  begin
    wait until rising_edge(clk);
    reset_n <= '1';
    for line in 0 to lines loop
      data <= std_logic_vector(to_unsigned((line + 1) * 16#0423# mod 2 ** 15, 32));
      write <= '1';
      wait until rising_edge(clk);
      write <= '0';
      wait until rising_edge(hblank);
      wait for 8 * period;
      wait until rising_edge(clk);
    end loop;
    wait;
  end process;

end architecture;
