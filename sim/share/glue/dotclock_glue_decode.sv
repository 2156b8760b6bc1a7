// Address decoding, mirrors and byte writes, for a PPU that leaves them to the system's bus.
//
// Each of the four targets is 32 bits wide, with a write enable for each byte. Read data is taken
// in the cycle after the access.
`default_nettype none

module dotclock_glue_decode (
    input wire clk_i,
    input wire rst_i,

    input  wire        bus_req_i,
    input  wire        bus_we_i,
    input  wire [ 1:0] bus_size_i,
    input  wire [27:0] bus_addr_i,
    input  wire [31:0] bus_wdata_i,
    output wire [31:0] bus_rdata_o,

    output wire [16:0] addr_o,   // byte offset of the word in its target, mirrors removed
    output wire [31:0] wdata_o,
    output wire [ 3:0] lanes_o,  // the bytes that the access covers

    output wire io_sel_o, pram_sel_o, vram_sel_o, oam_sel_o,
    output wire [3:0] io_we_o, pram_we_o, vram_we_o, oam_we_o,
    input wire [31:0] io_rdata_i, pram_rdata_i, vram_rdata_i, oam_rdata_i
);
  logic bitmap_q;  // modes 3 and up move the boundary between BG and OBJ VRAM
  logic [3:0] source_q;

  wire is_byte = bus_size_i == 2'd0;
  wire [3:0] half_lanes = bus_addr_i[1] ? 4'b1100 : 4'b0011;
  wire [7:0] data_byte = bus_wdata_i[8*bus_addr_i[1:0]+:8];

  wire mirrored = bus_addr_i[16:15] == 2'b11;
  wire [16:0] vram_addr = {bus_addr_i[16], bus_addr_i[15] && !mirrored, bus_addr_i[14:2], 2'b00};
  wire in_bg_vram = vram_addr < (bitmap_q ? 17'h14000 : 17'h10000);

  assign io_sel_o   = bus_req_i && bus_addr_i[27:24] == 4'h4;
  assign pram_sel_o = bus_req_i && bus_addr_i[27:24] == 4'h5;
  assign vram_sel_o = bus_req_i && bus_addr_i[27:24] == 4'h6 && !(mirrored && in_bg_vram);
  assign oam_sel_o  = bus_req_i && bus_addr_i[27:24] == 4'h7;

  assign addr_o  = vram_sel_o ? vram_addr : {7'd0, bus_addr_i[9:2], 2'b00};
  assign wdata_o = is_byte ? {4{data_byte}} : bus_wdata_i;
  assign lanes_o = is_byte ? 4'b0001 << bus_addr_i[1:0] : bus_size_i == 2'd1 ? half_lanes : 4'b1111;

  // A byte fills its halfword in the palette and BG VRAM, and is lost in OBJ VRAM and OAM.
  wire [3:0] memory_lanes = is_byte ? half_lanes : lanes_o;
  assign io_we_o   = bus_we_i && io_sel_o ? lanes_o : 4'd0;
  assign pram_we_o = bus_we_i && pram_sel_o ? memory_lanes : 4'd0;
  assign vram_we_o = bus_we_i && vram_sel_o && (!is_byte || in_bg_vram) ? memory_lanes : 4'd0;
  assign oam_we_o  = bus_we_i && oam_sel_o && !is_byte ? memory_lanes : 4'd0;

  assign bus_rdata_o = {32{source_q[0]}} & io_rdata_i | {32{source_q[1]}} & pram_rdata_i |
                       {32{source_q[2]}} & vram_rdata_i | {32{source_q[3]}} & oam_rdata_i;

  always_ff @(posedge clk_i) begin
    source_q <= {oam_sel_o, vram_sel_o, pram_sel_o, io_sel_o};
    if (rst_i) bitmap_q <= 1'b0;
    else if (io_we_o[0] && addr_o == '0) bitmap_q <= wdata_o[2:0] >= 3'd3;
  end

  wire unused = ^bus_addr_i[23:17];
endmodule

`default_nettype wire
