// IRQ and DMA requests, from the edges of the flags.
module my_requests (
    input logic clk, vblank, hblank, vmatch,
    input logic [7:0] vcount,
    input logic [2:0] enable,
    output logic irq_vblank, irq_hblank, irq_vcount, dma_vblank, dma_hblank, dma_video
);
  logic [3:0] hblank_q;
  logic vblank_q, vmatch_q;
  wire [2:0] rose = {vmatch && !vmatch_q, hblank && !hblank_q[0], vblank && !vblank_q};

  always_ff @(posedge clk) begin
    {vmatch_q, vblank_q, hblank_q} <= {vmatch, vblank, hblank_q[2:0], hblank};
    {irq_vcount, irq_hblank, irq_vblank} <= rose & enable;
  end

  assign dma_vblank = rose[0];
  assign dma_hblank = rose[1] && vcount < 160;
  assign dma_video  = hblank_q[3:2] == 2'b10 && vcount >= 2 && vcount <= 161;
endmodule
