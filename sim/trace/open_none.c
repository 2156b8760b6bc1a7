/* Until the open rules are worked out here, no difference is excused. */
#include "trace/open.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
open_rules *open_rules_new(const scene *s, unsigned variants) {
    return NULL;
}
void open_rules_free(open_rules *o) {
}
rule_id open_pixel(open_rules *o, size_t frame, size_t pixel, uint16_t actual) {
    return RULE_COUNT;
}
rule_id open_read(open_rules *o, size_t access, int64_t end, uint32_t wrong) {
    return RULE_COUNT;
}
rule_id open_edge(open_rules *o, const edge_kind *kind, int64_t time, int64_t offset) {
    return RULE_COUNT;
}
rule_id open_wait(open_rules *o, size_t access, int64_t end) {
    return RULE_COUNT;
}
rule_id open_pin(open_rules *o, pin_id pin, int64_t time, uint32_t actual) {
    return RULE_COUNT;
}
