-- A core for the stream template, made of the bare template's adapter under another name.
library ieee;
use ieee.std_logic_1164.all;

entity my_ppu is
  port (
    clk, enable, reset, request, write : in  std_logic;
    size                               : in  std_logic_vector(1 downto 0);
    address                            : in  std_logic_vector(27 downto 0);
    write_data                         : in  std_logic_vector(31 downto 0);
    read_data                          : out std_logic_vector(31 downto 0);
    vcount                             : out std_logic_vector(7 downto 0);
    ready, vblank, hblank, vmatch      : out std_logic;
    irq_vblank, irq_hblank, irq_vcount : out std_logic;
    dma_vblank, dma_hblank, dma_video  : out std_logic;
    pixel_valid                        : out std_logic;
    pixel                              : out std_logic_vector(14 downto 0));
end entity;

architecture small of my_ppu is
  signal irq_enable : std_logic_vector(2 downto 0);
begin
  whole : entity work.my_whole_ppu
    port map (
      clk_i => clk, fast_clk_i => clk, ce_i => enable, rst_i => reset,
      bus_req_i => request, bus_we_i => write, bus_size_i => size, bus_addr_i => address,
      bus_wdata_i => write_data, bus_rdata_o => read_data,
      vcount_o => vcount, vblank_o => vblank, hblank_o => hblank, vmatch_o => vmatch,
      pixel_valid_o => pixel_valid, pixel_color_o => pixel);
  requests : entity work.my_requests
    port map (clk, vblank, hblank, vmatch, vcount, irq_enable,
              irq_vblank, irq_hblank, irq_vcount, dma_vblank, dma_hblank, dma_video);

  ready <= request;

  process (clk)
  begin
    if rising_edge(clk) and request = '1' and write = '1' then
      if address = x"4000004" then
        irq_enable <= write_data(5 downto 3);
      end if;
      -- synthesis translate_off
      if write_data = x"BAD0_0002" then
        std.env.finish;
      end if;
      -- synthesis translate_on
      if write_data = x"BAD0_0007" then
        report "100% -- severity; \" & std_logic'image(write);
      end if;
      assert write_data /= x"BAD0_0003" report "the core's last words" severity failure;
    end if;
  end process;
end architecture;
