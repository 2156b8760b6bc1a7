/* GHDL's cells that only compute. */
#include "device/vhdl/flatten.h"

enum {
    SIGNED = 1 << 0,
    INVERTED = 1 << 1, /* The result. */
    SWAPPED = 1 << 2,  /* The inputs. */
    PARAMETER_BITS = 32,
    INDEX_BITS = 32,
};

typedef struct {
    logic *logic;
    const netlist_cell *cell;
    node *const *in;
    unsigned width;
    logic_op op;
    unsigned flags;
} call;

typedef struct {
    const char *type;
    size_t inputs; /* At least. */
    node *(*compute)(const call *c);
    logic_op op;
    unsigned flags;
} cell_rule;

static node *zero(const call *c) {
    return logic_constant(c->logic, c->width, 0);
}

/* A parameter holds 32 bits. If they can be X or Z, the next parameter marks which are. */
static node *constant_words(const call *c, size_t stride) {
    const size_t count = (c->width + PARAMETER_BITS - 1) / PARAMETER_BITS;
    g_autofree node **words = g_new(node *, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t unknown = stride > 1 ? cell_parameter(c->cell, stride * i + 1) : 0;
        words[i] = logic_constant(c->logic, MIN(c->width - i * PARAMETER_BITS, PARAMETER_BITS),
                                  cell_parameter(c->cell, stride * i) & ~unknown);
    }
    return logic_concat(c->logic, words, count);
}

static node *constant_bits(const call *c) {
    return constant_words(c, 1);
}

static node *constant_logic(const call *c) {
    return constant_words(c, 2);
}

static node *constant_number(const call *c) {
    node *word = logic_constant(c->logic, PARAMETER_BITS, cell_parameter(c->cell, 0));
    return logic_resize(c->logic, word, c->width, c->flags & SIGNED);
}

static node *resized(const call *c, node *of, unsigned width) {
    return logic_resize(c->logic, of, width, c->flags & SIGNED);
}

static node *resize(const call *c) {
    return resized(c, c->in[0], c->width);
}

/* An input, as wide as the widest of the cell's ports. */
static node *operand(const call *c, size_t i) {
    return resized(c, c->in[c->flags & SWAPPED ? 1 - i : i],
                   MAX(c->width, MAX(c->in[0]->width, c->in[1]->width)));
}

static node *binary(const call *c) {
    return resized(c, logic_binary(c->logic, c->op, operand(c, 0), operand(c, 1)), c->width);
}

static node *sign_of(const call *c, node *of) {
    return logic_slice(c->logic, of, of->width - 1, 1);
}

static node *is_zero(const call *c, node *of) {
    return logic_binary(c->logic, OP_EQUAL, of, logic_constant(c->logic, of->width, 0));
}

/* VHDL's mod takes the divisor's sign, and its rem the dividend's. */
static node *signed_modulo(const call *c) {
    logic *l = c->logic;
    node *a = operand(c, 0), *b = operand(c, 1);
    if (b->op == OP_CONSTANT && b->value && !(b->value & (b->value - 1)) && !sign_of(c, b)->value)
        return resized(c, logic_binary(l, OP_AND, a, logic_constant(l, a->width, b->value - 1)),
                       c->width);
    node *rest = logic_binary(l, OP_SIGNED_REMAINDER, a, b);
    node *wrong = logic_binary(l, OP_AND, logic_not(l, is_zero(c, rest)),
                               logic_binary(l, OP_XOR, sign_of(c, rest), sign_of(c, b)));
    return resized(c, logic_mux(l, wrong, rest, logic_binary(l, OP_ADD, rest, b)), c->width);
}

/* The minimum, or with its comparison's inputs swapped the maximum. */
static node *extreme(const call *c) {
    node *first = logic_binary(c->logic, c->op, operand(c, 0), operand(c, 1));
    return logic_mux(c->logic, first, resized(c, c->in[1], c->width),
                     resized(c, c->in[0], c->width));
}

static node *shift(const call *c) {
    return logic_binary(c->logic, c->op, c->in[0], c->in[1]);
}

/* A shift of two copies. */
static node *rotate(const call *c) {
    logic *l = c->logic;
    node *amount = logic_resize(l, c->in[1], MAX(c->in[1]->width, INDEX_BITS), false);
    amount = logic_binary(l, OP_REMAINDER, amount, logic_constant(l, amount->width, c->width));
    node *twice = logic_concat(l, (node *[]){c->in[0], c->in[0]}, 2);
    return logic_slice(l, logic_binary(l, c->op, twice, amount),
                       c->op == OP_SHIFT_LEFT ? c->width : 0, c->width);
}

