-- Joins dotclock to the gba_gpu of GBA_MiSTer's `accuracy` branch: one clock, a register bus in a
-- record, five memory ports and x/y pixel writes. The glue supplies mirrors and byte writes. For the
-- `master` branch, take the template mister-master.
--
-- VCOUNT and the flags are judged by reading them, as DISPSTAT_debug may lag the registers.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.pProc_bus_gba.all;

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
    irq_vblank_o, irq_hblank_o, irq_vcount_o : out std_logic;
    dma_vblank_o, dma_hblank_o, dma_video_o : out std_logic;

    pixel_valid_o : out std_logic;
    pixel_x_o, pixel_y_o : out std_logic_vector(7 downto 0);
    pixel_color_o : out std_logic_vector(14 downto 0));
end entity;

architecture wrapper of dotclock_adapter is
  subtype word_t is std_logic_vector(31 downto 0);

  signal addr                                      : std_logic_vector(16 downto 0) := (others => '0');
  signal wdata, io_rdata, pram_rdata, vram_rdata   : word_t;
  signal oam_rdata, wired_out                      : word_t;
  signal vram_lo, vram_hi, pram_bg, pram_obj       : word_t;
  signal lanes, pram_we, vram_we, oam_we           : std_logic_vector(3 downto 0);
  signal io_sel, pram_sel, vram_sel                : std_logic;
  signal vram_hi_q, pram_obj_q                     : std_logic;  -- which half the read data comes from
  signal vram_lo_we, vram_hi_we                    : std_logic;
  signal pram_bg_we, pram_obj_we, pram_re          : std_logic_vector(3 downto 0);
  signal vram_lo_at                                : integer range 0 to 16383;
  signal vram_hi_at                                : integer range 0 to 8191;
  signal oam_at                                    : integer range 0 to 255;
  signal pram_at                                   : integer range 0 to 128;
  signal gb_bus, savestate_bus                     : proc_bus_gb_type;
  signal x                                         : integer range 0 to 239;
  signal y                                         : integer range 0 to 159;
begin
  decode : entity work.dotclock_glue_decode
    port map (
      clk_i => clk_i, rst_i => rst_i,
      bus_req_i => bus_req_i, bus_we_i => bus_we_i, bus_size_i => bus_size_i,
      bus_addr_i => bus_addr_i, bus_wdata_i => bus_wdata_i, bus_rdata_o => bus_rdata_o,
      addr_o => addr, wdata_o => wdata, lanes_o => lanes,
      io_sel_o => io_sel, pram_sel_o => pram_sel, vram_sel_o => vram_sel,
      pram_we_o => pram_we, vram_we_o => vram_we, oam_we_o => oam_we,
      io_rdata_i => io_rdata, pram_rdata_i => pram_rdata, vram_rdata_i => vram_rdata,
      oam_rdata_i => oam_rdata);

  gb_bus <= (Din => wdata, Adr => "00000000000" & addr, rnw => not bus_we_i, ena => io_sel,
             acc => bus_size_i, bEna => lanes, rst => rst_i);
  savestate_bus <= (Din => (others => '0'), Adr => (others => '0'), rnw => '1', ena => '0',
                    acc => "10", bEna => "0000", rst => rst_i);

  vram_lo_at  <= to_integer(unsigned(addr(15 downto 2)));
  vram_hi_at  <= to_integer(unsigned(addr(14 downto 2)));
  pram_at     <= to_integer(unsigned(addr(8 downto 2)));
  oam_at      <= to_integer(unsigned(addr(9 downto 2)));
  vram_lo_we  <= not addr(16) when vram_we /= "0000" else '0';
  vram_hi_we  <= addr(16) when vram_we /= "0000" else '0';
  pram_bg_we  <= pram_we when addr(9) = '0' else "0000";
  pram_obj_we <= pram_we when addr(9) = '1' else "0000";
  pram_re     <= (others => pram_sel and not bus_we_i);

  -- EDIT: the clocks and options differ from branch to branch.
  core : entity work.gba_gpu
    generic map (is_simu => '0')
    port map (
      clk => clk_i, ce => '1', reset => rst_i,
      savestate_bus => savestate_bus, gb_bus => gb_bus, wired_out => wired_out,
      lockspeed => '1', interframe_blend => "00", shade_mode => "000",

      VRAM_Lo_addr => vram_lo_at, VRAM_Lo_datain => wdata, VRAM_Lo_dataout => vram_lo,
      VRAM_Lo_ce => vram_sel, VRAM_Lo_we => vram_lo_we, VRAM_Lo_be => vram_we,
      VRAM_Hi_addr => vram_hi_at, VRAM_Hi_datain => wdata, VRAM_Hi_dataout => vram_hi,
      VRAM_Hi_ce => vram_sel, VRAM_Hi_we => vram_hi_we, VRAM_Hi_be => vram_we,
      OAMRAM_PROC_addr => oam_at, OAMRAM_PROC_datain => wdata, OAMRAM_PROC_dataout => oam_rdata,
      OAMRAM_PROC_we => oam_we,
      PALETTE_BG_addr => pram_at, PALETTE_BG_datain => wdata, PALETTE_BG_dataout => pram_bg,
      PALETTE_BG_we => pram_bg_we, PALETTE_BG_re => pram_re,
      PALETTE_OAM_addr => pram_at, PALETTE_OAM_datain => wdata, PALETTE_OAM_dataout => pram_obj,
      PALETTE_OAM_we => pram_obj_we, PALETTE_OAM_re => pram_re,

      IRP_VBlank => irq_vblank_o, IRP_HBlank => irq_hblank_o, IRP_LCDStat => irq_vcount_o,
      vblank_trigger => dma_vblank_o, hblank_trigger => dma_hblank_o, videodma_start => dma_video_o,

      pixel_out_we => pixel_valid_o, pixel_out_x => x, pixel_out_y => y,
      pixel_out_data => pixel_color_o);

  -- The registers answer within the cycle, and the memories a cycle later.
  process (clk_i)
  begin
    if rising_edge(clk_i) then
      io_rdata   <= wired_out;
      vram_hi_q  <= addr(16);
      pram_obj_q <= addr(9);
    end if;
  end process;
  vram_rdata <= vram_hi when vram_hi_q = '1' else vram_lo;
  pram_rdata <= pram_obj when pram_obj_q = '1' else pram_bg;

  -- EDIT: if your system's bus waits on vram_blocked, do the same here.
  bus_ready_o <= bus_req_i;
  pixel_x_o   <= std_logic_vector(to_unsigned(x, 8));
  pixel_y_o   <= std_logic_vector(to_unsigned(y, 8));
end architecture;
