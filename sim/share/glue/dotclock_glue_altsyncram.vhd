-- A plain RAM in the place of Intel's altsyncram, for the library altera_mf.
--
-- It has one or two ports of the same width, byte and clock enables, and output registers. It starts
-- as zeros. A port that reads what the other writes at the same edge gets the old data. What it
-- cannot do, it refuses.
library ieee;
use ieee.std_logic_1164.all;

package altera_mf_components is
  component altsyncram
    generic (
      operation_mode                            : string := "BIDIR_DUAL_PORT";
      width_a, widthad_a, width_byteena_a       : natural := 1;
      width_b, widthad_b, width_byteena_b       : natural := 1;
      numwords_a, numwords_b, byte_size         : natural := 0;
      address_reg_b, indata_reg_b               : string := "CLOCK1";
      wrcontrol_wraddress_reg_b, byteena_reg_b  : string := "CLOCK1";
      outdata_reg_a, outdata_reg_b              : string := "UNREGISTERED";
      outdata_aclr_a, outdata_aclr_b            : string := "NONE";
      address_aclr_a, address_aclr_b            : string := "NONE";
      clock_enable_input_a, clock_enable_input_b, clock_enable_output_a, clock_enable_output_b : string := "NORMAL";
      read_during_write_mode_port_a, read_during_write_mode_port_b : string := "NEW_DATA_NO_NBE_READ";
      read_during_write_mode_mixed_ports        : string := "DONT_CARE";
      init_file, intended_device_family, lpm_hint, lpm_type, power_up_uninitialized, ram_block_type : string := "UNUSED");
    port (
      clock0, clock1, clocken0, clocken1, rden_a, rden_b : in std_logic := '1';
      wren_a, wren_b : in  std_logic := '0';
      address_a      : in  std_logic_vector(widthad_a - 1 downto 0);
      address_b      : in  std_logic_vector(widthad_b - 1 downto 0)       := (others => '1');
      data_a         : in  std_logic_vector(width_a - 1 downto 0)         := (others => '1');
      data_b         : in  std_logic_vector(width_b - 1 downto 0)         := (others => '1');
      byteena_a      : in  std_logic_vector(width_byteena_a - 1 downto 0) := (others => '1');
      byteena_b      : in  std_logic_vector(width_byteena_b - 1 downto 0) := (others => '1');
      q_a            : out std_logic_vector(width_a - 1 downto 0);
      q_b            : out std_logic_vector(width_b - 1 downto 0));
  end component;
end package;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity altsyncram is
  generic (
    operation_mode                            : string := "BIDIR_DUAL_PORT";
    width_a, widthad_a, width_byteena_a       : natural := 1;
    width_b, widthad_b, width_byteena_b       : natural := 1;
    numwords_a, numwords_b, byte_size         : natural := 0;
    address_reg_b, indata_reg_b               : string := "CLOCK1";
    wrcontrol_wraddress_reg_b, byteena_reg_b  : string := "CLOCK1";
    outdata_reg_a, outdata_reg_b              : string := "UNREGISTERED";
    outdata_aclr_a, outdata_aclr_b            : string := "NONE";
    address_aclr_a, address_aclr_b            : string := "NONE";
    clock_enable_input_a, clock_enable_input_b, clock_enable_output_a, clock_enable_output_b : string := "NORMAL";
    read_during_write_mode_port_a, read_during_write_mode_port_b : string := "NEW_DATA_NO_NBE_READ";
    read_during_write_mode_mixed_ports        : string := "DONT_CARE";
    init_file, intended_device_family, lpm_hint, lpm_type, power_up_uninitialized, ram_block_type : string := "UNUSED");
  port (
    clock0, clock1, clocken0, clocken1, rden_a, rden_b : in std_logic := '1';
    wren_a, wren_b : in  std_logic := '0';
    address_a      : in  std_logic_vector(widthad_a - 1 downto 0);
    address_b      : in  std_logic_vector(widthad_b - 1 downto 0)       := (others => '1');
    data_a         : in  std_logic_vector(width_a - 1 downto 0)         := (others => '1');
    data_b         : in  std_logic_vector(width_b - 1 downto 0)         := (others => '1');
    byteena_a      : in  std_logic_vector(width_byteena_a - 1 downto 0) := (others => '1');
    byteena_b      : in  std_logic_vector(width_byteena_b - 1 downto 0) := (others => '1');
    q_a            : out std_logic_vector(width_a - 1 downto 0);
    q_b            : out std_logic_vector(width_b - 1 downto 0));
