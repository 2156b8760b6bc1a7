-- Replays the vectors of `dotclock export --format text` on a PPU, and compares its pins in every
-- cycle. It ends with a note that begins PASS, or with a failure. VHDL-93 or later. Each export
-- replaces this file.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use std.textio.all;

entity dotclock_replay is
  generic (
    DIR        : string   := ".";   -- the export's folder
    SKIP       : string   := "";    -- pins or groups not to compare, with commas
    LOAD       : boolean  := true;  -- false if you preload the memories yourself
    MAX_ERRORS : positive := 1);    -- stop after this many differing cycles
  port (
    clk, rst        : out std_logic;
    bus_req, bus_we : out std_logic;
    bus_size        : out std_logic_vector(1 downto 0);
    bus_addr        : out std_logic_vector(27 downto 0);
    bus_wdata       : out std_logic_vector(31 downto 0);

    vcount                             : in std_logic_vector(7 downto 0);
    vblank, hblank, vmatch             : in std_logic;
    irq_vblank, irq_hblank, irq_vcount : in std_logic;
    dma_vblank, dma_hblank, dma_video  : in std_logic;
    bg_en, oam_en, obj_en, pal_en      : in std_logic;
    bg_addr, obj_addr                  : in std_logic_vector(16 downto 0);
    oam_addr, pal_addr                 : in std_logic_vector(9 downto 0);
    bus_ready                          : in std_logic;
    bus_rlanes                         : in std_logic_vector(3 downto 0);
    bus_rdata                          : in std_logic_vector(31 downto 0);
    pixel_valid                        : in std_logic;
    pixel_x, pixel_y                   : in std_logic_vector(7 downto 0);
    pixel_color                        : in std_logic_vector(14 downto 0));
end entity;

