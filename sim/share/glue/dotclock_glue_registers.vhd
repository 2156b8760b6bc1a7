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

  signal registers : std_logic_vector(registers_o'range) := (others => '0');
begin
  registers_o <= registers;

  process (clk_i)
    variable offset : natural;
    variable wrote  : boolean := false;  -- spares the simulator 88 assignments a cycle
  begin
    if rising_edge(clk_i) then
      if wrote then
        written_o <= (others => '0');
      end if;
      offset := to_integer(unsigned(addr_i));
      wrote  := io_we_i /= "0000";
      if rst_i = '1' then
        registers <= (others => '0');
        registers(8 * 16#20# + 63 downto 8 * 16#20#) <= IDENTITY;
        registers(8 * 16#30# + 63 downto 8 * 16#30#) <= IDENTITY;
      elsif wrote then
        for byte in written_o'range loop
          if offset / 4 = byte / 4 and io_we_i(byte mod 4) = '1' then
            registers(8 * byte + 7 downto 8 * byte) <= wdata_i(8 * (byte mod 4) + 7 downto 8 * (byte mod 4));
            written_o(byte) <= '1';
          end if;
        end loop;
      end if;

      case offset is
        when 16#00# => io_rdata_o <= registers(8 * 16#00# + 31 downto 8 * 16#00#) and x"0001_FFF7";
        when 16#04# => io_rdata_o <= x"00" & vcount_i & registers(47 downto 40) & "00" & registers(37 downto 35)
                                     & vmatch_i & hblank_i & vblank_i;
        when 16#08# => io_rdata_o <= registers(8 * 16#08# + 31 downto 8 * 16#08#) and x"DFFF_DFFF";
        when 16#0C# => io_rdata_o <= registers(8 * 16#0C# + 31 downto 8 * 16#0C#);
        when 16#48# => io_rdata_o <= registers(8 * 16#48# + 31 downto 8 * 16#48#) and x"3F3F_3F3F";
        when 16#50# => io_rdata_o <= registers(8 * 16#50# + 31 downto 8 * 16#50#) and x"1F1F_3FFF";
        when others => io_rdata_o <= (others => '0');
      end case;
    end if;
  end process;
end architecture;
