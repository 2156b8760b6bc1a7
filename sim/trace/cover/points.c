#include "trace/cover/points.h"

static const struct {
    rule_id rule;
    const char *name, *meaning, *axes;
} groups[COVER_GROUPS] = {
#define GROUP(symbol, rule, name, meaning, axes) {RULE_##rule, name, meaning, axes},
#include "trace/cover/points.def"
#undef GROUP
};

/* Adds a point for each combination of the words in `axes`, the last of which runs fastest. */
static void add_points(GArray *points, cover_group group, const char *stem, char *const *axes,
                       unsigned *word_counts) {
    if (!*axes) {
        const cover_point point = {g_strdup(stem), groups[group].rule, groups[group].meaning};
        g_array_append_val(points, point);
        return;
    }
    g_auto(GStrv) words = g_strsplit(*axes, " ", -1);
    *word_counts = g_strv_length(words);
    for (char **word = words; *word; word++) {
        g_autofree char *name = g_strjoin("/", stem, *word, NULL);
        add_points(points, group, name, axes + 1, word_counts + 1);
    }
}

const cover_catalogue *cover_points(void) {
    static cover_catalogue catalogue;
    if (catalogue.points)
        return &catalogue;
    catalogue.points = g_array_new(false, false, sizeof(cover_point));
    for (cover_group group = 0; group < COVER_GROUPS; group++) {
        catalogue.groups[group].first = catalogue.points->len;
        for (size_t axis = 0; axis < COVER_AXES; axis++)
            catalogue.groups[group].words[axis] = 1;
        g_autofree char *stem =
            g_strjoin("/", rule_names[groups[group].rule], groups[group].name, NULL);
        g_auto(GStrv) axes = g_strsplit(groups[group].axes, " | ", COVER_AXES);
        add_points(catalogue.points, group, stem, axes, catalogue.groups[group].words);
    }
    return &catalogue;
}
