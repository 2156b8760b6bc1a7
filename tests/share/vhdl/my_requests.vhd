-- IRQ and DMA requests, from the edges of the flags.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity my_requests is
  port (
    clk, vblank, hblank, vmatch        : in  std_logic;
    vcount                             : in  std_logic_vector(7 downto 0);
    enable                             : in  std_logic_vector(2 downto 0);
    irq_vblank, irq_hblank, irq_vcount : out std_logic;
    dma_vblank, dma_hblank, dma_video  : out std_logic);
end entity;

architecture edges of my_requests is
  signal hblank_q           : std_logic_vector(3 downto 0);
  signal vblank_q, vmatch_q : std_logic;
begin
  process (clk)
  begin
    if rising_edge(clk) then
      hblank_q   <= hblank_q(2 downto 0) & hblank;
      vblank_q   <= vblank;
      vmatch_q   <= vmatch;
      irq_vblank <= enable(0) and vblank and not vblank_q;
      irq_hblank <= enable(1) and hblank and not hblank_q(0);
      irq_vcount <= enable(2) and vmatch and not vmatch_q;
    end if;
  end process;

  dma_vblank <= vblank and not vblank_q;
  dma_hblank <= hblank and not hblank_q(0) when unsigned(vcount) < 160 else '0';
  dma_video  <= hblank_q(3) and not hblank_q(2) when unsigned(vcount) - 2 < 160 else '0';
end architecture;
