-- Address decoding, mirrors and byte writes, for a PPU that leaves them to the system's bus.
--
-- Each of the four targets is 32 bits wide, with a write enable for each byte. Read data is taken
-- in the cycle after the access.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity dotclock_glue_decode is
  port (
    clk_i, rst_i : in std_logic;

    bus_req_i, bus_we_i : in  std_logic;
    bus_size_i          : in  std_logic_vector(1 downto 0);
    bus_addr_i          : in  std_logic_vector(27 downto 0);
    bus_wdata_i         : in  std_logic_vector(31 downto 0);
    bus_rdata_o         : out std_logic_vector(31 downto 0);

    -- The byte offset of the word in its target, mirrors removed
    addr_o  : out std_logic_vector(16 downto 0) := (others => '0');
    wdata_o : out std_logic_vector(31 downto 0);
    lanes_o : out std_logic_vector(3 downto 0);  -- the bytes that the access covers

    io_sel_o, pram_sel_o, vram_sel_o, oam_sel_o         : out std_logic;
    io_we_o, pram_we_o, vram_we_o, oam_we_o             : out std_logic_vector(3 downto 0);
    io_rdata_i, pram_rdata_i, vram_rdata_i, oam_rdata_i : in  std_logic_vector(31 downto 0));
end entity;

architecture glue of dotclock_glue_decode is
  signal bitmap_q : boolean;  -- modes 3 and up move the boundary between BG and OBJ VRAM
  signal source_q : std_logic_vector(3 downto 0);
begin
  process (bus_req_i, bus_we_i, bus_size_i, bus_addr_i, bus_wdata_i, bitmap_q)
    variable lane                          : natural range 0 to 3;
    variable is_byte, mirrored, in_bg_vram : boolean;
    variable io, pram, vram, oam           : std_logic;
    variable vram_addr                     : std_logic_vector(16 downto 0);
    variable lanes, memory_lanes           : std_logic_vector(3 downto 0);
    variable data_byte                     : std_logic_vector(7 downto 0);
  begin
    lane      := to_integer(unsigned(bus_addr_i(1 downto 0)));
    is_byte   := bus_size_i = "00";
    data_byte := bus_wdata_i(8 * lane + 7 downto 8 * lane);

    mirrored   := bus_addr_i(16 downto 15) = "11";
    vram_addr  := bus_addr_i(16) & (bus_addr_i(15) and not bus_addr_i(16)) & bus_addr_i(14 downto 2) & "00";
    in_bg_vram := vram_addr(16) = '0' or (bitmap_q and vram_addr(14) = '0');

    io   := bus_req_i when bus_addr_i(27 downto 24) = x"4" else '0';
    pram := bus_req_i when bus_addr_i(27 downto 24) = x"5" else '0';
    vram := bus_req_i when bus_addr_i(27 downto 24) = x"6" and not (mirrored and in_bg_vram) else '0';
    oam  := bus_req_i when bus_addr_i(27 downto 24) = x"7" else '0';

    -- A byte fills its halfword in the palette and BG VRAM, and is lost in OBJ VRAM and OAM.
    memory_lanes := "1111" when bus_size_i(1) = '1' else "1100" when lane >= 2 else "0011";
    lanes        := std_logic_vector'("0001") sll lane when is_byte else memory_lanes;

    addr_o     <= vram_addr when vram = '1' else "0000000" & bus_addr_i(9 downto 2) & "00";
    wdata_o    <= data_byte & data_byte & data_byte & data_byte when is_byte else bus_wdata_i;
    lanes_o    <= lanes;
    io_sel_o   <= io;
    pram_sel_o <= pram;
    vram_sel_o <= vram;
    oam_sel_o  <= oam;
    io_we_o    <= lanes and (bus_we_i and io);
    pram_we_o  <= memory_lanes and (bus_we_i and pram);
    vram_we_o  <= memory_lanes and (bus_we_i and vram) when in_bg_vram or not is_byte else "0000";
    oam_we_o   <= memory_lanes and (bus_we_i and oam) when not is_byte else "0000";
  end process;

  with source_q select bus_rdata_o <=
    io_rdata_i      when "0001",
    pram_rdata_i    when "0010",
    vram_rdata_i    when "0100",
    oam_rdata_i     when "1000",
    (others => '0') when others;

  process (clk_i)
  begin
    if rising_edge(clk_i) then
      source_q <= oam_sel_o & vram_sel_o & pram_sel_o & io_sel_o;
      if rst_i = '1' then
        bitmap_q <= false;
      elsif io_we_o(0) = '1' and unsigned(addr_o) = 0 then
        bitmap_q <= unsigned(wdata_o(2 downto 0)) >= 3;
      end if;
    end if;
  end process;
end architecture;
