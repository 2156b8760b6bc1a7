// A small whole system: the bundled PPU, and a bus master in place of a CPU and its DMA. It knows
// nothing of the checker. Options: +lines=N to run, +dump=FILE, and +dma_delay=N cycles.
module system;
  localparam int LineCycles = 1232;
  localparam logic [27:0] Iwram = 28'h3000000, Io = 28'h4000000, Pram = 28'h5000000;
  localparam logic [27:0] Vram = 28'h6000000, Oam = 28'h7000000;
  localparam logic [27:0] Map = Vram + 28'h800, SpriteTile = Vram + 28'h10000;
  localparam logic [1:0] Half = 2'd1, Word = 2'd2;
  localparam int SetUpSteps = 804, DmaSteps = 3;

  int lines, dma_delay;
  string dump;
  logic clk = 1'b0, rst = 1'b1;
  wire ready, dma_hblank;
  wire [7:0] vcount;

  // The master's program, as {write, size, address, data}. The steps after the set-up are the DMA.
  function automatic logic [62:0] access(int step, logic [7:0] line);
    if (step < 1) return fill(Pram, step, 32'h7C00, 0);  // the backdrop, before the first pixel
    if (step < 3) return fill(Oam, step - 1, 32'h0020_0002, -32'h0020_0002);  // a sprite at (32, 2)
    if (step < 257) return fill(Oam + 28'h8, step - 3, 32'h0200, 0);  // the others are hidden
    if (step < 265) return fill(SpriteTile, step - 257, 32'h1234_5678, 32'h1111_1111);
    if (step < 273) return fill(Vram, step - 265, 32'h7654_3210, 32'h1111_1111);
    if (step < 785) return fill(Map, step - 273, 32'h0400_0000, 0);
    if (step < 793) return fill(Pram, step - 785, 32'h03E0_7C00, 32'h0423_0841);
    if (step < 801) return fill(Pram + 28'h200, step - 793, 32'h7FFF_001F, 32'h7001_0400);
    case (step)
      801: return {1'b1, Half, Io + 28'h4, 32'h0338};  // DISPSTAT: all IRQs, and match line 3
      802: return {1'b1, Half, Io + 28'h8, 32'h0100};  // BG0CNT
      803: return {1'b1, Half, Io, 32'h1100};  // DISPCNT: BG0 and sprites
      804: return {1'b0, Half, Iwram, 32'h0};  // not the PPU's, so the checker passes over it
      805: return {1'b1, Half, Io + 28'h10, 32'(line)};  // BG0HOFS
      default: return {1'b0, Word, Io + 28'h4, 32'h0};  // DISPSTAT and VCOUNT
    endcase
  endfunction

  function automatic logic [62:0] fill(logic [27:0] base, int word, int first, int increment);
    return {1'b1, Word, base + 28'(4 * word), first + increment * word};
  endfunction

  int step = 0, countdown = 0, cycles = 0;
  wire req = !rst && step < SetUpSteps + DmaSteps;
  wire we;
  wire [1:0] size;
  wire [27:0] addr;
  wire [31:0] wdata;
  assign {we, size, addr, wdata} = access(step, vcount);

  always @(posedge clk) begin
    rst <= 1'b0;
    if (req && (ready || addr < Io)) step <= step + 1;
    if (countdown != 0) countdown <= countdown - 1;
    if (!rst && dma_hblank && !req) countdown <= dma_delay;
    if (countdown == 1) step <= SetUpSteps;
    cycles <= cycles + 1;
  end

  always @(negedge clk) if (cycles > lines * LineCycles) $finish;

  /* verilator lint_off PINMISSING */
  dotclock_ppu ppu (
      .clk_i(clk), .rst_i(rst), .ce_i(1'b1),
      .bus_req_i(req), .bus_we_i(we), .bus_size_i(size), .bus_addr_i(addr), .bus_wdata_i(wdata),
      .bus_ready_o(ready), .vcount_o(vcount), .dma_hblank_o(dma_hblank)
  );
  /* verilator lint_on PINMISSING */

  initial begin
    if (!$value$plusargs("lines=%d", lines)) lines = 6;
    if (!$value$plusargs("dma_delay=%d", dma_delay)) dma_delay = 2;
    if ($value$plusargs("dump=%s", dump)) begin
      $dumpfile(dump);
      $dumpvars(1, system.ppu);
    end
  end

  always #1 clk <= !clk;

endmodule
