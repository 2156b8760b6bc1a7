-- Joins dotclock to a PPU that keeps its registers and memories outside. The glue supplies those, so
-- reports count their behaviour as not tested.
library ieee;
use ieee.std_logic_1164.all;

entity dotclock_adapter is
  port (
    clk_i      : in std_logic;  -- 16.78 MHz
    fast_clk_i : in std_logic;  -- clock-ratio times that, rising with clk_i
    ce_i       : in std_logic;  -- high in the last period of fast_clk_i in each cycle
    rst_i      : in std_logic;  -- active high, for the first 64 cycles

    -- The CPU's bus. A request is held until it is ready, and data is on its byte lanes.
    bus_req_i   : in  std_logic;
    bus_we_i    : in  std_logic;
    bus_size_i  : in  std_logic_vector(1 downto 0);  -- byte, halfword, word
    bus_addr_i  : in  std_logic_vector(27 downto 0);
    bus_wdata_i : in  std_logic_vector(31 downto 0);
    bus_rdata_o : out std_logic_vector(31 downto 0);

    -- Optional: keep these in step with `pins` in core.conf.
    vcount_o : out std_logic_vector(7 downto 0);
    vblank_o, hblank_o, vmatch_o : out std_logic;

    pixel_valid_o : out std_logic;
    pixel_color_o : out std_logic_vector(14 downto 0));
end entity;

architecture wrapper of dotclock_adapter is
  signal registers : std_logic_vector(703 downto 0);  -- byte n is (8 * n + 7 downto 8 * n)
  signal written   : std_logic_vector(87 downto 0);   -- bit n: byte n was written in the last cycle

  -- Byte offsets; the data comes a clock later.
  signal bg_addr, obj_addr           : std_logic_vector(16 downto 0);
  signal pal_addr, oam_addr          : std_logic_vector(9 downto 0);
  signal bg_data, obj_data, pal_data : std_logic_vector(15 downto 0);
  signal oam_data                    : std_logic_vector(31 downto 0);

  signal vcount                 : std_logic_vector(7 downto 0);
  signal vblank, hblank, vmatch : std_logic;

  signal addr                                               : std_logic_vector(16 downto 0);
  signal wdata, io_rdata, pram_rdata, vram_rdata, oam_rdata : std_logic_vector(31 downto 0);
  signal io_we, pram_we, vram_we, oam_we                    : std_logic_vector(3 downto 0);
begin
  -- EDIT: your entity's name and ports. If its colour has no valid signal, make pixel_valid_o from
  -- its counters: high for one period of fast_clk_i for each of the 240x160 pixels.
  core : entity work.my_bare_ppu
    port map (
      clk       => fast_clk_i,
      reset     => rst_i,
      registers => registers,
      written   => written,

      bg_addr  => bg_addr,  bg_data  => bg_data,
      obj_addr => obj_addr, obj_data => obj_data,
      pal_addr => pal_addr, pal_data => pal_data,
      oam_addr => oam_addr, oam_data => oam_data,

      vcount      => vcount,
      vblank      => vblank,
      hblank      => hblank,
      vmatch      => vmatch,
      pixel_valid => pixel_valid_o,
      pixel       => pixel_color_o);

  vcount_o <= vcount;
  vblank_o <= vblank;
  hblank_o <= hblank;
  vmatch_o <= vmatch;

  decode : entity work.dotclock_glue_decode
    port map (
      clk_i => clk_i, rst_i => rst_i,
      bus_req_i => bus_req_i, bus_we_i => bus_we_i, bus_size_i => bus_size_i,
      bus_addr_i => bus_addr_i, bus_wdata_i => bus_wdata_i, bus_rdata_o => bus_rdata_o,
      addr_o => addr, wdata_o => wdata,
      io_we_o => io_we, pram_we_o => pram_we, vram_we_o => vram_we, oam_we_o => oam_we,
      io_rdata_i => io_rdata, pram_rdata_i => pram_rdata, vram_rdata_i => vram_rdata,
      oam_rdata_i => oam_rdata);

  register_file : entity work.dotclock_glue_registers
    port map (
      clk_i => clk_i, rst_i => rst_i, addr_i => addr, wdata_i => wdata,
      io_we_i => io_we, io_rdata_o => io_rdata, registers_o => registers, written_o => written,
      vcount_i => vcount, vblank_i => vblank, hblank_i => hblank, vmatch_i => vmatch);

  memories : entity work.dotclock_glue_memories
    port map (
      clk_i => clk_i, addr_i => addr, wdata_i => wdata,
      pram_we_i => pram_we, vram_we_i => vram_we, oam_we_i => oam_we,
      pram_rdata_o => pram_rdata, vram_rdata_o => vram_rdata, oam_rdata_o => oam_rdata,
      ppu_clk_i => fast_clk_i,
      bg_addr_i => bg_addr, obj_addr_i => obj_addr, pal_addr_i => pal_addr, oam_addr_i => oam_addr,
      bg_data_o => bg_data, obj_data_o => obj_data, pal_data_o => pal_data, oam_data_o => oam_data);
end architecture;
