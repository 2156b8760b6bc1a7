-- The start of a PPU: line timing, and the backdrop colour as a pixel stream. Its reset is active
-- low and its bus has byte enables, as in many real cores. Another hblank_cycle is a fault.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity backdrop_ppu is
  generic (hblank_cycle : natural := 1006);
  port (
    clk, reset_n, write : in std_logic;
    address : in std_logic_vector(27 downto 0);
    byte_enable : in std_logic_vector(3 downto 0);
    data : in std_logic_vector(31 downto 0);
    vcount : out std_logic_vector(7 downto 0);
    hblank, pixel_valid : out std_logic;
    color : out std_logic_vector(14 downto 0)
  );
end entity;

architecture rtl of backdrop_ppu is
  constant first_pixel : natural := 53;
  constant line_end : natural := 1231;
  signal cycle : natural range 0 to line_end;
  signal line : natural range 0 to 227;
  signal backdrop : std_logic_vector(14 downto 0);
begin

  process (clk)
  begin
    if rising_edge(clk) then
      cycle <= (cycle + 1) mod (line_end + 1);
      if cycle = line_end - 1 then
        line <= (line + 1) mod 228;
      end if;
      if write = '1' and address = x"5000000" and byte_enable(1 downto 0) = "11" then
        backdrop <= data(14 downto 0);
      end if;
      if reset_n = '0' then
        cycle <= 0;
        line <= 0;
      end if;
    end if;
  end process;

  vcount <= std_logic_vector(to_unsigned(line, 8));
  hblank <= '1' when cycle >= hblank_cycle and cycle < line_end else '0';
  pixel_valid <= '1' when line < 160 and cycle >= first_pixel and cycle < first_pixel + 4 * 240 and
                          (cycle - first_pixel) mod 4 = 0 else '0';
  color <= backdrop;

end architecture;