architecture bench of dotclock_replay is
  constant VERSION          : natural := 1;
  constant HEADER_END       : natural := 12345678;
  constant CHECKSUM_FACTOR  : natural := 31;
  constant CHECKSUM_MODULUS : natural := 1000003;
  constant LINE_CYCLES      : natural := 1232;
  constant FRAME_CYCLES     : natural := 228 * LINE_CYCLES;
  constant RESET_CYCLES     : natural := 8;
  constant BLIND_CYCLES     : natural := 4;  -- how long a write is held if bus_ready is skipped
  constant DAMAGED          : string  := "it is cut short or damaged";

  -- After its time, a row has this much text: each column with the space before it.
  constant INPUT_LETTERS  : natural := 23;
  constant OUTPUT_LETTERS : natural := 75;
  type integers_t is array (natural range <>) of integer;
  subtype outputs_t is string(1 to OUTPUT_LETTERS);

  type pin_t is record
    name     : string(1 to 11);
    digits   : positive;
    family   : string(1 to 8);
    optional : boolean;  -- there are cycles in which it does not matter
  end record;
  type pins_t is array (natural range <>) of pin_t;
  constant PINS : pins_t := (
    ("vcount     ", 2, "status  ", false), ("vblank     ", 1, "status  ", false),
    ("hblank     ", 1, "status  ", false), ("vmatch     ", 1, "status  ", false),
    ("irq_vblank ", 1, "requests", false), ("irq_hblank ", 1, "requests", false),
    ("irq_vcount ", 1, "requests", false), ("dma_vblank ", 1, "requests", false),
    ("dma_hblank ", 1, "requests", false), ("dma_video  ", 1, "requests", false),
    ("bg_en      ", 1, "fetches ", false), ("bg_addr    ", 5, "fetches ", true ),
    ("oam_en     ", 1, "fetches ", false), ("oam_addr   ", 3, "fetches ", true ),
    ("obj_en     ", 1, "fetches ", false), ("obj_addr   ", 5, "fetches ", true ),
    ("pal_en     ", 1, "fetches ", false), ("pal_addr   ", 3, "fetches ", true ),
    ("bus_ready  ", 1, "bus     ", false), ("bus_rlanes ", 1, "bus     ", false),
    ("bus_rdata  ", 8, "bus     ", true ), ("pixel_valid", 1, "pixels  ", false),
    ("pixel_x    ", 2, "pixels  ", true ), ("pixel_y    ", 2, "pixels  ", true ),
    ("pixel_color", 4, "pixels  ", true ));
  constant READY_PIN : natural := 18;

  constant HEX_DIGITS : string(1 to 16) := "0123456789ABCDEF";

  -- A pin as its column would show it, with ? for a digit that has an unknown bit.
  function column(bits : std_logic_vector) return string is
    variable result : string(1 to 1 + (bits'length + 3) / 4) := (others => ' ');
    variable left   : natural := bits'length;
    variable digit  : natural := 0;
  begin
    for i in bits'range loop
      case bits(i) is
        when '0' | 'L' => digit := 2 * digit;
        when '1' | 'H' => digit := 2 * digit + 1;
        when others    => digit := 16;
      end case;
      left := left - 1;
      if left mod 4 = 0 then
        result(result'right - left / 4) := '?';
        if digit < 16 then
          result(result'right - left / 4) := HEX_DIGITS(digit + 1);
        end if;
        digit := 0;
      end if;
    end loop;
    return result;
  end function;

  function column(pin : std_logic) return string is
  begin
    return column(std_logic_vector'(0 => pin));
  end function;

  -- The value of a few hex digits, or -1.
  function number(digits : string) return integer is
    variable value : natural := 0;
  begin
    for i in digits'range loop
      case digits(i) is
        when '0' to '9' => value := 16 * value + character'pos(digits(i)) - character'pos('0');
        when 'A' to 'F' => value := 16 * value + character'pos(digits(i)) - character'pos('A') + 10;
        when others     => return -1;
      end case;
    end loop;
    return value;
  end function;

  function trim(name : string) return string is
  begin
    for i in name'range loop
      if name(i) = ' ' then
        return name(name'left to i - 1);
      end if;
    end loop;
    return name;
  end function;

begin
  process
    type flags_t is array (PINS'range) of boolean;
    variable compared : flags_t := (others => true);
    variable actual   : outputs_t;
    variable ready    : boolean;
    variable row      : line;
    variable errors   : natural := 0;
    variable sum      : natural := 0;
    variable warm_up, cycles, checksum : integer;  -- from the header
    file source : text;

    -- Some simulators run on after a failure, so this never returns.
    procedure stop(message : string) is
    begin
      report message severity failure;
      wait;
    end procedure;

    procedure bad_file(name, cause : string) is
    begin
      stop("ERROR " & DIR & "/" & name & ": " & cause);
    end procedure;

    -- One cycle. It starts just after a rising edge, and samples the pins just before the next.
    procedure tick(sample : boolean := false) is
    begin
      wait for 25 ns;
      clk <= '0';
      wait for 29 ns;
      ready := to_x01(bus_ready) = '1';
      if sample then
        actual := column(vcount) & column(vblank) & column(hblank) & column(vmatch) &
                  column(irq_vblank) & column(irq_hblank) & column(irq_vcount) &
                  column(dma_vblank) & column(dma_hblank) & column(dma_video) &
                  column(bg_en) & column(bg_addr) & column(oam_en) & column(oam_addr) &
                  column(obj_en) & column(obj_addr) & column(pal_en) & column(pal_addr) &
                  column(bus_ready) & column(bus_rlanes) & column(bus_rdata) &
                  column(pixel_valid) & column(pixel_x) & column(pixel_y) & column(pixel_color);
      end if;
      clk <= '1' after 1 ns;
      wait for 6 ns;
    end procedure;

    procedure skip_pins(name : string) is
      variable known : boolean := name'length = 0;
    begin
      for pin in PINS'range loop
        if name = trim(PINS(pin).name) or name = trim(PINS(pin).family) then
          known         := true;
          compared(pin) := false;
          report "SKIP " & trim(PINS(pin).name);
        end if;
      end loop;
      if not known then
        stop("ERROR: cannot skip '" & name & "': no pin or group has that name");
      end if;
    end procedure;

    procedure choose_pins is
      constant list  : string(1 to SKIP'length + 1) := SKIP & ",";
      variable first : positive := 1;
    begin
      for i in list'range loop
        if list(i) = ',' or list(i) = ' ' then
          skip_pins(list(first to i - 1));
          first := i + 1;
        end if;
      end loop;
      if compared = flags_t'(others => false) then
        stop("ERROR: every pin is skipped");
      end if;
    end procedure;

    -- Files

    procedure open_source(name : string) is
      variable status : file_open_status;
    begin
      file_open(status, source, DIR & "/" & name, read_mode);
      if status /= open_ok then
        bad_file(name, "cannot open it");
      end if;
    end procedure;

    procedure close_source(name : string) is
    begin
      if not endfile(source) then
        bad_file(name, "it is longer than it should be");
      end if;
      file_close(source);
    end procedure;

    procedure next_row(name : string) is
    begin
      if endfile(source) then
        bad_file(name, DAMAGED);
      end if;
      readline(source, row);
    end procedure;

    procedure read_field(value : out integer) is
      variable good : boolean;
    begin
      next_row("header.txt");
      read(row, value, good);
      if not good then
        bad_file("header.txt", DAMAGED);
      end if;
    end procedure;

    procedure read_header is
      variable mark : integer;
    begin
      open_source("header.txt");
      read_field(mark);
      if mark /= VERSION then
        bad_file("header.txt", "its format version is not this bench's");
      end if;
      read_field(warm_up);
      read_field(cycles);
      read_field(checksum);
      read_field(mark);
      if mark /= HEADER_END or cycles <= warm_up then
        bad_file("header.txt", DAMAGED);
      end if;
      close_source("header.txt");
    end procedure;

    -- Loading

    procedure drive(req, we, size, address : natural; high, low : natural) is
      constant LEVELS : std_logic_vector(0 to 1) := "01";
    begin
      bus_req   <= LEVELS(req);
      bus_we    <= LEVELS(we);
      bus_size  <= std_logic_vector(to_unsigned(size, 2));
      bus_addr  <= std_logic_vector(to_unsigned(address, 28));
      bus_wdata <= std_logic_vector(to_unsigned(high, 16) & to_unsigned(low, 16));
    end procedure;

    procedure reset is
    begin
      drive(0, 0, 0, 0, 0, 0);
      rst <= '1';
      for i in 1 to RESET_CYCLES loop
        tick;
      end loop;
      rst <= '0';
    end procedure;

    procedure write16(address, value : natural) is
    begin
      drive(1, 1, 1, address, value, value);
      for held in 1 to 2 * LINE_CYCLES loop
        tick;
        if (compared(READY_PIN) and ready) or (not compared(READY_PIN) and held = BLIND_CYCLES) then
          return;
        end if;
      end loop;
      stop("FAIL while loading: no bus_ready for the write to 0x" &
           column(std_logic_vector(to_unsigned(address, 28)))(2 to 8));
    end procedure;

    procedure load_memory(name : string; base, words : natural) is
      variable digits : string(1 to 4);
      variable good   : boolean;
    begin
      open_source(name);
      for i in 0 to words - 1 loop
        next_row(name);
        read(row, digits, good);
        if not good or number(digits) < 0 then
          bad_file(name, DAMAGED);
        end if;
        sum := (sum * CHECKSUM_FACTOR + number(digits)) mod CHECKSUM_MODULUS;
        write16(base + 2 * i, number(digits));
      end loop;
      close_source(name);
    end procedure;

    procedure load_memories is
    begin
      reset;
      load_memory("pram.txt", 16#5000000#, 512);
      load_memory("vram.txt", 16#6000000#, 49152);
      load_memory("oam.txt", 16#7000000#, 512);
      if sum /= checksum then
        stop("ERROR " & DIR & ": the memory images do not match header.txt");
      end if;
    end procedure;

    -- Replay

    procedure require(condition : boolean; index : natural) is
    begin
      if not condition then
        bad_file("cycles.txt:" & integer'image(index + 1), DAMAGED);
      end if;
    end procedure;

    procedure compare(expected : outputs_t; index : natural; at : integers_t(0 to 2)) is
      variable first, last  : natural := 0;
      variable wrong, fails : boolean := false;
    begin
      for pin in PINS'range loop
        first := last + 2;
        last  := last + 1 + PINS(pin).digits;
        wrong := false;
        for i in first to last loop
          case expected(i) is
            when '0' to '9' | 'A' to 'F' => wrong := wrong or expected(i) /= actual(i);
            when others => require(expected(i) = 'X' and PINS(pin).optional, index);
          end case;
        end loop;
        if wrong and compared(pin) then
          report "FAIL at " & integer'image(at(0)) & ":" & integer'image(at(1)) & ":" &
            integer'image(at(2)) & " " & trim(PINS(pin).name) & ": expected 0x" &
            expected(first to last) & ", core gave 0x" & actual(first to last) severity error;
          fails := true;
        end if;
      end loop;
      if fails then
        errors := errors + 1;
      end if;
    end procedure;

    procedure replay is
      variable given, due   : integers_t(0 to 2);  -- frame, line and cycle
      variable fields       : integers_t(0 to 5);
      variable inputs, held : string(1 to INPUT_LETTERS) := (others => ' ');
      variable expected     : outputs_t;
      variable good         : boolean;
    begin
      open_source("cycles.txt");
      for index in 0 to cycles - 1 loop
        require(not endfile(source), index);
        readline(source, row);
        due := (index / FRAME_CYCLES - warm_up / FRAME_CYCLES,
                index mod FRAME_CYCLES / LINE_CYCLES, index mod LINE_CYCLES);
        for i in due'range loop
          read(row, given(i), good);
          require(good and given(i) = due(i), index);
        end loop;
        require(row'length >= INPUT_LETTERS + OUTPUT_LETTERS, index);
        read(row, inputs);
        read(row, expected);
        if inputs /= held or index = 0 then
          held   := inputs;
          fields := (number(inputs(2 to 2)), number(inputs(4 to 4)), number(inputs(6 to 6)),
                     number(inputs(8 to 14)), number(inputs(16 to 19)), number(inputs(20 to 23)));
          for i in fields'range loop
            require(fields(i) >= 0, index);
          end loop;
          drive(fields(0), fields(1), fields(2), fields(3), fields(4), fields(5));
        end if;
        tick(sample => true);
        compare(expected, index, due);
        exit when errors = MAX_ERRORS;
      end loop;
      if errors > 0 then
        stop("the replay did not pass");
      end if;
      close_source("cycles.txt");
    end procedure;

  begin
    choose_pins;
    read_header;
    if LOAD then
      load_memories;
    end if;
    reset;
    replay;
    report "PASS: " & integer'image(cycles) & " cycles agree";
    wait;
  end process;
end architecture;
