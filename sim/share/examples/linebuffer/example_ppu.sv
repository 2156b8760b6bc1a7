// An example PPU in the usual style. It draws each line into a buffer on a clock four times as fast
// as the console's, and sends it out in a burst during H-blank. It is written to be short, with a
// memory port wherever one is handy, and has four faults on purpose: search for FAULT.
module example_ppu
  import example_pkg::*;
(
    input logic clk, fast_clk, reset,

    input logic [14:0] word,
    input logic [31:0] wdata,
    input logic [3:0] io_we, pram_we, vram_we, oam_we,
    output logic [31:0] io_rdata, pram_rdata, vram_rdata, oam_rdata,

    output logic [7:0] vcount,
    output logic vblank, hblank, vmatch,
    output logic [2:0] irq, dma,

    output logic out_we,
    output logic [7:0] out_x, out_y,
    output logic [14:0] out_rgb
);
  localparam logic [10:0] DRAW_CYCLE = 40, BURST_CYCLE = 1010;

  // The CPU's side
  logic [21:0][31:0] io;
  logic [15:0] pram[512], vram[65536], oam[512];
  registers_t r;
  assign r = io;

  always_ff @(posedge clk) begin
    for (int lane = 0; lane < 4; lane++) begin
      if (io_we[lane] && word < 22) io[word][8*lane+:8] <= wdata[8*lane+:8];
    end
    for (int half = 0; half < 2; half++) begin
      if (pram_we[2*half]) pram[{word[7:0], half[0]}] <= wdata[16*half+:16];
      if (vram_we[2*half]) vram[{word, half[0]}] <= wdata[16*half+:16];
      if (oam_we[2*half]) oam[{word[7:0], half[0]}] <= wdata[16*half+:16];
      pram_rdata[16*half+:16] <= pram[{word[7:0], half[0]}];
      vram_rdata[16*half+:16] <= vram[{word, half[0]}];
      oam_rdata[16*half+:16]  <= oam[{word[7:0], half[0]}];
    end
    case (word)
      0: io_rdata <= io[0] & 32'h0001_FFF7;
      1: io_rdata <= {8'd0, vcount, r.match_line, 2'd0, r.dispstat[5:3], vmatch, hblank, vblank};
      2: io_rdata <= io[2] & 32'hDFFF_DFFF;
      18: io_rdata <= io[18] & 32'h3F3F_3F3F;
      20: io_rdata <= io[20] & 32'h1F1F_3FFF;
      default: io_rdata <= io[3];
    endcase
    if (reset) io <= '0;
  end

  // What changes once a line
  logic [10:0] cycle;
  logic [7:0] next_line;
  logic line_end;
  example_timing timing (.match_line(r.match_line), .irq_enable(r.dispstat[5:3]), .*);

  logic [2:0][5:0] delayed;  // forced blank and the layers' enables, on their way
  logic signed [27:0] origin_x[2], origin_y[2];
  logic [1:0] written_x, written_y, window_y;
  logic [3:0] mosaic_row;
  logic [4:0] bldy;
  wire [4:0] shown = r.layers & delayed[2][4:0];
  wire [3:0] next_mosaic_row = next_line == 0 ? 4'd0 : mosaic_step(mosaic_row, r.bg_mosaic_y);

  function automatic logic [27:0] step(logic layer, logic signed [15:0] delta);
    if (!shown[{2'b01, layer}] || (layer ? r.mode != 2 : r.mode == 0)) return '0;
    if (!r.bgcnt[{1'b1, layer}].mosaic) return 28'(delta);
    return next_mosaic_row == 0 ? 28'(delta) * (28'(r.bg_mosaic_y) + 1) : '0;
  endfunction

  always_ff @(posedge clk) begin
    if (cycle == 39) delayed[0] <= {r.blank, r.layers};
    if (line_end) begin
      delayed[2:1] <= delayed[1:0];
      mosaic_row <= next_mosaic_row;
      bldy <= r.bldy[4:0];  // FAULT 3: the console reads BLDY for each pixel
      {written_x, written_y} <= '0;
    end
    for (int n = 0; n < 2; n++) begin
      if (line_end) begin
        origin_x[n] <= written_x[n] || next_line == 0 ? 28'(r.affine[n].x) : origin_x[n] + step(n[0], r.affine[n].pb);
        origin_y[n] <= written_y[n] || next_line == 0 ? 28'(r.affine[n].y) : origin_y[n] + step(n[0], r.affine[n].pd);
        window_y[n] <= (window_y[n] || next_line == r.window_y[n].first) && next_line != r.window_y[n].past;
      end
      if (io_we != 0 && word == 15'(10 + 4 * n)) written_x[n] <= 1'b1;
      if (io_we != 0 && word == 15'(11 + 4 * n)) written_y[n] <= 1'b1;
    end
  end

  // Drawing: a layer in each fast clock, so a pixel in each cycle. The console takes four.
  logic drawing, bursting, mixing, last_parity;
  logic [7:0] x, mix_x;
  logic [1:0] layer, window_x;
  logic [3:0] bg_mosaic_column, obj_mosaic_column;
  pixel_t fetched;
  pixel_t [3:0] backgrounds;
  sprite_pixel_t new_sprite, sprite;
  logic [14:0] mixed, line_buffer[256];
  wire new_cycle = cycle[0] != last_parity;
  wire start = new_cycle && cycle == DRAW_CYCLE;

  logic [15:0] map_addr, tile_addr, sprite_addr;
  logic [7:0] palette_addr;
  logic [6:0] entry;
  logic [4:0] matrix_index;

  example_background background (
      .line(vcount), .origin_x(origin_x[layer[0]]), .origin_y(origin_y[layer[0]]),
      .map_data(vram[map_addr]), .tile_data(vram[tile_addr]), .palette_data(pram[{1'b0, palette_addr}]),
      .pixel(fetched), .*);

  example_sprites sprites (
      .start(start && next_line < 160), .tile_addr(sprite_addr), .tile_data(vram[sprite_addr]),
      .attr0(oam[{entry, 2'd0}]), .attr1(oam[{entry, 2'd1}]), .attr2(oam[{entry, 2'd2}]),
      .pa(oam[{matrix_index, 4'd3}]), .pb(oam[{matrix_index, 4'd7}]),
      .pc(oam[{matrix_index, 4'd11}]), .pd(oam[{matrix_index, 4'd15}]),
      .read_addr({vcount[0], x}), .read_data(new_sprite), .*);

  example_mixer mixer (
      .in_window(window_x & window_y), .sprite_color(pram[{1'b1, sprite.index}][14:0]),
      .backdrop(pram[0][14:0]), .color(mixed), .*);

  always_ff @(posedge fast_clk) begin
    last_parity <= cycle[0];
    {mixing, mix_x} <= {drawing && &layer, x};
    if (start) begin
      {drawing, x, layer, bg_mosaic_column, obj_mosaic_column} <= {1'b1, 18'd0};
    end else if (drawing) begin
      {drawing, x, layer} <= {1'b1, x, layer} + 11'd1;
      if (bg_mosaic_column == 0 || !r.bgcnt[layer].mosaic) backgrounds[layer] <= fetched;
      if (&layer) begin
        bg_mosaic_column  <= mosaic_step(bg_mosaic_column, r.bg_mosaic_x);
        obj_mosaic_column <= mosaic_step(obj_mosaic_column, r.obj_mosaic_x);
        if (obj_mosaic_column == 0 || !sprite.mosaic || !new_sprite.mosaic || new_sprite.prio < sprite.prio)
          sprite <= new_sprite;
        sprite.window <= new_sprite.window;
        for (int n = 0; n < 2; n++)
          window_x[n] <= (window_x[n] || x == r.window_x[n].first) && x != r.window_x[n].past;
      end
    end
    if (mixing) line_buffer[mix_x] <= r.blank || delayed[2][5] ? 15'h7FFF : mixed;
  end

  // The burst. FAULT 4: GREENSWAP should exchange the green of each pair of pixels here.
  always_ff @(posedge fast_clk) begin
    out_x <= bursting ? out_x + 8'd1 : 8'd0;
    bursting <= bursting ? out_x != 239 : new_cycle && cycle == BURST_CYCLE && vcount < 160;
  end
  assign out_we  = bursting;
  assign out_y   = vcount;
  assign out_rgb = {line_buffer[out_x][4:0], line_buffer[out_x][9:5], line_buffer[out_x][14:10]};
endmodule