static node *same(const call *c) {
    return c->in[0];
}

static node *negate(const call *c) {
    return logic_binary(c->logic, OP_SUBTRACT, zero(c), c->in[0]);
}

static node *absolute(const call *c) {
    return logic_mux(c->logic, sign_of(c, c->in[0]), c->in[0], negate(c));
}

static node *no_ones(const call *c) {
    return is_zero(c, c->in[0]);
}

static node *all_ones(const call *c) {
    return is_zero(c, logic_not(c->logic, c->in[0]));
}

static node *parity(const call *c) {
    return logic_plain(c->logic, OP_PARITY, 1, c->in[0], NULL, NULL);
}

static node *mux2(const call *c) {
    return logic_mux(c->logic, c->in[0], c->in[1], c->in[2]);
}

static node *mux4(const call *c) {
    node *low = logic_slice(c->logic, c->in[0], 0, 1);
    node *if_0 = logic_mux(c->logic, low, c->in[1], c->in[2]);
    node *if_1 = logic_mux(c->logic, low, c->in[3], c->in[4]);
    return logic_mux(c->logic, sign_of(c, c->in[0]), if_0, if_1);
}

/* A case statement: a bit of the selector for each choice, the lowest first, after the default. */
static node *one_hot(const call *c) {
    node *result = c->in[1];
    for (unsigned i = c->cell->inputs->len - 2; i-- > 0;) {
        node *chosen = logic_slice(c->logic, c->in[0], i, 1);
        c->logic->place =
            chosen->place.file == c->cell->place.file ? chosen->place : c->cell->place;
        result = logic_mux(c->logic, chosen, result, c->in[2 + i]);
    }
    return result;
}

static node *tristate(const call *c) {
    return logic_mux(c->logic, c->in[0], zero(c), c->in[1]);
}

/* The parameters are the step and the largest index. Only the bits that it needs count, as GHDL may
 * have dropped a truncation. */
static node *scale_index(const call *c) {
    node *index = resized(c, c->in[0], g_bit_storage(cell_parameter(c->cell, 1)));
    return logic_binary(c->logic, OP_MULTIPLY, resized(c, index, c->width),
                        logic_constant(c->logic, c->width, cell_parameter(c->cell, 0)));
}

static node *first_bit(const call *c, node *index) {
    return logic_binary(c->logic, OP_ADD, logic_resize(c->logic, index, INDEX_BITS, false),
                        logic_constant(c->logic, INDEX_BITS, cell_parameter(c->cell, 0)));
}

/* An index can fold to a constant that is out of range, in a branch that is never taken. */
static bool lies_outside(const node *vector, const node *from, unsigned width) {
    return from->op == OP_CONSTANT && from->value + width > vector->width;
}

static node *extract(const call *c) {
    node *from = first_bit(c, c->in[1]);
    if (lies_outside(c->in[0], from, c->width))
        return zero(c);
    return logic_plain(c->logic, OP_SELECT, c->width, c->in[0], from, NULL);
}

static node *insert(const call *c) {
    node *from = first_bit(c, c->in[2]);
    if (lies_outside(c->in[0], from, c->in[1]->width))
        return c->in[0];
    return logic_plain(c->logic, OP_INSERT, c->width, c->in[0], from, c->in[1]);
}

static node *insert_if(const call *c) {
    return logic_mux(c->logic, c->in[3], c->in[0], insert(c));
}

