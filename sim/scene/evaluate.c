#include "scene/expression.h"

#include <math.h>

enum { SINE_BITS = 16, LONGEST_SHIFT = 62, QUARTER_TURN = 90, TURN = 360 };

static int64_t refuse(expression_fault *fault, unsigned lane, const char *cause) {
    if (!fault->cause || lane < fault->lane)
        *fault = (expression_fault){cause, lane};
    return 0;
}

static int64_t overflowed(expression_fault *fault, unsigned lane) {
    return refuse(fault, lane, "a result does not fit 64 bits");
}

static int64_t product(int64_t a, int64_t b, expression_fault *fault, unsigned lane) {
    int64_t result;
    return __builtin_mul_overflow(a, b, &result) ? overflowed(fault, lane) : result;
}

/* Division rounds down and a remainder has the divisor's sign, so patterns run on past zero. */
static int64_t divide(int64_t a, int64_t b, bool remainder, expression_fault *fault,
                      unsigned lane) {
    if (b == 0)
        return refuse(fault, lane, "division by zero");
    if (b == -1)
        return remainder ? 0 : product(a, b, fault, lane);
    const bool rounded_up = a % b != 0 && (a < 0) != (b < 0);
    return remainder ? a % b + (rounded_up ? b : 0) : a / b - rounded_up;
}

static int64_t shift(int64_t a, int64_t count, bool left, expression_fault *fault, unsigned lane) {
    if (count < 0 || count > LONGEST_SHIFT)
        return refuse(fault, lane, "a shift count is outside 0-62");
    return left ? product(a, INT64_C(1) << count, fault, lane) : a >> count;
}

static int64_t root(int64_t a, expression_fault *fault, unsigned lane) {
    if (a < 0)
        return refuse(fault, lane, "the square root of a negative number");
    const uint64_t guess = (uint64_t)sqrt((double)a);
    return guess * guess > (uint64_t)a ? guess - 1 : guess;
}

/* No whole degree's sine is near a tie at 16 bits, so every libm gives the same. */
static int64_t sine(int64_t degrees, int64_t radius, expression_fault *fault, unsigned lane) {
    const int64_t unit = lround(sin((double)degrees * (2 * G_PI / TURN)) * (1 << SINE_BITS));
    const int64_t halves = product(unit, radius, fault, lane) / (1 << (SINE_BITS - 1));
    return halves / 2 + halves % 2;
}

static int64_t pixel(const symbol *art, int64_t x, int64_t y) {
    const int64_t width = art->value;
    const bool inside = x >= 0 && x < width && y >= 0 && y < art->pixels->len / width;
    return inside ? art->pixels->data[y * width + x] : 0;
}

