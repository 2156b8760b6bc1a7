#include "vectors/shipped.h"

GPtrArray *suite;

int load_suite(void **state G_GNUC_UNUSED) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) paths = scene_find((char *[]){"../../vectors", NULL}, &error);
    suite = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free);
    for (guint i = 0; !error && i < paths->len; i++)
        if (!strstr(paths->pdata[i], "/console/"))
            g_ptr_array_add(suite, scene_load(paths->pdata[i], &error));
    if (error)
        print_error("%s\n", error->message);
    return error != NULL;
}

int free_suite(void **state G_GNUC_UNUSED) {
    g_ptr_array_unref(suite);
    return 0;
}
