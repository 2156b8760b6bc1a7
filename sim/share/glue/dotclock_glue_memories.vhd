-- VRAM, the palette and OAM, for a PPU that keeps them outside. No access ever waits.
--
-- The PPU's ports take byte offsets, and answer at the next edge of ppu_clk_i. For more ports,
-- instantiate this twice with the same writes.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity dotclock_glue_memories is
  generic (PORT_BITS : positive := 16);  -- or 32, for the whole word that holds the address
  port (
    -- From dotclock_glue_decode
    clk_i                                   : in  std_logic;
    addr_i                                  : in  std_logic_vector(16 downto 0);
    wdata_i                                 : in  std_logic_vector(31 downto 0);
    pram_we_i, vram_we_i, oam_we_i          : in  std_logic_vector(3 downto 0);
    pram_rdata_o, vram_rdata_o, oam_rdata_o : out std_logic_vector(31 downto 0);

    -- From the PPU
    ppu_clk_i                         : in  std_logic;
    bg_addr_i, obj_addr_i             : in  std_logic_vector(16 downto 0) := (others => '0');
    pal_addr_i, oam_addr_i            : in  std_logic_vector(9 downto 0)  := (others => '0');
    bg_data_o, obj_data_o, pal_data_o : out std_logic_vector(PORT_BITS - 1 downto 0);
    oam_data_o                        : out std_logic_vector(31 downto 0));
end entity;

architecture glue of dotclock_glue_memories is
  subtype word_t is std_logic_vector(31 downto 0);
  type memory_t is array (natural range <>) of word_t;

  function index (addr : std_logic_vector) return natural is
  begin
    return to_integer(unsigned(addr(addr'left downto 2)));
  end function;

  function part (word : word_t; addr : std_logic_vector) return std_logic_vector is
  begin
    if addr(1) = '1' then
      return word(31 downto 32 - PORT_BITS);
    end if;
    return word(PORT_BITS - 1 downto 0);
  end function;
begin
  -- Variables simulate much faster than signals of this size.
  process (clk_i, ppu_clk_i)
    variable pram, oam : memory_t(0 to 255)   := (others => (others => '0'));
    variable vram      : memory_t(0 to 32767) := (others => (others => '0'));
  begin
    if rising_edge(ppu_clk_i) then
      bg_data_o  <= part(vram(index(bg_addr_i)), bg_addr_i);
      obj_data_o <= part(vram(index(obj_addr_i)), obj_addr_i);
      pal_data_o <= part(pram(index(pal_addr_i)), pal_addr_i);
      oam_data_o <= oam(index(oam_addr_i));
    end if;
    if rising_edge(clk_i) then
      pram_rdata_o <= pram(index(addr_i(9 downto 0)));
      vram_rdata_o <= vram(index(addr_i));
      oam_rdata_o  <= oam(index(addr_i(9 downto 0)));
      for i in 0 to 3 loop
        if pram_we_i(i) = '1' then
          pram(index(addr_i(9 downto 0)))(8 * i + 7 downto 8 * i) := wdata_i(8 * i + 7 downto 8 * i);
        end if;
        if vram_we_i(i) = '1' then
          vram(index(addr_i))(8 * i + 7 downto 8 * i) := wdata_i(8 * i + 7 downto 8 * i);
        end if;
        if oam_we_i(i) = '1' then
          oam(index(addr_i(9 downto 0)))(8 * i + 7 downto 8 * i) := wdata_i(8 * i + 7 downto 8 * i);
        end if;
      end loop;
    end if;
  end process;
end architecture;
