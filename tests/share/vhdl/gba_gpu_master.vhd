-- A core with the ports that the mister-master template connects. As is legal in VHDL-93, it names a
-- signal `default`, and puts integers on ports of other ranges.
library ieee;
use ieee.std_logic_1164.all;

package pProc_bus_gba is
  subtype word_t is std_logic_vector(31 downto 0);
  subtype lanes_t is std_logic_vector(3 downto 0);

  type proc_bus_gb_type is record
    ena, rnw, rst : std_logic;
    Adr           : std_logic_vector(27 downto 0);
    acc           : std_logic_vector(1 downto 0);
    bEna          : lanes_t;
    Din, Dout     : word_t;
    done          : std_logic;
  end record;
end package;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.pProc_bus_gba.all;

entity gba_gpu is
  generic (is_simu : std_logic);
  port (
    clk100, gb_on, reset, lockspeed, maxpixels, hdmode2x_bg, hdmode2x_obj : in std_logic;
    new_cycles_valid, VRAM_Lo_we, VRAM_Hi_we : in std_logic;
    new_cycles                   : in unsigned(7 downto 0);
    savestate_bus, gb_bus        : inout proc_bus_gb_type :=
      (ena | rnw | rst | done => 'Z', Adr => (others => 'Z'), acc => "ZZ", bEna => "ZZZZ", Din | Dout => (others => 'Z'));
    interframe_blend, shade_mode : in std_logic_vector;
    VRAM_Lo_addr                      : in integer range 0 to 16383;
    VRAM_Hi_addr                      : in integer range 0 to 8191;
    OAMRAM_PROC_addr                  : in integer range 0 to 255;
    PALETTE_BG_addr, PALETTE_OAM_addr : in integer range 0 to 128;
    VRAM_Lo_be, VRAM_Hi_be, OAMRAM_PROC_we                       : in lanes_t;
    PALETTE_BG_we, PALETTE_OAM_we                                : in lanes_t;
    VRAM_Lo_datain, VRAM_Hi_datain, OAMRAM_PROC_datain           : in word_t;
    PALETTE_BG_datain, PALETTE_OAM_datain                        : in word_t;
    DISPSTAT_debug, VRAM_Lo_dataout, VRAM_Hi_dataout             : out word_t;
    OAMRAM_PROC_dataout, PALETTE_BG_dataout, PALETTE_OAM_dataout : out word_t;
    IRP_VBlank, IRP_HBlank, IRP_LCDStat                          : out std_logic;
    vblank_trigger, hblank_trigger, videodma_start, pixel_out_we : out std_logic;
    pixel_out_x    : out integer range 0 to 239;
    pixel_out_y    : out integer range 0 to 159;
    pixel_out_data : out std_logic_vector(17 downto 0));
end entity;

architecture small of gba_gpu is
  signal default       : word_t;
  signal clk, drawing  : std_logic := '0';
  signal phase         : natural range 0 to 5;
  signal color         : std_logic_vector(14 downto 0);
begin
  -- The small PPU needs a clock of one period a cycle.
  process (clk100)
  begin
    if rising_edge(clk100) then
      phase <= 0 when new_cycles_valid = '1' else (phase + 1) mod 6;
    end if;
  end process;
  process (clk100)
  begin
    if falling_edge(clk100) then
      clk <= '1' when phase = 1 else '0';
    end if;
  end process;

  gpu : entity work.small_gpu
    port map (clk, clk100, reset, gb_bus.ena and not gb_bus.rnw, VRAM_Lo_we, VRAM_Hi_we,
              VRAM_Lo_addr, VRAM_Hi_addr, OAMRAM_PROC_addr, PALETTE_BG_addr, PALETTE_OAM_addr,
              gb_bus.bEna, VRAM_Lo_be, OAMRAM_PROC_we, PALETTE_BG_we, PALETTE_OAM_we, gb_bus.Adr, gb_bus.Din,
              default, VRAM_Lo_dataout, VRAM_Hi_dataout, OAMRAM_PROC_dataout, PALETTE_BG_dataout,
              PALETTE_OAM_dataout, DISPSTAT_debug, IRP_VBlank, IRP_HBlank, IRP_LCDStat,
              vblank_trigger, hblank_trigger, videodma_start, drawing, pixel_out_x, pixel_out_y, color);

  gb_bus.Dout    <= default when unsigned(gb_bus.Adr) < 88 else (others => 'Z');
  pixel_out_we   <= drawing when phase = 0 else '0';
  pixel_out_data <= color(14 downto 10) & '0' & color(9 downto 5) & '0' & color(4 downto 0) & '0';
end architecture;
