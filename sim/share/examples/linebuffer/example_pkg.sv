// The registers and pixels of the example core.
package example_pkg;
  typedef struct packed {
    logic [1:0] size;
    logic wrap;
    logic [4:0] map_base;
    logic deep, mosaic;
    logic [1:0] spare, tile_base, prio;
  } bgcnt_t;

  typedef struct packed {
    logic [31:0] y, x;
    logic signed [15:0] pd, pc, pb, pa;
  } affine_t;

  typedef struct packed {logic [7:0] first, past;} range_t;
  typedef struct packed {logic [15:0] y, x;} scroll_t;

  // From the last register down to the first.
  typedef struct packed {
    logic [31:0] bldy;
    logic [7:0] evb, eva, second_targets;
    logic [1:0] effect;
    logic [5:0] first_targets;
    logic [15:0] gap;
    logic [3:0] obj_mosaic_y, obj_mosaic_x, bg_mosaic_y, bg_mosaic_x;
    logic [7:0] in_obj_window, outside;
    logic [1:0][7:0] in_window;
    range_t [1:0] window_y, window_x;
    affine_t [1:0] affine;
    scroll_t [3:0] scroll;
    bgcnt_t [3:0] bgcnt;
    logic [15:0] vcount;
    logic [7:0] match_line, dispstat;
    logic [15:0] green_swap;
    logic [2:0] windows;
    logic [4:0] layers;
    logic blank, obj_1d, hblank_free, page, cgb;
    logic [2:0] mode;
  } registers_t;

  typedef struct packed {
    logic opaque;
    logic [14:0] color;
  } pixel_t;

  typedef struct packed {
    logic window, semi, mosaic;
    logic [1:0] prio;
    logic [7:0] index;  // 0 is no colour
  } sprite_pixel_t;

  function automatic logic [3:0] mosaic_step(logic [3:0] counter, logic [3:0] size);
    return counter == size ? 4'd0 : counter + 4'd1;
  endfunction

  // The palette index of the texel at a nibble address, in the halfword that holds it.
  function automatic logic [7:0] texel(logic [15:0] half, logic [1:0] nibble, logic deep,
                                       logic [3:0] bank);
    logic [3:0] shallow = half[4*nibble+:4];
    return deep ? half[8*nibble[1]+:8] : shallow == 0 ? 8'd0 : {bank, shallow};
  endfunction
endpackage
