// Drives the example core as dotclock's own bench does, and dumps its pins. accesses.hex has a row
// for each access: its cycle since reset, whether it writes, its address and a halfword.
module example_tb;
  localparam int Cycles = (228 + 170) * 1232;

  logic clk_i = 0, fast_clk_i = 0, ce_i = 0, rst_i = 1, bus_req_i = 0, bus_we_i = 0;
  logic [1:0] bus_size_i = 1;
  logic [27:0] bus_addr_i = 0;
  logic [31:0] bus_wdata_i = 0;
  /* verilator lint_off UNUSEDSIGNAL */
  wire [31:0] bus_rdata_o;
  wire [7:0] vcount_o, pixel_x_o, pixel_y_o;
  wire [14:0] pixel_color_o;
  wire bus_ready_o, vblank_o, hblank_o, vmatch_o, pixel_valid_o;
  wire irq_vblank_o, irq_hblank_o, irq_vcount_o, dma_vblank_o, dma_hblank_o, dma_video_o;

  /* verilator tracing_off */
  dotclock_adapter core (.*);

  logic [83:0] accesses[256];
  int next = 0;

  initial begin
    $readmemh("accesses.hex", accesses);
    $dumpfile("example.vcd");
    $dumpvars;
    for (int cycle = -64; cycle <= Cycles; cycle++) begin
      for (int tick = 0; tick < 4; tick++) begin
        #1 {fast_clk_i, clk_i} = {1'b1, tick < 2};
        #1 {fast_clk_i, ce_i, rst_i} = {1'b0, tick == 3, cycle < 0};
        if (tick == 0) begin
          bus_req_i = cycle > 0 && accesses[next][83:52] == cycle;
          {bus_we_i, bus_addr_i} = {accesses[next][48], accesses[next][43:16]};
          bus_wdata_i = {2{accesses[next][15:0]}};
          next += int'(bus_req_i);
        end
      end
    end
    $finish;
  end
endmodule
