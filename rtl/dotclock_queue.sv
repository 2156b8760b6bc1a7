// Carries each layer's pixel from its delivery to composition.
// affine-undelivered: a column that a layer did not deliver arrives as 0, which is transparent.
//
// The four layers' palette indices go through one shift register, in the order of the text layers'
// turns. For column x:
//
//   4x+33      BG3's affine pixel arrives, and waits
//   4x+35      BG2's affine or bitmap pixel arrives, and waits
//   4x+36+n    BGn's text pixel arrives and enters, or else the pixel that waited does
//   4x+46      all four are at the far end
`default_nettype none

module dotclock_queue (
    input wire clk_i,
    input wire rst_i,
    input wire ce_i,

    input wire [1:0] phase_i,  // the cycle mod 4

    input wire        text_delivered_i,
    input wire [ 7:0] text_pixel_i,
    input wire [15:0] affine_pixel_i,

    // BG3-0, eight bits each, under the high byte of BG2's direct colour.
    output wire [39:0] pixels_o
);

  logic [47:0] near_q;
  logic [31:0] far_q;
  logic [15:0] bg2_q;
  logic [7:0] bg3_early_q, bg3_q;
  logic [7:0] direct_early_q, direct_q;

  wire [7:0] waiting = !phase_i[1] ? '0 : phase_i[0] ? bg3_q : bg2_q[7:0];

  always_ff @(posedge clk_i) begin
    if (ce_i) begin
      far_q  <= {near_q[7:0], far_q[31:8]};
      near_q <= {text_delivered_i ? text_pixel_i : waiting, near_q[47:8]};
      case (phase_i)
        2'd1: begin
          bg3_q <= bg3_early_q;
          bg3_early_q <= affine_pixel_i[7:0];
        end
        2'd2: begin
          direct_q <= direct_early_q;
          direct_early_q <= text_delivered_i ? '0 : bg2_q[15:8];
        end
        2'd3: bg2_q <= affine_pixel_i;
        default: ;
      endcase
    end
    if (rst_i) begin
      near_q <= '0;
      far_q <= '0;
      bg2_q <= '0;
      bg3_early_q <= '0;
      bg3_q <= '0;
      direct_early_q <= '0;
      direct_q <= '0;
    end
  end

  assign pixels_o = {direct_q, far_q};

endmodule

`default_nettype wire
