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
  signal registers              : std_logic_vector(703 downto 0) := (others => '0');
  signal bg_addr                : std_logic_vector(16 downto 0);
  signal bg_data, backdrop      : std_logic_vector(15 downto 0);
  signal pixel                  : std_logic_vector(14 downto 0);
  signal vcount                 : std_logic_vector(7 downto 0);
  signal vblank, hblank, vmatch : std_logic;
  signal register_at            : natural;
begin
  process (clk)
    -- All five memories in one: VRAM, then 256 words for each of the others.
    constant HI      : natural := 16384;
    constant OAM     : natural := 24576;
    constant PAL_BG  : natural := OAM + 256;
    constant PAL_OBJ : natural := OAM + 512;
    type ram_t is array (0 to OAM + 767) of word_t;
    variable ram  : ram_t;
    variable word : word_t;

    procedure merge (stored : inout word_t; we : lanes_t; data : word_t) is
    begin
      for i in 0 to 3 loop
        if we(i) = '1' then
          stored(8 * i + 7 downto 8 * i) := data(8 * i + 7 downto 8 * i);
        end if;
      end loop;
    end procedure;

    procedure serve (at : natural; ce : std_logic; we : lanes_t; data : word_t; signal q : out word_t) is
    begin
      if ce = '1' or we /= "0000" then
        q <= ram(at);
        merge(ram(at), we, data);
      end if;
    end procedure;
  begin
    if rising_edge(clk) then
      serve(VRAM_Lo_addr, VRAM_Lo_ce, VRAM_Lo_be and VRAM_Lo_we, VRAM_Lo_datain, VRAM_Lo_dataout);
      serve(HI + VRAM_Hi_addr, VRAM_Hi_ce, VRAM_Hi_be and VRAM_Hi_we, VRAM_Hi_datain, VRAM_Hi_dataout);
      serve(OAM + OAMRAM_PROC_addr, '1', OAMRAM_PROC_we, OAMRAM_PROC_datain, OAMRAM_PROC_dataout);
      serve(PAL_BG + PALETTE_BG_addr, PALETTE_BG_re(0), PALETTE_BG_we, PALETTE_BG_datain, PALETTE_BG_dataout);
      serve(PAL_OBJ + PALETTE_OAM_addr, PALETTE_OAM_re(0), PALETTE_OAM_we, PALETTE_OAM_datain, PALETTE_OAM_dataout);
      if gb_bus.ena = '1' and gb_bus.rnw = '0' then
        word := registers(register_at + 31 downto register_at);
        merge(word, gb_bus.bEna, gb_bus.Din);
        registers(register_at + 31 downto register_at) <= word;
      end if;
      word     := ram(to_integer(unsigned(bg_addr(16 downto 2))));
      bg_data  <= word(31 downto 16) when bg_addr(1) = '1' else word(15 downto 0);
      backdrop <= ram(PAL_BG)(15 downto 0);
      if hblank = '1' then
        pixel_out_x <= 0;
      elsif pixel_out_we = '1' then
        pixel_out_x <= (pixel_out_x + 1) mod 240;
      end if;
    end if;
  end process;

  register_at <= 8 * to_integer(unsigned(gb_bus.Adr(6 downto 0))) when gb_bus.ena = '1' and unsigned(gb_bus.Adr) < 88;
  wired_out   <= x"00" & vcount & registers(47 downto 35) & vmatch & hblank & vblank when register_at = 32 else
                 registers(register_at + 31 downto register_at);

  bare : entity work.my_bare_ppu
    port map (clk => clk, reset => reset, registers => registers, bg_addr => bg_addr, bg_data => bg_data,
              pal_data => backdrop, vcount => vcount, vblank => vblank, hblank => hblank,
              vmatch => vmatch, pixel_valid => pixel_out_we, pixel => pixel);
  requests : entity work.my_requests
    port map (clk, vblank, hblank, vmatch, vcount, registers(37 downto 35),
              IRP_VBlank, IRP_HBlank, IRP_LCDStat, vblank_trigger, hblank_trigger, videodma_start);

  pixel_out_y    <= to_integer(unsigned(vcount)) mod 160;
  pixel_out_data <= pixel(4 downto 0) & pixel(9 downto 5) & pixel(14 downto 10);
end architecture;
