// A core for the stream template, made of the bare template's adapter under another name. It breaks
// on command: see tests/device/adapter/breakage.sh.
module my_ppu (
    input logic clk, enable, reset, request, write,
    input logic [1:0] size,
    input logic [27:0] address,
    input logic [31:0] write_data,
    output logic [31:0] read_data,
    output logic [7:0] vcount,
    output logic ready, vblank, hblank, vmatch, pixel_valid,
    output logic irq_vblank, irq_hblank, irq_vcount, dma_vblank, dma_hblank, dma_video,
    output logic [14:0] pixel
);
  logic [14:0] color;
  logic [2:0] irq_enable;
  logic stuck, spoiled, swapped;
  initial swapped = $test$plusargs("swapped") != 0;

  my_whole_ppu whole (
      .clk_i(clk), .fast_clk_i(clk), .ce_i(enable), .rst_i(reset),
      .bus_req_i(request), .bus_we_i(write), .bus_size_i(size), .bus_addr_i(address),
      .bus_wdata_i(write_data), .bus_rdata_o(read_data),
      .vcount_o(vcount), .vblank_o(vblank), .hblank_o(hblank), .vmatch_o(vmatch),
      .pixel_valid_o(pixel_valid), .pixel_color_o(color));
  my_requests requests (.enable(irq_enable), .*);

  assign ready = request && !stuck;
  assign pixel = swapped ? {color[4:0], color[9:5], color[14:10]} : color ^ {15{spoiled}};

  always @(posedge clk)
    if (request && write) begin
      if (address == 28'h4000004) irq_enable <= write_data[5:3];
      case (write_data)
        32'hBAD0_0001: while (request) $write("");
        32'hBAD0_0002: $finish;
        32'hBAD0_0003: $fatal(1, "the core's last words");
        32'hBAD0_0004: $c("*(volatile int *)0 = 0;");
        32'hBAD0_0005: stuck <= 1'b1;
        32'hBAD0_0006: spoiled <= 1'b1;
        default: ;
      endcase
    end
endmodule
