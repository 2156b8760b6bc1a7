-- A stand-in for a VHDL core. It plays back the same scene's hex export, so the two formats check
-- each other, and asserts that the bench gives it the inputs of that export. It logs the writes that
-- load it. It XORs FAULT into each output bit once, in a cycle in which that bit matters.
library ieee;
use ieee.std_logic_1164.all;
use std.textio.all;
use work.settings.all;

entity dotclock_ppu is
  port (
    clk_i, rst_i, ce_i, bus_req_i, bus_we_i  : in  std_logic;
    bus_size_i                               : in  std_logic_vector(1 downto 0);
    bus_addr_i                               : in  std_logic_vector(27 downto 0);
    bus_wdata_i                              : in  std_logic_vector(31 downto 0);
    bus_ready_o, pixel_valid_o               : out std_logic;
    bus_rdata_o                              : out std_logic_vector(31 downto 0);
    bus_rlanes_o                             : out std_logic_vector(3 downto 0);
    vcount_o, pixel_x_o, pixel_y_o           : out std_logic_vector(7 downto 0);
    vblank_o, hblank_o, vmatch_o             : out std_logic;
    irq_vblank_o, irq_hblank_o, irq_vcount_o : out std_logic;
    dma_vblank_o, dma_hblank_o, dma_video_o  : out std_logic;
    bg_en_o, obj_en_o, pal_en_o, oam_en_o    : out std_logic;
    bg_addr_o, obj_addr_o                    : out std_logic_vector(16 downto 0);
    pal_addr_o, oam_addr_o                   : out std_logic_vector(9 downto 0);
    pixel_color_o                            : out std_logic_vector(14 downto 0));
end entity;

architecture playback of dotclock_ppu is
  signal pins : std_logic_vector(143 downto 0);
begin
  vcount_o <= pins(143 downto 136);
  (vblank_o, hblank_o, vmatch_o, irq_vblank_o, irq_hblank_o, irq_vcount_o,
   dma_vblank_o, dma_hblank_o, dma_video_o, bg_en_o) <= pins(135 downto 126);
  bg_addr_o     <= pins(125 downto 109);
  oam_en_o      <= pins(108);
  oam_addr_o    <= pins(107 downto 98);
  obj_en_o      <= pins(97);
  obj_addr_o    <= pins(96 downto 80);
  pal_en_o      <= pins(79);
  pal_addr_o    <= pins(78 downto 69);
  bus_ready_o   <= pins(68);
  bus_rlanes_o  <= pins(67 downto 64);
  bus_rdata_o   <= pins(63 downto 32);
  pixel_valid_o <= pins(31);
  pixel_x_o     <= pins(30 downto 23);
  pixel_y_o     <= pins(22 downto 15);
  pixel_color_o <= pins(14 downto 0);

  process
    file rows       : text open read_mode is "mimic/cycles.hex";
    variable text_row : line;
    variable row    : std_logic_vector(383 downto 0);
    variable shown  : std_logic_vector(pins'range);
    variable spoilt : std_logic_vector(pins'range) := (others => '0');
    variable index  : natural := 0;
  begin
    wait until rst_i = '0';
    if LOADED then
      pins <= (68 => '1', others => 'U');
      loop
        wait until rising_edge(clk_i);
        exit when rst_i = '1';
        write(output, "LOAD " & to_hstring(bus_req_i & bus_we_i & bus_size_i & bus_addr_i) & " " &
                      to_hstring(bus_wdata_i) & LF);
      end loop;
      wait until rst_i = '0';
    end if;

    while not endfile(rows) loop
      readline(rows, text_row);
      hread(text_row, row);
      -- A bit that does not matter is unknown, which the bench must put up with.
      shown := row(287 downto 144) xor (not row(pins'range) and (pins'range => 'X'));
      if FAULT /= '0' then
        for i in pins'range loop
          if row(i) = '1' and spoilt(i) = '0' then
            spoilt(i) := '1';
            shown(i)  := shown(i) xor FAULT;
            write(output, "SPOILT " & to_string(index) & " " & to_string(i) & LF);
            exit;
          end if;
        end loop;
      end if;
      pins <= shown;
      wait until rising_edge(clk_i);
      assert bus_req_i & bus_we_i & bus_size_i & bus_addr_i & bus_wdata_i = row(351 downto 288)
        report "wrong inputs in cycle " & to_string(index) severity failure;
      index := index + 1;
    end loop;
    wait;
  end process;
end architecture;
