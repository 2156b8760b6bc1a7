#include "convert/record/tap.h"

#include "scene/address.h"

enum { REGISTERS = 16, RESET_PRAM = 0x04, RESET_VRAM = 0x08, RESET_OAM = 0x10 };

/* libmgba's hooks take no context. */
static struct {
    struct ARMMemory memory; /* The hooks that were replaced. */
    struct ARMInterruptHandler handlers;
    tap_listener *listener;
    void *context;
} tap;

/* A byte fills a halfword, and a write to a register may act even if it changes nothing. */
static bool changes(struct ARMCore *cpu, dotclock_size size, uint32_t address, uint32_t value) {
    if (address < DOTCLOCK_PRAM)
        return true;
    if (size == DOTCLOCK_WORD)
        return GBAView32(cpu, address) != value;
    return GBAView16(cpu, address) != (size == DOTCLOCK_BYTE ? value * 0x0101 : value);
}

static void tell(struct ARMCore *cpu, dotclock_size size, uint32_t address, uint32_t value) {
    address &= -(1U << size);
    if (address_valid(address))
        tap.listener(tap.context, size, address, value, changes(cpu, size, address, value));
}

static void store8(struct ARMCore *cpu, uint32_t address, int8_t value, int *cycles) {
    tell(cpu, DOTCLOCK_BYTE, address, (uint8_t)value);
    tap.memory.store8(cpu, address, value, cycles);
}

static void store16(struct ARMCore *cpu, uint32_t address, int16_t value, int *cycles) {
    tell(cpu, DOTCLOCK_HALF, address, (uint16_t)value);
    tap.memory.store16(cpu, address, value, cycles);
}

static void store32(struct ARMCore *cpu, uint32_t address, int32_t value, int *cycles) {
    tell(cpu, DOTCLOCK_WORD, address, (uint32_t)value);
    tap.memory.store32(cpu, address, value, cycles);
}

/* In every direction, the lowest register goes to the lowest address. */
static uint32_t store_multiple(struct ARMCore *cpu, uint32_t base, int mask,
                               enum LSMDirection direction, int *cycles) {
    const bool down = direction & LSM_D, before = direction & LSM_B;
    uint32_t address = base - (down ? 4 * __builtin_popcount(mask) : 0) + (down == before ? 0 : 4);
    for (int i = 0; i < REGISTERS; i++)
        if (mask >> i & 1) {
            tell(cpu, DOTCLOCK_WORD, address, (uint32_t)cpu->gprs[i] + (i == ARM_PC ? 4 : 0));
            address += 4;
        }
    return tap.memory.storeMultiple(cpu, base, mask, direction, cycles);
}

static void tell_cleared(struct ARMCore *cpu, uint32_t base, uint32_t bytes) {
    for (uint32_t offset = 0; offset < bytes; offset += 4)
        tell(cpu, DOTCLOCK_WORD, base + offset, 0);
}

/* mGBA's RegisterRamReset clears the memories behind the store hooks' back. It forces blank first,
 * and that write has to stay in front of these. */
static void tell_call(struct ARMCore *cpu, int number) {
    if (number != GBA_SWI_REGISTER_RAM_RESET)
        return;
    tell(cpu, DOTCLOCK_HALF, DOTCLOCK_IO + DOTCLOCK_DISPCNT, DOTCLOCK_DISPCNT_BLANK);
    if (cpu->gprs[0] & RESET_PRAM)
        tell_cleared(cpu, DOTCLOCK_PRAM, DOTCLOCK_PRAM_BYTES);
    if (cpu->gprs[0] & RESET_OAM)
        tell_cleared(cpu, DOTCLOCK_OAM, DOTCLOCK_OAM_BYTES);
    if (cpu->gprs[0] & RESET_VRAM)
        tell_cleared(cpu, DOTCLOCK_VRAM, DOTCLOCK_VRAM_BYTES);
}

static void call_from_thumb(struct ARMCore *cpu, int immediate) {
    tell_call(cpu, immediate);
    tap.handlers.swi16(cpu, immediate);
}

static void call_from_arm(struct ARMCore *cpu, int immediate) {
    tell_call(cpu, immediate >> 16);
    tap.handlers.swi32(cpu, immediate);
}

void tap_install(emulator *e, tap_listener *listener, void *context) {
    struct ARMCore *cpu = e->core->cpu;
    tap.memory = cpu->memory;
    tap.handlers = cpu->irqh;
    tap.listener = listener;
    tap.context = context;
    cpu->memory.store8 = store8;
    cpu->memory.store16 = store16;
    cpu->memory.store32 = store32;
    cpu->memory.storeMultiple = store_multiple;
    cpu->irqh.swi16 = call_from_thumb;
    cpu->irqh.swi32 = call_from_arm;
}
