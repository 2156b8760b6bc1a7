// One pixel of one background layer: text, affine or bitmap.
/* verilator lint_off UNUSEDSIGNAL */  // it takes all of the registers, and needs a few
module example_background
  import example_pkg::*;
(
    input registers_t r,
    input logic [1:0] layer,
    input logic [7:0] x, line,
    input logic [3:0] mosaic_row,
    input logic signed [27:0] origin_x, origin_y,

    // Halfword ports
    output logic [15:0] map_addr, tile_addr,
    output logic [7:0] palette_addr,
    input logic [15:0] map_data, tile_data, palette_data,

    output pixel_t pixel
);
  bgcnt_t control;
  assign control = r.bgcnt[layer];
  wire is_text = r.mode == 0 || r.mode == 1 && layer < 2;
  wire is_affine = r.mode == 1 && layer == 2 || r.mode == 2 && layer >= 2;
  wire is_bitmap = r.mode inside {3, 4, 5} && layer == 2;
  wire is_direct = is_bitmap && r.mode != 4;

  wire [8:0] text_x = 9'(x) + 9'(r.scroll[layer].x);
  wire [8:0] text_y = 9'(line) + 9'(r.scroll[layer].y) - (control.mosaic ? 9'(mosaic_row) : 9'd0);
  wire [1:0] block = control.size == 3 ? {text_y[8], text_x[8]} : 2'(|(control.size & {text_y[8], text_x[8]}));

  int u, v, affine_size, entry;
  assign u = int'(28'(origin_x + 28'(r.affine[layer[0]].pa) * signed'(28'(x)))) >>> 8;
  assign v = int'(28'(origin_y + 28'(r.affine[layer[0]].pc) * signed'(28'(x)))) >>> 8;
  assign affine_size = 128 << control.size;
  assign entry = (v & affine_size - 1) / 8 * (affine_size / 8) + (u & affine_size - 1) / 8;
  assign map_addr = 16'(control.map_base) * 1024 +
      (is_text ? 16'({block, text_y[7:3], text_x[7:3]}) : 16'(entry / 2));

  logic [17:0] nibble;
  logic covered;
  always_comb begin
    if (is_text) begin
      nibble = 18'({map_data[9:0], text_y[2:0] ^ {3{map_data[11]}}, text_x[2:0] ^ {3{map_data[10]}}});
      nibble = (nibble << control.deep) + 18'(control.tile_base) * 'h8000;
      covered = !nibble[17];
    end else if (is_bitmap) begin
      nibble = 18'(v * (r.mode == 5 ? 160 : 240) + u) << (is_direct ? 2 : 1);
      nibble += r.page && r.mode != 3 ? 18'h14000 : 18'd0;
      covered = u >= 0 && v >= 0 && (r.mode == 5 ? u < 160 && v < 128 : u < 240 && v < 160);
    end else begin
      nibble = 18'({control.tile_base, map_data[8*entry[0]+:8], v[2:0], u[2:0], 1'b0});
      covered = is_affine && (control.wrap || ((u | v) & -affine_size) == 0);
    end
  end

  assign tile_addr = nibble[17:2];
  assign palette_addr = texel(tile_data, nibble[1:0], control.deep || !is_text, map_data[15:12]);
  assign pixel = {covered && (is_direct || palette_addr != 0), is_direct ? tile_data[14:0] : palette_data[14:0]};
endmodule
