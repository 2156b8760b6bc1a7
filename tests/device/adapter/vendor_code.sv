// What vendors' tools take, and a simulator may not. vendor.sh adds this to a core.
`include "vendor/outer.svh"

module vendor_code (
    input wire clk,
    input wire [7:0] line,
    input wire [31:0] word,
    output [7:0] total  // a net, assigned in a procedure
);
  logic [7:0] mixed, row[240], one_hot_value, full_value;
  logic [1:0] one_hot;  // neither bit is set before the first clock

  assign mixed[7] = 1'b1;
  always @(posedge clk) begin
    mixed[6:0] <= mixed[6:0] + 7'd3;
    one_hot <= {one_hot[0], !one_hot[0]};
    row[line] <= mixed;
    if (line == 200) for (int i = 0; i < 240; i++) row[i] <= `CLEARED;
    total <= row[line] + one_hot_value + full_value;
  end

  always_comb begin
    one_hot_value = 0;
    unique case (one_hot)
      2'b01: one_hot_value = 5;
      2'b10: one_hot_value = 6;
    endcase
  end

  always @*
    case (one_hot)  // synopsys full_case parallel_case
      2'b01: full_value = 7;
      2'b10: full_value = 8;
    endcase

  initial begin
    $dumpfile("own.vcd");
    $dumpvars;
  end

  always @(posedge clk) assert (word != 32'hFEED_0002) else $error("the wrong word");

  always @(posedge clk) begin
    if (word == 32'hFEED_0001) $display("cleared to %0d", row[3]);
    if (word == 32'hFEED_0003) repeat (50000) $display("again and again");
    if (word == 32'hFEED_0004) begin
      $display("no scene gets here");
    end
  end
endmodule
