// VRAM, the palette and OAM, for a PPU that keeps them outside. No access ever waits.
//
// The PPU's ports take byte offsets, and answer at the next edge of ppu_clk_i. For more ports,
// instantiate this twice with the same writes.
`default_nettype none

module dotclock_glue_memories #(
    parameter int PORT_BITS = 16  // or 32, for the whole word that holds the address
) (
    // From dotclock_glue_decode
    input wire clk_i,
    input wire [16:0] addr_i,
    input wire [31:0] wdata_i,
    input wire [3:0] pram_we_i, vram_we_i, oam_we_i,
    output logic [31:0] pram_rdata_o, vram_rdata_o, oam_rdata_o,

    // From the PPU
    input wire ppu_clk_i,
    input wire [16:0] bg_addr_i, obj_addr_i,
    input wire [9:0] pal_addr_i, oam_addr_i,
    output logic [PORT_BITS-1:0] bg_data_o, obj_data_o, pal_data_o,
    output logic [31:0] oam_data_o
);
  localparam int HALF = 32 - PORT_BITS;  // where the upper halfword starts, if a port selects one
  logic [31:0] pram[256], vram[32768], oam[256];

  always_ff @(posedge clk_i) begin
    for (int lane = 0; lane < 4; lane++) begin
      if (pram_we_i[lane]) pram[addr_i[9:2]][8*lane+:8] <= wdata_i[8*lane+:8];
      if (vram_we_i[lane]) vram[addr_i[16:2]][8*lane+:8] <= wdata_i[8*lane+:8];
      if (oam_we_i[lane]) oam[addr_i[9:2]][8*lane+:8] <= wdata_i[8*lane+:8];
    end
    pram_rdata_o <= pram[addr_i[9:2]];
    vram_rdata_o <= vram[addr_i[16:2]];
    oam_rdata_o  <= oam[addr_i[9:2]];
  end

  always_ff @(posedge ppu_clk_i) begin
    bg_data_o  <= vram[bg_addr_i[16:2]][HALF*bg_addr_i[1]+:PORT_BITS];
    obj_data_o <= vram[obj_addr_i[16:2]][HALF*obj_addr_i[1]+:PORT_BITS];
    pal_data_o <= pram[pal_addr_i[9:2]][HALF*pal_addr_i[1]+:PORT_BITS];
    oam_data_o <= oam[oam_addr_i[9:2]];
  end

  wire unused = ^{addr_i[1:0], bg_addr_i[1:0], obj_addr_i[1:0], pal_addr_i[1:0], oam_addr_i[1:0]};
endmodule

`default_nettype wire
