#include "input/spec/expression.h"

#include <ctype.h>
#include <string.h>

/* Bounds the depth of the tree, and so of every recursion over it. */
enum { EXPRESSION_MAX_LENGTH = 200 };

enum operation {
    OP_NUMBER,
    OP_VARIABLE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_POWER,
    OP_MIN,
    OP_MAX,
    OP_LESS,
    OP_AT_MOST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AT_LEAST,
    OP_GREATER,
};

struct expression {
    enum operation operation;
    int slot;
    int64_t units;
    int decimals;
    const struct expression *left, *right;
};

enum level { LEVEL_COMPARISON, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_POWER, LEVEL_FUNCTION };

/* A longer spelling comes before its prefix. */
static const struct symbol {
    const char *text;
    enum level level;
    enum operation operation;
} symbols[] = {
    {"<=", LEVEL_COMPARISON, OP_AT_MOST},
    {">=", LEVEL_COMPARISON, OP_AT_LEAST},
    {"==", LEVEL_COMPARISON, OP_EQUAL},
    {"!=", LEVEL_COMPARISON, OP_UNEQUAL},
    {"≤", LEVEL_COMPARISON, OP_AT_MOST},
    {"≥", LEVEL_COMPARISON, OP_AT_LEAST},
    {"≠", LEVEL_COMPARISON, OP_UNEQUAL},
    {"<", LEVEL_COMPARISON, OP_LESS},
    {">", LEVEL_COMPARISON, OP_GREATER},
    {"=", LEVEL_COMPARISON, OP_EQUAL},
    {"+", LEVEL_SUM, OP_ADD},
    {"-", LEVEL_SUM, OP_SUBTRACT},
    {"**", LEVEL_POWER, OP_POWER},
    {"^", LEVEL_POWER, OP_POWER},
    {"*", LEVEL_PRODUCT, OP_MULTIPLY},
    {"/", LEVEL_PRODUCT, OP_DIVIDE},
    {"%", LEVEL_PRODUCT, OP_REMAINDER},
    {"min(", LEVEL_FUNCTION, OP_MIN},
    {"max(", LEVEL_FUNCTION, OP_MAX},
};

static bool rescale(struct decimal *number, int decimals)
{
    for (; number->decimals < decimals; number->decimals++)
        if (__builtin_mul_overflow(number->units, 10, &number->units))
            return false;
    return true;
}

