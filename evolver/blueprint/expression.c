#include "evolver/blueprint/expression.h"

#include <stdlib.h>
#include <string.h>

#include "mars/instruction.h"

enum { MAX_DEPTH = 64, MAX_PLACES = 256 };

/* The product of two values within this limit cannot overflow. */
#define VALUE_LIMIT INT64_C(3000000000)

typedef struct {
    const char *at;
    EvoNameLookup lookup;
    gconstpointer data;
    EvoExpressionStatus status;
    guint depth;
} Reader;

typedef struct {
    uint32_t core_size;
    guint count;
    uint32_t cells[MAX_PLACES];
} Places;

typedef enum { OR, AND, EQ, NE, LE, GE, LT, GT, ADD, SUB, MUL, DIV, MOD, OPERATOR_COUNT } Operator;

static const struct {
    char sign[3];
    int precedence;
} operators[OPERATOR_COUNT] = {
    {"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
    {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6},
};

gsize evo_name_length(const char *text)
{
    gsize length = 0;
    while (g_ascii_isalpha(text[length]) || text[length] == '_' ||
           (length > 0 && g_ascii_isdigit(text[length]))) {
        length++;
    }
    return length;
}

int64_t evo_gcd(int64_t a, int64_t b)
{
    while (b != 0) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return ABS(a);
}

int64_t evo_inverse(int64_t value, uint32_t core_size)
{
    int64_t rest[2] = {core_size, mars_field_wrap(value, core_size)};
    int64_t factor[2] = {0, 1};
    while (rest[1] != 0) {
        const int64_t times = rest[0] / rest[1];
        const int64_t next_rest = rest[0] - times * rest[1];
        const int64_t next_factor = factor[0] - times * factor[1];
        rest[0] = rest[1];
        rest[1] = next_rest;
        factor[0] = factor[1];
        factor[1] = next_factor;
    }
    return rest[0] == 1 ? mars_field_wrap(factor[0], core_size) : 0;
}

static gboolean has_stopped(const Reader *reader)
{
    return reader->status > EVO_EXPRESSION_NO_VALUE;
}

static int64_t fault(Reader *reader, EvoExpressionStatus status)
{
    if (!has_stopped(reader)) {
        reader->status = status;
    }
    return 0;
}

static int64_t limited(Reader *reader, int64_t value)
{
    return ABS(value) <= VALUE_LIMIT ? value : fault(reader, EVO_EXPRESSION_NO_VALUE);
}

static void skip_spaces(Reader *reader)
{
    while (g_ascii_isspace(*reader->at)) {
        reader->at++;
    }
}

static gboolean take(Reader *reader, char sign)
{
    skip_spaces(reader);
    if (has_stopped(reader) || *reader->at != sign) {
        return FALSE;
    }
    reader->at++;
    return TRUE;
}

static void expect(Reader *reader, char sign)
{
    if (!take(reader, sign)) {
        fault(reader, EVO_EXPRESSION_MALFORMED);
    }
}

static int64_t apply(Reader *reader, Operator operation, int64_t a, int64_t b)
{
    switch (operation) {
    case OR:
        return a != 0 || b != 0;
    case AND:
        return a != 0 && b != 0;
    case EQ:
        return a == b;
    case NE:
        return a != b;
    case LE:
        return a <= b;
    case GE:
        return a >= b;
    case LT:
        return a < b;
    case GT:
        return a > b;
    case ADD:
        return a + b;
    case SUB:
        return a - b;
    case MUL:
        return a * b;
    default:
        if (b == 0) {
            return fault(reader, EVO_EXPRESSION_NO_VALUE);
        }
        return operation == DIV ? a / b : a % b;
    }
}

static Operator next_operator(Reader *reader)
{
    skip_spaces(reader);
    Operator found = 0;
    for (; found < OPERATOR_COUNT; found++) {
        const char *sign = operators[found].sign;
        if (reader->at[0] == sign[0] && (sign[1] == '\0' || reader->at[1] == sign[1])) {
            break;
        }
    }
    return found;
}

/* NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it. */
static int64_t read_binary(Reader *reader, int least_precedence);

static int compare_places(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Reads FIRST[:STRIDE:COUNT]..., in which each pair repeats the places so far. */
static void read_places(Reader *reader, Places *places)
{
    const guint first = places->count;
    const int64_t place = read_binary(reader, 0);
    if (first == MAX_PLACES) {
        fault(reader, EVO_EXPRESSION_NO_VALUE);
    } else {
        places->cells[places->count++] = mars_field_wrap(place, places->core_size);
    }
    while (take(reader, ':')) {
        const int64_t stride = read_binary(reader, 0);
        expect(reader, ':');
        const int64_t times = read_binary(reader, 0);
        const guint row = places->count - first;
        if (first + row * times > MAX_PLACES) {
            fault(reader, EVO_EXPRESSION_NO_VALUE);
            continue;
        }
        const guint end = first + row * (guint)MAX(times, 0);
        for (guint i = first + row; i < end; i++) {
            places->cells[i] = mars_field_wrap(places->cells[i - row] + stride, places->core_size);
        }
        places->count = end;
    }
}

static uint32_t core_size_of(const Reader *reader)
{
    int64_t core_size = 1;
    reader->lookup("CORESIZE", strlen("CORESIZE"), &core_size, reader->data);
    return (uint32_t)core_size;
}

/* The narrowest or the widest distance between neighbouring places, all round the core. */
static int64_t read_gap(Reader *reader, gboolean widest)
{
    Places places = {.core_size = core_size_of(reader)};
    do {
        read_places(reader, &places);
    } while (take(reader, ','));
    if (places.count == 0) {
        return places.core_size;
    }
    qsort(places.cells, places.count, sizeof places.cells[0], compare_places);
    uint32_t found = places.cells[0] + places.core_size - places.cells[places.count - 1];
    for (guint i = 1; i < places.count; i++) {
        const uint32_t gap = places.cells[i] - places.cells[i - 1];
        found = widest ? MAX(found, gap) : MIN(found, gap);
    }
    return found;
}

/* Moves past a function's name and its "(". */
static gboolean take_call(Reader *reader, gsize length, const char *function)
{
    const gboolean found = reader->at[length] == '(' && evo_name_is(reader->at, length, function);
    reader->at += found ? length + 1 : 0;
    return found;
}

static int64_t read_name(Reader *reader)
{
    const gsize length = evo_name_length(reader->at);
    int64_t value = 0;
    if (take_call(reader, length, "gcd")) {
        const int64_t first = read_binary(reader, 0);
        expect(reader, ',');
        value = evo_gcd(first, read_binary(reader, 0));
    } else if (take_call(reader, length, "inverse")) {
        value = evo_inverse(read_binary(reader, 0), core_size_of(reader));
        value = value != 0 ? value : fault(reader, EVO_EXPRESSION_NO_VALUE);
    } else if (take_call(reader, length, "mingap")) {
        value = read_gap(reader, FALSE);
    } else if (take_call(reader, length, "maxgap")) {
        value = read_gap(reader, TRUE);
    } else if (length > 0 && reader->lookup(reader->at, length, &value, reader->data)) {
        reader->at += length;
        return limited(reader, value);
    } else {
        return fault(reader, length > 0 ? EVO_EXPRESSION_UNKNOWN_NAME : EVO_EXPRESSION_MALFORMED);
    }
    expect(reader, ')');
    return value;
}

static int64_t read_operand(Reader *reader)
{
    if (has_stopped(reader) || reader->depth == MAX_DEPTH) {
        return fault(reader, EVO_EXPRESSION_MALFORMED);
    }
    reader->depth++;
    int64_t value = 0;
    if (take(reader, '-')) {
        value = -read_operand(reader);
    } else if (take(reader, '+')) {
        value = read_operand(reader);
    } else if (take(reader, '!')) {
        value = read_operand(reader) == 0;
    } else if (take(reader, '(')) {
        value = read_binary(reader, 0);
        expect(reader, ')');
    } else if (g_ascii_isdigit(*reader->at)) {
        for (; g_ascii_isdigit(*reader->at); reader->at++) {
            value = limited(reader, value * 10 + (*reader->at - '0'));
        }
    } else {
        value = read_name(reader);
    }
    reader->depth--;
    return value;
}

static int64_t read_binary(Reader *reader, int least_precedence)
{
    int64_t value = read_operand(reader);
    while (!has_stopped(reader)) {
        const Operator operation = next_operator(reader);
        if (operation == OPERATOR_COUNT || operators[operation].precedence < least_precedence) {
            break;
        }
        reader->at += strlen(operators[operation].sign);
        const EvoExpressionStatus before = reader->status;
        const int64_t right = read_binary(reader, operators[operation].precedence + 1);
        const gboolean decided =
            (operation == AND && value == 0) || (operation == OR && value != 0);
        if (decided && !has_stopped(reader)) {
            reader->status = before; /* as in C, "n != 0 && 8 / n" is safe */
        }
        value = limited(reader, apply(reader, operation, value, right));
    }
    return value;
}
/* NOLINTEND(misc-no-recursion) */

EvoExpressionStatus evo_expression_evaluate(const char *text, EvoNameLookup lookup,
                                            gconstpointer data, int64_t *value, const char **end)
{
    Reader reader = {.at = text, .lookup = lookup, .data = data};
    *value = read_binary(&reader, 0);
    if (end != NULL) {
        *end = reader.at;
    }
    return reader.status;
}

gboolean evo_starts_with_word(const char *text, const char *word)
{
    return evo_name_length(text) == strlen(word) &&
           g_ascii_strncasecmp(text, word, strlen(word)) == 0;
}

gboolean evo_starts_with_opcode(const char *text)
{
    for (MarsOpcode opcode = 0; opcode < MARS_OPCODE_COUNT; opcode++) {
        if (evo_starts_with_word(text, mars_opcode_name(opcode))) {
            return TRUE;
        }
    }
    return FALSE;
}