end entity;

architecture plain of altsyncram is
  constant HAS_B : boolean := operation_mode = "DUAL_PORT" or operation_mode = "BIDIR_DUAL_PORT";

  subtype word_t is std_logic_vector(width_a - 1 downto 0);
  type memory_t is array (0 to 2 ** widthad_a - 1) of word_t;

  signal read_a, read_b, late_a, late_b : word_t := (others => '0');

  function enabled (mode : string; enable : std_logic) return boolean is
  begin
    return mode = "BYPASS" or enable = '1';
  end function;
begin
  assert not HAS_B or (width_b = width_a and widthad_b = widthad_a)
    report "this altsyncram has no ports of different widths: give your RAM a stand-in" severity failure;
  assert init_file = "UNUSED" or init_file = " " or init_file = ""
    report "this altsyncram reads no init_file: give your RAM a stand-in" severity failure;
  assert outdata_aclr_a = "NONE" and outdata_aclr_b = "NONE"
    report "this altsyncram has no asynchronous clear: give your RAM a stand-in" severity failure;

  -- A variable simulates much faster than a signal of this size.
  process (clock0, clock1)
    variable memory : memory_t := (others => (others => '0'));

    procedure fetch (address, data, lanes : std_logic_vector; write_through : boolean; signal q : out word_t) is
      constant SIZE : natural := width_a / lanes'length;
      variable word : word_t;
    begin
      word := memory(to_integer(unsigned(address)));
      for i in lanes'range loop
        if write_through and lanes(i) = '1' then
          word(SIZE * (i + 1) - 1 downto SIZE * i) := data(SIZE * (i + 1) - 1 downto SIZE * i);
        end if;
      end loop;
      q <= word;
    end procedure;

    procedure store (address, data, lanes : std_logic_vector) is
      constant SIZE : natural := width_a / lanes'length;
    begin
      for i in lanes'range loop
        if lanes(i) = '1' then
          memory(to_integer(unsigned(address)))(SIZE * (i + 1) - 1 downto SIZE * i)
            := data(SIZE * (i + 1) - 1 downto SIZE * i);
        end if;
      end loop;
    end procedure;

    procedure read_port_b (enable : std_logic) is
    begin
      if enabled(clock_enable_input_b, enable) and rden_b = '1' then
        fetch(address_b, data_b, byteena_b, wren_b = '1' and read_during_write_mode_port_b /= "OLD_DATA", read_b);
      end if;
    end procedure;

    procedure write_port_b (enable : std_logic) is
    begin
      if enabled(clock_enable_input_b, enable) and wren_b = '1' then
        store(address_b, data_b, byteena_b);
      end if;
    end procedure;
  begin
    if HAS_B and address_reg_b /= "CLOCK0" then
      if rising_edge(clock1) then
        read_port_b(clocken1);
      end if;
    end if;
    if rising_edge(clock0) then
      if enabled(clock_enable_input_a, clocken0) and rden_a = '1' then
        fetch(address_a, data_a, byteena_a, wren_a = '1' and read_during_write_mode_port_a /= "OLD_DATA", read_a);
      end if;
      if HAS_B and address_reg_b = "CLOCK0" then
        read_port_b(clocken0);
      end if;
      if enabled(clock_enable_input_a, clocken0) and wren_a = '1' then
        store(address_a, data_a, byteena_a);
      end if;
      if HAS_B and address_reg_b = "CLOCK0" then
        write_port_b(clocken0);
      end if;
    end if;
    if HAS_B and address_reg_b /= "CLOCK0" then
      if rising_edge(clock1) then
        write_port_b(clocken1);
      end if;
    end if;
  end process;

  process (clock0, clock1)
    procedure delay (choice, mode : string; value : word_t; signal late : out word_t) is
    begin
      if choice = "CLOCK0" then
        if rising_edge(clock0) and enabled(mode, clocken0) then
          late <= value;
        end if;
      elsif choice = "CLOCK1" then
        if rising_edge(clock1) and enabled(mode, clocken1) then
          late <= value;
        end if;
      end if;
    end procedure;
  begin
    delay(outdata_reg_a, clock_enable_output_a, read_a, late_a);
    delay(outdata_reg_b, clock_enable_output_b, read_b, late_b);
  end process;

  q_a <= read_a when outdata_reg_a = "UNREGISTERED" else late_a;
  second : if HAS_B generate
    q_b <= read_b when outdata_reg_b = "UNREGISTERED" else late_b;
  end generate;
end architecture;
