// The smallest PPU that can pass a scene: exact flags, the backdrop, and mode 3 untransformed.
module my_bare_ppu (
    input logic clk, reset,
    input logic [703:0] registers,
    input logic [87:0] written,
    output logic [16:0] bg_addr, obj_addr,
    output logic [9:0] pal_addr, oam_addr,
    input logic [15:0] bg_data, obj_data, pal_data,
    input logic [31:0] oam_data,
    output logic [7:0] vcount,
    output logic vblank, hblank, vmatch, pixel_valid,
    output logic [14:0] pixel
);
  int line_cycles = 1232, lines = 228, drawn = 160, cycle;
  initial begin
    void'($value$plusargs("line_cycles=%d", line_cycles));
    void'($value$plusargs("lines=%d", lines));
    void'($value$plusargs("drawn=%d", drawn));
  end

  always_ff @(posedge clk) begin
    cycle <= cycle == line_cycles - 1 ? 0 : cycle + 1;
    if (cycle == line_cycles - 2) vcount <= int'(vcount) == lines - 1 ? 8'd0 : vcount + 8'd1;
    vmatch <= vcount == registers[47:40];
    if (reset) {cycle, vcount} <= '0;
  end

  assign hblank = cycle >= 1006 && cycle < line_cycles - 1;
  assign vblank = vcount >= 160 && vcount < 227;
  assign bg_addr = 17'(2 * (240 * int'(vcount) + cycle / 4));
  assign {obj_addr, pal_addr, oam_addr} = '0;
  assign pixel_valid = int'(vcount) < drawn && cycle < 960 && cycle % 4 == 1;
  assign pixel = registers[10] ? bg_data[14:0] : pal_data[14:0];

  wire unused = ^{registers, written, bg_data[15], obj_data, pal_data[15], oam_data};
endmodule