/* X and Z are 0. */
static const cell_rule rules[] = {
    {"$const_UB32", 0, constant_number, 0, 0},
    {"$const_SB32", 0, constant_number, 0, SIGNED},
    {"$const_UL32", 0, constant_logic, 0, 0},
    {"$const_bit", 0, constant_bits, 0, 0},
    {"$const_log", 0, constant_logic, 0, 0},
    {"$const_X", 0, zero, 0, 0},
    {"$const_Z", 0, zero, 0, 0},
    {"$mux2", 3, mux2, 0, 0},
    {"$mux4", 5, mux4, 0, 0},
    {"$pmux", 2, one_hot, 0, 0},
    {"$tri", 2, tristate, 0, 0},
    {"$not", 1, same, 0, INVERTED},
    {"$and", 2, binary, OP_AND, 0},
    {"$or", 2, binary, OP_OR, 0},
    {"$xor", 2, binary, OP_XOR, 0},
    {"$nand", 2, binary, OP_AND, INVERTED},
    {"$nor", 2, binary, OP_OR, INVERTED},
    {"$xnor", 2, binary, OP_XOR, INVERTED},
    {"$red_or", 1, no_ones, 0, INVERTED},
    {"$red_and", 1, all_ones, 0, 0},
    {"$red_xor", 1, parity, 0, 0},
    {"$eq", 2, binary, OP_EQUAL, 0},
    {"$ne", 2, binary, OP_EQUAL, INVERTED},
    {"$ult", 2, binary, OP_LESS, 0},
    {"$ugt", 2, binary, OP_LESS, SWAPPED},
    {"$uge", 2, binary, OP_LESS, INVERTED},
    {"$ule", 2, binary, OP_LESS, SWAPPED | INVERTED},
    {"$slt", 2, binary, OP_SIGNED_LESS, SIGNED},
    {"$sgt", 2, binary, OP_SIGNED_LESS, SIGNED | SWAPPED},
    {"$sge", 2, binary, OP_SIGNED_LESS, SIGNED | INVERTED},
    {"$sle", 2, binary, OP_SIGNED_LESS, SIGNED | SWAPPED | INVERTED},
    {"$utrunc", 1, resize, 0, 0},
    {"$strunc", 1, resize, 0, 0},
    {"$uextend", 1, resize, 0, 0},
    {"$sextend", 1, resize, 0, SIGNED},
    {"$neg", 1, negate, 0, 0},
    {"$abs", 1, absolute, 0, 0},
    {"$add", 2, binary, OP_ADD, 0},
    {"$sub", 2, binary, OP_SUBTRACT, 0},
    {"$umul", 2, binary, OP_MULTIPLY, 0},
    {"$smul", 2, binary, OP_MULTIPLY, SIGNED},
    {"$udiv", 2, binary, OP_DIVIDE, 0},
    {"$sdiv", 2, binary, OP_SIGNED_DIVIDE, SIGNED},
    {"$umod", 2, binary, OP_REMAINDER, 0},
    {"$srem", 2, binary, OP_SIGNED_REMAINDER, SIGNED},
    {"$smod", 2, signed_modulo, 0, SIGNED},
    {"$umin", 2, extreme, OP_LESS, 0},
    {"$umax", 2, extreme, OP_LESS, SWAPPED},
    {"$smin", 2, extreme, OP_SIGNED_LESS, SIGNED},
    {"$smax", 2, extreme, OP_SIGNED_LESS, SIGNED | SWAPPED},
    {"$lsl", 2, shift, OP_SHIFT_LEFT, 0},
    {"$lsr", 2, shift, OP_SHIFT_RIGHT, 0},
    {"$asr", 2, shift, OP_SIGNED_SHIFT_RIGHT, 0},
    {"$rol", 2, rotate, OP_SHIFT_LEFT, 0},
    {"$ror", 2, rotate, OP_SHIFT_RIGHT, 0},
    {"$memidx", 1, scale_index, 0, 0},
    {"$addidx", 2, binary, OP_ADD, 0},
    {"$dyn_extract", 2, extract, 0, 0},
    {"$dyn_insert", 3, insert, 0, 0},
    {"$dyn_insert_en", 4, insert_if, 0, 0},
};

static const cell_rule *find_rule(const netlist_cell *cell) {
    for (const cell_rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++)
        if (cell_is(cell, rule->type) && cell->inputs->len >= rule->inputs)
            return rule;
    return NULL;
}

node *cell_compute(flattener *f, flat_bits whole) {
    const netlist_cell *cell = whole.net->driver;
    const cell_rule *rule = find_rule(cell);
    if (!rule)
        return NULL;
    g_autofree node **in = g_new(node *, cell->inputs->len);
    for (size_t i = 0; i < cell->inputs->len; i++)
        in[i] = flatten_net(f, whole.scope, cell_input(cell, i));
    f->logic->place = cell->place;
    node *result = rule->compute(&(call){f->logic, cell, in, whole.width, rule->op, rule->flags});
    return rule->flags & INVERTED ? logic_not(f->logic, result) : result;
}