/* SplitMix64's finalizer. */
static uint64_t mix(uint64_t state) {
    state += UINT64_C(0x9E3779B97F4A7C15);
    state = (state ^ state >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    state = (state ^ state >> 27) * UINT64_C(0x94D049BB133111EB);
    return state ^ state >> 31;
}

#define EACH_LANE(i, lanes)                                                                        \
    for (lane_set left = (lanes), i; left && ((i) = __builtin_ctzll(left), true); left &= left - 1)

static lane_set lanes_with(const int64_t *values, int64_t value, lane_set lanes) {
    lane_set found = 0;
    EACH_LANE (i, lanes)
        found |= (lane_set)(values[i] == value) << i;
    return found;
}

static void hash(const expression *operand, lane_set lanes, int64_t *out, expression_fault *fault) {
    uint64_t state[LANES] = {0};
    for (; operand; operand = operand->next) {
        expression_values(operand, lanes, out, fault);
        EACH_LANE (i, lanes)
            state[i] = mix(state[i] + (uint64_t)out[i]);
    }
    EACH_LANE (i, lanes)
        out[i] = (int64_t)(state[i] >> 32);
}

/* `values` has the numbers of the choices, and gets their values. */
static void pick(const expression *choice, lane_set lanes, int64_t *values,
                 expression_fault *fault) {
    for (int64_t index = 0; choice && lanes; choice = choice->next, index++) {
        const lane_set chosen = lanes_with(values, index, lanes);
        expression_values(choice, chosen, values, fault);
        lanes &= ~chosen;
    }
    EACH_LANE (i, lanes)
        values[i] = refuse(fault, i, "pick() has no choice with that number");
}

/* All arguments are evaluated first, as one of them may call the same function. */
G_GNUC_NO_INLINE static void call(const expression *e, lane_set lanes, int64_t *out,
                                  expression_fault *fault) {
    int64_t arguments[SCOPE_MAX_PARAMETERS][LANES];
    size_t count = 0;
    for (const expression *operand = e->operands; operand; operand = operand->next)
        expression_values(operand, lanes, arguments[count++], fault);
    while (count--)
        e->symbol->parameters[count]->lanes = arguments[count];
    expression_values(e->symbol->result, lanes, out, fault);
}

/* `a` has the first operand, and gets the result. */
static void operate(const expression *e, lane_set lanes, int64_t *a, expression_fault *fault) {
    const expression *second = e->operands->next;
    int64_t b[LANES], sum;
    if (e->op >= OP_PIXEL)
        expression_values(second, lanes, b, fault);
    const lane_set zero = e->op <= OP_EITHER ? lanes_with(a, 0, lanes) : 0;
    if (e->op <= OP_EITHER)
        expression_values(second, e->op == OP_EITHER ? zero : lanes & ~zero, a, fault);
        /* clang-format off */
#define GIVES(value) EACH_LANE (i, lanes) a[i] = (value); return
    switch (e->op) {
    case OP_CHOOSE:    expression_values(second->next, zero, a, fault); return;
    case OP_PICK:      pick(second, lanes, a, fault); return;
    case OP_BOTH:
    case OP_EITHER:    GIVES(a[i] != 0);
    case OP_NEGATE:    GIVES(product(a[i], -1, fault, i));
    case OP_NOT:       GIVES(!a[i]);
    case OP_INVERT:    GIVES(~a[i]);
    case OP_ABS:       GIVES(product(a[i], a[i] < 0 ? -1 : 1, fault, i));
    case OP_SQRT:      GIVES(root(a[i], fault, i));
    case OP_PIXEL:     GIVES(pixel(e->symbol, a[i], b[i]));
    case OP_MULTIPLY:  GIVES(product(a[i], b[i], fault, i));
    case OP_DIVIDE:    GIVES(divide(a[i], b[i], false, fault, i));
    case OP_REMAINDER: GIVES(divide(a[i], b[i], true, fault, i));
    case OP_ADD:       GIVES(__builtin_add_overflow(a[i], b[i], &sum) ? overflowed(fault, i) : sum);
    case OP_SUBTRACT:  GIVES(__builtin_sub_overflow(a[i], b[i], &sum) ? overflowed(fault, i) : sum);
    case OP_LEFT:      GIVES(shift(a[i], b[i], true, fault, i));
    case OP_RIGHT:     GIVES(shift(a[i], b[i], false, fault, i));
    case OP_LESS:      GIVES(a[i] < b[i]);
    case OP_AT_MOST:   GIVES(a[i] <= b[i]);
    case OP_GREATER:   GIVES(a[i] > b[i]);
    case OP_AT_LEAST:  GIVES(a[i] >= b[i]);
    case OP_EQUAL:     GIVES(a[i] == b[i]);
    case OP_UNEQUAL:   GIVES(a[i] != b[i]);
    case OP_AND:       GIVES(a[i] & b[i]);
    case OP_XOR:       GIVES(a[i] ^ b[i]);
    case OP_OR:        GIVES(a[i] | b[i]);
    case OP_MIN:       GIVES(MIN(a[i], b[i]));
    case OP_MAX:       GIVES(MAX(a[i], b[i]));
    case OP_SIN:       GIVES(sine(a[i] % TURN, b[i], fault, i));
    case OP_COS:       GIVES(sine(a[i] % TURN + QUARTER_TURN, b[i], fault, i));
    default:           g_assert_not_reached();
    }
    /* clang-format on */
}

void expression_values(const expression *e, lane_set lanes, int64_t *out, expression_fault *fault) {
    if (!lanes)
        return;
    if (e->op == OP_CALL) {
        call(e, lanes, out, fault);
    } else if (e->op == OP_HASH) {
        hash(e->operands, lanes, out, fault);
    } else if (e->operands) {
        expression_values(e->operands, lanes, out, fault);
        operate(e, lanes, out, fault);
    } else if (e->op == OP_VARIABLE && e->symbol->lanes) {
        EACH_LANE (i, lanes)
            out[i] = e->symbol->lanes[i];
    } else {
        const int64_t value = e->op == OP_NUMBER ? e->number : e->symbol->value;
        EACH_LANE (i, lanes)
            out[i] = value;
    }
}
