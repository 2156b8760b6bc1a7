#include "device/vhdl/converted.h"

#include "base/error.h"

/* Copies the Verilog to a place named for its contents, so that an edit which leaves it as it was
 * needs no Verilator. */
static char *place_verilog(const build *native, const char *name, GError **error) {
    g_autofree char *product = g_path_get_dirname(native->notes);
    g_autofree char *original = g_build_filename(product, name, NULL);
    g_autofree char *text = text_read(original, error);
    g_autoptr(cache_slot) slot = text ? cache_open(text, error) : NULL;
    return slot ? cache_put(slot->folder, name, text, error) : NULL;
}

/* Builds GHDL's product as if it were the wrapper of a core in SystemVerilog. */
static build *verilate(const adapter *a, const build *native, GError **error) {
    g_autofree char *path = place_verilog(
        native, a->instrument == INSTRUMENT_NONE ? CONVERTED_FAST : CONVERTED_NAMED, error);
    if (!path)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(adapter_entry));
    g_array_append_vals(entries, &(adapter_entry){ENTRY_SOURCE, 0, {path}}, 1);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    adapter verilog = *a;
    verilog.language = LANGUAGE_SV;
    verilog.folder = folder;
    verilog.program = NULL;
    verilog.entries = entries;
    verilog.flags = verilog.run_flags = none;
    return build_simulator(&verilog, error);
}

/* What the guard found, which is kept for as long as both builds are. */
static char *guarded(const adapter *a, const build *native, const build *b, GError **error) {
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, b->digest, -1);
    g_autofree char *path = g_strdup_printf("%s.guard-%s", native->notes, sum);
    g_autofree char *finding = text_read(path, NULL);
    g_autoptr(GError) cause = NULL;
    if (finding)
        return g_steal_pointer(&finding);
    if (!(finding = guard_compare(a, native, b, &cause)))
        return no_result(fail_at(error, a->path, 0, "%s", cause->message));
    return g_file_set_contents(path, finding, -1, error) ? g_steal_pointer(&finding) : NULL;
}

build *converted_build(const adapter *a, GError **error) {
    adapter plain = *a;
    plain.instrument = INSTRUMENT_NONE;
    g_autoptr(build) native = build_simulator(&plain, error);
    g_autoptr(build) b = native ? verilate(a, native, error) : NULL;
    if (!b || a->instrument == INSTRUMENT_TRACE) /* That one gives no verdicts. */
        return g_steal_pointer(&b);
    g_autofree char *finding = guarded(&plain, native, b, error);
    if (!finding)
        return NULL;
    b->remark = g_strdup_printf("converted, and compared with %s: %s", native->tool, finding);
    return g_steal_pointer(&b);
}
