// Draws the next line's sprites into a line buffer, an entry or a column in each fast clock. That is
// time for some 4,500 pixels, so the console's sprite limit is missing.
/* verilator lint_off UNUSEDSIGNAL */  // it takes all of the registers, and needs a few
module example_sprites
  import example_pkg::*;
(
    input logic fast_clk, start,
    input registers_t r,
    input logic [7:0] next_line,

    output logic [6:0] entry,
    output logic [4:0] matrix_index,
    output logic [15:0] tile_addr,
    input logic [15:0] attr0, attr1, attr2, tile_data,
    input logic signed [15:0] pa, pb, pc, pd,

    input logic [8:0] read_addr,  // the line's parity, and x
    output sprite_pixel_t read_data
);
  // Widths and heights in tiles, by shape and size.
  localparam int WIDTHS[16] = '{1, 2, 4, 8, 2, 4, 4, 8, 1, 1, 2, 4, 1, 1, 1, 1};
  localparam int HEIGHTS[16] = '{1, 2, 4, 8, 1, 1, 2, 4, 2, 4, 4, 8, 1, 1, 1, 1};

  enum logic [1:0] {IDLE, CLEAR, DRAW} state;
  sprite_pixel_t buffer[512];
  logic [7:0] line, column;
  logic [3:0] mosaic_row;
  assign read_data = buffer[read_addr];

  wire is_affine = attr0[8], is_window = attr0[11:10] == 2, deep = attr0[13];
  wire mosaic = attr0[12] && !is_window;
  assign matrix_index = attr1[13:9];

  int width, height, box_width, box_height, row, x, u, v, tile;
  logic on_line;
  logic [15:0] nibble;
  always_comb begin
    width = 8 * WIDTHS[{attr0[15:14], attr1[15:14]}];
    height = 8 * HEIGHTS[{attr0[15:14], attr1[15:14]}];
    box_width = width << attr0[9];
    box_height = height << attr0[9];
    row = int'(line) - int'(attr0[7:0]) + (int'(attr0[7:0]) + box_height > 255 ? 256 : 0);
    on_line = attr0[9:8] != 2'b10 && row >= 0 && row < box_height;
    if (mosaic) row = row < int'(mosaic_row) ? 0 : row - int'(mosaic_row);
    x = int'(attr1[8:0]) - (attr1[8:0] >= 240 ? 512 : 0) + int'(column);

    if (is_affine) begin
      u = (pa * (int'(column) - box_width / 2) + pb * (row - box_height / 2) >>> 8) + width / 2;
      v = (pc * (int'(column) - box_width / 2) + pd * (row - box_height / 2) >>> 8) + height / 2;
    end else begin
      u = attr1[12] ? width - 1 - int'(column) : int'(column);
      v = attr1[13] ? height - 1 - row : row;
    end

    tile = int'(attr2[9:0]);
    if (r.obj_1d) tile += (v >> 3) * (width >> 3) + (u >> 3) << deep;
    else tile = (tile & ~31) + (v >> 3) * 32 + ((tile & ~int'(deep)) + (u >> 3 << deep) & 31);
    nibble = 16'(tile * 64) + (16'({v[2:0], u[2:0]}) << deep);
  end
  assign tile_addr = {2'b10, nibble[15:2]};

  wire in_bitmap = r.mode >= 3 && !nibble[15];
  wire [7:0] index = in_bitmap ? 8'd0 : texel(tile_data, nibble[1:0], deep, attr2[15:12]);
  wire plotting = on_line && x >= 0 && x < 240 && u >= 0 && u < width && v >= 0 && v < height;
  wire [8:0] at = {line[0], x[7:0]};

  always_ff @(posedge fast_clk) begin
    column <= column + 8'd1;
    if (start) begin
      state <= CLEAR;
      {line, column, entry} <= {next_line, 8'd0, 7'd0};
      mosaic_row <= next_line == 0 ? 4'd0 : mosaic_step(mosaic_row, r.obj_mosaic_y);
    end else if (state == CLEAR) begin
      buffer[{line[0], column}] <= '0;
      if (&column) state <= r.layers[4] ? DRAW : IDLE;
    end else if (state == DRAW) begin
      if (plotting && is_window && index != 0) begin
        buffer[at].window <= 1'b1;
      end else if (plotting && (buffer[at].index == 0 || attr2[11:10] < buffer[at].prio)) begin
        {buffer[at].prio, buffer[at].mosaic} <= {attr2[11:10], mosaic};
        if (index != 0) {buffer[at].index, buffer[at].semi} <= {index, attr0[11:10] == 2'd1};
      end
      if (!on_line || int'(column) == box_width - 1) begin
        column <= '0;
        entry  <= entry + 7'd1;
        if (&entry) state <= IDLE;
      end
    end
  end
endmodule
