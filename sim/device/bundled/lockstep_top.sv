// The bundled PPU as the harness sees it. Each change of tick_i starts a cycle, with the inputs that
// were set before it. As those are registered, Verilator evaluates the design once a cycle.
`default_nettype none

module lockstep_top (
    input wire        tick_i,
    input wire        rst_i,
    input wire        bus_req_i,
    input wire        bus_we_i,
    input wire [ 1:0] bus_size_i,
    input wire [27:0] bus_addr_i,
    input wire [31:0] bus_wdata_i,

    `include "pin_ports.svh"

    // The probes of probes.def
    output wire [10:0] cycle_o,
    output wire [ 7:0] line_o,
    output wire [ 6:0] lookup_entry_o,
    output wire        draw_busy_o,
    output wire [ 6:0] draw_column_o,
    output wire [27:0] bg2_x_o,
    output wire [27:0] bg2_y_o,
    output wire [27:0] bg3_x_o,
    output wire [27:0] bg3_y_o,
    output wire [27:0] bg2_x_origin_o,
    output wire [27:0] bg2_y_origin_o,
    output wire [27:0] bg3_x_origin_o,
    output wire [27:0] bg3_y_origin_o
);

  logic tock_q;
  wire clk_i = tick_i ^ tock_q;

  logic rst_q, req_q, we_q;
  logic [1:0] size_q;
  logic [27:0] addr_q;
  logic [31:0] wdata_q;

  always_ff @(posedge clk_i) begin
    tock_q  <= tick_i;
    rst_q   <= rst_i;
    req_q   <= bus_req_i;
    we_q    <= bus_we_i;
    size_q  <= bus_size_i;
    addr_q  <= bus_addr_i;
    wdata_q <= bus_wdata_i;
  end

  dotclock_ppu u_ppu (
      .rst_i      (rst_q),
      .ce_i       (1'b1),
      .bus_req_i  (req_q),
      .bus_we_i   (we_q),
      .bus_size_i (size_q),
      .bus_addr_i (addr_q),
      .bus_wdata_i(wdata_q),
      .*
  );

`ifndef NO_PROBES
  assign cycle_o        = u_ppu.u_timing.cycle_q;
  assign line_o         = u_ppu.u_timing.line_q;
  assign lookup_entry_o = u_ppu.u_sprites.u_lookup.entry_q;
  assign draw_busy_o    = u_ppu.u_sprites.u_draw.busy_q;
  assign draw_column_o  = u_ppu.u_sprites.u_draw.column_q;
  assign bg2_x_o        = u_ppu.u_affine.u_bg2_x.running_q;
  assign bg2_y_o        = u_ppu.u_affine.u_bg2_y.running_q;
  assign bg3_x_o        = u_ppu.u_affine.u_bg3_x.running_q;
  assign bg3_y_o        = u_ppu.u_affine.u_bg3_y.running_q;
  assign bg2_x_origin_o = u_ppu.u_affine.u_bg2_x.origin_q;
  assign bg2_y_origin_o = u_ppu.u_affine.u_bg2_y.origin_q;
  assign bg3_x_origin_o = u_ppu.u_affine.u_bg3_x.origin_q;
  assign bg3_y_origin_o = u_ppu.u_affine.u_bg3_y.origin_q;
`endif

endmodule

`default_nettype wire
