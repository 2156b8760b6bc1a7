-- What the stand-ins for both of the MiSTer family's gba_gpu share: five memories and a small PPU.
library ieee, altera_mf;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use altera_mf.altera_mf_components.all;

entity small_ram is
  generic (BITS : natural);
  port (
    clk       : in  std_logic;
    at        : in  natural;
    we        : in  std_logic := '1';
    lanes     : in  std_logic_vector(3 downto 0);
    data      : in  std_logic_vector(31 downto 0);
    q         : out std_logic_vector(31 downto 0);
    second_at : in  std_logic_vector(BITS - 1 downto 0) := (others => '0');
    second_q  : out std_logic_vector(31 downto 0));
end entity;

architecture small of small_ram is
begin
  ram : altsyncram
    generic map (width_a => 32, width_b => 32, widthad_a => BITS, widthad_b => BITS, width_byteena_a => 4)
    port map (clock0 => clk, clock1 => clk, address_a => std_logic_vector(to_unsigned(at, BITS)), wren_a => we,
              byteena_a => lanes, data_a => data, q_a => q, address_b => second_at, q_b => second_q);
end architecture;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity small_gpu is
  port (
    clk, ram_clk, reset, write, lo_we, hi_we    : in  std_logic;
    lo_at, hi_at, oam_at                        : in  natural;
    bg_at, obj_at                               : in  natural range 0 to 127;  -- narrower than its signals
    lanes, vram_be, oam_we, bg_we, obj_we       : in  std_logic_vector(3 downto 0);
    address                                     : in  std_logic_vector(27 downto 0);
    data                                        : in  std_logic_vector(31 downto 0);
    register_q, lo_q, hi_q, oam_q, bg_q, obj_q  : out std_logic_vector(31 downto 0);
    dispstat                                    : out std_logic_vector(31 downto 0);
    irq_vblank, irq_hblank, irq_vcount          : out std_logic;
    dma_vblank, dma_hblank, dma_video, pixel_we : out std_logic;
    x                                           : out integer range 0 to 239;
    y                                           : out integer range 0 to 159;
    color                                       : out std_logic_vector(14 downto 0));
end entity;

architecture small of small_gpu is
  signal registers                  : std_logic_vector(703 downto 0) := (others => '0');
  signal bg_addr, bg_addr_q         : std_logic_vector(16 downto 0);
  signal lo, hi, word, first_colors : std_logic_vector(31 downto 0);
  signal bg_data                    : std_logic_vector(15 downto 0);
  signal pixel                      : std_logic_vector(14 downto 0);
  signal vcount                     : std_logic_vector(7 downto 0);
  signal vblank, hblank, vmatch     : std_logic;
  signal register_at                : natural;
begin
  vram_lo : entity work.small_ram generic map (14)
    port map (ram_clk, lo_at, lo_we, vram_be, data, lo_q, bg_addr(15 downto 2), lo);
  vram_hi : entity work.small_ram generic map (13)
    port map (ram_clk, hi_at, hi_we, vram_be, data, hi_q, bg_addr(14 downto 2), hi);
  oam : entity work.small_ram generic map (8) port map (ram_clk, oam_at, '1', oam_we, data, oam_q);
  bg_colors : entity work.small_ram generic map (7)
    port map (ram_clk, bg_at, '1', bg_we, data, bg_q, open, first_colors);
  obj_colors : entity work.small_ram generic map (7) port map (ram_clk, obj_at, '1', obj_we, data, obj_q);

  process (ram_clk)
  begin
    if rising_edge(ram_clk) then
      bg_addr_q <= bg_addr;
      for i in 0 to 3 loop
        if write = '1' and lanes(i) = '1' and unsigned(address) < 88 then
          registers(register_at + 8 * i + 7 downto register_at + 8 * i) <= data(8 * i + 7 downto 8 * i);
        end if;
      end loop;
    end if;
  end process;

  process (clk)
  begin
    if rising_edge(clk) then
      if hblank = '1' then
        x <= 0;
      elsif pixel_we = '1' then
        x <= (x + 1) mod 240;
      end if;
    end if;
  end process;

  register_at <= 8 * to_integer(unsigned(address(6 downto 0))) when unsigned(address) < 88 else 0;
  dispstat    <= x"00" & vcount & registers(47 downto 35) & vmatch & hblank & vblank;
  register_q  <= dispstat when register_at = 32 else registers(register_at + 31 downto register_at);
  word        <= hi when bg_addr_q(16) = '1' else lo;
  bg_data     <= word(31 downto 16) when bg_addr_q(1) = '1' else word(15 downto 0);

  bare : entity work.my_bare_ppu
    port map (clk => clk, reset => reset, registers => registers, bg_addr => bg_addr, bg_data => bg_data,
              pal_data => first_colors(15 downto 0), vcount => vcount, vblank => vblank, hblank => hblank,
              vmatch => vmatch, pixel_valid => pixel_we, pixel => pixel);
  requests : entity work.my_requests
    port map (clk, vblank, hblank, vmatch, vcount, registers(37 downto 35),
              irq_vblank, irq_hblank, irq_vcount, dma_vblank, dma_hblank, dma_video);

  y     <= to_integer(unsigned(vcount)) mod 160;
  color <= pixel(4 downto 0) & pixel(9 downto 5) & pixel(14 downto 10);
end architecture;
