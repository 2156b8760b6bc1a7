// Breaks the bus contract in the way that +misuse=N picks. The accesses after that must still be
// right, and with assertions one of them must stop the run.
`default_nettype none

module bus_tb;

  localparam logic [1:0] Half = 2'd1, Word = 2'd2;
  localparam logic [27:0] Vram = 28'h600_0000;
  localparam int Withdrawn = 1, ReplacedByRead = 2, NoSize = 3, UnknownAddress = 4, UnknownCe = 5;

  logic clk_i = 1'b0, rst_i = 1'b1, ce_i = 1'b1;
  logic bus_req_i = 1'b0, bus_we_i;
  logic [1:0] bus_size_i;
  logic [27:0] bus_addr_i;
  logic [31:0] bus_wdata_i;
  wire bus_ready_o;
  wire [31:0] bus_rdata_o;

  dotclock_ppu u_ppu (
      .clk_i, .rst_i, .ce_i, .bus_req_i, .bus_we_i, .bus_size_i, .bus_addr_i, .bus_wdata_i,
      .bus_ready_o, .bus_rdata_o
  );

  logic was_ready;

  task automatic clock;
    #1 was_ready = bus_ready_o;
    clk_i = 1'b1;
    #1 clk_i = 1'b0;
  endtask

  // One cycle of a request.
  task automatic offer(input logic we, input logic [1:0] size, input logic [27:0] addr,
                       input logic [31:0] data);
    {bus_req_i, bus_we_i, bus_size_i, bus_addr_i, bus_wdata_i} = {1'b1, we, size, addr, data};
    clock();
    bus_req_i = 1'b0;
  endtask

  task automatic write_word(input logic [27:0] addr, input logic [31:0] data);
    do offer(1'b1, Word, addr, data); while (!was_ready);
  endtask

  task automatic expect_half(input logic [27:0] addr, input logic [15:0] data);
    offer(1'b0, Half, addr, '0);
    if (!was_ready || bus_rdata_o[16*addr[1]+:16] !== data) begin
      $fatal(1, "%h reads %h, not %h", addr, bus_rdata_o, data);
    end
  endtask

  int misuse;

  initial begin
    if (!$value$plusargs("misuse=%d", misuse)) misuse = 0;
    clock();
    rst_i = 1'b0;
    write_word(Vram, 32'h2222_1111);
    write_word(Vram + 4, 32'h4444_3333);
    case (misuse)
      Withdrawn: begin
        offer(1'b1, Word, Vram + 8, '0);
        clock();
      end
      ReplacedByRead: begin
        offer(1'b0, Word, Vram, '0);
        expect_half(Vram + 4, 16'h3333);
      end
      NoSize: offer(1'b0, 2'd3, Vram, '0);
      UnknownAddress: offer(1'b0, Half, {Vram[27:3], 3'bx00}, '0);
      UnknownCe: begin
        ce_i = 1'bx;
        clock();
      end
      default: ;
    endcase
    write_word(Vram, 32'h6666_5555);
    expect_half(Vram, 16'h5555);
    expect_half(Vram + 2, 16'h6666);
    $display("PASS");
    $finish;
  end

endmodule

`default_nettype wire
