#include "scene/statement.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/address.h"

#include <string.h>

enum { TILE = 8 };
_Static_assert(LANES == TILE * TILE, "a tile is painted in one go");

static bool spend(executor *run, uint64_t count, uint64_t steps_each, GError **error) {
    uint64_t steps;
    if (__builtin_mul_overflow(count, steps_each, &steps) || steps > run->steps_left)
        return fail(error, "the scene's loops, fills and formulas take over %s steps",
                    count_format(SCENE_MAX_STEPS).text);
    run->steps_left -= steps;
    return true;
}

bool executor_value(executor *run, const expression *e, int64_t *value, GError **error) {
    expression_fault fault = {0};
    *value = 0;
    if (!spend(run, 1, e->cost, error))
        return false;
    if (e->operands)
        expression_values(e, 1, value, &fault);
    else /* Most are so. */
        *value = e->op == OP_NUMBER ? e->number : e->symbol->value;
    return !fault.cause || fail(error, "%s", fault.cause);
}

/* Evaluates up to `count` operands, and leaves `*next` on the one after them. */
static inline bool take(executor *run, const expression **next, int64_t *values, size_t count,
                        GError **error) {
    for (size_t i = 0; i < count && *next; i++, *next = (*next)->next)
        if (!executor_value(run, *next, &values[i], error))
            return false;
    return true;
}

bool executor_range(const char *what, int64_t value, int64_t least, int64_t most, GError **error) {
    return (value >= least && value <= most) ||
           fail(error, "%s %" PRId64 " is outside %" PRId64 "-%" PRId64, what, value, least, most);
}

/* A negative value stands for its two's complement. */
static bool check_width(int64_t value, unsigned bits, GError **error) {
    if (value < -(INT64_C(1) << (bits - 1)))
        return fail(error, "the value %" PRId64 " does not fit %u bits", value, bits);
    return value < INT64_C(1) << bits ||
           fail(error, "the value 0x%" PRIX64 " does not fit %u bits", (uint64_t)value, bits);
}

static bool check_address(int64_t address, GError **error) {
    return address_valid(address) ||
           fail(error, "the address 0x%08" PRIX64 " is outside the PPU", (uint64_t)address);
}

static named_address region_of(uint32_t address) {
    const named_address registers = {"the registers", DOTCLOCK_IO, DOTCLOCK_IO_BYTES};
    return address < DOTCLOCK_PRAM ? registers : *address_owner(address);
}

bool executor_room(int64_t address, uint32_t *room, GError **error) {
    *room = 0;
    if (!check_address(address, error))
        return false;
    const named_address region = region_of(address);
    if (address - region.address >= region.bytes)
        return fail(error, "%s is past the end of %s (0x%" PRIX32 " bytes); set-up has no mirrors",
                    address_format(address).text, region.name, region.bytes);
    *room = region.address + region.bytes - address;
    return true;
}

static bool check_span(int64_t address, uint64_t bytes, unsigned bits, GError **error) {
    uint32_t room;
    if (!executor_room(address, &room, error))
        return false;
    if (bits >= 16 && address % 2)
        return fail(error, "%s is odd; set-up stores whole halfwords",
                    address_format(address).text);
    return bytes <= room ||
           fail(error, "this overruns %s: there are only %s bytes from %s", region_of(address).name,
                count_format(room).text, address_format(address).text);
}

/* Stores the `index`th value of `bits` bits, at most 16, from a checked address. */
static void put(executor *run, uint32_t address, size_t index, unsigned bits, uint32_t value) {
    const size_t bit = address % 2 * 8 + index * bits;
    const uint32_t at = address - address % 2 + bit / 16 * 2;
    const uint32_t mask = ((1U << bits) - 1) << bit % 16;
    uint16_t *half = scene_setup_at(&run->scene->setup, at);
    *half = (*half & ~mask) | (value << bit % 16 & mask);
    if (at < DOTCLOCK_PRAM)
        run->scene->register_sources[(at - DOTCLOCK_IO) / 2] = run->source;
}

bool executor_store(executor *run, int64_t address, const uint8_t *bytes, size_t count,
                    GError **error) {
    if (!check_span(address, count, 8, error) || !spend(run, count, 1, error))
        return false;
    for (size_t i = 0; i < count; i++)
        put(run, address, i, 8, bytes[i]);
    return true;
}

static size_t length_of(const expression *list) {
    size_t length = 0;
    for (; list; list = list->next)
        length++;
    return length;
}

static bool run_set(executor *run, const statement *st, GError **error) {
    const expression *next = st->operands;
    int64_t address = 0, value = 0;
    if (!take(run, &next, &address, 1, error) ||
        !check_span(address, length_of(next) * st->bits / 8, st->bits, error))
        return false;
    for (size_t index = 0; next;) {
        if (!take(run, &next, &value, 1, error) || !check_width(value, st->bits, error))
            return false;
        for (unsigned shift = 0; shift < st->bits; shift += 16)
            put(run, address, index++, 16, (uint32_t)value >> shift);
    }
    return true;
}

