#include "mars/assembler/evaluator.h"

#include "mars/assembler/lexer.h"
#include "mars/error.h"
#include "mars/expression.h"

typedef enum {
    OP_NONE, /* yields its right side */
    OP_OR,
    OP_AND,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AT_MOST,
    OP_AT_LEAST,
    OP_LESS,
    OP_GREATER,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
} Operator;

/* In the order of Operator. */
static const struct {
    char sign[3];
    int rank;
} operators[] = {
    {"", 0},  {"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 3}, {">=", 3},
    {"<", 3}, {">", 3},  {"+", 4},  {"-", 4},  {"*", 5},  {"/", 5},  {"%", 5},
};

enum { LONGEST_EXPRESSION = 4096 };

typedef struct {
    const char *cursor;
    Grouping grouping;
    Registers *registers;
    Operator pending; /* read by an inner call, which left it for an outer one to apply */
    Evaluation result;
} Evaluator;

/* Records the first fault only, and stops reading. */
static int64_t fault(Evaluator *evaluator, const char *message)
{
    if (evaluator->result.fault == NULL) {
        evaluator->result.fault = message;
    }
    evaluator->cursor = "";
    return 0;
}

static int64_t divide(Evaluator *evaluator, int64_t x, Operator op, int64_t y)
{
    if (y == 0) {
        return fault(evaluator, "division by zero; change the divisor");
    }
    if (y == -1) { /* dividing INT64_MIN by -1 would trap */
        return op == OP_DIVIDE ? (int64_t)(0 - (uint64_t)x) : 0;
    }
    return op == OP_DIVIDE ? x / y : x % y;
}

static int64_t apply(Evaluator *evaluator, int64_t x, Operator op, int64_t y)
{
    int64_t value = y;
    switch (op) {
    case OP_NONE:
        break;
    case OP_OR:
        return x != 0 || y != 0;
    case OP_AND:
        return x != 0 && y != 0;
    case OP_EQUAL:
        return x == y;
    case OP_UNEQUAL:
        return x != y;
    case OP_AT_MOST:
        return x <= y;
    case OP_AT_LEAST:
        return x >= y;
    case OP_LESS:
        return x < y;
    case OP_GREATER:
        return x > y;
    case OP_ADD:
        evaluator->result.overflowed |= __builtin_add_overflow(x, y, &value);
        break;
    case OP_SUBTRACT:
        evaluator->result.overflowed |= __builtin_sub_overflow(x, y, &value);
        break;
    case OP_MULTIPLY:
        evaluator->result.overflowed |= __builtin_mul_overflow(x, y, &value);
        break;
    case OP_DIVIDE:
    case OP_REMAINDER:
        return divide(evaluator, x, op, y);
    }
    return value;
}

/* The operator that comes next, left unread; OP_NONE at the end or before ")". */
static Operator peek_operator(Evaluator *evaluator)
{
    const char *at = evaluator->cursor = skip_blanks(evaluator->cursor);
    if (*at == '\0' || *at == ')') {
        return OP_NONE;
    }
    for (Operator op = OP_REMAINDER; op > OP_NONE; op--) {
        const char *sign = operators[op].sign;
        const gboolean begins_longer = (op == OP_LESS || op == OP_GREATER) && at[1] == '=';
        if (sign[0] == at[0] && (sign[1] == '\0' ? !begins_longer : sign[1] == at[1])) {
            return op;
        }
    }
    fault(evaluator, "an operator is missing; add one, or a comma between operands");
    return OP_NONE;
}

static void take_operator(Evaluator *evaluator, Operator op)
{
    evaluator->cursor += operators[op].sign[1] == '\0' ? 1 : 2;
}

/* A number too large for 64 bits becomes the largest, as in pMARS. */
static int64_t read_number(Evaluator *evaluator)
{
    int64_t value = 0;
    for (; g_ascii_isdigit(*evaluator->cursor); evaluator->cursor++) {
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, *evaluator->cursor - '0', &value)) {
            value = INT64_MAX;
        }
    }
    return value;
}

/* NOLINTBEGIN(misc-no-recursion): expressions nest, no deeper than their bounded length */
static int64_t read_expression(Evaluator *evaluator);

static int64_t read_register(Evaluator *evaluator)
{
    int64_t *value = &evaluator->registers->values[g_ascii_tolower(*evaluator->cursor) - 'a'];
    const char *after = evaluator->cursor = skip_blanks(evaluator->cursor + 1);
    if (after[0] == '=' && after[1] != '=') {
        evaluator->cursor++;
        *value = read_expression(evaluator);
    }
    return *value;
}

static int64_t read_bracket(Evaluator *evaluator)
{
    const int64_t value = read_expression(evaluator);
    if (*evaluator->cursor != ')') {
        return fault(evaluator, "a bracket is not closed; add the missing ')'");
    }
    evaluator->cursor++;
    return value;
}

static int64_t read_operand(Evaluator *evaluator)
{
    evaluator->cursor = skip_blanks(evaluator->cursor);
    if (g_ascii_isdigit(*evaluator->cursor)) {
        return read_number(evaluator);
    }
    if (g_ascii_isalpha(*evaluator->cursor)) {
        return read_register(evaluator);
    }
    switch (*evaluator->cursor++) {
    case '(':
        return read_bracket(evaluator);
    case '+':
        return read_operand(evaluator);
    case '-':
        return (int64_t)(0 - (uint64_t)read_operand(evaluator));
    case '!':
        return read_operand(evaluator) == 0;
    default:
        return fault(evaluator, "a value is missing; add a number or a name");
    }
}

/* Continues `left op ...` as pMARS 0.9.2 does. `outer` is the rank that it believes to be waiting
 * further out. It forgets that rank after one step, which is the source of its fault. */
