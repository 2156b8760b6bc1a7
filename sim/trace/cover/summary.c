/* The report: the total, then the points that were missed. */
#include "trace/cover/coverage.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

bool coverage_parse_required(const char *text, double *required, GError **error) {
    char *end = NULL;
    *required = text ? g_ascii_strtod(text, &end) : 0;
    return !text ||
           (end != text && (!*end || strcmp(end, "%") == 0) && *required >= 0 &&
            *required <= 100) ||
           fail(error, "--require takes a percentage from 0 to 100, not '%s'", text);
}

static size_t whole_rules(const coverage *c) {
    bool lacking[RULE_COUNT] = {false};
    for (size_t i = 0; i < cover_point_count(); i++)
        lacking[cover_point_at(i)->rule] |= !c->tallies[i].hits;
    size_t whole = 0;
    for (rule_id rule = 0; rule < RULE_COUNT; rule++)
        whole += !lacking[rule];
    return whole;
}

static void add_total(const coverage *c, const summary_options *options, bool enough,
                      GPtrArray *lines) {
    const size_t reached = coverage_reached(c), points = cover_point_count();
    g_autoptr(GString) notes = g_string_new(NULL);
    if (c->shard.count > 1)
        g_string_append_printf(notes, " (shard %u/%u)", c->shard.number, c->shard.count);
    if (!enough)
        g_string_append_printf(notes, "; %g%% is required", options->required);
    /* Rounded down, so that only all of them is 100. */
    const double percent = floor(1000.0 * reached / points) / 10;
    lines_add(lines,
              "Coverage %.1f%%: %zu of %zu points, and %zu of %d rules in full, by %s "
              "frame%s of %s scene%s%s",
              percent, reached, points, whole_rules(c), RULE_COUNT, count_format(c->frames).text,
              plural(c->frames), count_format(c->scenes).text, plural(c->scenes), notes->str);
}

static void add_points(const coverage *c, bool every_point, GPtrArray *lines) {
    rule_id headed = RULE_COUNT;
    for (size_t i = 0; i < cover_point_count(); i++) {
        const cover_point *point = cover_point_at(i);
        const tally *t = &c->tallies[i];
        if (t->hits && !every_point)
            continue;
        if (point->rule != headed)
            lines_add(lines, "%s (%c): %s", rule_names[point->rule], rule_grade(point->rule),
                      rule_statement(point->rule));
        headed = point->rule;
        if (t->hits)
            lines_add(lines, "  hit    %-46s %s time%s, first in %s at %s", point->name,
                      count_format(t->hits).text, plural(t->hits), t->scene,
                      time_format(t->time).text);
        else
            lines_add(lines, "  MISSED %-46s %s", point->name, point->meaning);
    }
}

exit_status coverage_summarize(const coverage *c, const summary_options *options, GPtrArray *lines,
                               GError **error) {
    if (options->json && !coverage_write(c, options->json, error))
        return STATUS_BROKEN;
    const bool enough = 100.0 * coverage_reached(c) >= options->required * cover_point_count();
    add_total(c, options, enough, lines);
    add_points(c, options->every_point, lines);
    return enough ? STATUS_AGREE : STATUS_MISMATCH;
}
