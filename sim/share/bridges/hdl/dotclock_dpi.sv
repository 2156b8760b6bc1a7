// The reference model as a checker, through DPI-C. See docs/bridges.md.
package dotclock_dpi;

  // The PPU's outputs and then its inputs, in the order in which the C side unpacks them.
  typedef struct packed {
    logic [7:0] vcount;
    logic vblank, hblank, vmatch;
    logic irq_vblank, irq_hblank, irq_vcount;
    logic dma_vblank, dma_hblank, dma_video;
    logic bg_en;
    logic [16:0] bg_addr;
    logic oam_en;
    logic [9:0] oam_addr;
    logic obj_en;
    logic [16:0] obj_addr;
    logic pal_en;
    logic [9:0] pal_addr;
    logic bus_ready;
    logic [3:0] bus_rlanes;
    logic [31:0] bus_rdata;
    logic pixel_valid;
    logic [7:0] pixel_x, pixel_y;
    logic [14:0] pixel_color;
    logic rst, ce;
    logic bus_req, bus_we;
    logic [1:0] bus_size;
    logic [27:0] bus_addr;
    logic [31:0] bus_wdata;
  } signals_t;

  // Returns a handle. `pins` lists the pins or groups to compare, or is "all". The PPU leaves reset
  // in the given line and cycle, and the first `skip` cycles are not judged. A fault in any argument
  // is reported at the first edge.
  import "DPI-C" function int dotclock_checker_open(
    input string name, input string pins, input string variants,
    input int start_line, input int start_cycle, input int skip);

  // These tell the model what got into a memory other than over the bus: all zeros, a raw
  // little-endian image, or one halfword at a bus address.
  import "DPI-C" function void dotclock_checker_zero(input int handle, input string memories);
  import "DPI-C" function void dotclock_checker_load(
    input int handle, input string memory, input string path);
  import "DPI-C" function void dotclock_checker_poke16(
    input int handle, input int address, input int value);

  // Takes the signals as they are just before a rising clock edge. Returns 0 while all is well, 1
  // after a mismatch and 2 if the run cannot be judged. It prints the first fault.
  import "DPI-C" function int dotclock_checker_edge(input int handle, input signals_t signals);

  // Prints the verdict and returns it. A run that compared nothing gives 2.
  import "DPI-C" function int dotclock_checker_close(input int handle);

endpackage