static bool run_fill(executor *run, const statement *st, GError **error) {
    enum { ADDRESS, VALUE, COUNT, OPERANDS };
    const expression *next = st->operands;
    int64_t v[OPERANDS] = {0};
    if (!take(run, &next, v, OPERANDS, error) || !check_width(v[VALUE], st->bits, error) ||
        !executor_range("the count", v[COUNT], 0, UINT32_MAX, error) ||
        !check_span(v[ADDRESS], 2 * v[COUNT], st->bits, error) || !spend(run, v[COUNT], 1, error))
        return false;
    for (int64_t i = 0; i < v[COUNT]; i++)
        put(run, v[ADDRESS], i, st->bits, v[VALUE]);
    return true;
}

/* Stores `count` values from the `first`, whose places are in the lanes of x and y. */
static bool put_formula(executor *run, const statement *st, const expression *formula,
                        uint32_t address, size_t first, unsigned count, GError **error) {
    expression_fault fault = {0};
    int64_t values[LANES];
    expression_values(formula, UINT64_MAX >> (LANES - count), values, &fault);
    for (unsigned i = 0; i < count; i++) {
        if (fault.cause && fault.lane == i ? !fail(error, "%s", fault.cause)
                                           : !check_width(values[i], st->bits, error)) {
            g_prefix_error(error, "at x %" PRId64 ", y %" PRId64 ": ", st->x->lanes[i],
                           st->y->lanes[i]);
            return false;
        }
        put(run, address, first + i, st->bits, values[i]);
    }
    return true;
}

/* A plain picture is one made of tiles of a single pixel. */
static bool run_formula(executor *run, const statement *st, GError **error) {
    enum { ADDRESS, WIDTH, HEIGHT, OPERANDS };
    const expression *formula = st->operands;
    const bool tiled = st->kind == STATEMENT_TILES;
    const unsigned side = tiled ? TILE : 1;
    int64_t v[OPERANDS] = {0};
    if (!take(run, &formula, v, OPERANDS, error) ||
        !executor_range("the width", v[WIDTH], 1, DOTCLOCK_VRAM_BYTES, error) ||
        !executor_range("the height", v[HEIGHT], 1, DOTCLOCK_VRAM_BYTES, error))
        return false;
    const uint64_t count = v[WIDTH] * v[HEIGHT] * side * side;
    if (!check_span(v[ADDRESS], count * st->bits / 8, st->bits, error) ||
        !spend(run, count, formula->cost + 1, error))
        return false;
    int64_t x[LANES], y[LANES];
    st->x->lanes = x;
    st->y->lanes = y;
    for (uint32_t first = 0; first < count; first += LANES) {
        for (uint32_t i = 0; i < LANES; i++) {
            const uint32_t tile = tiled ? first / (TILE * TILE) : first + i;
            x[i] = tile % (uint32_t)v[WIDTH] * side + (tiled ? i % TILE : 0);
            y[i] = tile / (uint32_t)v[WIDTH] * side + (tiled ? i / TILE : 0);
        }
        if (!put_formula(run, st, formula, v[ADDRESS], first, MIN(count - first, LANES), error))
            return false;
    }
    return true;
}

bool executor_time(const int64_t parts[3], int64_t *time, GError **error) {
    if (!executor_range("frame", parts[0], 0, SCENE_MAX_FRAMES - 1, error) ||
        !executor_range("line", parts[1], 0, DOTCLOCK_LINES - 1, error) ||
        !executor_range("cycle", parts[2], 0, DOTCLOCK_LINE_CYCLES - 1, error))
        return false;
    *time = time_at(parts[0], parts[1], parts[2]);
    return true;
}

static bool option(executor *run, const expression *e, const char *what, int64_t least,
                   int64_t *value, GError **error) {
    return !e || (executor_value(run, e, value, error) &&
                  executor_range(what, *value, least, UINT32_MAX, error));
}

/* Fills in the accesses of one round, all at time 0. */
static bool fill_burst(executor *run, const statement *st, int64_t address,
                       const expression *values, scene_access *out, GError **error) {
    const dotclock_size size = st->bits / 16;
    scene_access access = {.size = size, .write = values != NULL, .source = run->source};
    do {
        int64_t value = 0;
        if (!check_address(address, error) || !take(run, &values, &value, 1, error) ||
            !check_width(value, st->bits, error))
            return false;
        access.address = address;
        access.value = value & ((INT64_C(1) << st->bits) - 1);
        *out++ = access;
        address += st->bits / 8;
    } while (values);
    return true;
}

