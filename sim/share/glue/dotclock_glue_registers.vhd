-- The display registers, for a PPU that takes them as inputs.
--
-- The register at byte offset n is registers_o(8 * n + 15 downto 8 * n). Bit n of written_o is high
-- in the cycle after a write to byte n, as the affine reference points need.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity dotclock_glue_registers is
  port (
    -- From dotclock_glue_decode
    clk_i, rst_i : in  std_logic;
    addr_i       : in  std_logic_vector(16 downto 0);
    wdata_i      : in  std_logic_vector(31 downto 0);
    io_we_i      : in  std_logic_vector(3 downto 0);
    io_rdata_o   : out std_logic_vector(31 downto 0);

    -- To and from the PPU
    registers_o                  : out std_logic_vector(703 downto 0) := (others => '0');
    written_o                    : out std_logic_vector(87 downto 0)  := (others => '0');
    vcount_i                     : in  std_logic_vector(7 downto 0);
    vblank_i, hblank_i, vmatch_i : in  std_logic);
end entity;

architecture glue of dotclock_glue_registers is
  constant IDENTITY : std_logic_vector(63 downto 0) := x"0100_0000_0000_0100";  -- PD, PC, PB and PA
begin
  process (clk_i)
    variable offset : natural;
    variable word   : std_logic_vector(31 downto 0);
    variable wrote  : boolean := false;  -- spares the simulator 88 assignments a cycle
  begin
    if rising_edge(clk_i) then
      if wrote then
        written_o <= (others => '0');
      end if;
      offset := to_integer(unsigned(addr_i));
      wrote  := io_we_i /= "0000";
      if rst_i = '1' then
        registers_o <= (others => '0');
        registers_o(8 * 16#20# + 63 downto 8 * 16#20#) <= IDENTITY;
        registers_o(8 * 16#30# + 63 downto 8 * 16#30#) <= IDENTITY;
      elsif offset < written_o'length then
        for lane in 0 to 3 loop
          if io_we_i(lane) = '1' then
            registers_o(8 * (offset + lane) + 7 downto 8 * (offset + lane))
              <= wdata_i(8 * lane + 7 downto 8 * lane);
            written_o(offset + lane) <= '1';
          end if;
        end loop;
        word := registers_o(8 * offset + 31 downto 8 * offset);
      end if;

      case offset is
        when 16#00# => io_rdata_o <= word and x"0001_FFF7";
        when 16#04# => io_rdata_o <= x"00" & vcount_i & word(15 downto 8) & "00" & word(5 downto 3)
                                     & vmatch_i & hblank_i & vblank_i;
        when 16#08# => io_rdata_o <= word and x"DFFF_DFFF";
        when 16#0C# => io_rdata_o <= word;
        when 16#48# => io_rdata_o <= word and x"3F3F_3F3F";
        when 16#50# => io_rdata_o <= word and x"1F1F_3FFF";
        when others => io_rdata_o <= (others => '0');
      end case;
    end if;
  end process;
end architecture;
