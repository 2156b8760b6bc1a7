-- Joins dotclock to the gba_gpu of GBA_MiSTer's `master` branch, and of the ports that follow it: a 6x
-- clock, a register bus in an inout record, five memory ports and x/y pixel writes. The glue supplies
-- mirrors and byte writes. For the `accuracy` branch, take the template mister.
library ieee;
use ieee.std_logic_1164.all;
use work.pProc_bus_gba.all;

-- The CPU's side of a register bus. GHDL's synthesis joins a record's drivers only at inout ports.
entity dotclock_bus_driver is
  port (
    link          : inout proc_bus_gb_type;
    rst, ena, rnw : in    std_logic;
    adr           : in    std_logic_vector(9 downto 0);
    acc           : in    std_logic_vector(1 downto 0);
    lanes         : in    std_logic_vector(3 downto 0);
    wdata         : in    std_logic_vector(31 downto 0);
    rdata         : out   std_logic_vector(31 downto 0));
end entity;

architecture wrapper of dotclock_bus_driver is
begin
  link <= (Din => wdata, Dout => (others => 'Z'), Adr => "000000000000000000" & adr, rnw => rnw, ena => ena,
           done => 'Z', acc => acc, bEna => lanes, rst => rst);

  -- A bit that no register drives reads as 0.
  bits : for i in rdata'range generate
    rdata(i) <= '0' when link.Dout(i) = 'Z' else link.Dout(i);
  end generate;
end architecture;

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
    vcount_o : out std_logic_vector(7 downto 0);
    vblank_o, hblank_o, vmatch_o : out std_logic;
    irq_vblank_o, irq_hblank_o, irq_vcount_o : out std_logic;
    dma_vblank_o, dma_hblank_o, dma_video_o : out std_logic;

    pixel_valid_o : out std_logic;
    pixel_x_o, pixel_y_o : out std_logic_vector(7 downto 0);
    pixel_color_o : out std_logic_vector(17 downto 0));
end entity;

architecture wrapper of dotclock_adapter is
  subtype word_t is std_logic_vector(31 downto 0);

  signal addr                                    : std_logic_vector(16 downto 0) := (others => '0');
  signal io_addr                                 : std_logic_vector(9 downto 0);
  signal wdata, io_rdata, pram_rdata, vram_rdata : word_t;
  signal oam_rdata, register_data, dispstat      : word_t;
  signal vram_lo, vram_hi, pram_bg, pram_obj     : word_t;
  signal oam_word                                : word_t;
  signal lanes, pram_we, vram_we, oam_we         : std_logic_vector(3 downto 0);
  signal pram_bg_we, pram_obj_we, oam_lanes      : std_logic_vector(3 downto 0);
  signal io_sel, io_ena, reading                 : std_logic;
  signal vram_lo_we, vram_hi_we                  : std_logic;
  signal vblank_trigger, hblank_trigger          : std_logic;
  signal cycle_begins                            : std_logic := '0';
  signal vram_lo_at                              : integer range 0 to 16383;
  signal vram_hi_at                              : integer range 0 to 8191;
  signal oam_at                                  : integer range 0 to 255;
  signal pram_at                                 : integer range 0 to 128;
  signal gb_bus, savestate_bus                   : proc_bus_gb_type;
  signal x                                       : integer range 0 to 239;
  signal y                                       : integer range 0 to 159;

  -- Synthesis would drop the buses, as only the instances read them.
  attribute keep : boolean;
  attribute keep of gb_bus, savestate_bus : signal is true;
