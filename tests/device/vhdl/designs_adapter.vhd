-- Runs the random designs for a while, and then shows a signature of each for the guard to compare:
-- design n is the pixels of column n.
library ieee;
use ieee.std_logic_1164.all, ieee.numeric_std.all, work.parts.all;

entity dotclock_adapter is
  port (
    clk_i, fast_clk_i, ce_i, rst_i, bus_req_i, bus_we_i : in std_logic;
    bus_size_i                          : in  std_logic_vector(1 downto 0);
    bus_addr_i                          : in  std_logic_vector(27 downto 0);
    bus_wdata_i                         : in  std_logic_vector(31 downto 0);
    bus_rdata_o                         : out std_logic_vector(31 downto 0);
    pixel_valid_o                       : out std_logic;
    pixel_x_o, pixel_y_o                : out std_logic_vector(7 downto 0);
    pixel_color_o                       : out std_logic_vector(14 downto 0));
end entity;

architecture wrapper of dotclock_adapter is
  constant STEPS : natural := 200;

  signal cycle      : unsigned(15 downto 0) := (others => '0');
  signal column     : unsigned(5 downto 0)  := (others => '0');
  signal clk, pulse : std_logic             := '0';
  signal noise      : unsigned(63 downto 0) := x"9E3779B97F4A7C15";
  signal q, sums    : words_t               := (others => (others => '0'));
begin
  -- A step takes eight cycles. The clock is high in two of them, and the pulse may be in another.
  process (clk_i)
  begin
    if rising_edge(clk_i) then
      column <= column + 1;
      if cycle < 8 * STEPS then
        cycle <= cycle + 1;
        clk   <= '1' when cycle(2 downto 1) = "01" else '0';
        pulse <= '1' when cycle(2 downto 0) = 5 and noise(41 downto 40) = 0 else '0';
      end if;
    end if;
  end process;

  process (clk)
    variable x : unsigned(63 downto 0);
  begin
    if rising_edge(clk) then
      x     := noise xor shift_left(noise, 13);
      x     := x xor shift_right(x, 7);
      noise <= x xor shift_left(x, 17);
      for i in sums'range loop
        sums(i) <= rotate_left(sums(i), 1) + q(i);
      end loop;
    end if;
  end process;

  all_designs : entity work.designs port map (clk, pulse, noise(63 downto 32), noise(31 downto 0), q);

  bus_rdata_o   <= (others => '0');
  pixel_valid_o <= '1' when cycle = 8 * STEPS else '0';
  pixel_x_o     <= "00" & std_logic_vector(column);
  pixel_y_o     <= (others => '0');
  pixel_color_o <= std_logic_vector(sums(to_integer(column)));
end architecture;
