// The display registers, for a PPU that takes them as inputs.
//
// The register at byte offset n is registers_o[8*n+:16]. Bit n of written_o is high in the cycle
// after a write to byte n, as the affine reference points need.
`default_nettype none

module dotclock_glue_registers (
    // From dotclock_glue_decode
    input wire clk_i,
    input wire rst_i,
    input wire [16:0] addr_i,
    input wire [31:0] wdata_i,
    input wire [3:0] io_we_i,
    output logic [31:0] io_rdata_o,

    // To and from the PPU
    output logic [703:0] registers_o,
    output logic [87:0] written_o,
    input wire [7:0] vcount_i,
    input wire vblank_i, hblank_i, vmatch_i
);
  localparam int BYTES = 'h58;
  localparam logic [703:0] IDENTITY = 704'h0100_0000_0000_0100;  // PD, PC, PB and PA

  always_ff @(posedge clk_i) begin
    written_o <= '0;
    if (rst_i) registers_o <= IDENTITY << 8 * 'h20 | IDENTITY << 8 * 'h30;
    else
      for (int lane = 0; lane < 4; lane++)
        if (io_we_i[lane] && 32'(addr_i) < BYTES) begin
          registers_o[8*(32'(addr_i)+lane)+:8] <= wdata_i[8*lane+:8];
          written_o[32'(addr_i)+lane] <= 1'b1;
        end

    case (addr_i)
      'h00: io_rdata_o <= registers_o[8*'h00+:32] & 32'h0001_FFF7;
      'h04: io_rdata_o <= {8'd0, vcount_i, registers_o[8*'h04+:16] & 16'hFF38} | 32'({vmatch_i, hblank_i, vblank_i});
      'h08: io_rdata_o <= registers_o[8*'h08+:32] & 32'hDFFF_DFFF;
      'h0C: io_rdata_o <= registers_o[8*'h0C+:32];
      'h48: io_rdata_o <= registers_o[8*'h48+:32] & 32'h3F3F_3F3F;
      'h50: io_rdata_o <= registers_o[8*'h50+:32] & 32'h1F1F_3FFF;
      default: io_rdata_o <= '0;
    endcase
  end
endmodule

`default_nettype wire
