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
  subtype lanes_t is std_logic_vector(3 downto 0);

  signal request               : std_logic_vector(3 downto 0);  -- of OAM, VRAM, the palette, the registers
  signal addr, vram_addr       : std_logic_vector(16 downto 0) := (others => '0');
  signal wdata                 : std_logic_vector(31 downto 0);
  signal data_byte             : std_logic_vector(7 downto 0);
  signal lanes, memory_lanes   : lanes_t;
  signal io_we                 : lanes_t;
  signal is_byte, in_bg_vram   : boolean;
  signal writing, lost_mirror  : boolean;
  signal bitmap_q              : boolean;  -- modes 3 and up move the boundary between BG and OBJ VRAM
  signal source_q              : std_logic_vector(3 downto 0);
begin
  is_byte     <= bus_size_i = "00";
  writing     <= bus_we_i = '1';
  vram_addr   <= bus_addr_i(16) & (bus_addr_i(15) and not bus_addr_i(16)) & bus_addr_i(14 downto 2) & "00";
  in_bg_vram  <= vram_addr(16) = '0' or (bitmap_q and vram_addr(14) = '0');
  lost_mirror <= bus_addr_i(16 downto 15) = "11" and in_bg_vram;

  request(0) <= bus_req_i when bus_addr_i(27 downto 24) = x"4" else '0';
  request(1) <= bus_req_i when bus_addr_i(27 downto 24) = x"5" else '0';
  request(2) <= bus_req_i when bus_addr_i(27 downto 24) = x"6" and not lost_mirror else '0';
  request(3) <= bus_req_i when bus_addr_i(27 downto 24) = x"7" else '0';

  with bus_addr_i(1 downto 0) select data_byte <=
    bus_wdata_i(7 downto 0)   when "00",
    bus_wdata_i(15 downto 8)  when "01",
    bus_wdata_i(23 downto 16) when "10",
    bus_wdata_i(31 downto 24) when others;

  -- A byte fills its halfword in the palette and BG VRAM, and is lost in OBJ VRAM and OAM.
  memory_lanes <= "1111" when bus_size_i(1) = '1' else "1100" when bus_addr_i(1) = '1' else "0011";
  lanes        <= memory_lanes when not is_byte else
                  memory_lanes and "1010" when bus_addr_i(0) = '1' else memory_lanes and "0101";
  addr         <= vram_addr when request(2) = '1' else "0000000" & bus_addr_i(9 downto 2) & "00";
  wdata        <= data_byte & data_byte & data_byte & data_byte when is_byte else bus_wdata_i;

  io_we     <= lanes when writing and request(0) = '1' else "0000";
  pram_we_o <= memory_lanes when writing and request(1) = '1' else "0000";
  vram_we_o <= memory_lanes when writing and request(2) = '1' and (in_bg_vram or not is_byte) else "0000";
  oam_we_o  <= memory_lanes when writing and request(3) = '1' and not is_byte else "0000";

  addr_o     <= addr;
  wdata_o    <= wdata;
  lanes_o    <= lanes;
  io_we_o    <= io_we;
  io_sel_o   <= request(0);
  pram_sel_o <= request(1);
  vram_sel_o <= request(2);
  oam_sel_o  <= request(3);

  with source_q select bus_rdata_o <=
    io_rdata_i      when "0001",
    pram_rdata_i    when "0010",
    vram_rdata_i    when "0100",
    oam_rdata_i     when "1000",
    (others => '0') when others;

  process (clk_i)
  begin
    if rising_edge(clk_i) then
      source_q <= request;
      if rst_i = '1' then
        bitmap_q <= false;
      elsif io_we(0) = '1' and unsigned(addr) = 0 then
        bitmap_q <= unsigned(wdata(2 downto 0)) >= 3;
      end if;
    end if;
  end process;
end architecture;