begin
  decode : entity work.dotclock_glue_decode
    port map (
      clk_i => clk_i, rst_i => rst_i,
      bus_req_i => bus_req_i, bus_we_i => bus_we_i, bus_size_i => bus_size_i,
      bus_addr_i => bus_addr_i, bus_wdata_i => bus_wdata_i, bus_rdata_o => bus_rdata_o,
      addr_o => addr, wdata_o => wdata, lanes_o => lanes, io_sel_o => io_sel,
      pram_we_o => pram_we, vram_we_o => vram_we, oam_we_o => oam_we,
      io_rdata_i => io_rdata, pram_rdata_i => pram_rdata, vram_rdata_i => vram_rdata,
      oam_rdata_i => oam_rdata);

  registers : entity work.dotclock_bus_driver
    port map (gb_bus, rst_i, io_ena, reading, io_addr, bus_size_i, lanes, wdata, register_data);
  savestates : entity work.dotclock_bus_driver
    port map (savestate_bus, rst_i, '0', '1', "0000000000", "10", "0000", x"00000000", open);

  -- An access lasts a cycle, and is written once, in the last period of the fast clock. The register
  -- bus keeps still for other accesses, which saves native GHDL much work.
  reading     <= not bus_we_i;
  io_ena      <= io_sel and ce_i;
  io_addr     <= addr(9 downto 0) when io_sel = '1' else (others => '1');
  vram_lo_at  <= to_integer(unsigned(addr(15 downto 2)));
  vram_hi_at  <= to_integer(unsigned(addr(14 downto 2)));
  pram_at     <= to_integer(unsigned(addr(8 downto 2)));
  oam_at      <= to_integer(unsigned(addr(9 downto 2)));
  vram_lo_we  <= ce_i and not addr(16) when vram_we /= "0000" else '0';
  vram_hi_we  <= ce_i and addr(16) when vram_we /= "0000" else '0';
  pram_bg_we  <= pram_we when ce_i = '1' and addr(9) = '0' else "0000";
  pram_obj_we <= pram_we when ce_i = '1' and addr(9) = '1' else "0000";
  oam_lanes   <= oam_we when ce_i = '1' else "0000";

  -- EDIT: the options differ from port to port. maxpixels turns on the limit of sprites in a line.
  core : entity work.gba_gpu
    generic map (is_simu => '0')
    port map (
      clk100 => fast_clk_i, gb_on => '1', reset => rst_i,
      new_cycles => x"01", new_cycles_valid => cycle_begins,
      savestate_bus => savestate_bus, gb_bus => gb_bus, DISPSTAT_debug => dispstat,
      lockspeed => '1', interframe_blend => "00", maxpixels => '1', shade_mode => "000",
      hdmode2x_bg => '0', hdmode2x_obj => '0',

      VRAM_Lo_addr => vram_lo_at, VRAM_Lo_datain => wdata, VRAM_Lo_dataout => vram_lo,
      VRAM_Lo_we => vram_lo_we, VRAM_Lo_be => vram_we,
      VRAM_Hi_addr => vram_hi_at, VRAM_Hi_datain => wdata, VRAM_Hi_dataout => vram_hi,
      VRAM_Hi_we => vram_hi_we, VRAM_Hi_be => vram_we,
      OAMRAM_PROC_addr => oam_at, OAMRAM_PROC_datain => wdata, OAMRAM_PROC_dataout => oam_word,
      OAMRAM_PROC_we => oam_lanes,
      PALETTE_BG_addr => pram_at, PALETTE_BG_datain => wdata, PALETTE_BG_dataout => pram_bg,
      PALETTE_BG_we => pram_bg_we,
      PALETTE_OAM_addr => pram_at, PALETTE_OAM_datain => wdata, PALETTE_OAM_dataout => pram_obj,
      PALETTE_OAM_we => pram_obj_we,

      IRP_VBlank => irq_vblank_o, IRP_HBlank => irq_hblank_o, IRP_LCDStat => irq_vcount_o,
      vblank_trigger => vblank_trigger, hblank_trigger => hblank_trigger, videodma_start => dma_video_o,

      pixel_out_we => pixel_valid_o, pixel_out_x => x, pixel_out_y => y,
      pixel_out_data => pixel_color_o);

  process (fast_clk_i)
  begin
    if rising_edge(fast_clk_i) then
      cycle_begins <= ce_i and not rst_i;
    end if;
  end process;

  -- The core answers within the cycle, and the glue takes the data a cycle later.
  process (fast_clk_i)
  begin
    if rising_edge(fast_clk_i) and ce_i = '1' then
      oam_rdata <= oam_word;
      if io_sel = '1' then
        io_rdata <= register_data;
      end if;
      if addr(16) = '1' then
        vram_rdata <= vram_hi;
      else
        vram_rdata <= vram_lo;
      end if;
      if addr(9) = '1' then
        pram_rdata <= pram_obj;
      else
        pram_rdata <= pram_bg;
      end if;
    end if;
  end process;

  -- EDIT: if your system's bus waits on vram_blocked, do the same here.
  bus_ready_o  <= bus_req_i;
  vcount_o     <= dispstat(23 downto 16);
  vmatch_o     <= dispstat(2);
  hblank_o     <= dispstat(1);
  vblank_o     <= dispstat(0);
  dma_vblank_o <= vblank_trigger;
  dma_hblank_o <= hblank_trigger;
  pixel_x_o    <= std_logic_vector(to_unsigned(x, 8));
  pixel_y_o    <= std_logic_vector(to_unsigned(y, 8));
end architecture;
