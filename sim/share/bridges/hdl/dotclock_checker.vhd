-- Follows a PPU's bus on the reference model and compares its outputs in every cycle. The ports are
-- named as those of dotclock_ppu, and all are inputs. See docs/bridges.md.
library ieee;
use ieee.std_logic_1164.all;
use work.dotclock_vhpidirect.all;

entity dotclock_checker is
  generic (
    pins : string := "all"; -- pins or groups to compare; the others may stay open
    variants : string := "";
    zero : string := ""; -- memories that start as zeros: "PRAM VRAM OAM"
    pram_image, vram_image, oam_image : string := "";
    start_line, start_cycle : natural := 0; -- where the PPU leaves reset
    skip_cycles : natural := 0; -- followed but not judged, after each reset
    stop_at_fault : boolean := true -- otherwise the run fails when it ends
  );
  port (
    clk_i, rst_i : in std_logic;
    ce_i : in std_logic := '1';
    bus_req_i, bus_we_i : in std_logic;
    bus_size_i : in std_logic_vector(1 downto 0);
    bus_addr_i : in std_logic_vector(27 downto 0);
    bus_wdata_i : in std_logic_vector(31 downto 0);
    vcount_o : in std_logic_vector(7 downto 0) := (others => 'Z');
    vblank_o, hblank_o, vmatch_o : in std_logic := 'Z';
    irq_vblank_o, irq_hblank_o, irq_vcount_o : in std_logic := 'Z';
    dma_vblank_o, dma_hblank_o, dma_video_o : in std_logic := 'Z';
    bg_en_o : in std_logic := 'Z';
    bg_addr_o : in std_logic_vector(16 downto 0) := (others => 'Z');
    oam_en_o : in std_logic := 'Z';
    oam_addr_o : in std_logic_vector(9 downto 0) := (others => 'Z');
    obj_en_o : in std_logic := 'Z';
    obj_addr_o : in std_logic_vector(16 downto 0) := (others => 'Z');
    pal_en_o : in std_logic := 'Z';
    pal_addr_o : in std_logic_vector(9 downto 0) := (others => 'Z');
    bus_ready_o : in std_logic := 'Z';
    bus_rlanes_o : in std_logic_vector(3 downto 0) := (others => 'Z');
    bus_rdata_o : in std_logic_vector(31 downto 0) := (others => 'Z');
    pixel_valid_o : in std_logic := 'Z';
    pixel_x_o, pixel_y_o : in std_logic_vector(7 downto 0) := (others => 'Z');
    pixel_color_o : in std_logic_vector(14 downto 0) := (others => 'Z')
  );
end entity;

architecture vhpidirect of dotclock_checker is
begin

  process
    variable handle, verdict : integer;

    procedure load(memory, path : string) is
    begin
      if path /= "" then
        checker_load(handle, to_c(memory), to_c(path));
      end if;
    end procedure;
  begin
    handle := checker_open(to_c(dotclock_checker'path_name), to_c(pins), to_c(variants),
                           start_line, start_cycle, skip_cycles);
    checker_zero(handle, to_c(zero));
    load("PRAM", pram_image);
    load("VRAM", vram_image);
    load("OAM", oam_image);
    loop
      wait until rising_edge(clk_i);
      verdict := checker_edge(handle,
        vcount_o & vblank_o & hblank_o & vmatch_o & irq_vblank_o & irq_hblank_o & irq_vcount_o &
        dma_vblank_o & dma_hblank_o & dma_video_o & bg_en_o & bg_addr_o & oam_en_o & oam_addr_o &
        obj_en_o & obj_addr_o & pal_en_o & pal_addr_o & bus_ready_o & bus_rlanes_o & bus_rdata_o &
        pixel_valid_o & pixel_x_o & pixel_y_o & pixel_color_o & rst_i & ce_i & bus_req_i & bus_we_i
        & bus_size_i & bus_addr_i & bus_wdata_i);
      assert verdict = 0 or not stop_at_fault
        report "the dotclock checker found a fault" severity failure;
    end loop;
  end process;

end architecture;
