/* The status level: what the CPU reads, and the edges of the flags and requests. */
#include "judge/edges.h"

/* The register accesses, each in the cycle in which the core completed it. Wait states are another
 * level's concern, and must not make a flag look wrong. */
static scene *registers_as_timed(const comparison *c) {
    scene *timed = scene_copy(c->scene);
    g_array_set_size(timed->accesses, 0);
    for (size_t i = 0; i < c->actual->accesses->len; i++) {
        scene_access access = *scene_access_at(c->scene, i);
        access.time = (uint32_t)access_of(c->actual, i)->end;
        if (access.address < DOTCLOCK_PRAM)
            g_array_append_val(timed->accesses, access);
    }
    return timed;
}

void compare_status(comparison *c) {
    g_autoptr(scene) timed = registers_as_timed(c);
    g_autoptr(GError) error = NULL;
    bool reads = false, moved = false;
    for (size_t i = 0; i < c->actual->accesses->len; i++) {
        const scene_access *access = scene_access_at(c->scene, i);
        if (access->address < DOTCLOCK_PRAM) {
            reads |= !access->write;
            moved |= access_of(c->actual, i)->end != access_of(c->expected, i)->end;
        }
    }
    g_autoptr(capture) registers =
        reads && moved ? capture_model(timed, DOTCLOCK_NO_WAIT_STATES, &error) : NULL;
    if (error) {
        result_add(c->result, LEVEL_STATUS, VERDICT_ERROR, "broken-run", error->message);
        return;
    }
    g_auto(edge_lists) expected = {0};
    edge_lists_draw(&expected, timed, c->end);
    const guint before = c->result->findings->len;
    size_t compared = compare_edges(c, &expected);
    compared += compare_reads(c, &expected, registers);
    const bool agree = c->result->findings->len == before;

    /* Flags can be read, but only pins show the requests. */
    pin_set lacking = 0, needed = 0;
    for (const edge_kind *kind = edge_kinds; kind < edge_kinds + EDGE_KINDS; kind++) {
        const bool request = kind->rule == RULE_TIME_IRQ || kind->rule == RULE_TIME_DMA;
        lacking |= (pin_set)!comparison_has_pin(c, kind->pin) << kind->pin;
        needed |= (pin_set)(request && c->scene->rules[kind->rule]) << kind->pin;
    }
    if (lacking)
        verdict_skip(c, LEVEL_STATUS, skip_lacking(LEVEL_STATUS, lacking));
    if (c->actual->accesses->len < c->scene->accesses->len)
        verdict_skip(c, LEVEL_STATUS, skip_unfinished);
    else if (agree && !(lacking & needed) && (compared || !lacking))
        verdict_agree(c, LEVEL_STATUS);
}