static bool run_access(executor *run, const statement *st, GError **error) {
    enum { FRAME, LINE, CYCLE, ADDRESS, OPERANDS };
    const expression *values = st->operands;
    int64_t v[OPERANDS] = {0}, repeat = 1, every = 0, start = 0;
    if (!take(run, &values, v, OPERANDS, error) || !executor_time(v, &start, error) ||
        !option(run, st->repeat, "the repeat count", 1, &repeat, error) ||
        !option(run, st->every, "the interval", 0, &every, error))
        return false;
    GArray *accesses = run->scene->accesses;
    const size_t first = accesses->len, burst = values ? length_of(values) : 1;
    const int64_t count = repeat * burst;
    if (first + count > SCENE_MAX_ACCESSES)
        return fail(error, "the scene has over %s accesses", count_format(SCENE_MAX_ACCESSES).text);
    if (start + (count - 1) * every >= time_at(SCENE_MAX_FRAMES, 0, 0))
        return fail(error, "the last of these accesses is past frame %d", SCENE_MAX_FRAMES - 1);
    g_array_set_size(accesses, first + count);
    scene_access *added = &g_array_index(accesses, scene_access, first);
    if (!fill_burst(run, st, v[ADDRESS], values, added, error))
        return false;
    for (int64_t i = 0; i < count; i++) {
        if (i >= (int64_t)burst)
            added[i] = added[i - burst];
        added[i].time = start + i * every;
    }
    return true;
}

static bool run_block(executor *run, const statement *first, GError **error) {
    if (++run->depth > SCENE_MAX_NESTING)
        return fail(error, "blocks and macros are nested over %d deep", SCENE_MAX_NESTING);
    for (const statement *st = first; st; st = st->next)
        if (!statement_execute(run, st, error))
            return false;
    run->depth--;
    return true;
}

/* The rounds are paid for before the first, so that a huge loop is refused at once. */
static bool run_for(executor *run, const statement *st, GError **error) {
    enum { FIRST, LAST, STEP, OPERANDS };
    const expression *next = st->operands;
    int64_t v[OPERANDS] = {[STEP] = 1};
    if (!take(run, &next, v, OPERANDS, error))
        return false;
    if (v[STEP] == 0)
        return fail(error, "the step is 0");
    const bool up = v[STEP] > 0;
    if (up ? v[FIRST] > v[LAST] : v[FIRST] < v[LAST])
        return true;
    const uint64_t first = v[FIRST], last = v[LAST], step = v[STEP];
    const uint64_t final_round = up ? (last - first) / step : (first - last) / -step;
    if (!spend(run, final_round, 1, error))
        return false;
    for (uint64_t round = 0; round <= final_round; round++) {
        st->subject->value = (int64_t)(first + round * step);
        if (!run_block(run, st->body, error))
            return false;
    }
    return true;
}

static bool run_call(executor *run, const statement *st, GError **error) {
    const expression *next = st->operands;
    for (size_t i = 0; next; i++)
        if (!take(run, &next, &st->subject->parameters[i]->value, 1, error))
            return false;
    const bool outermost = !run->in_macro;
    run->in_macro = true;
    const bool ok = run_block(run, st->subject->body, error);
    run->in_macro = !outermost;
    if (!ok && outermost)
        g_prefix_error(error, "in the macro '%s': ", st->subject->name);
    return ok;
}

bool statement_execute(executor *run, const statement *st, GError **error) {
    int64_t value;
    if (!run->in_macro)
        run->source = st->source;
    if (!spend(run, 1, 1, error))
        return false;
    switch (st->kind) {
    case STATEMENT_ACCESS:
        return run_access(run, st, error);
    case STATEMENT_SET:
        return run_set(run, st, error);
    case STATEMENT_FILL:
        return run->outline || run_fill(run, st, error);
    case STATEMENT_PAINT:
    case STATEMENT_TILES:
        return run->outline || run_formula(run, st, error);
    case STATEMENT_LET:
        if (!executor_value(run, st->operands, &value, error))
            return false;
        st->subject->value = value;
        return true;
    case STATEMENT_FOR:
        return run_for(run, st, error);
    case STATEMENT_IF:
        return executor_value(run, st->operands, &value, error) &&
               (!value || run_block(run, st->body, error));
    case STATEMENT_CALL:
        return run_call(run, st, error);
    case STATEMENT_CHECK:
    case STATEMENT_NEEDS:
    case STATEMENT_FAMILY:
    case STATEMENT_PART:
        /* Words take time to fill in, however little comes of them. */
        return spend(run, run->depth && st->words ? strlen(st->words) : 0, 1, error) &&
               check_statement_execute(run, st, error);
    default:
        return true;
    }
}
