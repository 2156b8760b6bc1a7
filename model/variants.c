#include "dotclock/dotclock.h"

#include <stddef.h>

#define WORDS(symbol, name, description) {name, description},
static const struct { const char *name, *description; } words[] = {DOTCLOCK_VARIANT_LIST(WORDS)};

const char *dotclock_variant_name(unsigned index) {
    return index < DOTCLOCK_VARIANTS ? words[index].name : NULL;
}

const char *dotclock_variant_description(unsigned index) {
    return index < DOTCLOCK_VARIANTS ? words[index].description : NULL;
}
