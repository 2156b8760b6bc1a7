-- A core with the ports that the mister template connects.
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
    Din           : word_t;
  end record;
end package;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.pProc_bus_gba.all;

entity gba_gpu is
  generic (is_simu : std_logic);
  port (
    clk, ce, reset, lockspeed, VRAM_Lo_ce, VRAM_Lo_we, VRAM_Hi_ce, VRAM_Hi_we : in std_logic;
    savestate_bus, gb_bus        : in proc_bus_gb_type;
    interframe_blend, shade_mode : in std_logic_vector;
    VRAM_Lo_addr                      : in integer range 0 to 16383;
    VRAM_Hi_addr                      : in integer range 0 to 8191;
    OAMRAM_PROC_addr                  : in integer range 0 to 255;
    PALETTE_BG_addr, PALETTE_OAM_addr : in integer range 0 to 128;
    VRAM_Lo_be, VRAM_Hi_be, OAMRAM_PROC_we                       : in lanes_t;
    PALETTE_BG_we, PALETTE_BG_re, PALETTE_OAM_we, PALETTE_OAM_re : in lanes_t;
    VRAM_Lo_datain, VRAM_Hi_datain, OAMRAM_PROC_datain           : in word_t;
    PALETTE_BG_datain, PALETTE_OAM_datain                        : in word_t;
    wired_out, VRAM_Lo_dataout, VRAM_Hi_dataout                  : out word_t;
    OAMRAM_PROC_dataout, PALETTE_BG_dataout, PALETTE_OAM_dataout : out word_t;
    IRP_VBlank, IRP_HBlank, IRP_LCDStat                          : out std_logic;
    vblank_trigger, hblank_trigger, videodma_start, pixel_out_we : out std_logic;
    pixel_out_x    : out integer range 0 to 239;
    pixel_out_y    : out integer range 0 to 159;
    pixel_out_data : out std_logic_vector(14 downto 0));
end entity;

architecture small of gba_gpu is
begin
  gpu : entity work.small_gpu
    port map (clk, clk, reset, gb_bus.ena and not gb_bus.rnw, VRAM_Lo_we, VRAM_Hi_we,
              VRAM_Lo_addr, VRAM_Hi_addr, OAMRAM_PROC_addr, PALETTE_BG_addr, PALETTE_OAM_addr,
              gb_bus.bEna, VRAM_Lo_be, OAMRAM_PROC_we, PALETTE_BG_we, PALETTE_OAM_we, gb_bus.Adr, gb_bus.Din,
              wired_out, VRAM_Lo_dataout, VRAM_Hi_dataout, OAMRAM_PROC_dataout, PALETTE_BG_dataout,
              PALETTE_OAM_dataout, open, IRP_VBlank, IRP_HBlank, IRP_LCDStat,
              vblank_trigger, hblank_trigger, videodma_start, pixel_out_we, pixel_out_x, pixel_out_y, pixel_out_data);
end architecture;