static __int128 floor_divide(__int128 a, __int128 b)
{
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static void round_to(struct decimal *number, int decimals, bool up)
{
    for (; number->decimals > decimals; number->decimals--)
        number->units = floor_divide(number->units, 10) + (up && number->units % 10 != 0);
}

bool decimal_to_units(struct decimal number, int decimals, bool round_up, int64_t *units)
{
    round_to(&number, decimals, round_up);
    if (!rescale(&number, decimals) || number.units > INT64_MAX || number.units < -INT64_MAX)
        return false;
    *units = (int64_t)number.units;
    return true;
}

static bool multiply(struct decimal a, struct decimal b, struct decimal *product)
{
    product->decimals = a.decimals + b.decimals;
    if (__builtin_mul_overflow(a.units, b.units, &product->units))
        return false;
    round_to(product, DECIMALS_MAX, false);
    return true;
}

static bool power(struct decimal base, struct decimal exponent, struct decimal *value)
{
    if (exponent.decimals > 0 || exponent.units < 0 || exponent.units > 127)
        return false;
    *value = (struct decimal){1, 0};
    for (int i = 0; i < exponent.units; i++)
        if (!multiply(*value, base, value))
            return false;
    return true;
}

/* Both have the same number of decimals. Integers divide as in statements: rounding down. */
static bool divide(enum operation operation, struct decimal a, struct decimal b,
                   struct decimal *value)
{
    if (b.units == 0 || (b.units == -1 && a.units < INT64_MIN))
        return false;
    if (operation == OP_REMAINDER) {
        __int128 rest = a.units % b.units;
        value->units = rest != 0 && (rest < 0) != (b.units < 0) ? rest + b.units : rest;
        return true;
    }
    value->decimals = a.decimals > 0 ? DECIMALS_MAX : 0;
    if (!rescale(&a, a.decimals + value->decimals) || (b.units == -1 && a.units < INT64_MIN))
        return false;
    value->units = floor_divide(a.units, b.units);
    return true;
}

static bool holds(enum operation comparison, __int128 a, __int128 b)
{
    if (a < b)
        return comparison == OP_LESS || comparison == OP_AT_MOST || comparison == OP_UNEQUAL;
    if (a > b)
        return comparison == OP_GREATER || comparison == OP_AT_LEAST || comparison == OP_UNEQUAL;
    return comparison == OP_EQUAL || comparison == OP_AT_MOST || comparison == OP_AT_LEAST;
}

static bool apply(enum operation operation, struct decimal a, struct decimal b,
                  struct decimal *value)
{
    if (operation == OP_MULTIPLY)
        return multiply(a, b, value);
    if (operation == OP_POWER)
        return power(a, b, value);
    if (!rescale(&a, b.decimals) || !rescale(&b, a.decimals))
        return false;
    value->decimals = a.decimals;
    switch (operation) {
    case OP_ADD:
        return !__builtin_add_overflow(a.units, b.units, &value->units);
    case OP_SUBTRACT:
        return !__builtin_sub_overflow(a.units, b.units, &value->units);
    case OP_DIVIDE:
    case OP_REMAINDER:
        return divide(operation, a, b, value);
    case OP_MIN:
    case OP_MAX:
        *value = (a.units < b.units) == (operation == OP_MIN) ? a : b;
        return true;
    default:
        *value = (struct decimal){holds(operation, a.units, b.units), 0};
        return true;
    }
}

bool expression_value(const struct expression *expression, const struct decimal *variables,
                      struct decimal *value)
{
    if (expression->operation == OP_NUMBER) {
        *value = (struct decimal){expression->units, expression->decimals};
        return true;
    }
    if (expression->operation == OP_VARIABLE) {
        if (variables)
            *value = variables[expression->slot];
        return variables != NULL;
    }
    struct decimal a, b;
    return expression_value(expression->left, variables, &a) &&
           expression_value(expression->right, variables, &b) &&
           apply(expression->operation, a, b, value);
}

uint64_t expression_variables(const struct expression *expression)
{
    if (expression->operation == OP_NUMBER)
        return 0;
    if (expression->operation == OP_VARIABLE)
        return UINT64_C(1) << expression->slot;
    return expression_variables(expression->left) | expression_variables(expression->right);
}

int expression_base_variable(const struct expression *expression)
{
    enum operation operation = expression->operation;
    if (operation == OP_VARIABLE)
        return expression->slot;
    if ((operation == OP_ADD || operation == OP_SUBTRACT) &&
        !expression_variables(expression->right))
        return expression_base_variable(expression->left);
    if (operation == OP_ADD && !expression_variables(expression->left))
        return expression_base_variable(expression->right);
    return -1;
}

struct expression_parser {
    const char *at;
    const struct scope *scope;
    struct arena *arena;
    struct error *err;
};

static const struct expression *parse_level(struct expression_parser *parser, enum level level);

static const struct expression *node(struct expression_parser *parser, struct expression content)
{
    struct expression *made = arena_calloc(parser->arena, 1, sizeof *made);
    *made = content;
    return made;
}

/* Makes the node for an operation; NULL if either operand is NULL. Constants are folded here, since
 * a bound is evaluated again for every value that it applies to. */
static const struct expression *join(struct expression_parser *parser, enum operation operation,
                                     const struct expression *left, const struct expression *right)
{
    if (!left || !right)
        return NULL;
    struct expression joined = {operation, .left = left, .right = right};
    struct decimal value;
    int64_t units;
    if (expression_value(&joined, NULL, &value) &&
        decimal_to_units(value, value.decimals, false, &units))
        joined = (struct expression){OP_NUMBER, .units = units, .decimals = value.decimals};
    return node(parser, joined);
}

static void skip_blanks(struct expression_parser *parser)
{
    parser->at += strspn(parser->at, " \t");
}

static bool take(struct expression_parser *parser, const char *text)
{
    skip_blanks(parser);
    if (strncmp(parser->at, text, strlen(text)) != 0)
        return false;
    parser->at += strlen(text);
    return true;
}

static const struct symbol *take_symbol(struct expression_parser *parser, enum level level)
{
    skip_blanks(parser);
    const struct symbol *symbol = symbols;
    for (; symbol < symbols + COUNT_OF(symbols); symbol++)
        if (strncmp(parser->at, symbol->text, strlen(symbol->text)) == 0)
            break;
    if (symbol == symbols + COUNT_OF(symbols) || symbol->level != level)
        return NULL;
    parser->at += strlen(symbol->text);
    return symbol;
}

static const struct expression *expected(struct expression_parser *parser, const char *what)
{
    skip_blanks(parser);
    if (*parser->at)
        error_format(parser->err, FAULT_PROBLEM, 0, "expected %s at \"%s\"", what, parser->at);
    else
        error_format(parser->err, FAULT_PROBLEM, 0, "expected %s at the end", what);
    return NULL;
}

/* The 9 of 1e9, or 0. */
static int take_exponent(struct expression_parser *parser)
{
    const char *at = parser->at;
    if (tolower((unsigned char)*at++) != 'e')
        return 0;
    int sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    int exponent = 0;
    for (; isdigit((unsigned char)*at) && exponent < 1000; parser->at = ++at)
        exponent = exponent * 10 + (*at - '0');
    return sign * exponent;
}

static const struct expression *parse_number(struct expression_parser *parser)
{
    struct decimal number = {0, 0};
    bool fits = true;
    for (bool fraction = false;; parser->at++) {
        char byte = *parser->at;
        if (isdigit((unsigned char)byte)) {
            fits = fits && number.units <= INT64_MAX;
            number.units = fits ? number.units * 10 + (byte - '0') : 0;
            number.decimals += fraction;
        } else if (byte == '.' && !fraction) {
            fraction = true;
        } else if (byte != '_') {
            break;
        }
    }
    number.decimals -= take_exponent(parser);
    int decimals = number.decimals > 0 ? number.decimals : 0;
    int64_t units;
    if (fits && decimals <= DECIMALS_MAX && decimal_to_units(number, decimals, false, &units))
        return node(parser, (struct expression){OP_NUMBER, .units = units, .decimals = decimals});
    error_format(parser->err, FAULT_PROBLEM, 0,
                 "a number must fit in 64 bits and have at most %d decimals", DECIMALS_MAX);
    return NULL;
}

static const struct expression *parse_variable(struct expression_parser *parser)
{
    size_t length = 0;
    while (isalnum((unsigned char)parser->at[length]) || parser->at[length] == '_')
        length++;
    AUTO_FREE char *name = xmemdup(parser->at, length);
    parser->at += length;
    int slot = parser->scope->find(parser->scope, name, parser->err);
    return slot < 0 ? NULL : node(parser, (struct expression){OP_VARIABLE, .slot = slot});
}

static const struct expression *parse_before(struct expression_parser *parser, const char *closer)
{
    const struct expression *inner = parse_level(parser, LEVEL_SUM);
    if (inner && !take(parser, closer))
        return expected(parser, closer);
    return inner;
}

static const struct expression *parse_atom(struct expression_parser *parser)
{
    const struct symbol *function = take_symbol(parser, LEVEL_FUNCTION);
    if (function) {
        const struct expression *first = parse_before(parser, ",");
        return first ? join(parser, function->operation, first, parse_before(parser, ")")) : NULL;
    }
    if (take(parser, "("))
        return parse_before(parser, ")");
    if (isdigit((unsigned char)*parser->at))
        return parse_number(parser);
    if (isalpha((unsigned char)*parser->at))
        return parse_variable(parser);
    return expected(parser, "a number or a name");
}

/* -10^9 is -(10^9), and 2^3^2 is 2^(3^2). */
static const struct expression *parse_power(struct expression_parser *parser)
{
    if (take(parser, "-")) {
        const struct expression *zero = node(parser, (struct expression){OP_NUMBER});
        return join(parser, OP_SUBTRACT, zero, parse_power(parser));
    }
    const struct expression *base = parse_atom(parser);
    if (base && take_symbol(parser, LEVEL_POWER))
        return join(parser, OP_POWER, base, parse_power(parser));
    return base;
}

static const struct expression *parse_level(struct expression_parser *parser, enum level level)
{
    if (level == LEVEL_POWER)
        return parse_power(parser);
    const struct expression *left = parse_level(parser, level + 1);
    const struct symbol *symbol;
    while (left && (symbol = take_symbol(parser, level)))
        left = join(parser, symbol->operation, left, parse_level(parser, level + 1));
    return left;
}

/* a < b < c holds where a < b and b < c do. */
static const struct expression *parse_condition(struct expression_parser *parser)
{
    const struct expression *all = NULL;
    const struct expression *left = parse_level(parser, LEVEL_SUM);
    const struct symbol *symbol;
    while (left && (symbol = take_symbol(parser, LEVEL_COMPARISON))) {
        const struct expression *right = parse_level(parser, LEVEL_SUM);
        const struct expression *link = join(parser, symbol->operation, left, right);
        all = all ? join(parser, OP_MIN, all, link) : link;
        left = right;
    }
    if (left && !all)
        return expected(parser, "a comparison such as <= or !=");
    return all;
}

static const struct expression *parse_whole(struct expression_parser parser, bool condition)
{
    if (strlen(parser.at) > EXPRESSION_MAX_LENGTH) {
        error_format(parser.err, FAULT_PROBLEM, 0, "an expression may be at most %d bytes long",
                     EXPRESSION_MAX_LENGTH);
        return NULL;
    }
    const struct expression *whole =
        condition ? parse_condition(&parser) : parse_level(&parser, LEVEL_SUM);
    skip_blanks(&parser);
    if (whole && *parser.at)
        return expected(&parser, "an operator");
    return whole;
}

const struct expression *expression_parse(const char *text, const struct scope *scope,
                                          struct arena *arena, struct error *err)
{
    return parse_whole((struct expression_parser){text, scope, arena, err}, false);
}

const struct expression *condition_parse(const char *text, const struct scope *scope,
                                         struct arena *arena, struct error *err)
{
    return parse_whole((struct expression_parser){text, scope, arena, err}, true);
}
