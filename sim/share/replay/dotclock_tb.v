// The top of the replay bench. Put your core in place of dotclock_ppu, and name the pins that it
// lacks in SKIP. No later export replaces this file.

module dotclock_tb;

  wire clk, rst;
  wire bus_req, bus_we, bus_ready;
  wire [1:0] bus_size;
  wire [27:0] bus_addr;
  wire [31:0] bus_wdata, bus_rdata;
  wire [3:0] bus_rlanes;
  wire [7:0] vcount;
  wire vblank, hblank, vmatch;
  wire irq_vblank, irq_hblank, irq_vcount, dma_vblank, dma_hblank, dma_video;
  wire bg_en, obj_en, pal_en, oam_en;
  wire [16:0] bg_addr, obj_addr;
  wire [9:0] pal_addr, oam_addr;
  wire pixel_valid;
  wire [7:0] pixel_x, pixel_y;
  wire [14:0] pixel_color;

  dotclock_ppu core (
      .clk_i(clk), .rst_i(rst), .ce_i(1'b1),
      .bus_req_i(bus_req), .bus_we_i(bus_we), .bus_size_i(bus_size),
      .bus_addr_i(bus_addr), .bus_wdata_i(bus_wdata),
      .bus_ready_o(bus_ready), .bus_rdata_o(bus_rdata), .bus_rlanes_o(bus_rlanes),
      .vcount_o(vcount), .vblank_o(vblank), .hblank_o(hblank), .vmatch_o(vmatch),
      .irq_vblank_o(irq_vblank), .irq_hblank_o(irq_hblank), .irq_vcount_o(irq_vcount),
      .dma_vblank_o(dma_vblank), .dma_hblank_o(dma_hblank), .dma_video_o(dma_video),
      .bg_en_o(bg_en), .bg_addr_o(bg_addr), .obj_en_o(obj_en), .obj_addr_o(obj_addr),
      .pal_en_o(pal_en), .pal_addr_o(pal_addr), .oam_en_o(oam_en), .oam_addr_o(oam_addr),
      .pixel_valid_o(pixel_valid), .pixel_x_o(pixel_x), .pixel_y_o(pixel_y),
      .pixel_color_o(pixel_color)
  );

  dotclock_replay #(
      .DIR ("."),  // the export's folder, as seen from where the simulator runs
      .SKIP("")    // for example "fetches,bus_rlanes"
  ) bench (
      .clk(clk), .rst(rst),
      .bus_req(bus_req), .bus_we(bus_we), .bus_size(bus_size),
      .bus_addr(bus_addr), .bus_wdata(bus_wdata),
      .bus_ready(bus_ready), .bus_rdata(bus_rdata), .bus_rlanes(bus_rlanes),
      .vcount(vcount), .vblank(vblank), .hblank(hblank), .vmatch(vmatch),
      .irq_vblank(irq_vblank), .irq_hblank(irq_hblank), .irq_vcount(irq_vcount),
      .dma_vblank(dma_vblank), .dma_hblank(dma_hblank), .dma_video(dma_video),
      .bg_en(bg_en), .bg_addr(bg_addr), .obj_en(obj_en), .obj_addr(obj_addr),
      .pal_en(pal_en), .pal_addr(pal_addr), .oam_en(oam_en), .oam_addr(oam_addr),
      .pixel_valid(pixel_valid), .pixel_x(pixel_x), .pixel_y(pixel_y), .pixel_color(pixel_color)
  );

endmodule
