#include "device/adapter/compile/backend.h"

/* The advice takes the pattern's first group in place of @. */
static const struct {
    const char *pattern, *advice;
} hints[] = {
    {"(?m)^(%Error.*dotclock_top\\.sv|.*dotclock_top\\.vhd):",
     "The wrapper must be named dotclock_adapter. It needs the ports that every wrapper has, and "
     "one for each pin that the config lists."},
    {"\\.v:\\d+:\\d+: (?:syntax error, u|U)nexpected '?([a-z_]+)",
     "If '@' is a name in a .v file, have those read as Verilog and not SystemVerilog, with this "
     "line in the config: flags +1364-2005ext+v"},
    {"(?:conflicting declaration of C function [^(\\n]*?|undefined reference to .)(\\w+)[(']",
     "The core imports the C function '@' by DPI. If its PPU needs that, name the C++ file that "
     "defines it in the config: flags FILE.cpp\nIf nothing calls it, hide the import, as with: "
     "patch FILE "
     "\"import \" \"// import \""},
    {"cannot find resource library \"(altera_mf)\"",
     "If the core takes only altsyncram from @, add this line to the config: glue altsyncram"},
    {"cannot find resource library \"(?!altera_mf)(\\w+)\"",
     "Name that library's files with a line in the config: library @ PATTERN"},
};

char *hint_for_build(const char *message) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++) {
        g_auto(GStrv) found = text_matches(hints[i].pattern, message);
        if (*found)
            g_string_replace(g_string_append(g_string_append_c(text, '\n'), hints[i].advice), "@",
                             *found, 0);
    }
    return g_string_free(text, false);
}
