  // The file delay.hex, in the folder of the run, says by how many cycles BG0HOFS is late.
  logic [5:0] delay[1];
  initial $readmemh("delay.hex", delay);

  logic [15:0] past_q[64];
  logic [5:0] now_q;
  wire [63:0] late_hofs = {hofs[63:16], delay[0] == '0 ? hofs[15:0] : past_q[now_q-delay[0]]};

  always_ff @(posedge clk_i) begin
    if (ce_i) begin
      past_q[now_q] <= hofs[15:0];
      now_q <= now_q + 6'd1;
    end
  end

