// Follows a PPU's bus on the reference model and compares its outputs in every cycle. The ports are
// named as those of dotclock_ppu, and all are inputs. See docs/bridges.md.
module dotclock_checker #(
    parameter string Pins = "all",  // pins or groups to compare; the others may stay unconnected
    parameter string Variants = "",
    parameter string Zero = "",  // memories that start as zeros: "PRAM VRAM OAM"
    parameter string PramImage = "",
    parameter string VramImage = "",
    parameter string OamImage = "",
    parameter int StartLine = 0,  // where the PPU leaves reset
    parameter int StartCycle = 0,
    parameter int SkipCycles = 0,  // followed but not judged, after each reset
    parameter bit StopAtFault = 1'b1  // otherwise the run fails when it ends
) (
    input wire clk_i, rst_i, ce_i,
    input wire bus_req_i, bus_we_i,
    input wire [1:0] bus_size_i,
    input wire [27:0] bus_addr_i,
    input wire [31:0] bus_wdata_i,
    input wire [7:0] vcount_o,
    input wire vblank_o, hblank_o, vmatch_o,
    input wire irq_vblank_o, irq_hblank_o, irq_vcount_o,
    input wire dma_vblank_o, dma_hblank_o, dma_video_o,
    input wire bg_en_o,
    input wire [16:0] bg_addr_o,
    input wire oam_en_o,
    input wire [9:0] oam_addr_o,
    input wire obj_en_o,
    input wire [16:0] obj_addr_o,
    input wire pal_en_o,
    input wire [9:0] pal_addr_o,
    input wire bus_ready_o,
    input wire [3:0] bus_rlanes_o,
    input wire [31:0] bus_rdata_o,
    input wire pixel_valid_o,
    input wire [7:0] pixel_x_o, pixel_y_o,
    input wire [14:0] pixel_color_o
);
  import dotclock_dpi::*;

  function automatic int open_checker(string name);
    int opened = dotclock_checker_open(name, Pins, Variants, StartLine, StartCycle, SkipCycles);
    dotclock_checker_zero(opened, Zero);
    if (PramImage != "") dotclock_checker_load(opened, "PRAM", PramImage);
    if (VramImage != "") dotclock_checker_load(opened, "VRAM", VramImage);
    if (OamImage != "") dotclock_checker_load(opened, "OAM", OamImage);
    return opened;
  endfunction

  // Set before any initial block runs, so a bench can pass it to dotclock_checker_poke16().
  int handle = open_checker($sformatf("%m"));

  // The ports are read here, not through a wire, which could lag behind the clock.
  always @(posedge clk_i) begin
    automatic int verdict = dotclock_checker_edge(handle, {
      vcount_o, vblank_o, hblank_o, vmatch_o, irq_vblank_o, irq_hblank_o, irq_vcount_o,
      dma_vblank_o, dma_hblank_o, dma_video_o, bg_en_o, bg_addr_o, oam_en_o, oam_addr_o, obj_en_o,
      obj_addr_o, pal_en_o, pal_addr_o, bus_ready_o, bus_rlanes_o, bus_rdata_o, pixel_valid_o,
      pixel_x_o, pixel_y_o, pixel_color_o, rst_i, ce_i, bus_req_i, bus_we_i, bus_size_i, bus_addr_i,
      bus_wdata_i
    });
    if (verdict != 0 && StopAtFault) $fatal(1, "the dotclock checker found a fault");
  end

  final if (dotclock_checker_close(handle) != 0) $fatal(1, "the dotclock checker found a fault");

endmodule
