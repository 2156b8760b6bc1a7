#include "judge/dump_findings.h"

#include "base/text.h"
#include "device/dump/checker_text.h"

/* The cycle level takes in every pin. Any other fault counts at the level that was asked for. */
static level fault_level(const replay *r, pin_id pin) {
    return r->level == LEVEL_CYCLE ? LEVEL_CYCLE : MIN(pin_level(pin), r->level);
}

static void add_notes(finding *f, const GPtrArray *notes) {
    for (guint i = 0; i < notes->len; i++)
        finding_note(f, "%s", (const char *)g_ptr_array_index(notes, i));
}

static finding *add_fault(const replay *r, result *out, pin_id pin) {
    const checker *c = &r->checker;
    g_autofree char *cause = g_strconcat("pin:", pin_names[pin], NULL);
    finding *f =
        result_add(out, fault_level(r, pin), VERDICT_FAIL, cause, checker_describe(c, pin).text);
    f->extent = c->faults[pin].count;
    finding_note(f, "it differs in %s of %s cycles", count_format(f->extent).text,
                 count_format(c->cycles).text);
    return f;
}

static void add_wrong_pictures(const picture_tally *tally, level at, result *out) {
    g_autofree char *summary = g_strdup_printf(
        "%s wrong pixel%s in %s of %s frame%s", count_format(tally->wrong_pixels).text,
        plural(tally->wrong_pixels), count_format(tally->wrong_frames).text,
        count_format(tally->frames).text, plural(tally->frames));
    finding *f = result_add(out, at, VERDICT_FAIL, "pixels", summary);
    f->extent = tally->wrong_pixels;
    add_notes(f, tally->notes);
}

void findings_add_failures(const replay *r, result *out) {
    const checker *c = &r->checker;
    if (c->first_fault != PIN_COUNT)
        add_notes(add_fault(r, out, c->first_fault), r->fault_notes);
    for (pin_id pin = 0; pin < PIN_COUNT; pin++)
        if (c->faults[pin].count && pin != c->first_fault)
            add_fault(r, out, pin);
    for (level at = 0; at < G_N_ELEMENTS(r->tallies); at++)
        if (r->tallies[at].wrong_frames)
            add_wrong_pictures(&r->tallies[at], at, out);

    const checker_phrase unknown = checker_unknown_memories(c);
    if (out->findings->len && unknown.text[0])
        finding_note(result_finding(out, 0),
                     "parts of these memories were never loaded or written:%s", unknown.text);
}

static bool has_failure(const result *out, level at) {
    for (guint i = 0; i < out->findings->len; i++)
        if (result_finding(out, i)->level == at)
            return true;
    return false;
}

static bool pins_were_compared(const replay *r, level at) {
    const checker *c = &r->checker;
    if (at == LEVEL_WAIT && c->reads + c->writes == 0)
        return false;
    for (pin_id pin = 0; pin < PIN_COUNT; pin++)
        if (c->exercised >> pin & 1 && fault_level(r, pin) == at)
            return true;
    return false;
}

void findings_add_passes(const replay *r, result *out) {
    for (level at = 0; at <= r->level; at++) {
        const bool has_frames = at < G_N_ELEMENTS(r->tallies) && r->tallies[at].frames;
        if ((has_frames || pins_were_compared(r, at)) && !has_failure(out, at))
            result_add(out, at, VERDICT_PASS, NULL, NULL);
    }
}

void findings_describe_extent(const replay *r, GPtrArray *lines) {
    if (r->checker.exercised)
        g_ptr_array_add(lines, g_strdup(checker_coverage(&r->checker).text));
    bool any = false;
    for (level at = 0; at < G_N_ELEMENTS(r->tallies); at++) {
        const uint64_t frames = r->tallies[at].frames;
        any |= frames > 0;
        if (frames)
            g_ptr_array_add(lines, g_strdup_printf("%s the pictures of %s frame%s of level %s",
                                                   at <= r->level ? "compared" : "left out",
                                                   count_format(frames).text, plural(frames),
                                                   level_names[at]));
    }
    if (!any && r->level < LEVEL_CYCLE)
        g_ptr_array_add(lines, g_strdup_printf("compared no picture: that needs pixel_valid and "
                                               "pixel_color, from line 0 to line %d",
                                               CANVAS_DONE_LINE));
}
