/* The console around the PPU, as far as an exported ROM uses it. */
#ifndef SIM_CONVERT_ROM_CODE_CONSOLE_H
#define SIM_CONVERT_ROM_CODE_CONSOLE_H

enum {
    EWRAM = 0x02000000,
    IWRAM = 0x03000000,
    CARTRIDGE = 0x08000000,
    SRAM = 0x0E000000,
    CARTRIDGE_BYTES = 32 << 20,
    SRAM_BYTES = 0x8000,
};

/* Offsets from DOTCLOCK_IO. */
enum {
    IO_DMA0 = 0x0B0,
    IO_DMA3 = 0x0D4,
    IO_TIMER = 0x100,
    IO_KEYS = 0x130,
    IO_IF = 0x202,
    IO_WAITCNT = 0x204,
    IO_IME = 0x208,
};

enum { TIMER_ON = 1 << 23 }; /* In the word at IO_TIMER. It then counts every cycle. */

/* A channel's three words, and the bits of the last above its count. */
enum { DMA_SOURCE = 0, DMA_TARGET = 4, DMA_CONTROL = 8 };
enum { DMA_TARGET_STEP = 21, DMA_SOURCE_STEP = 23, DMA_TIMING = 28 }; /* Places of two bits. */
typedef enum { DMA_UP, DMA_DOWN, DMA_FIXED } dma_step;
typedef enum { DMA_NOW, DMA_AT_VBLANK, DMA_AT_HBLANK, DMA_AT_VIDEO } dma_timing;
enum { DMA_REPEAT = 1 << 25, DMA_WORDS = 1 << 26 };
#define DMA_ON 0x80000000U

/* After a DMA is requested the CPU runs on for so long, and the bus then idles for a cycle. It
 * idles for another after the last write. */
enum { DMA_CPU_CYCLES = 2 };

/* Of a halfword from the cartridge at the wait states of power-on, and more for the first. */
enum { CARTRIDGE_READ_CYCLES = 3, CARTRIDGE_SEEK_CYCLES = 2 };

enum {
    KEY_A = 1 << 0,
    KEY_B = 1 << 1,
    KEY_RIGHT = 1 << 4,
    KEY_LEFT = 1 << 5,
    KEY_UP = 1 << 6,
    KEY_DOWN = 1 << 7,
    KEY_ANY = 0xFF,
};

#endif
