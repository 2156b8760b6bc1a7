// One assertion, which its instance names. The modules' assertions exist only if the macro
// DOTCLOCK_ASSERTIONS is defined. They are modules because Verilator, Yosys and Icarus share no form
// of `assert` that has a name.
`ifdef DOTCLOCK_ASSERTIONS
`default_nettype none

module dotclock_assert (
    input wire clk_i,
    input wire rst_i,
    input wire holds_i  // at each clock edge after the first reset, and out of reset
);

  logic was_reset_q;

  initial was_reset_q = 1'b0;
  always @(posedge clk_i) if (rst_i) was_reset_q <= 1'b1;

  wire applies = was_reset_q && rst_i !== 1'b1;

`ifdef FORMAL
  always @* if (applies) assert (holds_i);
`else
  always @(posedge clk_i) if (applies && holds_i !== 1'b1) $fatal(1, "%m does not hold");
`endif

endmodule

`default_nettype wire
`endif
