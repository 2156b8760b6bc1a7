/* The VPI module. It finds a map's signals in the design and follows their changes, so the bench
 * needs no edit. */
#include "base/error.h"
#include "bridges/session.h"
#include "device/dump/sampler.h"

#include <string.h>
#include <vpi_user.h>

#define MAP_OPTION "+dotclock_map="

/* VPI calls back with no context but its own, and there is one module per simulation. */
static struct {
    session *session;
    sampler *sampler;
    GPtrArray *handles; /* Of the variables; a variable's code is its index. */
    uint64_t time;      /* Of the step whose changes are coming in. */
} module;

static void call_back(PLI_INT32 reason, PLI_INT32 (*routine)(p_cb_data), vpiHandle object,
                      void *context) {
    static s_vpi_time no_delay = {.type = vpiSimTime};
    /* No value: GHDL 5 prints a line for each change whose value is suppressed. */
    s_cb_data data = {reason, routine, object, &no_delay, NULL, 0, context};
    vpi_register_cb(&data);
}

static int32_t bound(vpiHandle object, PLI_INT32 side, int32_t otherwise) {
    s_vpi_value value = {.format = vpiIntVal, .value.integer = otherwise};
    vpiHandle expression = vpi_handle(side, object);
    if (expression)
        vpi_get_value(expression, &value);
    return value.value.integer;
}

static void declare(catalog *signals, vpiHandle object, const char *name) {
    const int32_t width = vpi_get(vpiSize, object);
    if (width < 1)
        return;
    const bit_range plain = {width - 1, 0};
    const bit_range range = width == 1 ? plain
                                       : (bit_range){bound(object, vpiLeftRange, plain.left),
                                                     bound(object, vpiRightRange, plain.right)};
    const variable declared = {name, range_width(range) == (uint32_t)width ? range : plain, true,
                               module.handles->len};
    g_ptr_array_add(module.handles, object);
    catalog_declare(signals, &declared);
}

static void declare_scopes(catalog *signals, vpiHandle scopes, const char *outer) {
    static const PLI_INT32 kinds[] = {vpiNet, vpiReg, vpiVariables};
    for (vpiHandle scope; scopes && (scope = vpi_scan(scopes));) {
        g_autofree char *path = g_strconcat(outer, vpi_get_str(vpiName, scope), ".", NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
            vpiHandle objects = vpi_iterate(kinds[i], scope);
            for (vpiHandle object; objects && (object = vpi_scan(objects));) {
                g_autofree char *name = g_strconcat(path, vpi_get_str(vpiName, object), NULL);
                declare(signals, object, name);
            }
        }
        declare_scopes(signals, vpi_iterate(vpiInternalScope, scope), path);
    }
}

static void stop_at_fault(void) {
    if (module.session->status == STATUS_AGREE && session_update(module.session) != STATUS_AGREE)
        vpi_control(vpiFinish, 0);
}

static void read_variable(size_t code) {
    s_vpi_value value = {.format = vpiBinStrVal};
    vpi_get_value(g_ptr_array_index(module.handles, code), &value);
    if (!value.value.str ||
        !sampler_change(module.sampler, code, value.value.str, strlen(value.value.str)))
        follower_break(module.session->stream->follower, "the simulator cannot give the bits of %s",
                       vpi_get_str(vpiFullName, g_ptr_array_index(module.handles, code)));
}

static PLI_INT32 on_change(p_cb_data data) {
    s_vpi_time now = {.type = vpiSimTime};
    vpi_get_time(NULL, &now);
    const uint64_t time = (uint64_t)now.high << 32 | now.low;
    if (time != module.time) {
        module.time = time;
        sampler_step(module.sampler);
        stop_at_fault();
    }
    read_variable(((const tap *)data->user_data)->from.code);
    return 0;
}

/* Only value changes drive the follower: a synchronising callback at time 0 makes GHDL 2.0 lose
 * track of time. */
static void follow_variables(void) {
    g_autoptr(GHashTable) followed = g_hash_table_new(g_int64_hash, g_int64_equal);
    sampler *s = module.sampler;
    for (tap *t = s->taps; t < s->taps + s->tap_count; t++) {
        if (g_hash_table_add(followed, &t->from.code)) {
            read_variable(t->from.code);
            call_back(cbValueChange, on_change, g_ptr_array_index(module.handles, t->from.code), t);
        }
    }
}

static PLI_INT32 on_end(p_cb_data data) {
    (void)data;
    sampler_step(module.sampler);
    session_finish(module.session);
    return 0;
}

static const char *map_path(void) {
    s_vpi_vlog_info info = {0};
    vpi_get_vlog_info(&info);
    for (int i = 0; i < info.argc; i++)
        if (g_str_has_prefix(info.argv[i], MAP_OPTION))
            return info.argv[i] + strlen(MAP_OPTION);
    return NULL;
}

static bool attach(const char *path, GError **error) {
    if (!path)
        return fail(error, "name a map with " MAP_OPTION "FILE");
    g_autoptr(signal_map) map = map_load(path, error);
    if (!map)
        return false;
    g_autoptr(catalog) signals = catalog_new(map);
    module.handles = g_ptr_array_new();
    declare_scopes(signals, vpi_iterate(vpiModule, NULL), "");
    module.session->span = map->span;
    module.sampler = sampler_new(map, signals, module.session->stream->follower, error);
    return module.sampler && map_apply(map, module.session->stream->follower, error);
}

static PLI_INT32 on_start(p_cb_data data) {
    (void)data;
    const char *path = map_path();
    module.session = session_of(session_open(path ? path : "VPI"));
    g_autoptr(GError) error = NULL;
    if (attach(path, &error)) {
        follow_variables();
        call_back(cbEndOfSimulation, on_end, NULL, NULL);
    } else {
        follower_break(module.session->stream->follower, "%s", error->message);
        stop_at_fault();
    }
    return 0;
}

static void on_load(void) {
    call_back(cbStartOfSimulation, on_start, NULL, NULL);
}

__attribute__((visibility("default"))) void (*vlog_startup_routines[])(void) = {on_load, NULL};
