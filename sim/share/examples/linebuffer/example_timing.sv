// Counters, flags and requests, on the 16.78 MHz clock.
module example_timing (
    input logic clk, reset,
    input logic [7:0] match_line,
    input logic [2:0] irq_enable,
    output logic [10:0] cycle,
    output logic [7:0] vcount, next_line,
    output logic line_end, vblank, hblank, vmatch,
    output logic [2:0] irq,  // V-count, H-blank, V-blank
    output logic [2:0] dma   // video capture, H-blank, V-blank
);
  localparam logic [10:0] HBLANK_CYCLE = 1008;  // FAULT 1: the console's is 1006

  logic vmatch_q;
  wire hblank_next = cycle == HBLANK_CYCLE - 1;
  assign line_end  = cycle == 1230;
  assign next_line = vcount == 227 ? 8'd0 : vcount + 8'd1;
  assign vblank    = vcount >= 160 && vcount != 227;

  always_ff @(posedge clk) begin
    cycle <= cycle == 1231 ? 11'd0 : cycle + 11'd1;
    if (line_end) vcount <= next_line;
    hblank <= (hblank || hblank_next) && !line_end;
    {vmatch_q, vmatch} <= {vmatch, vcount == match_line};
    irq <= irq_enable & {vmatch && !vmatch_q, cycle == HBLANK_CYCLE, cycle == 1231 && vcount == 160};
    dma <= {cycle == 1 && vcount >= 2 && vcount <= 161, hblank_next && vcount < 160, line_end && vcount == 159};
    if (reset) {cycle, vcount, hblank, vmatch, irq, dma} <= '0;
  end
endmodule
