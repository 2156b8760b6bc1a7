-- The smallest PPU that can pass a scene: exact flags, the backdrop, and mode 3 untransformed.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity my_bare_ppu is
  port (
    clk, reset                  : in  std_logic;
    registers                   : in  std_logic_vector(703 downto 0);
    written                     : in  std_logic_vector(87 downto 0) := (others => '0');
    bg_addr, obj_addr           : out std_logic_vector(16 downto 0) := (others => '0');
    pal_addr, oam_addr          : out std_logic_vector(9 downto 0)  := (others => '0');
    bg_data, obj_data, pal_data : in  std_logic_vector(15 downto 0) := (others => '0');
    oam_data                    : in  std_logic_vector(31 downto 0) := (others => '0');
    vcount                      : out std_logic_vector(7 downto 0);
    vblank, hblank, vmatch      : out std_logic;
    pixel_valid                 : out std_logic;
    pixel                       : out std_logic_vector(14 downto 0));
end entity;

architecture small of my_bare_ppu is
  signal cycle, line, column : natural;
begin
  process (clk)
  begin
    if rising_edge(clk) then
      cycle <= (cycle + 1) mod 1232;
      if cycle = 1230 then
        line <= (line + 1) mod 228;
      end if;
      vmatch <= '1' when vcount = registers(47 downto 40) else '0';
      if reset = '1' then
        cycle <= 0;
        line  <= 0;
      end if;
    end if;
  end process;

  column      <= minimum(cycle / 4, 239);
  vcount      <= std_logic_vector(to_unsigned(line, 8));
  hblank      <= '1' when cycle >= 1006 and cycle < 1231 else '0';
  vblank      <= '1' when line >= 160 and line < 227 else '0';
  bg_addr     <= std_logic_vector(to_unsigned(2 * (240 * line + column), 17)) when line < 160;
  pixel_valid <= '1' when line < 160 and cycle < 960 and cycle mod 4 = 1 else '0';
  pixel       <= bg_data(14 downto 0) when registers(10) = '1' else pal_data(14 downto 0);
end architecture;
