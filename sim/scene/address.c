#include "scene/address.h"

#include "base/digits.h"
#include "dotclock/hardware.h"

#include <glib.h>

enum { REGION_SHIFT = 24 };

/* clang-format off */
#define HALF(name, offset) {name, DOTCLOCK_IO + (offset), 2}
#define WORD(name, offset) {name, DOTCLOCK_IO + (offset), 4}
const named_address named_addresses[] = {
    HALF("DISPCNT", 0x00), HALF("GREENSWAP", 0x02), HALF("DISPSTAT", 0x04), HALF("VCOUNT", 0x06),
    HALF("BG0CNT", 0x08),  HALF("BG1CNT", 0x0A),    HALF("BG2CNT", 0x0C),   HALF("BG3CNT", 0x0E),
    HALF("BG0HOFS", 0x10), HALF("BG0VOFS", 0x12),   HALF("BG1HOFS", 0x14),  HALF("BG1VOFS", 0x16),
    HALF("BG2HOFS", 0x18), HALF("BG2VOFS", 0x1A),   HALF("BG3HOFS", 0x1C),  HALF("BG3VOFS", 0x1E),
    HALF("BG2PA", 0x20),   HALF("BG2PB", 0x22),     HALF("BG2PC", 0x24),    HALF("BG2PD", 0x26),
    WORD("BG2X", 0x28),    WORD("BG2Y", 0x2C),
    HALF("BG3PA", 0x30),   HALF("BG3PB", 0x32),     HALF("BG3PC", 0x34),    HALF("BG3PD", 0x36),
    WORD("BG3X", 0x38),    WORD("BG3Y", 0x3C),
    HALF("WIN0H", 0x40),   HALF("WIN1H", 0x42),     HALF("WIN0V", 0x44),    HALF("WIN1V", 0x46),
    HALF("WININ", 0x48),   HALF("WINOUT", 0x4A),    HALF("MOSAIC", 0x4C),
    HALF("BLDCNT", 0x50),  HALF("BLDALPHA", 0x52),  HALF("BLDY", 0x54),
    {"PRAM", DOTCLOCK_PRAM, DOTCLOCK_PRAM_BYTES},
    {"VRAM", DOTCLOCK_VRAM, DOTCLOCK_VRAM_BYTES},
    {"OAM", DOTCLOCK_OAM, DOTCLOCK_OAM_BYTES},
    {NULL, 0, 0},
};
/* clang-format on */

enum { MEMORIES = 3, FIRST_MEMORY = G_N_ELEMENTS(named_addresses) - 1 - MEMORIES };

const named_address *address_named(const char *name) {
    for (const named_address *entry = named_addresses; entry->name; entry++)
        if (g_ascii_strcasecmp(entry->name, name) == 0)
            return entry;
    return NULL;
}

static const named_address *memory_at(uint32_t address) {
    const uint32_t index = (address - DOTCLOCK_PRAM) >> REGION_SHIFT;
    return index < MEMORIES ? &named_addresses[FIRST_MEMORY + index] : NULL;
}

const named_address *address_owner(uint32_t address) {
    if (address >= DOTCLOCK_PRAM)
        return memory_at(address);
    for (size_t i = 0; i < FIRST_MEMORY; i++)
        if (address - named_addresses[i].address < named_addresses[i].bytes)
            return &named_addresses[i];
    return NULL;
}

bool address_valid(int64_t address) {
    return address >= DOTCLOCK_IO && address <= UINT32_MAX &&
           (address < DOTCLOCK_IO + DOTCLOCK_IO_BYTES || memory_at(address));
}

address_text address_format(uint32_t address) {
    const named_address *owner = address_owner(address);
    address_text out;
    char *end = g_stpcpy(out.text, owner ? owner->name : "");
    if (!owner)
        digits_append(end, "0x", address, 16, 8);
    else if (address != owner->address) /* Within a register, the offset is one digit. */
        digits_append(end, address < DOTCLOCK_PRAM ? "+" : "+0x", address - owner->address, 16, 1);
    return out;
}
