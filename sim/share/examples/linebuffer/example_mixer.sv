// Picks the top two layers of a pixel, and applies the colour effect.
/* verilator lint_off UNUSEDSIGNAL */  // it takes all of the registers, and needs a few
module example_mixer
  import example_pkg::*;
(
    input registers_t r,
    input logic [4:0] shown,
    input logic [1:0] in_window,
    input pixel_t [3:0] backgrounds,
    input sprite_pixel_t sprite,
    input logic [14:0] sprite_color, backdrop,
    input logic [4:0] bldy,
    output logic [14:0] color
);
  localparam logic [2:0] OBJ = 4, BACKDROP = 5;
  localparam logic [1:0] NONE = 0, ALPHA = 1, BRIGHTEN = 2, DARKEN = 3;

  function automatic int weight(logic [4:0] coefficient);
    return coefficient > 16 ? 16 : int'(coefficient);
  endfunction

  function automatic logic [4:0] apply(logic [1:0] effect, int top, int under);
    int sum = (top * weight(r.eva[4:0]) + under * weight(r.evb[4:0])) >> 4;
    int fade = weight(bldy);
    case (effect)
      ALPHA: return sum > 31 ? 5'd31 : 5'(sum);
      BRIGHTEN: return 5'((top * (16 - fade) + 31 * fade) >> 4);
      DARKEN: return 5'(top - ((top * fade) >> 4));  // FAULT 2: should be (top * (16 - fade)) >> 4
      default: return 5'(top);
    endcase
  endfunction

  logic [5:0] allowed;  // the five layers, and effects
  always_comb
    if (r.windows == 0) allowed = '1;
    else if (r.windows[0] && in_window[0]) allowed = r.in_window[0][5:0];
    else if (r.windows[1] && in_window[1]) allowed = r.in_window[1][5:0];
    else if (r.windows[2] && shown[OBJ] && sprite.window) allowed = r.in_obj_window[5:0];
    else allowed = r.outside[5:0];

  struct packed {
    logic [2:0] layer;
    logic [14:0] color;
  } top, under;
  logic [1:0] effect;

  always_comb begin
    top   = {BACKDROP, backdrop};
    under = top;
    for (int prio = 3; prio >= 0; prio--) begin
      for (int n = 3; n >= 0; n--)
        if (shown[n] && allowed[n] && backgrounds[n].opaque && r.bgcnt[n].prio == 2'(prio))
          {under, top} = {top, 3'(n), backgrounds[n].color};
      if (shown[OBJ] && allowed[OBJ] && sprite.index != 0 && sprite.prio == 2'(prio))
        {under, top} = {top, OBJ, sprite_color};
    end

    effect = allowed[5] && r.first_targets[top.layer] ? r.effect : NONE;
    if (!r.second_targets[under.layer]) effect = effect == ALPHA ? NONE : effect;
    else if (top.layer == OBJ && sprite.semi) effect = ALPHA;
    for (int low = 0; low < 15; low += 5)
      color[low+:5] = apply(effect, int'(top.color[low+:5]), int'(under.color[low+:5]));
  end
endmodule