static int64_t group_as_092(Evaluator *evaluator, int outer, int64_t left, Operator op)
{
    const int64_t right = read_operand(evaluator);
    const Operator next = peek_operator(evaluator);
    if (next == OP_NONE) {
        return apply(evaluator, left, op, right);
    }
    take_operator(evaluator, next);
    evaluator->pending = OP_NONE;
    const int rank = operators[op].rank;
    const int next_rank = operators[next].rank;
    if (rank >= next_rank) {
        const int64_t value = apply(evaluator, left, op, right);
        if (next_rank < outer && outer < rank) {
            evaluator->pending = next == OP_EQUAL ? OP_NONE : next;
            return value;
        }
        return group_as_092(evaluator, rank, value, next);
    }
    int64_t value = apply(evaluator, left, op, group_as_092(evaluator, rank, right, next));
    if (evaluator->pending != OP_NONE && operators[evaluator->pending].rank >= outer) {
        value = group_as_092(evaluator, next_rank, value, evaluator->pending);
        evaluator->pending = OP_NONE;
    }
    return value;
}

/* The same for 0.9.4, which keeps the outer rank. It still loses a pending "==". */
static int64_t group_as_094(Evaluator *evaluator, int outer, int64_t left, Operator op)
{
    evaluator->pending = OP_NONE;
    const int64_t right = read_operand(evaluator);
    const Operator next = peek_operator(evaluator);
    if (next == OP_NONE) {
        return apply(evaluator, left, op, right);
    }
    take_operator(evaluator, next);
    const int rank = operators[op].rank;
    if (rank >= operators[next].rank) {
        const int64_t value = apply(evaluator, left, op, right);
        if (operators[next].rank > outer) {
            return group_as_094(evaluator, outer, value, next);
        }
        evaluator->pending = next == OP_EQUAL ? OP_NONE : next;
        return value;
    }
    const int64_t value = apply(evaluator, left, op, group_as_094(evaluator, rank, right, next));
    return evaluator->pending != OP_NONE && operators[evaluator->pending].rank >= outer
               ? group_as_094(evaluator, outer, value, evaluator->pending)
               : value;
}

static int64_t group_as_usual(Evaluator *evaluator, int outer)
{
    int64_t value = read_operand(evaluator);
    for (Operator op = peek_operator(evaluator); operators[op].rank > outer;
         op = peek_operator(evaluator)) {
        take_operator(evaluator, op);
        value = apply(evaluator, value, op, group_as_usual(evaluator, operators[op].rank));
    }
    return value;
}

static int64_t read_expression(Evaluator *evaluator)
{
    switch (evaluator->grouping) {
    case GROUPING_PMARS_092:
        return group_as_092(evaluator, -1, 0, OP_NONE);
    case GROUPING_PMARS_094:
        return group_as_094(evaluator, -1, 0, OP_NONE);
    default:
        return group_as_usual(evaluator, 0);
    }
}
/* NOLINTEND(misc-no-recursion) */

static Evaluation evaluate_once(const char *text, Grouping grouping, Registers *registers)
{
    Evaluator evaluator = {.cursor = text, .grouping = grouping, .registers = registers};
    evaluator.result.value = read_expression(&evaluator);
    if (*evaluator.cursor != '\0') {
        fault(&evaluator, "a ')' has no '(' before it; remove it or add one");
    }
    return evaluator.result;
}

Evaluation mars_evaluate_text(const char *text, Grouping grouping, Registers *registers)
{
    Evaluation result = evaluate_once(text, grouping, registers);
    if (result.fault != NULL && grouping != GROUPING_USUAL) {
        Registers scratch = *registers;
        const char *usual = evaluate_once(text, GROUPING_USUAL, &scratch).fault;
        result.fault = usual != NULL ? usual
                                     : "pMARS loses its way among these operators; add brackets "
                                       "to show the grouping";
    }
    return result;
}

static gboolean replace_names(GString *plain, const char *text, MarsNameLookup lookup,
                              gpointer data, GError **error)
{
    for (Token token = next_token(&text); token.kind != TOKEN_END; token = next_token(&text)) {
        g_autofree char *word = g_strndup(token.text, token.length);
        int64_t value = 0;
        if (token.kind == TOKEN_WORD && lookup != NULL && lookup(word, &value, data)) {
            g_string_append_printf(plain, "%" G_GINT64_FORMAT " ", (gint64)value);
        } else if (token.kind == TOKEN_WORD && token.length > 1) {
            return mars_fail(error, MARS_ERROR_ASSEMBLY,
                             "'%s' is not defined; check its spelling and letter case", word);
        } else {
            g_string_append_printf(plain, "%s%s", word, is_blank(*text) ? " " : "");
        }
    }
    return TRUE;
}

gboolean mars_evaluate(const char *text, MarsNameLookup lookup, gpointer data, int64_t *value,
                       GError **error)
{
    return mars_evaluate_in(MARS_PMARS_092, text, lookup, data, value, error);
}

gboolean mars_evaluate_in(MarsDialect dialect, const char *text, MarsNameLookup lookup,
                          gpointer data, int64_t *value, GError **error)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    if (!replace_names(plain, text, lookup, data, error)) {
        return FALSE;
    }
    Registers registers = {0};
    Evaluation result = {.fault = "the expression is too long; shorten it"};
    if (plain->len <= LONGEST_EXPRESSION) {
        result = mars_evaluate_text(plain->str, (Grouping)dialect, &registers);
    }
    if (result.fault != NULL) {
        return mars_fail(error, MARS_ERROR_ASSEMBLY, "%s", result.fault);
    }
    *value = result.value;
    return TRUE;
}
