-- The top of the replay bench. Put your core in place of dotclock_ppu, and name the pins that it
-- lacks in SKIP. No later export replaces this file.
library ieee;
use ieee.std_logic_1164.all;

entity dotclock_tb is
  generic (
    DIR        : string   := ".";   -- the export's folder, as seen from where the simulator runs
    SKIP       : string   := "";    -- for example "fetches,bus_rlanes"
    LOAD       : boolean  := true;  -- false if you preload the memories yourself
    MAX_ERRORS : positive := 1);
end entity;

architecture bench of dotclock_tb is
  signal clk, rst                           : std_logic;
  signal bus_req, bus_we, bus_ready         : std_logic;
  signal bus_size                           : std_logic_vector(1 downto 0);
  signal bus_addr                           : std_logic_vector(27 downto 0);
  signal bus_wdata, bus_rdata               : std_logic_vector(31 downto 0);
  signal bus_rlanes                         : std_logic_vector(3 downto 0);
  signal vcount                             : std_logic_vector(7 downto 0);
  signal vblank, hblank, vmatch             : std_logic;
  signal irq_vblank, irq_hblank, irq_vcount : std_logic;
  signal dma_vblank, dma_hblank, dma_video  : std_logic;
  signal bg_en, obj_en, pal_en, oam_en      : std_logic;
  signal bg_addr, obj_addr                  : std_logic_vector(16 downto 0);
  signal pal_addr, oam_addr                 : std_logic_vector(9 downto 0);
  signal pixel_valid                        : std_logic;
  signal pixel_x, pixel_y                   : std_logic_vector(7 downto 0);
  signal pixel_color                        : std_logic_vector(14 downto 0);
begin
  core : entity work.dotclock_ppu
    port map (
      clk_i => clk, rst_i => rst, ce_i => '1',
      bus_req_i => bus_req, bus_we_i => bus_we, bus_size_i => bus_size,
      bus_addr_i => bus_addr, bus_wdata_i => bus_wdata,
      bus_ready_o => bus_ready, bus_rdata_o => bus_rdata, bus_rlanes_o => bus_rlanes,
      vcount_o => vcount, vblank_o => vblank, hblank_o => hblank, vmatch_o => vmatch,
      irq_vblank_o => irq_vblank, irq_hblank_o => irq_hblank, irq_vcount_o => irq_vcount,
      dma_vblank_o => dma_vblank, dma_hblank_o => dma_hblank, dma_video_o => dma_video,
      bg_en_o => bg_en, bg_addr_o => bg_addr, obj_en_o => obj_en, obj_addr_o => obj_addr,
      pal_en_o => pal_en, pal_addr_o => pal_addr, oam_en_o => oam_en, oam_addr_o => oam_addr,
      pixel_valid_o => pixel_valid, pixel_x_o => pixel_x, pixel_y_o => pixel_y,
      pixel_color_o => pixel_color);

  replay : entity work.dotclock_replay
    generic map (DIR => DIR, SKIP => SKIP, LOAD => LOAD, MAX_ERRORS => MAX_ERRORS)
    port map (
      clk => clk, rst => rst,
      bus_req => bus_req, bus_we => bus_we, bus_size => bus_size,
      bus_addr => bus_addr, bus_wdata => bus_wdata,
      bus_ready => bus_ready, bus_rdata => bus_rdata, bus_rlanes => bus_rlanes,
      vcount => vcount, vblank => vblank, hblank => hblank, vmatch => vmatch,
      irq_vblank => irq_vblank, irq_hblank => irq_hblank, irq_vcount => irq_vcount,
      dma_vblank => dma_vblank, dma_hblank => dma_hblank, dma_video => dma_video,
      bg_en => bg_en, bg_addr => bg_addr, obj_en => obj_en, obj_addr => obj_addr,
      pal_en => pal_en, pal_addr => pal_addr, oam_en => oam_en, oam_addr => oam_addr,
      pixel_valid => pixel_valid, pixel_x => pixel_x, pixel_y => pixel_y,
      pixel_color => pixel_color);
end architecture;
