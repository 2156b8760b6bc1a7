// Replays the vectors of `dotclock export --format hex` on a PPU, and compares its pins in every
// cycle. It ends with a line that begins PASS, or with $fatal. Each export replaces this file.

module dotclock_replay #(
    parameter [8*512-1:0] DIR  = ".",  // the export's folder; or +dir=
    parameter [8*512-1:0] SKIP = "",   // pins or groups not to compare, with commas; or +skip=
    parameter LOAD       = 1,          // 0 if you preload the memories yourself; or +load=
    parameter MAX_ERRORS = 1           // stop after this many differing cycles; or +max_errors=
) (
    output reg        clk,
    output reg        rst,
    output reg        bus_req,
    output reg        bus_we,
    output reg [ 1:0] bus_size,
    output reg [27:0] bus_addr,
    output reg [31:0] bus_wdata,

    input wire [ 7:0] vcount,
    input wire        vblank, hblank, vmatch,
    input wire        irq_vblank, irq_hblank, irq_vcount,
    input wire        dma_vblank, dma_hblank, dma_video,
    input wire        bg_en, oam_en, obj_en, pal_en,
    input wire [16:0] bg_addr, obj_addr,
    input wire [ 9:0] oam_addr, pal_addr,
    input wire        bus_ready,
    input wire [ 3:0] bus_rlanes,
    input wire [31:0] bus_rdata,
    input wire        pixel_valid,
    input wire [ 7:0] pixel_x, pixel_y,
    input wire [14:0] pixel_color
);

  localparam VERSION = 1, HEADER_END = 12345678;
  localparam CHECKSUM_FACTOR = 31, CHECKSUM_MODULUS = 1000003;
  localparam LINE_CYCLES = 1232, FRAME_CYCLES = 228 * LINE_CYCLES;
  localparam PINS = 25, BITS = 144, BUS_READY = 18;
  localparam PRAM_WORDS = 512, VRAM_WORDS = 49152, OAM_WORDS = 512;
  localparam RESET_CYCLES = 8;
  localparam BLIND_CYCLES = 4;  // how long a write is held if bus_ready is skipped

  reg [8*512-1:0] dir, skip;
  reg [8*528-1:0] path;
  integer load, max_errors;
  integer warm_up, cycles, checksum;  // from the header
  reg [BITS-1:0] actual, expected, care, compared;

  // The pins, from the top bit of `actual` down

  reg [8*16-1:0] pin_name[0:PINS-1], pin_group[0:PINS-1];
  integer pin_low[0:PINS-1];
  reg [BITS-1:0] pin_mask[0:PINS-1];
  integer declared, free_bits;

  task declare(input [8*16-1:0] name, input integer bits, input [8*16-1:0] group);
    begin
      free_bits = free_bits - bits;
      pin_name[declared] = name;
      pin_group[declared] = group;
      pin_low[declared] = free_bits;
      pin_mask[declared] = ~({BITS{1'b1}} << bits) << free_bits;
      declared = declared + 1;
    end
  endtask

  task declare_pins;
    begin
      declared  = 0;
      free_bits = BITS;
      declare("vcount", 8, "status");
      declare("vblank", 1, "status");
      declare("hblank", 1, "status");
      declare("vmatch", 1, "status");
      declare("irq_vblank", 1, "requests");
      declare("irq_hblank", 1, "requests");
      declare("irq_vcount", 1, "requests");
      declare("dma_vblank", 1, "requests");
      declare("dma_hblank", 1, "requests");
      declare("dma_video", 1, "requests");
      declare("bg_en", 1, "fetches");
      declare("bg_addr", 17, "fetches");
      declare("oam_en", 1, "fetches");
      declare("oam_addr", 10, "fetches");
      declare("obj_en", 1, "fetches");
      declare("obj_addr", 17, "fetches");
      declare("pal_en", 1, "fetches");
      declare("pal_addr", 10, "fetches");
      declare("bus_ready", 1, "bus");
      declare("bus_rlanes", 4, "bus");
      declare("bus_rdata", 32, "bus");
      declare("pixel_valid", 1, "pixels");
      declare("pixel_x", 8, "pixels");
      declare("pixel_y", 8, "pixels");
      declare("pixel_color", 15, "pixels");
    end
  endtask

  // One cycle. It starts just after a rising edge, and samples the pins just before the next.
  // There is no `timescale, since Vivado refuses a design in which only some files have one.
  task tick;
    begin
      #25 clk = 1'b0;
      #29 actual = {
        vcount, vblank, hblank, vmatch, irq_vblank, irq_hblank, irq_vcount,
        dma_vblank, dma_hblank, dma_video, bg_en, bg_addr, oam_en, oam_addr, obj_en, obj_addr,
        pal_en, pal_addr, bus_ready, bus_rlanes, bus_rdata, pixel_valid, pixel_x, pixel_y, pixel_color
      };
      #1 clk = 1'b1;
      #5;
    end
  endtask

  // Some simulators run on after $fatal, so this never returns.
  task stop;
    begin
      $fatal(1, "the replay did not pass");
      forever #1000 $finish;
    end
  endtask

  task bad_file(input [8*64-1:0] cause);
    begin
      $display("ERROR %0s: %0s", path, cause);
      stop;
    end
  endtask

  task skip_pins(input [8*16-1:0] name);
    integer pin;
    reg known;
    begin
      known = 1'b0;
      for (pin = 0; pin < PINS; pin = pin + 1)
        if (name == pin_name[pin] || name == pin_group[pin]) begin
          known = 1'b1;
          compared = compared & ~pin_mask[pin];
          $display("SKIP %0s", pin_name[pin]);
        end
      if (!known) begin
        $display("ERROR: cannot skip '%0s': no pin or group has that name", name);
        stop;
      end
    end
  endtask

  task choose_pins;
    integer i;
    reg [7:0] letter;
    reg [8*16-1:0] name;
    begin
      compared = {BITS{1'b1}};
      name = 0;
      for (i = 511; i >= -1; i = i - 1) begin
        letter = i < 0 ? "," : skip[8*i+:8];
        if (letter > " " && letter != ",") name = {name[8*15-1:0], letter};
        else if (name != 0) begin
          skip_pins(name);
          name = 0;
        end
      end
      if (compared == 0) begin
        $display("ERROR: every pin is skipped");
        stop;
      end
    end
  endtask

  // Files

  integer file;
  reg [31:0] word;

  task open(input [8*16-1:0] name);
    begin
      $sformat(path, "%0s/%0s", dir, name);
      file = $fopen(path, "r");
      if (file == 0) bad_file("cannot open it");
    end
  endtask

  task close;
    begin
      if ($fscanf(file, "%h", word) == 1) bad_file("it is longer than it should be");
      $fclose(file);
    end
  endtask

  task read_word;
    if ($fscanf(file, "%h", word) != 1 || ^word === 1'bx) bad_file("it is cut short or damaged");
  endtask

  task read_field(output integer value);
    reg [8*128-1:0] unused_comment;
    begin
      read_word;
      value = word;
      if ($fgets(unused_comment, file) == 0) bad_file("it is cut short or damaged");
    end
  endtask

  task read_header;
    integer mark;
    begin
      open("header.hex");
      read_field(mark);
      if (mark != VERSION) bad_file("its format version is not this bench's");
      read_field(warm_up);
      read_field(cycles);
      read_field(checksum);
      read_field(mark);
      if (mark != HEADER_END || cycles <= warm_up) bad_file("it is cut short or damaged");
      close;
    end
  endtask

  // Loading

  integer sum;

  task reset;
    begin
      {bus_req, bus_we, bus_size, bus_addr, bus_wdata} = 64'd0;
      rst = 1'b1;
      repeat (RESET_CYCLES) tick;
      rst = 1'b0;
    end
  endtask

  task write16(input [27:0] address, input [15:0] value);
    integer waited;
    begin
      {bus_req, bus_we, bus_size, bus_addr, bus_wdata} = {2'b11, 2'd1, address, value, value};
      if (!compared[pin_low[BUS_READY]]) repeat (BLIND_CYCLES) tick;
      else begin
        tick;
        for (waited = 0; actual[pin_low[BUS_READY]] !== 1'b1; waited = waited + 1) begin
          if (waited == 2 * LINE_CYCLES) begin
            $display("FAIL while loading: no bus_ready for the write to 0x%h", address);
            stop;
          end
          tick;
        end
      end
    end
  endtask

  task load_memory(input [8*16-1:0] name, input [27:0] base, input integer words);
    integer i;
    begin
      open(name);
      for (i = 0; i < words; i = i + 1) begin
        read_word;
        sum = (sum * CHECKSUM_FACTOR + word) % CHECKSUM_MODULUS;
        write16(base + {i[26:0], 1'b0}, word[15:0]);
      end
      close;
    end
  endtask

  task load_memories;
    begin
      reset;
      sum = 0;
      load_memory("pram.hex", 28'h5000000, PRAM_WORDS);
      load_memory("vram.hex", 28'h6000000, VRAM_WORDS);
      load_memory("oam.hex", 28'h7000000, OAM_WORDS);
      $sformat(path, "%0s", dir);
      if (sum != checksum) bad_file("the memory images do not match header.hex");
    end
  endtask

  // Replay

  integer errors;

  task report(input integer index);
    integer pin, at, frame;
    reg [BITS-1:0] wanted, given;
    begin
      at = index % FRAME_CYCLES;
      frame = index / FRAME_CYCLES - warm_up / FRAME_CYCLES;
      for (pin = 0; pin < PINS; pin = pin + 1) begin
        wanted = (expected & care & compared & pin_mask[pin]) >> pin_low[pin];
        given  = (actual & care & compared & pin_mask[pin]) >> pin_low[pin];
        if (wanted !== given)
          $display("FAIL at %0d:%0d:%0d %0s: expected 0x%0h, core gave 0x%0h", frame,
                   at / LINE_CYCLES, at % LINE_CYCLES, pin_name[pin], wanted, given);
      end
      errors = errors + 1;
      if (errors >= max_errors) stop;
    end
  endtask

  task replay;
    integer index;
    reg [32+64+2*BITS-1:0] row;
    begin
      errors = 0;
      open("cycles.hex");
      for (index = 0; index < cycles; index = index + 1) begin
        // A row that has lost digits has lost its index too.
        if ($fscanf(file, "%h", row) != 1 || ^row === 1'bx || row[64+2*BITS+:32] != index) begin
          $display("ERROR %0s:%0d: it is cut short or damaged", path, index + 1);
          stop;
        end
        {bus_req, bus_we, bus_size, bus_addr, bus_wdata, expected, care} = row[64+2*BITS-1:0];
        tick;
        if (((actual ^ expected) & care & compared) !== 0) report(index);
      end
      close;
      if (errors != 0) stop;
    end
  endtask

  initial begin
    if (!$value$plusargs("dir=%s", dir)) dir = DIR;
    if (!$value$plusargs("skip=%s", skip)) skip = SKIP;
    if (!$value$plusargs("load=%d", load)) load = LOAD;
    if (!$value$plusargs("max_errors=%d", max_errors)) max_errors = MAX_ERRORS;
    declare_pins;
    choose_pins;
    read_header;
    if (load != 0) load_memories;
    reset;
    replay;
    $display("PASS: %0d cycles agree", cycles);
    $finish;
  end

endmodule
