-- Joins dotclock to a PPU that has its own bus and memories, and gives its pixels in order.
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
    bus_ready_o : out std_logic;
    vcount_o : out std_logic_vector(7 downto 0);
    vblank_o, hblank_o, vmatch_o : out std_logic;
    irq_vblank_o, irq_hblank_o, irq_vcount_o : out std_logic;
    dma_vblank_o, dma_hblank_o, dma_video_o : out std_logic;

    pixel_valid_o : out std_logic;
    pixel_color_o : out std_logic_vector(14 downto 0));
end entity;

architecture wrapper of dotclock_adapter is
begin
  -- EDIT: your entity's name and ports.
  core : entity work.my_ppu
    port map (
      clk    => fast_clk_i,
      enable => ce_i,
      reset  => rst_i,

      request    => bus_req_i,
      write      => bus_we_i,
      size       => bus_size_i,
      address    => bus_addr_i,
      write_data => bus_wdata_i,
      read_data  => bus_rdata_o,
      ready      => bus_ready_o,

      vcount     => vcount_o,
      vblank     => vblank_o,
      hblank     => hblank_o,
      vmatch     => vmatch_o,
      irq_vblank => irq_vblank_o,
      irq_hblank => irq_hblank_o,
      irq_vcount => irq_vcount_o,
      dma_vblank => dma_vblank_o,
      dma_hblank => dma_hblank_o,
      dma_video  => dma_video_o,

      pixel_valid => pixel_valid_o,
      pixel       => pixel_color_o);
end architecture;
