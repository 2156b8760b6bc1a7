-- What the random designs are made with.
library ieee;
use ieee.std_logic_1164.all, ieee.numeric_std.all;

package parts is
  subtype word_t is unsigned(14 downto 0);
  type words_t is array (0 to 63) of word_t;
  type state_t is (idle, busy, done);
  type record_t is record
    flag   : boolean;
    low    : unsigned(4 downto 0);
    number : integer range -1000 to 1000;
  end record;
  type table_t is array (0 to 7) of unsigned(11 downto 0);
  type row_t is array (7 downto 0) of unsigned(2 downto 0);
  type grid_t is array (0 to 1) of row_t;
  type ram_t is array (0 to 7) of unsigned(15 downto 0);
  type link_t is record
    asking           : std_logic;
    question, answer : std_logic_vector(7 downto 0);
  end record;

  constant ROM : table_t := (x"123", x"FFF", x"000", x"A5A", x"800", x"7FF", x"001", x"C3C");

  function pick (from : unsigned(31 downto 0); at : natural) return unsigned;
  function fold (bits : unsigned) return word_t;
end package;

package body parts is
  function pick (from : unsigned(31 downto 0); at : natural) return unsigned is
    variable part : unsigned(5 downto 0);
  begin
    part := from(3 * at + 7 downto 3 * at + 2);
    return part;
  end function;

  function fold (bits : unsigned) return word_t is
    constant WORDS : natural := bits'length / word_t'length + 1;
    variable wide  : unsigned(WORDS * word_t'length - 1 downto 0);
    variable sum   : word_t;
  begin
    wide := resize(bits, wide'length);
    sum  := (others => '0');
    for i in 0 to WORDS - 1 loop
      sum := sum xor wide((i + 1) * word_t'length - 1 downto i * word_t'length);
    end loop;
    return sum;
  end function;
end package body;

library ieee;
use ieee.std_logic_1164.all, ieee.numeric_std.all, work.parts.all;

entity talker is
  port (link : inout link_t; ask : in std_logic; data : in unsigned(7 downto 0); heard : out unsigned(7 downto 0));
end entity;

architecture part of talker is
begin
  link.asking   <= ask;
  link.question <= std_logic_vector(data);
  link.answer   <= x"5A" when ask = '0' else (others => 'Z');
  heard         <= unsigned(link.answer);
end architecture;

library ieee;
use ieee.std_logic_1164.all, ieee.numeric_std.all, work.parts.all;

entity listener is
  port (
    link  : inout link_t := ('Z', (others => 'Z'), (others => 'Z'));
    data  : in    unsigned(7 downto 0);
    heard : out   unsigned(7 downto 0));
end entity;

architecture part of listener is
begin
  link.answer <= std_logic_vector(unsigned(link.question) + data) when link.asking = '1' else (others => 'Z');
  heard       <= unsigned(link.question xor link.answer);
end architecture;
