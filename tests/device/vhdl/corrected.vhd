-- What GHDL's own synthesis gets wrong, in the place of the random designs. q(N) is the pixel (N,0).
library ieee;
use ieee.std_logic_1164.all, ieee.std_logic_arith.all, ieee.std_logic_unsigned.all;

entity synopsys is
  port (a, b : in std_logic_vector(31 downto 0); q : out std_logic_vector(14 downto 0));
end entity;

architecture corrected of synopsys is
  signal n : natural range 0 to 63;
  signal k : natural range 0 to 7;
begin
  n              <= conv_integer(b(5 downto 0));
  k              <= conv_integer(b(2 downto 0) + 1);
  q(0)           <= '1' when a(3 downto 0) < n else '0';
  q(1)           <= '1' when 21 = a(3 downto 0) else '0';
  q(2)           <= '1' when a(k + 3 downto k) > 21 else '0';
  q(6 downto 3)  <= 5 - signed(a(3 downto 0));
  q(10 downto 7) <= ieee.std_logic_signed."-"(n, a(7 downto 4));
  q(14 downto 11) <= a(k + 3 downto k);
end architecture;

library ieee;
use ieee.std_logic_1164.all, ieee.numeric_std_unsigned.all;

entity vectors is
  port (a, b : in std_logic_vector(31 downto 0); q : out std_logic_vector(14 downto 0));
end entity;

architecture corrected of vectors is
begin
  q(0)           <= '1' when a(3 downto 0) >= to_integer(b(5 downto 0)) else '0';
  q(14 downto 1) <= a(6 downto 0) * 300;
end architecture;

library ieee;
use ieee.std_logic_1164.all, ieee.numeric_std.all, work.parts.all;

entity tables is
  port (clk : in std_logic; a, b : in unsigned(31 downto 0); q : out word_t := (others => '0'));
end entity;

architecture corrected of tables is
  type matrix_t is array (0 to 2, 4 downto 0) of natural range 0 to 15;
  type five_t is array (2 to 6) of unsigned(7 downto 0);
  type rows_t is array (2 downto 0) of five_t;
  constant MATRIX : matrix_t := ((1, 2, 3, 4, 5), (6, 7, 8, 9, 10), (11, 12, 13, 14, 15));
  signal rows     : rows_t   := (others => (others => x"5A"));
  signal i, m     : natural range 0 to 2;
  signal j, n     : natural range 0 to 4;
begin
  i <= to_integer(a(7 downto 0)) mod 3;
  j <= to_integer(a(15 downto 8)) mod 5;
  m <= to_integer(b(7 downto 0)) mod 3;
  n <= to_integer(b(15 downto 8)) mod 5;
  process (clk)
  begin
    if rising_edge(clk) then
      rows(m)(n + 2) <= a(31 downto 24);
      q(7 downto 0)  <= rows(i)(j + 2);
      q(11 downto 8) <= to_unsigned(MATRIX(i, j), 4);
    end if;
  end process;
end architecture;

library IEEE;
context IEEE.ieee_std_context;
use work.parts.all;

entity designs is
  port (clk, pulse : in std_logic; a, b : in unsigned(31 downto 0); q : out words_t := (others => (others => '0')));
end entity;

architecture corrected of designs is
  function flag (truth : boolean) return unsigned is
  begin
    if truth then
      return "1";
    end if;
    return "0";
  end function;

  signal other, more : std_logic_vector(14 downto 0);
begin
  process (clk)
    variable u    : unsigned(3 downto 0);
    variable s, d : signed(3 downto 0);
    variable n    : natural range 0 to 63;
    variable i    : integer range -32 to 31;
    variable k, m : natural range 0 to 7;
    variable up   : unsigned(5 to 28);
    variable edge : unsigned(0 to 11);
    variable part : unsigned(3 downto 0);
  begin
    if rising_edge(clk) then
      u := a(3 downto 0);
      s := signed(u);
      d := s or x"1";
      n := to_integer(b(5 downto 0));
      i := to_integer(signed(b(5 downto 1) & '1'));
      k := n mod 8;

      q(0) <= fold(flag(u < 16) & flag(u = 21) & flag(n /= u) & flag(u <= n) & flag(21 > u) & flag(u >= n));
      q(1) <= fold(flag(s < 8) & flag(s = -19) & flag(i /= s) & flag(s <= n) & flag(21 > s) & flag(s >= i));
      q(2) <= fold(unsigned(3 - s) & unsigned(i - s));
      q(3) <= fold((u * 21) & (n * u) & unsigned(s * i));
      q(4) <= fold(unsigned(s / 8) & unsigned(i / d) & unsigned((-8 * k) / d));
      q(5) <= fold(unsigned(s mod 21) & unsigned(s mod i));
      q(6) <= fold(unsigned(resize(signed(a), 5)) & unsigned(ieee.numeric_std.resize(signed(b), s)));
      q(7) <= fold(unsigned'((u ?= "1-0-") & (s ?/= "1--1")));

      up   := a(23 downto 0);
      edge := b(31 downto 20);
      part := up(k + 5 to k + 8);
      q(8) <= fold(part & edge(k to k + 3) & a(k + 5 downto k + 2) & unsigned(3 - signed(part)));
      up(2 * k + 5 to 2 * k + 8) := u;
      q(9) <= fold(up);
      m    := to_integer(resize(b, 3));
      part := a(m + 3 downto m);
      m    := to_integer(b(2 downto 0) + 1);
      q(10) <= fold(part & a(m + 3 downto m));
    end if;
  end process;

  one : entity work.tables port map (clk, a, b, q(11));
  two : entity work.synopsys port map (std_logic_vector(a), std_logic_vector(b), other);
  three : entity work.vectors port map (std_logic_vector(a), std_logic_vector(b), more);
  q(12) <= unsigned(other);
  q(13) <= unsigned(more);
end architecture;
