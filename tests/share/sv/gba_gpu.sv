// A core with the ports that the mister template connects.
module gba_gpu (
    input logic fclk, mclk, reset, gb_bus_ena, gb_bus_rnw, gb_bus_rst, VRAM_Lo_we, VRAM_Hi_we,
    input logic [27:0] gb_bus_adr,
    input logic [1:0] gb_bus_acc,
    input logic [13:0] VRAM_Lo_addr,
    input logic [12:0] VRAM_Hi_addr,
    input logic [7:0] OAMRAM_PROC_addr, PALETTE_BG_addr, PALETTE_OAM_addr,
    input logic [3:0] gb_bus_be, VRAM_Lo_be, VRAM_Hi_be, OAMRAM_PROC_we, PALETTE_BG_we, PALETTE_OAM_we,
    input logic [31:0] gb_bus_din, VRAM_Lo_datain, VRAM_Hi_datain, OAMRAM_PROC_datain,
    input logic [31:0] PALETTE_BG_datain, PALETTE_OAM_datain,
    output logic [31:0] gb_bus_dout, VRAM_Lo_dataout, VRAM_Hi_dataout, OAMRAM_PROC_dataout,
    output logic [31:0] PALETTE_BG_dataout, PALETTE_OAM_dataout, DISPSTAT_debug,
    output logic IRP_VBlank, IRP_HBlank, IRP_LCDStat,
    output logic vblank_trigger_dma, hblank_trigger_dma, videodma_start_dma, pixel_out_we,
    output logic [7:0] pixel_out_x, pixel_out_y,
    output logic [17:0] pixel_out_data
);
  // All five memories in one: VRAM, then 256 words for each of the others.
  localparam int HI = 16384, OAM = 24576, PAL_BG = OAM + 256, PAL_OBJ = OAM + 512;
  logic [31:0] ram[OAM+768];

  `define PORT(at, we, in, out) \
    out <= ram[at]; \
    for (int i = 0; i < 4; i++) if (1'((we) >> i)) ram[at][8*i+:8] <= in[8*i+:8];

  logic [703:0] registers;
  logic [87:0] written;
  logic [16:0] bg_addr, unused_obj;
  logic [9:0] unused_pal, unused_oam;
  logic [15:0] bg_data;
  logic [14:0] pixel;
  logic vblank, hblank, vmatch;

  always_ff @(posedge mclk) begin
    `PORT(int'(VRAM_Lo_addr), VRAM_Lo_be & {4{VRAM_Lo_we}}, VRAM_Lo_datain, VRAM_Lo_dataout)
    `PORT(HI + int'(VRAM_Hi_addr), VRAM_Hi_be & {4{VRAM_Hi_we}}, VRAM_Hi_datain, VRAM_Hi_dataout)
    `PORT(OAM + int'(OAMRAM_PROC_addr), OAMRAM_PROC_we, OAMRAM_PROC_datain, OAMRAM_PROC_dataout)
    `PORT(PAL_BG + int'(PALETTE_BG_addr), PALETTE_BG_we, PALETTE_BG_datain, PALETTE_BG_dataout)
    `PORT(PAL_OBJ + int'(PALETTE_OAM_addr), PALETTE_OAM_we, PALETTE_OAM_datain, PALETTE_OAM_dataout)
    pixel_out_x <= hblank ? 8'd0 : pixel_out_x + 8'(pixel_out_we);
  end
  always_ff @(posedge fclk) bg_data <= ram[bg_addr[16:2]][16*bg_addr[1]+:16];

  dotclock_glue_registers register_file (
      .clk_i(mclk), .rst_i(gb_bus_rst), .addr_i(gb_bus_adr[16:0]), .wdata_i(gb_bus_din),
      .io_we_i(gb_bus_be & {4{gb_bus_ena && !gb_bus_rnw}}), .io_rdata_o(gb_bus_dout),
      .registers_o(registers), .written_o(written),
      .vcount_i(pixel_out_y), .vblank_i(vblank), .hblank_i(hblank), .vmatch_i(vmatch));
  my_bare_ppu bare (
      .clk(mclk), .obj_addr(unused_obj), .pal_addr(unused_pal), .oam_addr(unused_oam), .obj_data('0),
      .pal_data(ram[PAL_BG][15:0]), .oam_data('0), .vcount(pixel_out_y), .pixel_valid(pixel_out_we), .*);
  my_requests requests (
      .clk(mclk), .vcount(pixel_out_y), .enable(registers[37:35]),
      .irq_vblank(IRP_VBlank), .irq_hblank(IRP_HBlank), .irq_vcount(IRP_LCDStat),
      .dma_vblank(vblank_trigger_dma), .dma_hblank(hblank_trigger_dma), .dma_video(videodma_start_dma), .*);

  assign DISPSTAT_debug = {8'd0, pixel_out_y, 13'd0, vmatch, hblank, vblank};
  assign pixel_out_data = {pixel[4:0], 1'b1, pixel[9:5], 1'b1, pixel[14:10], 1'b1};
  wire unused = ^{gb_bus_acc, gb_bus_adr[27:17], bg_addr[0]};
endmodule
